"""Shortens old logs."""

from datetime import timedelta

from sqlalchemy import Select, func, select, update

from app.runs.observation import pruned
from app.store.tables.base import now
from app.store.tables.issues import IssueRow
from app.store.tables.runs import RequestRow, RunRow
from app.triage.service import Service

BATCH = 200


def _old_runs(age: timedelta) -> Select[int]:
    """Where an issue shows no failure, what its script prints may be the bug, so those logs stay whole."""
    printing = select(RequestRow.run_id).join(IssueRow).where(IssueRow.signature.is_(None))
    return select(RunRow.id).where(
        RunRow.ended_at < now() - age, ~RunRow.is_pruned, RunRow.id.not_in(printing)
    )


def count_old_runs(service: Service, age: timedelta) -> int:
    with service.database.as_host_error(), service.read() as session:
        return session.scalar(select(func.count()).select_from(_old_runs(age).subquery())) or 0


def prune_logs(service: Service, age: timedelta) -> tuple[int, int]:
    """The number of logs that were shortened, and of characters that went."""
    old = _old_runs(age).add_columns(RunRow.outcome)
    logs = characters = last_id = 0
    while True:
        with service.database.as_host_error(), service.read() as session:
            rows = session.execute(old.where(RunRow.id > last_id).order_by(RunRow.id).limit(BATCH)).all()
        if not rows:
            return logs, characters
        last_id, changes = rows[-1].id, {}
        for run_id, outcome in rows:
            if outcome and (shorter := pruned(outcome)) is not outcome:
                changes[run_id] = shorter
                logs, characters = logs + 1, characters + len(outcome.output) - len(shorter.output)
        with service.write() as session:
            for run_id, shorter in changes.items():
                session.execute(update(RunRow).filter_by(id=run_id).values(outcome=shorter, is_pruned=True))
