"""What running processes write about themselves: the workers, the shared settings and the health check."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.builds.build import Backend, Build
from app.hosts import Host
from app.store.tables.base import Base, DerivedJson, Json, now


class WorkerRow(Base):
    __tablename__ = "workers"

    name: Mapped[str] = mapped_column(primary_key=True)
    queues: Mapped[list[str]] = mapped_column(Json(list[str]))
    slots: Mapped[int]
    host: Mapped[Host | None] = mapped_column(DerivedJson(Host, None))
    refusals: Mapped[dict[str, str]] = mapped_column(Json(dict[str, str]))  # why it cannot run a build, by id
    problem: Mapped[str | None]  # why it accepts no work at all
    alive_until: Mapped[datetime]

    def accepts(self, build: Build) -> bool:
        return build.backend in self.queues and build.id not in self.refusals


def announce_worker(
    session: Session,
    name: str,
    queues: list[str],
    slots: int,
    seconds: float,
    host: Host | None = None,
    refusals: dict[str, str] | None = None,
    problem: str | None = None,
) -> None:
    row = WorkerRow(name=name, queues=queues, slots=slots, host=host, problem=problem)
    row.refusals = refusals or {}
    row.alive_until = now() + timedelta(seconds=seconds)
    session.merge(row)


def live_workers(session: Session) -> list[WorkerRow]:
    alive = select(WorkerRow).where(WorkerRow.alive_until > now())
    return list(session.scalars(alive.order_by(WorkerRow.name)))


def served_queues(session: Session) -> set[str]:
    working = select(WorkerRow.queues).where(WorkerRow.alive_until > now(), WorkerRow.problem.is_(None))
    return {queue for queues in session.scalars(working) for queue in queues}


def builds_without_fit_gpu(session: Session) -> dict[str, str]:
    """Return the builds that suit none of the connected GPU workers, each with one worker's reason."""
    rows = [row for row in live_workers(session) if Backend.GPU in row.queues and not row.problem]
    reasons = rows[0].refusals if rows else {}
    unfit = set(reasons).intersection(*(row.host.unfit_for if row.host else () for row in rows))
    return {build_id: reasons[build_id] for build_id in unfit}


def accepted_by_other_workers(session: Session, name: str, builds: Iterable[Build]) -> list[str]:
    """Return the ids of the builds that at least one other worker can run."""
    others = [row for row in live_workers(session) if row.name != name and not row.problem]
    return [build.id for build in builds if any(row.accepts(build) for row in others)]


class PolicyRow(Base):
    """The web host's version, and the settings that it shares with the workers. There is at most one row."""

    __tablename__ = "policy"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    rules: Mapped[str]
    settings: Mapped[dict[str, Any]] = mapped_column(Json(dict[str, Any]))


class HealthCheckRow(Base):
    """The single row that the health check writes."""

    __tablename__ = "health_checks"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    checked_at: Mapped[datetime]
