"""`crashgrid import`."""

import itertools
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn

from app.cli.files import Inputs, printable
from app.errors import InputError
from app.reports.issue import Issue
from app.reports.read import read_report
from app.settings import Settings
from app.store.leases import Priority
from app.store.repositories import checked_name
from app.triage.ingest import ingest
from app.triage.placing import place_all
from app.triage.policy import open_for_command
from app.triage.service import Service
from app.verdicts.phrases import count

BATCH = 25  # issues in one transaction; the workers must get their turn at the database
MAX_LISTED = 20


def import_files(settings: Settings, files: list[Path], repository: str | None, *, run: bool) -> bool:
    """False if a file could not be read."""
    repository = repository and checked_name(repository)
    service, inputs = open_for_command(settings), Inputs(files)
    issues = (replace(issue, repository=issue.repository or repository) for issue in inputs)
    stored = store_issues(service, issues, inputs.complain, run=run)
    for path, title in itertools.islice(stored.items(), MAX_LISTED):
        print(f"{path}  {printable(title)[:100]}")
    if stored or inputs.all_good:
        runs = (
            " `crashgrid serve` runs the scripts."
            if stored and run and not service.doorbell.answers()
            else ""
        )
        print(f"Stored {count(len(stored), 'issue')}.{runs}")
    return inputs.all_good


def store_issues(
    service: Service, issues: Iterable[Issue], on_error: Callable[[str], None], *, run: bool
) -> dict[str, str]:
    """The page and the title of each."""
    stored: dict[str, str] = {}
    console, remaining = Console(stderr=True), iter(issues)
    columns = SpinnerColumn(), TextColumn("{task.completed:,} issues read")
    with Progress(*columns, console=console, transient=True, disable=not console.is_interactive) as progress:
        task = progress.add_task("", total=None)
        while batch := [(issue, read_report(issue)) for issue in itertools.islice(remaining, BATCH)]:
            # A whole backlog must not hold up the next report that someone pastes.
            priority = Priority.BACKLOG if stored or len(batch) == BATCH else Priority.NEW
            with service.write() as session:
                for issue, report in batch:
                    try:
                        row = ingest(
                            session, issue, service.settings, run=run, priority=priority, report=report
                        )
                        stored[row.path] = row.title
                        _tell_of_renumbering(console, issue, row.number)
                    except InputError as error:
                        on_error(f"{issue.sources[0]}: {error}")
            progress.advance(task, len(batch))
        place_all(service)
    return stored


def _tell_of_renumbering(console: Console, issue: Issue, number: int) -> None:
    if issue.number not in (None, number):
        note = f"#{issue.number} is another report's here, so this is #{number}; --repo keeps a number"
        console.out(f"crashgrid: {printable(issue.sources[0])}: {note}", highlight=False)
