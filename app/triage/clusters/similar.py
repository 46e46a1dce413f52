"""Issues that resemble one without being in its cluster, and the issue whose bug another failure is."""

import itertools
from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session, undefer

from app.failures.failure import Failure
from app.failures.signature import signature_of
from app.failures.similarity import SIMILAR, key_term, similarity, terms
from app.store.tables.clusters import TermRow
from app.store.tables.issues import IssueRow, select_listed_issues

MAX_SIMILAR, MAX_CANDIDATES, MAX_POSTINGS = 6, 24, 1000
SAMPLE = 2000  # how common a term is, is counted in this many of the latest issues
MIN_SAMPLE = 200  # a small store has seen too little to call any term common


@dataclass(frozen=True)
class Similar:
    issue: IssueRow
    score: float
    why: str


def similar_issues(session: Session, issue: IssueRow) -> list[Similar]:
    if not issue.failure:
        return []
    latest = session.scalar(select(func.max(TermRow.issue_id))) or 0
    own = terms(issue.failure) | set(map(key_term, issue.evidence.keys))
    shares = _shares(session, own, latest)
    candidates = _candidates(session, issue, {term: share * latest for term, share in shares.items()})
    theirs = {term for row in candidates if row.failure for term in terms(row.failure)}
    shares |= _shares(session, theirs - own, latest)
    found = []
    for other in candidates:
        alike = similarity(issue.failure, other.failure, shares.__getitem__) if other.failure else None
        reason_to_keep_apart = issue.evidence.reason_to_keep_apart(other.evidence)
        if issue.evidence.keys & other.evidence.keys:
            doubt = reason_to_keep_apart or "more than one bug may have it, or a maintainer split them"
            found.append(
                Similar(other, 1 + (alike.score if alike else 0), f"The same signature, but {doubt}.")
            )
        elif alike and alike.score >= SIMILAR and alike.reasons:
            found.append(
                Similar(
                    other,
                    alike.score,
                    f"It has {', '.join(alike.reasons)}"
                    + (f"; but {reason_to_keep_apart}." if reason_to_keep_apart else "."),
                )
            )
    best = sorted(found, key=lambda similar: (-similar.score, similar.issue.id))
    one_each = {similar.issue.cluster_id or -similar.issue.id: similar for similar in reversed(best)}
    return [similar for similar in best if similar in one_each.values()][:MAX_SIMILAR]


def issues_with(session: Session, failure: Failure, besides: IssueRow) -> list[IssueRow]:
    signature = signature_of(failure)
    if not signature.key:
        return []
    having = (
        select(TermRow.issue_id)
        .join(IssueRow)
        .where(TermRow.term == key_term(signature.key), TermRow.issue_id != besides.id)
    )
    rows = session.scalars(
        select_listed_issues().options(undefer(IssueRow.evidence)).where(IssueRow.id.in_(having.limit(20)))
    )
    return [
        row for row in rows if not signature.operator or row.evidence.operator in (None, signature.operator)
    ][:3]


def _candidates(session: Session, issue: IssueRow, holders: dict[str, float]) -> list[IssueRow]:
    """Those that share the most of its rarest terms."""
    rarest = sorted(holders, key=lambda term: (holders[term], term))
    # As many terms as have few holders between them, and some holders of the next.
    totals = itertools.accumulate(holders[term] for term in rarest)
    few = sum(total <= MAX_POSTINGS for total in totals)
    others = select(TermRow.term, TermRow.issue_id).join(IssueRow).where(IssueRow.id != issue.id)
    if issue.cluster_id:
        others = others.where(IssueRow.cluster_id.is_distinct_from(issue.cluster_id))
    postings = list(session.execute(others.where(TermRow.term.in_(rarest[:few])).limit(2 * MAX_POSTINGS)))
    if rarest[few:] and len(postings) < MAX_CANDIDATES:
        postings += session.execute(others.where(TermRow.term == rarest[few]).limit(MAX_CANDIDATES))
    counts, votes = Counter(term for term, _ in postings), Counter[int]()
    for term, other in postings:
        votes[other] += MAX_POSTINGS // counts[term] + 1
    best = [other for other, _ in votes.most_common(MAX_CANDIDATES)]
    whole = select_listed_issues().options(undefer(IssueRow.failure), undefer(IssueRow.evidence))
    return list(session.scalars(whole.where(IssueRow.id.in_(best))))


def _shares(session: Session, wanted: set[str], latest: int) -> dict[str, float]:
    sampled = select(TermRow.term, func.count()).where(
        TermRow.term.in_(wanted), TermRow.issue_id > latest - SAMPLE
    )
    counts = dict(session.execute(sampled.group_by(TermRow.term)).all())
    return {term: counts.get(term, 0) / max(MIN_SAMPLE, min(SAMPLE, latest)) for term in wanted}
