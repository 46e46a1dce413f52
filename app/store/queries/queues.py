"""How much work waits, and for whom."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.builds.build import Backend
from app.runs.run import State
from app.store.tables.builds import catalogue_of
from app.store.tables.jobs import TRIAGE, JobRow
from app.store.tables.runs import UNFINISHED, RunRow
from app.store.tables.workers import served_queues

QUEUES = (*map(str, Backend), TRIAGE)


@dataclass
class QueueDepth:
    counts: dict[State, int] = field(default_factory=lambda: dict.fromkeys(UNFINISHED, 0))
    oldest: datetime | None = None  # of those that have not started


def queue_depths(session: Session) -> dict[str, QueueDepth]:
    found = {queue: QueueDepth() for queue in QUEUES}
    for table in (RunRow, JobRow):
        grouped = select(table.queue, table.state, func.count(), func.min(table.created_at))
        grouped = grouped.where(table.state.in_(UNFINISHED)).group_by(table.state, table.queue)
        for queue, state, count, oldest in session.execute(grouped):
            found[queue].counts[state] = count
            if state is not State.RUNNING:
                found[queue].oldest = min(oldest, found[queue].oldest or oldest)
    return found


def missing_workers(session: Session, default_builds: Sequence[str]) -> list[str]:
    """The queues that nobody serves, though new reports or unfinished runs need them."""
    builds = catalogue_of(session).builds
    usual = {TRIAGE, *(builds[name].backend for name in default_builds if name in builds)}
    unfinished = select(RunRow.id).where(RunRow.state.in_(UNFINISHED)).limit(1)
    served = served_queues(session)
    return [
        queue
        for queue in QUEUES
        if queue not in served and (queue in usual or session.scalar(unfinished.where(RunRow.queue == queue)))
    ]
