"""The forms with which a maintainer merges, splits or renames a cluster, or undoes such a choice."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Form, Response
from sqlalchemy import select

from app.errors import InputError
from app.store.tables.clusters import ClusterRow, CorrectedIssueRow, CorrectionRow
from app.store.tables.issues import IssueRow
from app.triage.clusters import corrections
from app.web.auth.viewer import CurrentViewer
from app.web.clusters.pages import cluster_page
from app.web.deciding import find_referenced, require_right_to_merge, require_triage_of, undo_decisions
from app.web.dependencies import ISSUE_PATH, Address, FormStr, RowId
from app.web.rendering.templating import redirect

router = APIRouter()


@router.post(f"{ISSUE_PATH}/merge")
def merge(viewer: CurrentViewer, address: Address, other: FormStr = "") -> Response:
    issue = address.require_triage()
    try:
        with viewer.read() as session:
            other_issue = find_referenced(session, other, issue.repository.name)
        require_right_to_merge(viewer, [issue, other_issue])
        with viewer.service.write() as session:
            stored = session.get_one(IssueRow, issue.id)
            corrections.merge(session, stored, session.get_one(IssueRow, other_issue.id), viewer.name)
            viewer.record_action(session, "merged another cluster into its own", issue.id)
            session.refresh(stored, ["cluster_id"])
            return redirect(f"/clusters/{stored.cluster_id}")
    except InputError as error:
        if not issue.cluster_id:
            raise
        return cluster_page(viewer, issue.cluster_id, error=error, other=other)


@router.post("/clusters/{cluster_id}/split")
def split(viewer: CurrentViewer, cluster_id: RowId, issue: Annotated[Sequence[int], Form()] = ()) -> Response:
    require_triage_of(viewer, IssueRow.cluster_id == cluster_id)
    try:
        with viewer.service.write() as session:
            corrections.split(session, session.get_one(ClusterRow, cluster_id), issue, viewer.name)
            viewer.record_action(session, f"split cluster {cluster_id}")
    except InputError as error:
        return cluster_page(viewer, cluster_id, error=error, issue=issue)
    return redirect(f"/clusters/{cluster_id}")


@router.post("/clusters/{cluster_id}/rename")
def rename(viewer: CurrentViewer, cluster_id: RowId, name: FormStr = "") -> Response:
    require_triage_of(viewer, IssueRow.cluster_id == cluster_id)
    try:
        with viewer.service.write() as session:
            corrections.rename(session, session.get_one(ClusterRow, cluster_id), name, viewer.name)
            viewer.record_action(session, f"renamed cluster {cluster_id}")
    except InputError as error:
        return cluster_page(viewer, cluster_id, error=error, name=name)
    return redirect(f"/clusters/{cluster_id}")


@router.post("/choices/{choice_id}/undo")
def undo(viewer: CurrentViewer, choice_id: RowId) -> Response:
    chosen = select(CorrectedIssueRow.issue_id).where(CorrectedIssueRow.choice_id == choice_id)
    anchor = select(ClusterRow.anchor_id).join(CorrectionRow).where(CorrectionRow.id == choice_id)
    require_triage_of(viewer, IssueRow.id.in_(chosen) | IssueRow.id.in_(anchor))
    with viewer.service.write() as session:
        choice = session.get_one(CorrectionRow, choice_id)
        corrections.undo(session, choice)
        viewer.record_action(session, f"undid a {choice.kind} of cluster {choice.cluster_id}")
    return redirect(f"/clusters/{choice.cluster_id}")


@router.post("/clusters/{cluster_id}/duplicates/{decision_id}/undo")
def undo_duplicate(viewer: CurrentViewer, cluster_id: RowId, decision_id: RowId) -> Response:
    undo_decisions(viewer, [decision_id])
    return redirect(f"/clusters/{cluster_id}")
