"""Shortens old logs."""

from datetime import timedelta

from sqlalchemy import Select, func, select, update

from app.runs.observation import shorten_log
from app.store.tables.base import now
from app.store.tables.issues import IssueRow
from app.store.tables.runs import RequestRow, RunRow
from app.triage.service import Service

BATCH = 200


def _old_runs(age: timedelta) -> Select[int]:
    """Skip the runs of issues with no failure signature. For those, the printed output may be the bug."""
    needed = select(RequestRow.run_id).join(IssueRow).where(IssueRow.signature.is_(None))
    is_old = RunRow.ended_at < now() - age
    return select(RunRow.id).where(is_old, ~RunRow.is_pruned, RunRow.id.not_in(needed))


def count_old_runs(service: Service, age: timedelta) -> int:
    with service.database.as_host_error(), service.read() as session:
        return session.scalar(select(func.count()).select_from(_old_runs(age).subquery())) or 0


def prune_logs(service: Service, age: timedelta) -> tuple[int, int]:
    """Return the number of logs that were shortened, and the number of characters that were removed."""
    old = _old_runs(age).add_columns(RunRow.outcome)
    logs = characters = last_id = 0
    while True:
        with service.database.as_host_error(), service.read() as session:
            rows = session.execute(old.where(RunRow.id > last_id).order_by(RunRow.id).limit(BATCH)).all()
        if not rows:
            return logs, characters
        last_id, changes = rows[-1].id, {}
        for run_id, outcome in rows:
            if outcome and (shorter := shorten_log(outcome)) is not outcome:
                changes[run_id] = shorter
                logs, characters = logs + 1, characters + len(outcome.output) - len(shorter.output)
        with service.write() as session:
            for run_id, shorter in changes.items():
                session.execute(update(RunRow).filter_by(id=run_id).values(outcome=shorter, is_pruned=True))
