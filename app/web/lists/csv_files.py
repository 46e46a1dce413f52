"""The lists as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime

from fastapi import APIRouter, Request, Response
from sqlalchemy import select

from app.store.queries.cluster_list import list_clusters
from app.store.tables.issues import IssueRow
from app.store.tables.repositories import RepositoryRow
from app.web.api.builds import list_builds
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import CurrentService
from app.web.lists.queries import CurrentQuery, since_last_visit
from app.web.rendering.markup import plain

router = APIRouter()

# An apostrophe in front makes it text. Also after a semicolon, on which some spreadsheets split.
_FORMULA = re.compile(r'((?:^|;)[ "]*)(?=[=+\-@＝＋－＠])')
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
}


@router.get("/issues.csv")
def export_issues(request: Request, viewer: CurrentViewer, query: CurrentQuery) -> Response:
    with viewer.read() as session:
        rows = select(*_ISSUE_COLUMNS.values()).join_from(IssueRow, RepositoryRow).order_by(*query.order)
        conditions = since_last_visit(query, request).conditions(session)
        return _csv("issues", list(_ISSUE_COLUMNS), session.execute(rows.where(*conditions)))


@router.get("/clusters.csv")
def export_clusters(viewer: CurrentViewer) -> Response:
    with viewer.read() as session:
        clusters = list_clusters(session, limit=None, offset=0)
    names = ["id", "name", "signature", "size", "open", "first", "last"]
    return _csv("clusters", names, ([getattr(cluster, name) for name in names] for cluster in clusters))


@router.get("/builds.csv")
def export_builds(service: CurrentService, viewer: CurrentViewer) -> Response:
    builds = [build.model_dump() for build in list_builds(service, viewer).builds]
    return _csv("builds", list(builds[0]), (list(build.values()) for build in builds))


def _csv(name: str, header: list[str], rows: Iterable[Sequence[object]]) -> Response:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(header)
    writer.writerows(map(_cell, row) for row in rows)
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    content = text.getvalue().encode("utf-8-sig")  # the mark is for Excel
    return Response(content, media_type="text/csv", headers=headers)


def _cell(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    text = ", ".join(value) if isinstance(value, tuple) else "" if value is None else str(value)
    return _FORMULA.sub(r"\1'", " ".join(plain(text).split()))
