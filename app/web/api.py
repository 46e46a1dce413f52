"""The JSON API."""

from typing import Any

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel
from sqlalchemy import exc, select

from app.mxnet.releases import find_build
from app.store.issues import IssueRow
from app.triage.controls import cancel, rerun
from app.triage.refresh import assessment_of, issue_runs
from app.verdicts.as_json import report_json
from app.web.guards import bearer_token
from app.web.lookups import ISSUE_PATH, Address, TheService
from app.web.viewer import TheViewer

router = APIRouter()


class RunRequest(BaseModel):
    build: str


@router.get(f"/api{ISSUE_PATH}")
def get_report(service: TheService, viewer: TheViewer, address: Address) -> dict[str, Any]:
    with viewer.read() as session:
        issue = address.load(session)
        assessment = assessment_of(issue, issue_runs(session, issue), service.settings)
        cluster = str(issue.cluster_id) if issue.cluster_id else None
        return report_json(
            issue.report,
            assessment,
            sources=issue.sources,
            number=issue.number,
            title=issue.title,
            cluster=cluster,
        )


@router.post(f"/api{ISSUE_PATH}/runs", status_code=202, dependencies=[Depends(bearer_token)])
def post_run(service: TheService, viewer: TheViewer, address: Address, wish: RunRequest) -> dict[str, Any]:
    address.require_triage()
    with service.write() as session:
        issue = address.load(session)
        run = rerun(session, issue, find_build(wish.build), service.settings)
        viewer.did(session, f"ran it on {run.build_id}", issue.id)
        return {"id": run.id, "build": run.build_id, "state": run.state}


@router.delete(f"/api{ISSUE_PATH}/runs", dependencies=[Depends(bearer_token)])
def delete_runs(service: TheService, viewer: TheViewer, address: Address) -> dict[str, int]:
    address.require_triage()
    with service.write() as session:
        issue = address.load(session)
        viewer.did(session, "cancelled its runs", issue.id)
        return {"cancelled": cancel(session, issue, service.settings)}


@router.get("/healthz")
def health(service: TheService, response: Response) -> dict[str, bool]:
    try:
        with service.read() as session:
            session.scalar(select(IssueRow.id).limit(1))
        database = True
    except exc.DBAPIError:
        database = False
    parts = {"database": database, "redis": service.doorbell.answers()}
    response.status_code = 200 if all(parts.values()) else 503
    return parts
