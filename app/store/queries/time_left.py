"""Estimates how long the queued runs will take, from the length of recent runs and the slots of live workers."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.runs.run import Purpose, State
from app.store.tables.runs import RunRow
from app.store.tables.workers import WorkerRow, live_workers

RECENT_RUNS, MIN_RECENT_RUNS = 200, 5


class _Finished(NamedTuple):
    start: float
    end: float
    queue: str


@dataclass
class TimeLeft:
    """A queue is left out if it is empty, has no worker, or has too few recent runs to tell."""

    seconds: dict[str, float] = field(default_factory=dict)  # by queue
    runs: int = 0  # queued or running in those queues
    all_runs: int = 0  # queued or running in any queue

    @property
    def longest(self) -> float:
        return max(self.seconds.values(), default=0)


def estimate_time_left(session: Session) -> TimeLeft:
    """A run that is waiting does not count, because nobody knows when it will be queued."""
    workers = [worker for worker in live_workers(session) if not worker.problem]
    counts = _count_runs(session) if workers else {}
    estimate = TimeLeft(all_runs=sum(counts.values()))
    recent = _recent_lengths(session, workers) if counts else []
    for queue, count in counts.items():
        # The queues of one worker share its slots, so they end at about the same time.
        shared = {name for worker in workers if queue in worker.queues for name in worker.queues}
        lengths = [seconds for name, seconds in recent if name in shared]
        if len(lengths) >= MIN_RECENT_RUNS:
            shared_count = sum(counts.get(name, 0) for name in shared)
            runs_per_slot = max(1, count / _slots(workers, {queue}), shared_count / _slots(workers, shared))
            estimate.seconds[queue] = runs_per_slot * statistics.fmean(lengths)
            estimate.runs += count
    return estimate


def _count_runs(session: Session) -> dict[str, int]:
    # Grouping in the order of the index avoids a sort.
    grouped = select(RunRow.queue, func.count()).group_by(RunRow.state, RunRow.queue)
    counts = Counter[str]()
    for queue, count in session.execute(grouped.where(RunRow.state.in_([State.QUEUED, State.RUNNING]))):
        counts[queue] += count
    return counts


def _recent_lengths(session: Session, workers: list[WorkerRow]) -> list[tuple[str, float]]:
    """Return the queue of each recent run, and the seconds for which it used a slot."""
    columns = RunRow.worker, RunRow.queue, RunRow.state, RunRow.purpose, RunRow.started_at, RunRow.ended_at
    # Any further condition could make the database choose another index, and then sort all the runs.
    latest = select(*columns).where(RunRow.started_at.is_not(None)).order_by(RunRow.started_at.desc())
    by_worker: dict[str | None, list[_Finished]] = defaultdict(list)
    for name, queue, state, purpose, start, end in session.execute(latest.limit(RECENT_RUNS)):
        # A minimisation is much longer than any usual run.
        if state is State.DONE and purpose is not Purpose.MINIMIZE and start and end and start < end:
            by_worker[name].append(_Finished(start.timestamp(), end.timestamp(), queue))
    slots = {worker.name: worker.slots for worker in workers}
    lengths = []
    for name, runs in by_worker.items():
        # A worker may claim several runs for one slot. Together they cannot have used more than its slots.
        claimed_seconds = sum(run.end - run.start for run in runs)
        share = min(1, slots[name] * _busy_seconds(runs) / claimed_seconds) if name in slots else 1
        lengths += [(run.queue, share * (run.end - run.start)) for run in runs]
    return lengths


def _busy_seconds(runs: list[_Finished]) -> float:
    seconds = busy_until = 0.0
    for run in sorted(runs):
        seconds += max(0, run.end - max(run.start, busy_until))
        busy_until = max(busy_until, run.end)
    return seconds


def _slots(workers: list[WorkerRow], queues: set[str]) -> int:
    return sum(worker.slots for worker in workers if queues.intersection(worker.queues))
