"""Serves the lists of issues, clusters and builds as CSV files."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from operator import attrgetter

from fastapi import APIRouter, Response
from sqlalchemy import select

from app.store.queries.cluster_list import list_clusters
from app.store.tables.issues import IssueRow
from app.store.tables.repositories import RepositoryRow
from app.web.api.builds import list_builds
from app.web.auth.viewer import CurrentViewer
from app.web.lists.queries import CurrentQuery, since_last_visit
from app.web.rendering.markup import strip_terminal_codes

router = APIRouter()

# A spreadsheet runs a formula unless an apostrophe comes first. Some spreadsheets also start a cell at ";".
_FORMULA_START = re.compile(r'((?:^|;)[ "]*)(?=[=+\-@＝＋－＠])')
_ISSUE_COLUMNS = {
    "repository": RepositoryRow.name,
    "number": IssueRow.number,
    "title": IssueRow.title,
    "state": IssueRow.state,
    "labels": IssueRow.labels,
    "created_at": IssueRow.created_at,
    "reported_version": IssueRow.version,
    "status": IssueRow.status,
    "summary": IssueRow.summary,
    "signature": IssueRow.signature,
    "operator": IssueRow.operator_name,
    "cluster": IssueRow.cluster_id,
    "kind": IssueRow.kind,
    "library": IssueRow.library,
    "decision": IssueRow.decision,
}


@router.get("/issues.csv")
def export_issues(viewer: CurrentViewer, query: CurrentQuery) -> Response:
    with viewer.read() as session:
        rows = query.in_order(session, select(*_ISSUE_COLUMNS.values()).join_from(IssueRow, RepositoryRow))
        conditions = since_last_visit(query, viewer.request).conditions(session)
        return _csv_response("issues", list(_ISSUE_COLUMNS), session.execute(rows.where(*conditions)))


@router.get("/clusters.csv")
def export_clusters(viewer: CurrentViewer) -> Response:
    with viewer.read() as session:
        clusters = list_clusters(session, limit=None, offset=0)
    names = ["id", "name", "signature", "size", "open", "first", "last"]
    return _csv_response("clusters", names, map(attrgetter(*names), clusters))


@router.get("/builds.csv")
def export_builds(viewer: CurrentViewer) -> Response:
    builds = [build.model_dump() for build in list_builds(viewer).builds]
    return _csv_response("builds", list(builds[0]), (list(build.values()) for build in builds))


def _csv_response(name: str, header: list[str], rows: Iterable[Sequence[object]]) -> Response:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(header)
    writer.writerows(map(_format_value, row) for row in rows)
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    content = text.getvalue().encode("utf-8-sig")  # Excel needs the byte order mark
    return Response(content, media_type="text/csv", headers=headers)


def _format_value(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    if value is None:
        return ""
    text = ", ".join(value) if isinstance(value, tuple) else str(value)
    return _FORMULA_START.sub(r"\1'", " ".join(strip_terminal_codes(text).split()))
