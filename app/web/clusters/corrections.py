"""A maintainer's merges, splits and renames."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import ColumnElement, select

from app.errors import InputError
from app.store.queries.issue_list import REFERENCE
from app.store.tables.clusters import ChoiceRow, ChosenRow, ClusterRow
from app.store.tables.issues import SHOWN, IssueRow, find_issue
from app.store.tables.repositories import RepositoryRow
from app.triage.clusters import corrections
from app.triage.service import Service
from app.web.auth.guards import same_origin
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.clusters.pages import cluster_page
from app.web.dependencies import ISSUE_PATH, Address, CurrentService, RowId

router = APIRouter(dependencies=[Depends(same_origin)])


@router.post(f"{ISSUE_PATH}/merge")
def merge(
    request: Request,
    service: CurrentService,
    viewer: CurrentViewer,
    address: Address,
    other: Annotated[str, Form()] = "",
) -> Response:
    address.require_triage()
    with viewer.read() as session:
        issue = address.load(session)
    try:
        return _merge(service, viewer, issue, other.strip())
    except InputError as error:
        if not issue.cluster_id:
            raise
        return cluster_page(
            request, service, viewer, issue.cluster_id, problem=str(error), typed={"other": other}
        )


def _merge(service: Service, viewer: Viewer, issue: IssueRow, other: str) -> Response:
    if not (reference := REFERENCE.fullmatch(other[:500])):
        raise InputError("Give the other issue as a number, as OWNER/NAME#NUMBER, or by its address.")
    with viewer.read() as session:
        repository = reference[1] or issue.repository.name
        if not (found := find_issue(session, repository, int(reference[2]))):
            raise InputError(f"There is no issue {repository}#{reference[2]} here.")
    _require_triage(
        service,
        viewer,
        IssueRow.id.in_([issue.id, found.id]) | IssueRow.cluster_id.in_([issue.cluster_id, found.cluster_id]),
    )
    with service.write() as session:
        issue = session.get_one(IssueRow, issue.id)
        corrections.merge(session, issue, session.get_one(IssueRow, found.id), viewer.name)
        viewer.record_action(session, "merged another cluster into its own", issue.id)
        session.refresh(issue, ["cluster_id"])
        return _to_cluster(issue.cluster_id)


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
        return cluster_page(
            request, service, viewer, cluster_id, problem=str(error), typed={"issue": issue or []}
        )
    return _to_cluster(cluster_id)


@router.post("/clusters/{cluster_id}/rename")
def rename(
    request: Request,
    service: CurrentService,
    viewer: CurrentViewer,
    cluster_id: RowId,
    name: Annotated[str, Form()] = "",
) -> Response:
    _require_triage(service, viewer, IssueRow.cluster_id == cluster_id)
    try:
        with service.write() as session:
            corrections.rename(session, session.get_one(ClusterRow, cluster_id), name, viewer.name)
            viewer.record_action(session, f"renamed cluster {cluster_id}")
    except InputError as error:
        return cluster_page(request, service, viewer, cluster_id, problem=str(error), typed={"name": name})
    return _to_cluster(cluster_id)


@router.post("/choices/{choice_id}/undo")
def undo(service: CurrentService, viewer: CurrentViewer, choice_id: RowId) -> Response:
    chosen = select(ChosenRow.issue_id).where(ChosenRow.choice_id == choice_id)
    anchor = select(ClusterRow.anchor_id).join(ChoiceRow).where(ChoiceRow.id == choice_id)
    _require_triage(service, viewer, IssueRow.id.in_(chosen) | IssueRow.id.in_(anchor))
    with service.write() as session:
        choice = session.get_one(ChoiceRow, choice_id)
        corrections.undo(session, choice)
        viewer.record_action(session, f"undid a {choice.kind} of cluster {choice.cluster_id}")
    return _to_cluster(choice.cluster_id)


def _require_triage(service: Service, viewer: Viewer, concerned: ColumnElement[bool]) -> None:
    """In the repository of every issue concerned, even one that this viewer cannot see."""
    viewer.require_triage()
    with service.read() as session:
        names = session.scalars(
            select(RepositoryRow.name).join(IssueRow).where(concerned, SHOWN).distinct()
        ).all()
    if not names:
        raise HTTPException(404, "There is no such cluster or choice.")
    viewer.require_triage(names)


def _to_cluster(cluster_id: int | None) -> Response:
    return RedirectResponse(f"/clusters/{cluster_id}", 303)
