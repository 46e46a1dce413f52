"""The clusters, and a maintainer's choices about them."""

import re
from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import func, select
from sqlalchemy.orm import Session, undefer

from app.errors import InputError
from app.failures.alignment import align
from app.mxnet.releases import in_order
from app.store.cluster_lists import combined_cells, list_clusters
from app.store.clusters import ChoiceRow, ClusterRow
from app.store.issues import IssueRow, find_issue, select_listed
from app.triage import choices
from app.triage.membership import cluster_choices, reasons
from app.web.grid import lay_out
from app.web.guards import same_origin
from app.web.lookups import ISSUE_PATH, PAGE_SIZE, Address, Page, RowId, TheService
from app.web.templating import render

router = APIRouter()
_WRITES = [Depends(same_origin)]
MAX_TRACES = 6

_REFERENCE = re.compile(
    r"(?:(?:\S*/issues/|\S*github\.com/)?([\w.-]+/[\w.-]+?)(?:/issues/|[/#])|#)?(\d{1,9})(?:[?#]\S*)?"
)


@router.get("/clusters")
def show_clusters(request: Request, service: TheService, page: Page = 1) -> Response:
    with service.read() as session:
        found = list_clusters(session, limit=PAGE_SIZE + 1, offset=(page - 1) * PAGE_SIZE)
        cells = combined_cells(session, [cluster.id for cluster in found[:PAGE_SIZE]])
        builds = in_order(build_id for row in cells.values() for build_id in row)
    has_more = len(found) > PAGE_SIZE
    return render(
        request,
        "clusters.html",
        clusters=found[:PAGE_SIZE],
        cells=cells,
        builds=builds,
        page=page,
        has_more=has_more,
    )


@router.get("/clusters/{cluster_id}")
def show_cluster(request: Request, service: TheService, cluster_id: RowId, page: Page = 1) -> Response:
    with service.read() as session:
        cluster = _load(session, cluster_id)
        anchor = session.scalars(select_listed().where(IssueRow.id == cluster.anchor_id)).one()
        if anchor.cluster_id != cluster.id:
            return _to_cluster_of(anchor)
        inside = IssueRow.cluster_id == cluster.id
        whole = select_listed().options(*map(undefer, (IssueRow.report, IssueRow.failure, IssueRow.evidence)))
        members = session.scalars(
            whole.where(inside)
            .order_by(IssueRow.created_at, IssueRow.id)
            .limit(PAGE_SIZE)
            .offset((page - 1) * PAGE_SIZE)
        ).all()
        size = session.scalar(select(func.count()).where(inside)) or 0
        made, cells = cluster_choices(session, cluster.id), combined_cells(session, [cluster.id])[cluster.id]
        # A pasted trace may have native frames that our stripped wheels lack.
        accounts = {m: [f for f in (m.failure, m.report.failure) if f] for m in members[:MAX_TRACES]}
        traces = {
            m: max(found, key=lambda failure: len(failure.frames)) for m, found in accounts.items() if found
        }
        return render(
            request,
            "cluster.html",
            cluster=cluster,
            anchor=anchor,
            members=members,
            size=size,
            grid=lay_out(cells),
            builds=in_order(cells),
            reasons=reasons(session, cluster.id, members, made),
            traces=traces,
            aligned=align(list(traces.values())),
            choices=made,
            page=page,
            has_more=page * PAGE_SIZE < size,
        )


@router.post(f"{ISSUE_PATH}/merge", dependencies=_WRITES)
def merge(service: TheService, address: Address, other: Annotated[str, Form(max_length=300)]) -> Response:
    with service.write() as session:
        issue, reference = address.load(session), _REFERENCE.fullmatch(other.strip())
        if not reference:
            raise InputError("Give the other issue as a number, as OWNER/NAME#NUMBER, or by its address.")
        repository = reference[1] or issue.repository.name
        if not (found := find_issue(session, repository, int(reference[2]))):
            raise InputError(f"There is no issue {repository}#{reference[2]} here.")
        choices.merge(session, issue, found)
        session.refresh(issue, ["cluster_id"])
        return _to_cluster_of(issue)


@router.post("/clusters/{cluster_id}/split", dependencies=_WRITES)
def split(
    service: TheService, cluster_id: RowId, issue: Annotated[list[int] | None, Form()] = None
) -> Response:
    with service.write() as session:
        choices.split(session, _load(session, cluster_id), issue or [])
    return RedirectResponse(f"/clusters/{cluster_id}", 303)


@router.post("/clusters/{cluster_id}/rename", dependencies=_WRITES)
def rename(service: TheService, cluster_id: RowId, name: Annotated[str, Form()] = "") -> Response:
    with service.write() as session:
        choices.rename(session, _load(session, cluster_id), name)
    return RedirectResponse(f"/clusters/{cluster_id}", 303)


@router.post("/choices/{choice_id}/undo", dependencies=_WRITES)
def undo(service: TheService, choice_id: RowId) -> Response:
    with service.write() as session:
        if not (choice := session.get(ChoiceRow, choice_id)):
            raise HTTPException(404, "There is no such choice.")
        choices.undo(session, choice)
    return RedirectResponse(f"/clusters/{choice.cluster_id}", 303)


def _load(session: Session, cluster_id: int) -> ClusterRow:
    if cluster := session.get(ClusterRow, cluster_id):
        return cluster
    raise HTTPException(404, "There is no such cluster.")


def _to_cluster_of(issue: IssueRow) -> Response:
    return RedirectResponse(f"/clusters/{issue.cluster_id}" if issue.cluster_id else issue.path, 303)
