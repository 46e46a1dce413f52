"""Finds the issues that resemble an issue but are outside its cluster, and the issues that have a given failure."""

import itertools
from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session, undefer

from app.failures.failure import Failure
from app.failures.signature import signature_of
from app.failures.similarity import MIN_SIMILARITY, index_terms, key_term, similarity, wrong_result_terms
from app.store.tables.clusters import TermRow
from app.store.tables.issues import IssueRow, select_listed_issues

MAX_SIMILAR, MAX_COMPARED = 6, 24  # issues
MAX_POSTINGS = 1000  # a posting is a row of the index: one term of one issue
SAMPLE = 2000  # a term's frequency is measured in this many of the latest issues
MIN_SAMPLE = 200  # with fewer issues than this, every term would seem common


@dataclass(frozen=True)
class SimilarIssue:
    issue: IssueRow
    score: float
    why: str


def similar_issues(session: Session, issue: IssueRow) -> list[SimilarIssue]:
    failure, evidence = issue.failure, issue.evidence
    if not (failure or evidence.wrong_in):
        return []
    last_id = session.scalar(select(func.max(TermRow.issue_id))) or 0
    issue_terms = {*map(key_term, evidence.keys), *wrong_result_terms(evidence)}
    issue_terms.update(index_terms(failure) if failure else ())
    frequency = _term_frequencies(session, issue_terms, last_id)
    issue_counts = {term: share * last_id for term, share in frequency.items()}
    others = _issues_to_compare(session, issue, issue_counts)
    other_terms = {term for row in others if row.failure for term in index_terms(row.failure)}
    frequency |= _term_frequencies(session, other_terms - issue_terms, last_id)
    matches = []
    for other in (row for row in others if row.library == issue.library):
        alike = None
        if failure and other.failure:
            alike = similarity(failure, other.failure, frequency.__getitem__)
        conflict = evidence.reason_to_keep_apart(other.evidence)
        if evidence.keys & other.evidence.keys:
            doubt = conflict or "several bugs may share it, or a maintainer split the two reports"
            why = f"It has the same signature, but {doubt}."
            matches.append(SimilarIssue(other, 1 + (alike.score if alike else 0), why))
        elif shared := evidence.shared_wrong_operators(other.evidence):
            names = " and ".join(f"`{name}`" for name in shared[:3])
            stage = f", at the stage `{evidence.stage}`" if evidence.stage else ""
            why = f"It also gives a wrong result with {names}{stage}, on the same builds."
            score = len(shared) / max(len(evidence.wrong_in), len(other.evidence.wrong_in))
            matches.append(SimilarIssue(other, score, why))
        elif alike and alike.score >= MIN_SIMILARITY and alike.reasons:
            ending = f"; but {conflict}." if conflict else "."
            matches.append(SimilarIssue(other, alike.score, f"It has {', '.join(alike.reasons)}{ending}"))
    best = sorted(matches, key=lambda similar: (-similar.score, similar.issue.id))
    best_per_cluster = {similar.issue.cluster_id or -similar.issue.id: similar for similar in reversed(best)}
    return [similar for similar in best if similar in best_per_cluster.values()][:MAX_SIMILAR]


def issues_with_failure(session: Session, failure: Failure, besides: IssueRow) -> list[IssueRow]:
    signature = signature_of(failure)
    if not signature.key:
        return []
    has_key = TermRow.term == key_term(signature.key)
    ids = select(TermRow.issue_id).join(IssueRow).where(has_key, TermRow.issue_id != besides.id).limit(20)
    issues = select_listed_issues().options(undefer(IssueRow.evidence)).where(IssueRow.id.in_(ids))
    rows, operator = session.scalars(issues), signature.operator
    return [row for row in rows if not operator or row.evidence.operator in (None, operator)][:3]


def _issues_to_compare(session: Session, issue: IssueRow, issue_counts: dict[str, float]) -> list[IssueRow]:
    """Return the issues that share the most of this issue's rarest terms. `issue_counts` is an estimate per term."""
    rarest = sorted(issue_counts, key=lambda term: (issue_counts[term], term))
    # Use the rarest terms that fit in `MAX_POSTINGS`. If they find too little, add some issues of the next term.
    totals = itertools.accumulate(issue_counts[term] for term in rarest)
    fit = sum(total <= MAX_POSTINGS for total in totals)
    others = select(TermRow.term, TermRow.issue_id).join(IssueRow).where(IssueRow.id != issue.id)
    if issue.cluster_id:
        others = others.where(IssueRow.cluster_id.is_distinct_from(issue.cluster_id))
    postings = list(session.execute(others.where(TermRow.term.in_(rarest[:fit])).limit(2 * MAX_POSTINGS)))
    if rarest[fit:] and len(postings) < MAX_COMPARED:
        postings += session.execute(others.where(TermRow.term == rarest[fit]).limit(MAX_COMPARED))
    counts, votes = Counter(term for term, _ in postings), Counter[int]()
    for term, other in postings:
        votes[other] += MAX_POSTINGS // counts[term] + 1
    best = [other for other, _ in votes.most_common(MAX_COMPARED)]
    issues = select_listed_issues().options(undefer(IssueRow.failure), undefer(IssueRow.evidence))
    return list(session.scalars(issues.where(IssueRow.id.in_(best))))


def _term_frequencies(session: Session, wanted: set[str], last_id: int) -> dict[str, float]:
    in_sample = TermRow.issue_id > last_id - SAMPLE
    sampled = select(TermRow.term, func.count()).where(TermRow.term.in_(wanted), in_sample)
    counts = dict(session.execute(sampled.group_by(TermRow.term)).all())
    return {term: counts.get(term, 0) / max(MIN_SAMPLE, min(SAMPLE, last_id)) for term in wanted}
