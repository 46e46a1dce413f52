"""The workers that have shown a sign of life."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.hosts import Host
from app.mxnet.releases import Build
from app.store.base import Base, Json, Opinion, now


class WorkerRow(Base):
    __tablename__ = "workers"

    name: Mapped[str] = mapped_column(primary_key=True)
    queues: Mapped[list[str]] = mapped_column(Json(list[str]))
    slots: Mapped[int]
    host: Mapped[Host | None] = mapped_column(Opinion(Host, None))
    refusals: Mapped[dict[str, str]] = mapped_column(Json(dict[str, str]))  # the builds that it cannot run
    problem: Mapped[str | None]  # why it takes no work at all
    alive_until: Mapped[datetime]


def announce(
    session: Session,
    name: str,
    queues: list[str],
    slots: int,
    seconds: float,
    host: Host | None = None,
    refusals: dict[str, str] | None = None,
    problem: str | None = None,
) -> None:
    row = WorkerRow(
        name=name, queues=queues, slots=slots, host=host, refusals=refusals or {}, problem=problem
    )
    row.alive_until = now() + timedelta(seconds=seconds)
    session.merge(row)


def live_workers(session: Session) -> list[WorkerRow]:
    return list(
        session.scalars(select(WorkerRow).where(WorkerRow.alive_until > now()).order_by(WorkerRow.name))
    )


def served_queues(session: Session) -> set[str]:
    working = select(WorkerRow.queues).where(WorkerRow.alive_until > now(), WorkerRow.problem.is_(None))
    return {queue for queues in session.scalars(working) for queue in queues}


def left_to_others(session: Session, name: str, builds: Iterable[Build]) -> list[str]:
    """The ids of those among these builds that some other worker is willing to run."""
    others = [row for row in live_workers(session) if row.name != name and not row.problem]
    return [
        build.id
        for build in builds
        if any(build.backend in row.queues and build.id not in row.refusals for row in others)
    ]
