"""Finds the options of the list's filters."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.builds.build import Backend
from app.libraries.registry import LIBRARIES
from app.reports.kind import ReportKind
from app.store.queries.used_builds import builds_with_cells
from app.store.tables.builds import catalogue_of
from app.store.tables.decisions import Decision
from app.store.tables.issues import IssueRow
from app.store.tables.repositories import RepositoryRow
from app.store.tables.search import LabelRow, label_names
from app.verdicts.cells.reasons import Verdict
from app.web.auth.viewer import Viewer
from app.web.rendering.matrix import without_old_nightlies

MAX_LABELS = 300


def filter_options(session: Session, viewer: Viewer) -> dict[str, dict[str, str]]:
    """Return the options of each filter, as a map from the value to its label."""
    labels = label_names(MAX_LABELS)
    if not viewer.has_all_rights:  # the name of a label or a repository may be a secret too
        name = labels.selected_columns[0]
        labels = labels.where(select(IssueRow.id).join(LabelRow).where(LabelRow.name == name).exists())
    has_issues = select(IssueRow.id).where(IssueRow.repository_id == RepositoryRow.id).exists()
    repositories = select(RepositoryRow.name).where(has_issues).order_by(RepositoryRow.name)
    any_issue = select(IssueRow.id).limit(1)
    libraries = [name for name in LIBRARIES if session.scalar(any_issue.filter_by(library=name))]
    builds = builds_with_cells(session, without_old_nightlies(catalogue_of(session).builds.values(), ()))
    backends = {build.backend for build in builds}
    return {
        "library": {name: LIBRARIES[name].title for name in libraries},
        "repo": {name: name for name in session.scalars(repositories)},
        "kind": {kind: kind.label for kind in ReportKind},
        "decision": {decision: decision.label.removeprefix("a ") for decision in Decision},
        "label": {name: name for name in session.scalars(labels)},
        "version": {build.label: build.label for build in reversed(builds)},
        "backend": {backend: backend.label for backend in Backend if backend in backends},
        "verdict": {verdict: verdict.label for verdict in Verdict},
    }
