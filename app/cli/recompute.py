"""`crashgrid recompute`: applies today's rules to what is stored, or shows what they would change."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import select, update

from app.cli.database import scratch_database
from app.settings import Settings
from app.store.database.connection import Database
from app.store.database.copying import copy_database
from app.store.tables.issues import IssueRow
from app.store.tables.repositories import RepositoryRow
from app.text import printable, quantity
from app.triage.clusters.clustering import cluster_all
from app.triage.ingest.reading import is_outdated, read_some
from app.triage.service import Service
from app.triage.shared_settings import service_for_command

MARKED_AT_ONCE = 200


@dataclass(frozen=True)
class _Opinion:
    name: str
    status: str
    signature: str | None
    cluster_id: int | None


def recompute(settings: Settings, dry_run: bool) -> None:
    with (
        _on_a_copy(settings) if dry_run else contextlib.nullcontext(service_for_command(settings)) as service
    ):
        before = _opinions(service)
        issue_ids = list(before)
        for start in range(0, len(issue_ids), MARKED_AT_ONCE):
            batch = IssueRow.id.in_(issue_ids[start : start + MARKED_AT_ONCE])
            with service.write() as session:
                session.execute(update(IssueRow).where(batch).values(rules_version=""))
            while read_some(service, batch & is_outdated(service.settings)):
                pass
        cluster_all(service)
        changes = _changes(before, _opinions(service))
    for change in changes:
        print(printable(change))
    outcome = "would be made; nothing was stored" if dry_run else "made"
    print(f"{quantity(len(before), 'issue')}; {quantity(len(changes), 'change')} {outcome}.")


@contextlib.contextmanager
def _on_a_copy(settings: Settings) -> Iterator[Service]:
    """The preview is the real thing on a copy, so it cannot differ from it or hold up the service."""
    source = Database(settings)
    with scratch_database(settings, "for the preview") as (target, _):
        if source.revision():
            source.migrate(only_if_empty=True)
            settings = service_for_command(settings).settings  # the copy leaves out the service's policy
            copy_database(source, target)
        yield Service(settings, target)


def _opinions(service: Service) -> dict[int, _Opinion]:
    columns = (
        IssueRow.id,
        RepositoryRow.name,
        IssueRow.number,
        IssueRow.status,
        IssueRow.signature,
        IssueRow.cluster_id,
    )
    with service.read() as session:
        rows = session.execute(select(*columns).join(RepositoryRow).order_by(IssueRow.id))
        return {
            row.id: _Opinion(f"{row.name}#{row.number}", row.status, row.signature, row.cluster_id)
            for row in rows
        }


def _changes(before: dict[int, _Opinion], after: dict[int, _Opinion]) -> list[str]:
    lines: list[str] = []
    moves: dict[tuple[int | None, int | None], list[str]] = defaultdict(list)
    for issue_id, old in before.items():
        new = after[issue_id]
        if old.status != new.status:
            lines.append(f"{old.name}: conclusion {old.status} → {new.status}")
        if old.signature != new.signature:
            lines.append(f"{old.name}: signature {old.signature} → {new.signature}")
        if old.cluster_id != new.cluster_id:
            moves[old.cluster_id, new.cluster_id].append(old.name)
    existing = {opinion.cluster_id for opinion in before.values()}

    def cluster(number: int | None) -> str:
        if number is None:
            return "no cluster"
        return f"cluster {number}" if number in existing else f"new cluster {number}"

    return lines + [
        f"{cluster(old)} → {cluster(new)}: {', '.join(names)}" for (old, new), names in moves.items()
    ]
