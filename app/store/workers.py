"""The workers that have shown a sign of life."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.store.base import Base, Json, now


class WorkerRow(Base):
    __tablename__ = "workers"

    name: Mapped[str] = mapped_column(primary_key=True)
    queues: Mapped[list[str]] = mapped_column(Json(list[str]))
    slots: Mapped[int]
    alive_until: Mapped[datetime]


def announce(session: Session, name: str, queues: list[str], slots: int, seconds: float) -> None:
    session.merge(
        WorkerRow(name=name, queues=queues, slots=slots, alive_until=now() + timedelta(seconds=seconds))
    )


def live_workers(session: Session) -> list[WorkerRow]:
    return list(
        session.scalars(select(WorkerRow).where(WorkerRow.alive_until > now()).order_by(WorkerRow.name))
    )


def served_queues(session: Session) -> set[str]:
    return {queue for worker in live_workers(session) for queue in worker.queues}
