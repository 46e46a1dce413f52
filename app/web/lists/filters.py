"""Finds the options of the list's filters."""

import functools

from sqlalchemy import CompoundSelect, Select, select, union
from sqlalchemy.orm import Session

from app.builds.build import Backend
from app.libraries.registry import LIBRARIES
from app.reports.kind import ReportKind
from app.store.tables.builds import catalogue_of
from app.store.tables.decisions import Decision
from app.store.tables.issues import CellRow, IssueRow
from app.store.tables.repositories import RepositoryRow
from app.store.tables.search import LabelRow, label_names
from app.verdicts.cells.reasons import Verdict
from app.web.auth.viewer import Viewer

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
    build_ids = set(session.scalars(_select_builds_with_cells()))
    builds = [build for build in catalogue_of(session).builds.values() if build.id in build_ids]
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


@functools.cache
def _select_builds_with_cells() -> CompoundSelect[str]:
    """The index of the cells begins with the settled verdict, so each verdict has its own search."""
    settled = [None, *(verdict for verdict in Verdict if not verdict.is_unfinished)]
    return union(*map(_select_builds_with, settled))


def _select_builds_with(settled: Verdict | None) -> Select[str]:
    """Jump in the index from each build to the next. DISTINCT would read every cell."""
    has_verdict = CellRow.settled == settled
    first = select(CellRow.build_id).where(has_verdict).order_by(CellRow.settled, CellRow.build_id).limit(1)
    found = select(first.scalar_subquery().label("id")).cte(recursive=True)
    following = first.where(CellRow.build_id > found.c.id).scalar_subquery()
    found = found.union_all(select(following).where(found.c.id.is_not(None)))
    visible = select(IssueRow.id).join(CellRow).where(has_verdict, CellRow.build_id == found.c.id)
    return select(found.c.id).where(visible.exists())
