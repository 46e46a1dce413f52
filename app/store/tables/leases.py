"""The base of the tables of runs and jobs: a row that only one worker at a time may claim."""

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
    CLICK = 10  # a lower number goes first
    AFTER_CLICK = 12  # many runs from one click; even their follow-up runs wait behind a single clicked run
    SMALL_RERUN = 18
    NEW = 20
    COMMENT = 21  # after clustering, because the comment lists duplicates
    SUSPECTS = 22
    AGENT = 24
    UPKEEP = 25
    BACKLOG = 30
    RECOMPUTE = 40


class LeasedRow(Base):
    __abstract__ = True

    id: Mapped[int] = mapped_column(primary_key=True)
    queue: Mapped[str]
    priority: Mapped[int]
    state: Mapped[State]
    attempts: Mapped[int] = mapped_column(default=0)
    lease: Mapped[str | None]  # a token that proves the claim; a result without it is dropped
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
        """Return the most urgent queued row that no other worker is claiming at this moment."""
        queued = select(cls).where(*conditions, cls.state == State.QUEUED)
        first = queued.order_by(cls.priority, cls.id).limit(1).with_for_update(skip_locked=True)
        # A query for one queue can use the index. A query for all queues would have to sort.
        heads = (session.scalar(first.where(cls.queue == queue)) for queue in queues)
        return min(filter(None, heads), key=lambda head: (head.priority, head.id), default=None)

    def claim(self, worker: str, seconds: float) -> None:
        self.state, self.lease = State.RUNNING, secrets.token_hex(8)
        self.worker, self.started_at = worker, now()
        self.attempts += 1
        self.renew(seconds)

    @classmethod
    def find_by_lease(
        cls, session: Session, row_id: int, lease: str | None, *, lock: bool = True
    ) -> Self | None:
        leased = select(cls).where(cls.id == row_id, cls.lease == lease, cls.state == State.RUNNING)
        return session.scalar(leased.with_for_update() if lock else leased)

    @classmethod
    def is_expired(cls) -> ColumnElement[bool]:
        return (cls.state == State.RUNNING) & (cls.lease_ends_at < now())

    def renew(self, seconds: float) -> None:
        self.lease_ends_at = now() + timedelta(seconds=seconds)

    def release(self, state: State) -> None:
        self.state, self.lease, self.lease_ends_at, self.note = state, None, None, None
        self.ended_at = None if state in (State.QUEUED, State.WAITING) else now()
