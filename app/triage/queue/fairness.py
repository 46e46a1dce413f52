"""Shares the slots among the authors of new reports, so that one author's slow scripts hold up nobody else."""

from collections import defaultdict
from datetime import timedelta

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from app.runs.run import State
from app.store.tables.base import now
from app.store.tables.leases import Priority
from app.store.tables.runs import RunRow

WINDOW = timedelta(minutes=10)
FREE_SECONDS = 5  # up to this much use, authors keep their places in the queue


def next_run(session: Session, queues: list[str], *conditions: ColumnElement[bool]) -> RunRow | None:
    """Among new reports, the run of the author who has used the slots least of late."""
    head = RunRow.next_in_queue(session, queues, *conditions)
    if not (head and head.author and head.priority <= Priority.NEW):
        return head
    used = {author: seconds for author, seconds in _recent_use(session).items() if seconds > FREE_SECONDS}
    if head.author not in used:
        return head
    lighter = sorted((author for author in used if used[author] < used[head.author]), key=used.__getitem__)
    turns = [
        RunRow.author.is_(None) | RunRow.author.not_in(used),
        *(RunRow.author == author for author in lighter),
    ]
    found = (
        RunRow.next_in_queue(session, queues, *conditions, RunRow.priority <= Priority.NEW, turn)
        for turn in turns
    )
    return next(filter(None, found), head)


def _recent_use(session: Session) -> dict[str, float]:
    moment, used = now(), defaultdict[str, float](float)
    recent = select(RunRow.author, RunRow.started_at, RunRow.ended_at, RunRow.state)
    for author, started_at, ended_at, state in session.execute(
        recent.where(RunRow.started_at > moment - WINDOW)
    ):
        if author and started_at and (ended_at or state is State.RUNNING):
            used[author] += ((ended_at or moment) - started_at).total_seconds()
    return used
