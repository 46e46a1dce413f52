"""Clusters the issues at the end of a command that has changed many of them."""

from sqlalchemy import func, select

from app.cli.printing.progress import WorkProgress
from app.store.tables.issues import IssueRow
from app.triage.clusters.clustering import cluster_all
from app.triage.service import Service


def cluster_with_progress(service: Service, progress: WorkProgress) -> None:
    def count_unclustered() -> int:
        with service.read() as session:
            return session.scalar(select(func.count()).where(~IssueRow.is_clustered)) or 0

    total = count_unclustered()
    task = progress.add_task("clustering issues", total=total)
    cluster_all(service, lambda: progress.update(task, completed=max(0, total - count_unclustered())))
