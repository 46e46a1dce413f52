"""Counts the unfinished work in each queue, and finds the queues that have no worker."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.builds.build import Backend
from app.runs.run import State
from app.store.tables.builds import catalogue_of
from app.store.tables.queue import TRIAGE_QUEUE, JobRow
from app.store.tables.runs import UNFINISHED, RunRow
from app.store.tables.workers import served_queues

QUEUES = (*map(str, Backend), TRIAGE_QUEUE)


@dataclass
class QueueDepth:
    counts: dict[State, int] = field(default_factory=lambda: dict.fromkeys(UNFINISHED, 0))
    oldest: datetime | None = None  # when the oldest row that has not started was created


def queue_depths(session: Session) -> dict[str, QueueDepth]:
    depths = {queue: QueueDepth() for queue in QUEUES}
    for table in (RunRow, JobRow):
        grouped = select(table.queue, table.state, func.count(), func.min(table.created_at))
        grouped = grouped.where(table.state.in_(UNFINISHED)).group_by(table.state, table.queue)
        for queue, state, count, oldest in session.execute(grouped):
            depths[queue].counts[state] = count
            if state is not State.RUNNING:
                depths[queue].oldest = min(oldest, depths[queue].oldest or oldest)
    return depths


def missing_workers(session: Session, default_builds: Sequence[str]) -> list[str]:
    """Return the queues that have no worker, although new reports or unfinished runs need one."""
    builds = catalogue_of(session).builds
    needed = {TRIAGE_QUEUE, *(builds[name].backend for name in default_builds if name in builds)}
    any_run = select(RunRow.id).where(RunRow.state.in_(UNFINISHED)).limit(1)
    served = served_queues(session)
    unserved = [name for name in QUEUES if name not in served]
    return [name for name in unserved if name in needed or session.scalar(any_run.filter_by(queue=name))]
