"""Decides whether a worker installs a build now, or first does the runs on the builds that it has.

In a full cache, an install removes another build. If that build still had runs, it would be installed again.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement
from sqlalchemy.orm import Session

from app.store.tables.queue import Priority
from app.store.tables.runs import RunRow
from app.triage.queue.next_run import next_run

# A run that was requested this much later does not delay an install, so a stream of reports cannot starve it.
MAX_OVERTAKING = timedelta(minutes=2)


@dataclass(frozen=True)
class CacheState:
    """What a worker's cache lacks. Builds are given by their ids."""

    missing: Collection[str] = ()
    fitting: Collection[str] = ()  # missing, and there is room to install them now
    installing: Collection[str] = ()  # their install has started
    install_priorities: Collection[int] = ()  # of the runs that started those installs


def next_run_for_cache(
    session: Session, queues: list[str], cache: CacheState, *conditions: ColumnElement[bool]
) -> RunRow | None:
    """If the returned run is on a missing build, it is time to install that build."""
    first = next_run(session, queues, *conditions, RunRow.build_id.not_in(cache.installing))
    if not first or first.build_id not in cache.missing:
        return first
    if first.build_id in cache.fitting or first.priority <= Priority.CLICK:
        return first
    conditions = (*conditions, RunRow.build_id.not_in(cache.missing))
    ready = next_run(session, queues, *conditions)
    as_urgent = first.priority + 1  # follow-up runs are one step ahead of the first runs of their batch
    if any(priority <= as_urgent for priority in cache.install_priorities):
        return ready
    if not ready or ready.priority > as_urgent:
        return first
    if as_urgent >= Priority.BACKLOG:  # a backlog ends, so it cannot starve its own runs
        return ready
    # `ready` may be a recent follow-up run, with older runs behind it.
    is_of_batch = (RunRow.priority <= as_urgent) & (RunRow.created_at <= first.created_at + MAX_OVERTAKING)
    return ready if RunRow.next_in_queue(session, queues, *conditions, is_of_batch) else first
