"""Shares the workers among the authors of new reports, so that one author's slow scripts delay nobody else."""

from collections import defaultdict
from datetime import timedelta

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from app.runs.run import State
from app.store.tables.base import now
from app.store.tables.queue import Priority
from app.store.tables.runs import RunRow

WINDOW = timedelta(minutes=10)
FREE_SECONDS = 5  # an author who has used no more worker time than this keeps their place in the queue


def next_run(session: Session, queues: list[str], *conditions: ColumnElement[bool]) -> RunRow | None:
    """Return the most urgent run. Among new reports, prefer the author who has used the least time recently."""
    first = RunRow.next_in_queue(session, queues, *conditions)
    if not (first and first.author and first.priority <= Priority.NEW):
        return first
    used = _heavy_users(session)
    if first.author not in used:
        return first
    used_less = sorted((author for author in used if used[author] < used[first.author]), key=used.__getitem__)
    is_urgent = RunRow.priority <= Priority.NEW
    has_used_little = RunRow.author.is_(None) | RunRow.author.not_in(used)
    for by_author in [has_used_little, *(RunRow.author == author for author in used_less)]:
        if run := RunRow.next_in_queue(session, queues, *conditions, is_urgent, by_author):
            return run
    return first


def _heavy_users(session: Session) -> dict[str, float]:
    """Return the seconds of recent worker time of each author who has used more than `FREE_SECONDS`."""
    moment, used = now(), defaultdict[str, float](float)
    recent = select(RunRow.author, RunRow.started_at, RunRow.ended_at, RunRow.state)
    recent = recent.where(RunRow.started_at > moment - WINDOW)
    for author, started_at, ended_at, state in session.execute(recent):
        if author and started_at and (ended_at or state is State.RUNNING):
            used[author] += ((ended_at or moment) - started_at).total_seconds()
    return {author: seconds for author, seconds in used.items() if seconds > FREE_SECONDS}
