"""Suspect commits are ranked by a job when an issue's page first asks for them, and kept."""

import functools
import hashlib

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.settings import Settings
from app.store.findings import SuspectsRow
from app.store.issues import IssueRow, select_whole
from app.suspects.find import Suspects, find_suspects
from app.suspects.leads import Lead, leads
from app.triage.refresh import assessment_of
from app.triage.requests import issue_runs
from app.triage.rules import RANKING, digest
from app.triage.service import Service
from app.verdicts.assess import Assessment


def known_suspects(
    session: Session, issue: IssueRow, assessment: Assessment, settings: Settings
) -> list[tuple[Lead, Suspects | None]]:
    """For each edge; None where the job has yet to rank them. While runs are under way, the edges may move."""
    if any(cell.is_active for cell in assessment.cells):
        return []
    keyed = {_key(lead, settings): lead for lead in leads(issue.report, assessment, issue.mxnet_number)}
    rows = select(SuspectsRow.key, SuspectsRow.found).where(SuspectsRow.key.in_(keyed))
    known = dict(session.execute(rows).all())
    return [(lead, known.get(key)) for key, lead in keyed.items()]


def rank_suspects(service: Service, issue_id: int) -> bool:
    """One edge at a time, so that a delivery never waits for long."""
    settings = service.settings
    with service.read() as session:
        issue = session.scalars(select_whole().where(IssueRow.id == issue_id)).one()
        assessment = assessment_of(session, issue, issue_runs(session, issue), settings)
        unranked = [lead for lead, found in known_suspects(session, issue, assessment, settings) if not found]
    if not (unranked and settings.mxnet_clone):
        return False
    found = find_suspects(settings.mxnet_clone, unranked[0])
    with service.write() as session:
        session.merge(SuspectsRow(key=_key(unranked[0], settings), found=found))
    return len(unranked) > 1


def _key(lead: Lead, settings: Settings) -> str:
    return hashlib.sha256(repr((lead, str(settings.mxnet_clone), _rules())).encode()).hexdigest()


@functools.cache
def _rules() -> str:
    return digest(RANKING)
