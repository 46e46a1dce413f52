"""Implements `crashgrid sync`, which fetches a repository's issues and comments from GitHub."""

import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from rich.progress import TaskID
from sqlalchemy import func, select

from app.cli.clustering import cluster_with_progress
from app.cli.printing.progress import WorkProgress
from app.errors import HostError, RetryLater
from app.github.client import Client
from app.github.errors import RequestRefused
from app.github.sync import stages
from app.settings import Settings
from app.store.tables.base import now
from app.store.tables.issues import IssueRow
from app.store.tables.repositories import RepositoryRow, SyncStage, validate_repository_name
from app.text import quantity
from app.triage.ingest.reading import UNREAD
from app.triage.service import Service
from app.triage.shared_settings import service_for_command

MAX_TRIES = 5
Result = TypeVar("Result")


def sync_repository(settings: Settings, name: str, *, full: bool) -> None:
    validate_repository_name(name)
    began_at = now()
    service, client, progress = service_for_command(settings), Client(settings), WorkProgress()
    repository_id = _call_with_retries(partial(stages.begin_sync, service, client, name, full=full), progress)
    next_step = partial(stages.run_sync_step, service, client, repository_id)
    counts, bars = Counter[SyncStage](), dict[SyncStage, TaskID]()
    with progress:
        while step := _call_with_retries(next_step, progress):
            stage, count = step
            if stage not in bars:
                for earlier, bar in bars.items():
                    progress.update(bar, total=counts[earlier])
                total = _count_unread(service, repository_id) + count if stage is SyncStage.READING else None
                bars[stage] = progress.add_task(stage, total=total)
                progress.print_if_no_terminal(f"{name}: {stage}")
            counts[stage] += count
            progress.advance(bars[stage], count)
        cluster_with_progress(service, progress)
    changed = quantity(counts[SyncStage.READING], "new or changed issue")
    print(f"{name}: {changed}. `crashgrid serve` runs the scripts of the open issues.")
    with service.read() as session:
        checked_at = session.get_one(RepositoryRow, repository_id).checked_at
    if checked_at and checked_at < began_at:
        when = f"{checked_at:%Y-%m-%d %H:%M} UTC"
        print(f"The last search for deleted and transferred issues was at {when}. Add --full to search now.")


def _count_unread(service: Service, repository_id: int) -> int:
    query = select(func.count()).where(UNREAD, IssueRow.repository_id == repository_id)
    with service.read() as session:
        return session.scalar(query) or 0


def _call_with_retries(attempt: Callable[[], Result], progress: WorkProgress) -> Result:
    failures = 0
    while True:
        try:
            return attempt()
        except RetryLater as later:
            seconds, cause = later.seconds, str(later)
        except RequestRefused:
            raise
        except HostError as error:
            failures += 1
            if failures == MAX_TRIES:
                raise HostError(f"{error}; run the command again to continue from here") from error
            seconds, cause = 2 ** (failures - 1), f"{error}; trying again"
        progress.print_line(f"{cause} ({seconds:.0f} s)")
        time.sleep(seconds)
