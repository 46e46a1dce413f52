"""Implements `crashgrid import`, which stores reports and queues their runs."""

import functools
import itertools
import signal
import sys
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from app.cli.clustering import cluster_with_progress
from app.cli.inputs import InputFiles
from app.cli.printing.progress import WorkProgress
from app.errors import InputError
from app.reader_process import collect_garbage_rarely
from app.reports.formats.merge import merge_all
from app.reports.issue import Issue
from app.settings import Settings, usable_cores
from app.store.tables.queue import Priority
from app.store.tables.repositories import validate_repository_name
from app.text import printable, quantity
from app.triage.ingest.reading import read_now
from app.triage.ingest.storing import ingest, ingest_new
from app.triage.service import Service
from app.triage.shared_settings import service_for_command

ISSUES_PER_TRANSACTION = 25  # A long transaction would block the workers
# The input is merged in chunks of this size, so that an issue and its comments are joined in memory.
MAX_CHUNK_ITEMS, MAX_CHUNK_CHARACTERS = 2000, 16_000_000
MAX_LISTED = 20
MAX_READERS = 4  # Storing takes one core, and cannot keep up with more.
Item = TypeVar("Item")


def import_files(
    settings: Settings, files: list[Path], repository: str | None, *, run: bool, public: bool
) -> bool:
    """Return False if a file could not be read."""
    repository = repository and validate_repository_name(repository)
    service, inputs = service_for_command(settings), InputFiles(files)
    importer = Importer(service, inputs.print_error, run, public)
    collect_garbage_rarely()
    try:
        importer.store(replace(issue, repository=issue.repository or repository) for issue in inputs)
    except KeyboardInterrupt:
        count = quantity(len(importer.stored), "issue")
        print(f"Stopped. {count} stored so far. Run the import again to add the rest.", file=sys.stderr)
        sys.exit(128 + signal.SIGINT)
    if not importer.stored and inputs.errors:
        return False
    for path, title in itertools.islice(importer.stored.values(), MAX_LISTED):
        print(f"{path}  {printable(title)[:100]}")
    if len(importer.stored) > MAX_LISTED:
        print(f"and {len(importer.stored) - MAX_LISTED:,} more")
    summary = f"Stored {quantity(len(importer.stored), 'issue')}."
    if run and not service.broker.is_up() and importer.stored:
        summary += " Start `crashgrid serve` to run the scripts."
    if importer.stored and not public:
        summary += " Visitors do not see them unless they are published: see --public."
    print(summary)
    return not inputs.errors


@dataclass
class Importer:
    service: Service
    on_error: Callable[[str], None]
    run: bool = True
    public: bool = False
    are_samples: bool = False
    stored: dict[int, tuple[str, str]] = field(default_factory=dict)  # issue id: (page's path, title)

    def store(self, issues: Iterable[Issue]) -> None:
        """All text is stored before any is read, so that each issue is read once."""
        with WorkProgress() as progress:
            task = progress.add_task("storing issues", total=None)
            remaining = iter(issues)
            while merged := merge_all(_next_chunk(remaining)):
                for batch in _in_batches(merged):
                    self._store_batch(batch, progress)
                    progress.update(task, completed=len(self.stored))
            progress.remove_task(task)
            self._read_stored(progress)
            cluster_with_progress(self.service, progress)

    def _read_stored(self, progress: WorkProgress) -> None:
        """Each thread waits for a reader process of its own, while another thread stores what was read."""
        task = progress.add_task("reading issues", total=len(self.stored))
        batches = _in_batches(list(self.stored))
        pool = ThreadPoolExecutor(min(usable_cores() + 1, MAX_READERS))
        try:
            readings = pool.map(functools.partial(read_now, self.service), batches)
            for batch, _ in zip(batches, readings, strict=True):
                progress.advance(task, len(batch))
        finally:
            pool.shutdown(cancel_futures=True)

    def _store_batch(self, batch: list[Issue], progress: WorkProgress) -> None:
        # A large import gets a low priority, so that it does not delay a report that someone pastes.
        is_large = len(self.stored) + len(batch) >= ISSUES_PER_TRANSACTION
        settings, priority = self.service.settings, Priority.BACKLOG if is_large else Priority.NEW
        stored: dict[int, tuple[str, str]] = {}
        imported_ids = ChainMap(stored, self.stored)
        store_issue = functools.partial(ingest, run=self.run, priority=priority, public=self.public)
        with self.service.write() as session:
            if not self.are_samples:
                rows = ingest_new(
                    session, batch, settings, run=self.run, priority=priority, public=self.public
                )
                stored |= {row.id: (row.path, row.title) for row in rows}
            for issue in [] if stored else batch:
                try:
                    row = store_issue(session, issue, settings, just_stored=imported_ids)
                except InputError as error:
                    self.on_error(f"{issue.sources[0]}: {error}")
                    continue
                row.is_sample = self.are_samples
                row.is_dated = row.is_dated and not self.are_samples
                stored[row.id] = row.path, row.title
                if issue.number not in (None, row.number):
                    note = f"#{issue.number} is already used, so this is #{row.number}; use --repo to keep it"
                    progress.print_line(f"crashgrid: {printable(issue.sources[0])}: {note}")
        self.stored |= stored


def _in_batches(items: list[Item]) -> list[list[Item]]:
    starts = range(0, len(items), ISSUES_PER_TRANSACTION)
    return [items[start : start + ISSUES_PER_TRANSACTION] for start in starts]


def _next_chunk(issues: Iterator[Issue]) -> Iterator[Issue]:
    characters = 0
    for issue in itertools.islice(issues, MAX_CHUNK_ITEMS):
        yield issue
        characters += len(issue.body or "") + sum(len(comment.body) for comment in issue.comments)
        if characters > MAX_CHUNK_CHARACTERS:
            return
