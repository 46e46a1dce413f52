"""Issues that resemble one without being in its cluster, and the issue whose bug another failure is."""

import itertools
from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session, undefer

from app.failures.failure import Failure
from app.failures.likeness import SIMILAR, key_term, likeness, terms
from app.failures.signature import sign
from app.store.clusters import TermRow
from app.store.issues import IssueRow, select_listed

MAX_SIMILAR, MAX_CANDIDATES, MAX_TERMS, MAX_POSTINGS = 6, 24, 12, 1000


@dataclass(frozen=True)
class Similar:
    issue: IssueRow
    score: float
    why: str


def similar_issues(session: Session, issue: IssueRow) -> list[Similar]:
    if not issue.failure:
        return []
    candidates = _candidates(session, issue, terms(issue.failure) | set(map(key_term, issue.evidence.keys)))
    known = {term for row in [issue, *candidates] if row.failure for term in terms(row.failure)}
    counts = _counts(session, known)
    # A small store has seen too little to call any term common.
    total = max(200, session.scalar(select(func.count()).select_from(IssueRow)) or 0)
    found = []
    for other in candidates:
        alike = (
            likeness(issue.failure, other.failure, lambda term: counts.get(term, 0) / total)
            if other.failure
            else None
        )
        objection = issue.evidence.objection(other.evidence)
        if issue.evidence.keys & other.evidence.keys:
            doubt = objection or "it was split off, or would fit two different bugs"
            found.append(
                Similar(other, 1 + (alike.score if alike else 0), f"The same signature, but {doubt}.")
            )
        elif alike and alike.score >= SIMILAR and alike.reasons:
            found.append(
                Similar(
                    other,
                    alike.score,
                    f"It has {', '.join(alike.reasons)}" + (f"; but {objection}." if objection else "."),
                )
            )
    best = sorted(found, key=lambda similar: (-similar.score, similar.issue.id))
    one_each = {similar.issue.cluster_id or -similar.issue.id: similar for similar in reversed(best)}
    return [similar for similar in best if similar in one_each.values()][:MAX_SIMILAR]


def issues_with(session: Session, failure: Failure, besides: IssueRow) -> list[IssueRow]:
    signature = sign(failure)
    if not signature.key:
        return []
    having = (
        select(TermRow.issue_id)
        .join(IssueRow)
        .where(TermRow.term == key_term(signature.key), TermRow.issue_id != besides.id)
    )
    rows = session.scalars(
        select_listed().options(undefer(IssueRow.evidence)).where(IssueRow.id.in_(having.limit(20)))
    )
    return [
        row for row in rows if not signature.operator or row.evidence.operator in (None, signature.operator)
    ][:3]


def _candidates(session: Session, issue: IssueRow, own: set[str]) -> list[IssueRow]:
    """Those that share the most of its rarest terms."""
    counts, votes = _counts(session, own), Counter[int]()
    rarest = sorted((term for term in own if counts.get(term, 0) > 1), key=lambda term: (counts[term], term))
    others = select(TermRow.term, TermRow.issue_id).join(IssueRow).where(IssueRow.id != issue.id)
    if issue.cluster_id:
        others = others.where(IssueRow.cluster_id.is_distinct_from(issue.cluster_id))
    # As many terms as have few holders between them; and if even the rarest has many, some of those.
    totals = itertools.accumulate(counts[term] for term in rarest[:MAX_TERMS])
    asked = [term for term, total in zip(rarest, totals, strict=False) if total <= MAX_POSTINGS] or rarest[:1]
    for term, other in session.execute(others.where(TermRow.term.in_(asked)).limit(MAX_POSTINGS)):
        votes[other] += 1000 // counts[term] + 1
    best = [other for other, _ in votes.most_common(MAX_CANDIDATES)]
    whole = select_listed().options(undefer(IssueRow.failure), undefer(IssueRow.evidence))
    return list(session.scalars(whole.where(IssueRow.id.in_(best))))


def _counts(session: Session, wanted: set[str]) -> dict[str, int]:
    query = select(TermRow.term, func.count()).where(TermRow.term.in_(wanted)).group_by(TermRow.term)
    return dict(session.execute(query).all())
