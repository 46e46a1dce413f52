"""Background work that executes no script."""

from enum import StrEnum

from sqlalchemy import Index, exists, select
from sqlalchemy.orm import Mapped, Session

from app.store.leases import Leased, Priority
from app.verdicts.run import State

TRIAGE = "triage"


class JobKind(StrEnum):
    CLUSTER = "cluster"
    RECOMPUTE = "recompute"


class JobRow(Leased):
    """A finished job is deleted. A failed one stays, with its error as its note."""

    __tablename__ = "jobs"
    __table_args__ = (Index(None, "state", "queue", "priority", "id"),)

    kind: Mapped[JobKind]


def queue_job(session: Session, kind: JobKind, priority: Priority) -> None:
    """Each kind finds its own work, so one queued job of a kind is enough."""
    if not session.scalar(select(exists().where(JobRow.state == State.QUEUED, JobRow.kind == kind))):
        session.add(JobRow(kind=kind, queue=TRIAGE, priority=priority, state=State.QUEUED))
