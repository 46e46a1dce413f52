"""The forms with which a maintainer merges, splits or renames a cluster, or undoes such a choice."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response
from sqlalchemy import select

from app.errors import InputError
from app.store.tables.clusters import ClusterRow, CorrectedIssueRow, CorrectionRow
from app.store.tables.issues import IssueRow
from app.triage.clusters import corrections
from app.triage.service import Service
from app.web.auth.guards import require_same_origin
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.clusters.pages import cluster_page
from app.web.deciding import find_referenced, require_right_to_merge, require_triage_of, undo_decisions
from app.web.dependencies import ISSUE_PATH, Address, CurrentService, FormStr, RowId
from app.web.rendering.templating import redirect

router = APIRouter(dependencies=[Depends(require_same_origin)])


@router.post(f"{ISSUE_PATH}/merge")
def merge(
    request: Request, service: CurrentService, viewer: CurrentViewer, address: Address, other: FormStr = ""
) -> Response:
    address.require_triage()
    with viewer.read() as session:
        issue = address.load(session)
    try:
        return _merge(service, viewer, issue, other.strip())
    except InputError as error:
        if not issue.cluster_id:
            raise
        return cluster_page(request, service, viewer, issue.cluster_id, error=error, typed={"other": other})


def _merge(service: Service, viewer: Viewer, issue: IssueRow, other: str) -> Response:
    with viewer.read() as session:
        other_issue = find_referenced(session, other, issue.repository.name)
    require_right_to_merge(service, viewer, [issue, other_issue])
    with service.write() as session:
        issue = session.get_one(IssueRow, issue.id)
        corrections.merge(session, issue, session.get_one(IssueRow, other_issue.id), viewer.name)
        viewer.record_action(session, "merged another cluster into its own", issue.id)
        session.refresh(issue, ["cluster_id"])
        return redirect(f"/clusters/{issue.cluster_id}")


@router.post("/clusters/{cluster_id}/split")
def split(
    request: Request,
    service: CurrentService,
    viewer: CurrentViewer,
    cluster_id: RowId,
    issue: Annotated[list[int] | None, Form()] = None,
) -> Response:
    require_triage_of(service, viewer, IssueRow.cluster_id == cluster_id)
    try:
        with service.write() as session:
            corrections.split(session, session.get_one(ClusterRow, cluster_id), issue or [], viewer.name)
            viewer.record_action(session, f"split cluster {cluster_id}")
    except InputError as error:
        return cluster_page(request, service, viewer, cluster_id, error=error, typed={"issue": issue or []})
    return redirect(f"/clusters/{cluster_id}")


@router.post("/clusters/{cluster_id}/rename")
def rename(
    request: Request, service: CurrentService, viewer: CurrentViewer, cluster_id: RowId, name: FormStr = ""
) -> Response:
    require_triage_of(service, viewer, IssueRow.cluster_id == cluster_id)
    try:
        with service.write() as session:
            corrections.rename(session, session.get_one(ClusterRow, cluster_id), name, viewer.name)
            viewer.record_action(session, f"renamed cluster {cluster_id}")
    except InputError as error:
        return cluster_page(request, service, viewer, cluster_id, error=error, typed={"name": name})
    return redirect(f"/clusters/{cluster_id}")


@router.post("/choices/{choice_id}/undo")
def undo(service: CurrentService, viewer: CurrentViewer, choice_id: RowId) -> Response:
    chosen = select(CorrectedIssueRow.issue_id).where(CorrectedIssueRow.choice_id == choice_id)
    anchor = select(ClusterRow.anchor_id).join(CorrectionRow).where(CorrectionRow.id == choice_id)
    require_triage_of(service, viewer, IssueRow.id.in_(chosen) | IssueRow.id.in_(anchor))
    with service.write() as session:
        choice = session.get_one(CorrectionRow, choice_id)
        corrections.undo(session, choice)
        viewer.record_action(session, f"undid a {choice.kind} of cluster {choice.cluster_id}")
    return redirect(f"/clusters/{choice.cluster_id}")


@router.post("/clusters/{cluster_id}/duplicates/{decision_id}/undo")
def undo_duplicate(
    service: CurrentService, viewer: CurrentViewer, cluster_id: RowId, decision_id: RowId
) -> Response:
    undo_decisions(service, viewer, [decision_id])
    return redirect(f"/clusters/{cluster_id}")
