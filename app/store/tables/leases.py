"""What runs and jobs share: a row that one worker at a time may claim."""

import secrets
from datetime import datetime, timedelta
from enum import IntEnum
from typing import Self

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.runs.run import State
from app.store.tables.base import Base, now

MAX_ATTEMPTS = 3


class Priority(IntEnum):
    CLICK = 10
    AFTER_CLICK = 12  # the many runs that one click asks for; their follow-ups too stay behind single ones
    SMALL_RERUN = 18
    NEW = 20
    COMMENT = 21  # after the clustering that it tells of
    SUSPECTS = 22
    UPKEEP = 25
    BACKLOG = 30
    RECOMPUTE = 40


class Leased(Base):
    __abstract__ = True

    id: Mapped[int] = mapped_column(primary_key=True)
    queue: Mapped[str]
    priority: Mapped[int]
    state: Mapped[State]
    attempts: Mapped[int] = mapped_column(default=0)
    lease: Mapped[str | None]  # proves to be the holder; a result without it is dropped
    lease_ends_at: Mapped[datetime | None]
    worker: Mapped[str | None]
    note: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)
    started_at: Mapped[datetime | None]
    ended_at: Mapped[datetime | None]

    @classmethod
    def next_in_queue(
        cls, session: Session, queues: list[str], *conditions: ColumnElement[bool]
    ) -> Self | None:
        """Among the queued rows that no other worker is claiming at this moment."""
        first = select(cls).where(*conditions).order_by(cls.priority, cls.id).limit(1)
        first = first.with_for_update(skip_locked=True)
        # One query for each queue can follow the index; one for all of them would sort.
        heads = (
            session.scalar(first.where(cls.state == State.QUEUED, cls.queue == queue)) for queue in queues
        )
        return min(filter(None, heads), key=lambda head: (head.priority, head.id), default=None)

    def claim(self, worker: str, seconds: float) -> None:
        self.state, self.lease = State.RUNNING, secrets.token_hex(8)
        self.worker, self.started_at = worker, now()
        self.attempts += 1
        self.renew(seconds)

    @classmethod
    def held(cls, session: Session, row_id: int, lease: str | None, *, lock: bool = True) -> Self | None:
        own = select(cls).where(cls.id == row_id, cls.lease == lease, cls.state == State.RUNNING)
        return session.scalar(own.with_for_update() if lock else own)

    @classmethod
    def is_expired(cls) -> ColumnElement[bool]:
        return (cls.state == State.RUNNING) & (cls.lease_ends_at < now())

    def renew(self, seconds: float) -> None:
        self.lease_ends_at = now() + timedelta(seconds=seconds)

    def release(self, state: State) -> None:
        self.state, self.lease, self.lease_ends_at, self.note = state, None, None, None
        self.ended_at = None if state in (State.QUEUED, State.WAITING) else now()
