"""`crashgrid import`."""

import itertools
import signal
import sys
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn

from app.cli.inputs import Inputs
from app.errors import InputError
from app.reports.formats.merge import merge_all
from app.reports.issue import Issue
from app.settings import Settings
from app.store.tables.leases import Priority
from app.store.tables.repositories import checked_name
from app.text import printable, quantity
from app.triage.clusters.clustering import cluster_all
from app.triage.ingest.reading import read_now
from app.triage.ingest.storing import ingest
from app.triage.service import Service
from app.triage.shared_settings import service_for_command

BATCH = 25  # issues in one transaction; the workers must get their turn at the database
# This much is in memory at once, so that an issue's comments meet there.
MERGED_ITEMS, MERGED_CHARACTERS = (2000, 16_000_000)
MAX_LISTED = 20


def import_files(
    settings: Settings, files: list[Path], repository: str | None, *, run: bool, public: bool
) -> bool:
    """False if a file could not be read."""
    repository = repository and checked_name(repository)
    service, inputs = service_for_command(settings), Inputs(files)
    importer = Importer(service, inputs.complain, run, public)
    try:
        importer.store(replace(issue, repository=issue.repository or repository) for issue in inputs)
    except KeyboardInterrupt:
        stored = quantity(len(importer.stored), "issue")
        print(
            f"Stopped. {stored} stored so far; importing the same files again adds the rest.", file=sys.stderr
        )
        sys.exit(128 + signal.SIGINT)
    stored_issues = importer.stored.values()
    for path, title in itertools.islice(stored_issues, MAX_LISTED):
        print(f"{path}  {printable(title)[:100]}")
    if stored_issues or inputs.all_good:
        notes = {
            " `crashgrid serve` runs the scripts.": run and not service.broker.is_up(),
            " Visitors do not see them unless they are published: see --public.": not public,
        }
        print(
            f"Stored {quantity(len(stored_issues), 'issue')}.",
            *(note for note in notes if stored_issues and notes[note]),
            sep="",
        )
    return inputs.all_good


@dataclass
class Importer:
    service: Service
    on_error: Callable[[str], None]
    run: bool = True
    public: bool = False
    are_samples: bool = False
    stored: dict[int, tuple[str, str]] = field(default_factory=dict)  # by id, each one's page and title

    def store(self, issues: Iterable[Issue]) -> None:
        """All text is stored before any is read, so that each issue is read once."""
        console = Console(stderr=True)
        columns = SpinnerColumn(), TextColumn("{task.completed:,} issues {task.description}")
        with Progress(
            *columns, console=console, transient=True, disable=not console.is_interactive
        ) as progress:
            task = progress.add_task("stored", total=None)
            for batch in _batches(issues):
                self._store_batch(batch, console)
                progress.update(task, completed=len(self.stored))
            issue_ids = list(self.stored)
            for start in range(0, len(issue_ids), BATCH):
                read_now(self.service, issue_ids[start : start + BATCH])
                progress.update(task, description="read", completed=start)
            cluster_all(self.service)

    def _store_batch(self, batch: list[Issue], console: Console) -> None:
        # A whole backlog must not hold up the next report that someone pastes.
        priority = Priority.BACKLOG if len(self.stored) + len(batch) >= BATCH else Priority.NEW
        stored: dict[int, tuple[str, str]] = {}
        with self.service.write() as session:
            for issue in batch:
                try:
                    taken = ChainMap(stored, self.stored)
                    row = ingest(
                        session,
                        issue,
                        self.service.settings,
                        run=self.run,
                        priority=priority,
                        public=self.public,
                        just_stored=taken,
                    )
                except InputError as error:
                    self.on_error(f"{issue.sources[0]}: {error}")
                    continue
                row.is_sample, row.is_dated = self.are_samples, row.is_dated and not self.are_samples
                stored[row.id] = row.path, row.title
                if issue.number not in (None, row.number):
                    note = f"#{issue.number} is another report's here, so this is #{row.number}; --repo keeps a number"
                    console.out(f"crashgrid: {printable(issue.sources[0])}: {note}", highlight=False)
        self.stored |= stored


def _batches(issues: Iterable[Issue]) -> Iterator[list[Issue]]:
    remaining = iter(issues)
    while merged := merge_all(_some(remaining)):
        yield from (merged[start : start + BATCH] for start in range(0, len(merged), BATCH))


def _some(issues: Iterator[Issue]) -> Iterator[Issue]:
    characters = 0
    for issue in itertools.islice(issues, MERGED_ITEMS):
        yield issue
        characters += len(issue.body or "") + sum(len(comment.body) for comment in issue.comments)
        if characters > MERGED_CHARACTERS:
            return
