"""Suspect commits are ranked by a job when an issue's page first asks for them, and kept."""

import functools
import hashlib

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.libraries.registry import library_of
from app.settings import Settings
from app.store.tables.issues import IssueRow, load_issue
from app.store.tables.suspects import SuspectsRow
from app.suspects.query import CommitQuery, commit_queries
from app.suspects.ranking import Suspects, find_suspects
from app.triage.refresh import assessment_of
from app.triage.rules_version import RANKING, digest
from app.triage.service import Service
from app.verdicts.assess import Assessment


def known_suspects(
    session: Session, issue: IssueRow, assessment: Assessment, settings: Settings
) -> list[tuple[CommitQuery, Suspects | None]]:
    """For each edge; None where the job has yet to rank them. While runs are under way, the edges may move."""
    if any(cell.is_active for cell in assessment.cells):
        return []
    keyed = {
        _key(query, settings): query
        for query in commit_queries(issue.report, assessment, issue.upstream_number)
    }
    rows = select(SuspectsRow.key, SuspectsRow.found).where(SuspectsRow.key.in_(keyed))
    known = dict(session.execute(rows).all())
    return [(query, known.get(key)) for key, query in keyed.items()]


def rank_suspects(service: Service, issue_id: int) -> bool:
    """One edge at a time, so that a delivery never waits for long."""
    settings = service.settings
    with service.read() as session:
        issue = load_issue(session, issue_id)
        assessment = assessment_of(session, issue, settings)
        unranked = [
            query for query, found in known_suspects(session, issue, assessment, settings) if not found
        ]
    if not (unranked and (clone := settings.clone_of(library_of(issue)))):
        return False
    found = find_suspects(clone, unranked[0])
    with service.write() as session:
        session.merge(SuspectsRow(key=_key(unranked[0], settings), found=found))
    return len(unranked) > 1


def _key(query: CommitQuery, settings: Settings) -> str:
    return hashlib.sha256(
        repr((query, str(settings.clone_of(library_of(query))), _rules())).encode()
    ).hexdigest()


@functools.cache
def _rules() -> str:
    return digest(RANKING)
