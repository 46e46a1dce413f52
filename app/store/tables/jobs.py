"""Tables of jobs, which are all background work that executes no script."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, Index, bindparam, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.runs.run import State
from app.store.tables.base import NEVER_REUSE_IDS, Base
from app.store.tables.leases import LeasedRow

TRIAGE_QUEUE = "triage"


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
