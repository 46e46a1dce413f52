"""The jobs that read a clone: they store the commits between two builds, and rank the suspects among them."""

import functools
import hashlib

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.libraries.registry import library_of
from app.settings import Settings
from app.store.tables.builds import CommitRangeRow, SuspectsRow
from app.store.tables.issues import IssueRow, load_issue
from app.suspects.clone import read_commit_range
from app.suspects.query import CommitQuery, commit_queries
from app.suspects.ranking import Suspects, find_suspects
from app.triage.refresh import assessment_of, missing_ranges, refresh_soon
from app.triage.rules_version import RANKING_FILES, digest_code
from app.triage.service import Service
from app.verdicts.assess import Assessment


def store_commit_ranges(service: Service, issue_id: int) -> bool:
    """They are stored, so that judging needs no git."""
    with service.read() as session:
        assessment = assessment_of(session, load_issue(session, issue_id), service.settings)
        missing = missing_ranges(session, assessment)
    ranges = {(old.id, new.id): read_commit_range(old, new) for old, new in missing}
    with service.write() as session:
        for (older, newer), found in ranges.items():
            session.merge(CommitRangeRow(older=older, newer=newer, found=found))
        refresh_soon(session, [issue_id], service.settings)
    return False


def stored_suspects(
    session: Session, issue: IssueRow, assessment: Assessment, settings: Settings
) -> list[tuple[CommitQuery, Suspects | None]]:
    """Return each edge's query with its suspects, or with None if the job has not ranked them yet."""
    if any(cell.is_active for cell in assessment.cells):  # the edges may still move
        return []
    queries = commit_queries(issue.report, assessment, issue.upstream_number)
    by_key = {_cache_key(query, settings): query for query in queries}
    rows = select(SuspectsRow.key, SuspectsRow.found).where(SuspectsRow.key.in_(by_key))
    ranked = dict(session.execute(rows).all())
    return [(query, ranked.get(key)) for key, query in by_key.items()]


def rank_suspects(service: Service, issue_id: int) -> bool:
    """Rank only one edge, so that a webhook delivery never waits long. Return whether more are left."""
    settings = service.settings
    with service.read() as session:
        issue = load_issue(session, issue_id)
        edges = stored_suspects(session, issue, assessment_of(session, issue, settings), settings)
    unranked = [query for query, suspects in edges if not suspects]
    clone = settings.clone_of(library_of(issue))
    if not (unranked and clone):
        return False
    suspects = find_suspects(clone, unranked[0])
    with service.write() as session:
        session.merge(SuspectsRow(key=_cache_key(unranked[0], settings), found=suspects))
    return len(unranked) > 1


def _cache_key(query: CommitQuery, settings: Settings) -> str:
    clone = settings.clone_of(library_of(query))
    return hashlib.sha256(repr((query, str(clone), _ranking_version())).encode()).hexdigest()


@functools.cache
def _ranking_version() -> str:
    return digest_code(RANKING_FILES)
