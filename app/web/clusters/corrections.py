"""The forms with which a maintainer merges, splits or renames a cluster, or undoes such a choice."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response
from sqlalchemy import ColumnElement, select

from app.errors import InputError
from app.store.queries.issue_list import ISSUE_REFERENCE
from app.store.tables.clusters import ClusterRow, CorrectedIssueRow, CorrectionRow
from app.store.tables.issues import IS_PRESENT, IssueRow, find_issue
from app.store.tables.repositories import RepositoryRow
from app.triage.clusters import corrections
from app.triage.service import Service
from app.web.auth.guards import require_same_origin
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.clusters.pages import cluster_page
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
    if not (reference := ISSUE_REFERENCE.fullmatch(other[:500])):
        raise InputError("Give the other issue as a number, as OWNER/NAME#NUMBER, or by its address.")
    with viewer.read() as session:
        repository = reference[1] or issue.repository.name
        if not (other_issue := find_issue(session, repository, int(reference[2]))):
            raise InputError(f"There is no issue {repository}#{reference[2]} here.")
    is_in_either_cluster = IssueRow.cluster_id.in_([issue.cluster_id, other_issue.cluster_id])
    _require_triage(service, viewer, IssueRow.id.in_([issue.id, other_issue.id]) | is_in_either_cluster)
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
    _require_triage(service, viewer, IssueRow.cluster_id == cluster_id)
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
    _require_triage(service, viewer, IssueRow.cluster_id == cluster_id)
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
    _require_triage(service, viewer, IssueRow.id.in_(chosen) | IssueRow.id.in_(anchor))
    with service.write() as session:
        choice = session.get_one(CorrectionRow, choice_id)
        corrections.undo(session, choice)
        viewer.record_action(session, f"undid a {choice.kind} of cluster {choice.cluster_id}")
    return redirect(f"/clusters/{choice.cluster_id}")


def _require_triage(service: Service, viewer: Viewer, is_affected: ColumnElement[bool]) -> None:
    """Require triage rights for every affected issue, including the issues that this viewer cannot see."""
    viewer.require_triage()
    repositories = select(RepositoryRow.name).join(IssueRow).where(is_affected, IS_PRESENT).distinct()
    with service.read() as session:
        names = session.scalars(repositories).all()
    if not names:
        raise HTTPException(404, "There is no such cluster or choice.")
    viewer.require_triage(names)
