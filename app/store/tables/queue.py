"""The queue: rows that only one worker at a time may claim, and jobs, which are all such work but runs."""

import secrets
from datetime import datetime, timedelta
from enum import IntEnum, StrEnum
from typing import Self

from sqlalchemy import ColumnElement, ForeignKey, Index, bindparam, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.runs.run import State
from app.store.tables.base import NEVER_REUSE_IDS, Base, now

TRIAGE_QUEUE = "triage"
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


class JobKind(StrEnum):
    CLUSTER = "cluster"
    RECOMPUTE = "recompute"
    READ = "read"
    REFRESH = "refresh"
    FETCH = "fetch"
    ERASE = "erase"
    ERASE_REPOSITORY = "erase repository"
    DELIVERY = "delivery"
    SYNC = "sync"
    APPROVE = "approve"
    COMMENT = "comment"
    WRITE = "write"
    INSTALLATION = "installation"
    RERUN = "rerun"
    SUSPECTS = "suspects"
    COMMITS = "commits"
    RELEASES = "releases"


class JobRow(LeasedRow):
    """A finished job is deleted. A failed one stays as done, with its error as its note."""

    __tablename__ = "jobs"
    __table_args__ = (
        Index(None, "state", "queue", "priority", "id"),
        Index(None, "kind", "subject"),
        NEVER_REUSE_IDS,
    )

    kind: Mapped[JobKind]
    # The id of its delivery, write, repository, library or issue.
    subject: Mapped[int] = mapped_column(default=0)
    repository_id: Mapped[int | None] = mapped_column(ForeignKey("repositories.id"))
    due_at: Mapped[datetime | None]  # when a waiting job is tried again


class RerunRow(Base):
    """A cell of a bulk rerun that is still to be queued."""

    __tablename__ = "reruns"

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), index=True)
    build_id: Mapped[str | None]  # None means that the issue's runs are cancelled instead
    priority: Mapped[int]


_UNSTARTED = (
    select(JobRow.id)
    .filter_by(kind=bindparam("kind"), subject=bindparam("subject"))
    .where((JobRow.state == State.QUEUED) | (JobRow.state == State.WAITING))
    .limit(1)
)


def queue_job(
    session: Session, kind: JobKind, priority: int, subject: int = 0, repository_id: int | None = None
) -> None:
    """Skip the job if the same one is queued or waiting. A job reads the current state, so one is enough."""
    if not session.scalar(_UNSTARTED, {"kind": kind, "subject": subject}):
        session.add(new_job(kind, priority, subject, repository_id))


def new_job(kind: JobKind, priority: int, subject: int, repository_id: int | None = None) -> JobRow:
    job = JobRow(kind=kind, subject=subject, repository_id=repository_id, priority=priority)
    job.queue, job.state = TRIAGE_QUEUE, State.QUEUED
    return job
