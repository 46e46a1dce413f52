"""Implements `crashgrid recompute`, which applies the current rules to the stored issues."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Row, select, update

from app.cli.clustering import cluster_with_progress
from app.cli.commands.database import scratch_database
from app.cli.printing.progress import WorkProgress
from app.settings import Settings
from app.store.database.connection import Database
from app.store.database.copying import copy_database
from app.store.tables.issues import IssueRow
from app.store.tables.repositories import RepositoryRow
from app.text import printable, quantity
from app.triage.ingest.reading import is_outdated, read_batch
from app.triage.service import Service
from app.triage.shared_settings import service_for_command

ISSUES_PER_BATCH = 200


def recompute(settings: Settings, dry_run: bool) -> None:
    with _open_service(settings, dry_run) as service, WorkProgress() as progress:
        before = _load_derived(service)
        issue_ids = list(before)
        task = progress.add_task("recomputing issues", total=len(issue_ids))
        for start in range(0, len(issue_ids), ISSUES_PER_BATCH):
            batch = IssueRow.id.in_(issue_ids[start : start + ISSUES_PER_BATCH])
            with service.write() as session:
                session.execute(update(IssueRow).where(batch).values(rules_version=""))
            while read_batch(service, batch & is_outdated(service.settings)):
                pass
            progress.update(task, completed=min(start + ISSUES_PER_BATCH, len(issue_ids)))
        cluster_with_progress(service, progress)
        changes = _describe_changes(before, _load_derived(service))
    for change in changes:
        print(printable(change))
    ending = "would be made; nothing was stored" if dry_run else "made"
    print(f"{quantity(len(before), 'issue')}; {quantity(len(changes), 'change')} {ending}.")


@contextlib.contextmanager
def _open_service(settings: Settings, dry_run: bool) -> Iterator[Service]:
    """A dry run works on a copy of the database, so it gives the real result and never blocks the service."""
    if not dry_run:
        yield service_for_command(settings)
        return
    source = Database(settings)
    with scratch_database(settings, "for the preview") as (target, _):
        if source.schema_version():
            source.migrate(only_if_empty=True)
            settings = service_for_command(settings).settings  # the shared settings are not copied
            copy_database(source, target)
        yield Service(settings, target)


def _load_derived(service: Service) -> dict[int, Row[Any]]:
    columns = IssueRow.status, IssueRow.signature, IssueRow.cluster_id
    query = select(IssueRow.id, RepositoryRow.name, IssueRow.number, *columns).join(RepositoryRow)
    with service.read() as session:
        return {row.id: row for row in session.execute(query.order_by(IssueRow.id))}


def _describe_changes(before: dict[int, Row[Any]], after: dict[int, Row[Any]]) -> list[str]:
    lines: list[str] = []
    moves: dict[tuple[int | None, int | None], list[str]] = defaultdict(list)
    for issue_id, old in before.items():
        new, name = after[issue_id], f"{old.name}#{old.number}"
        if old.status != new.status:
            lines.append(f"{name}: conclusion {old.status} → {new.status}")
        if old.signature != new.signature:
            lines.append(f"{name}: signature {old.signature} → {new.signature}")
        if old.cluster_id != new.cluster_id:
            moves[old.cluster_id, new.cluster_id].append(name)
    old_cluster_ids = {derived.cluster_id for derived in before.values()}

    def label(cluster_id: int | None) -> str:
        if cluster_id is None:
            return "no cluster"
        return f"cluster {cluster_id}" if cluster_id in old_cluster_ids else f"new cluster {cluster_id}"

    return lines + [f"{label(old)} → {label(new)}: {', '.join(names)}" for (old, new), names in moves.items()]
