"""Stores the values derived from an assessment, in the forms that lists, search and clustering read."""

import re
from enum import Enum, auto

from sqlalchemy.orm import Session

from app.failures.signature import operator_of, signature_of
from app.failures.similarity import index_terms, key_term, wrong_result_terms
from app.reports.kind import ReportKind
from app.reports.report import Need, Report
from app.store.issue_rows import replace_rows_of_issue
from app.store.tables.activity import EventRow
from app.store.tables.base import now
from app.store.tables.clusters import TermRow
from app.store.tables.issues import CellRow, IssueRow, RunsOn
from app.store.tables.queue import JobKind, Priority, queue_job
from app.store.tables.scripts import RevisionRow
from app.store.tables.search import DocumentRow, LabelRow, words_to_index
from app.triage.returns import return_if_broken_again, return_if_finished, return_if_worse
from app.verdicts.assess import Assessment
from app.verdicts.bisection import Turn
from app.verdicts.cells.cell import reproduced_cells
from app.verdicts.cells.reasons import Verdict
from app.verdicts.cluster_evidence import cluster_evidence, public_failure
from app.verdicts.conclusions.findings import Fact, Status, summarize
from app.verdicts.symptoms import shows_wrong_result

MAX_INDEXED, MAX_LABEL = 400_000, 100  # characters
_NIGHTLY = re.compile(r"[\d.]+\.dev\d+(?:\.\d+)?|\d+ builds")  # what a newer nightly changes in a summary


class Change(Enum):
    """Why an issue is judged again."""

    RUNS = auto()
    TEXT = auto()
    RULES = auto()  # its text may be new too


def store_derived(session: Session, issue: IssueRow, assessment: Assessment, change: Change) -> None:
    has_new_rules = change is Change.RULES
    conclusion = assessment.conclusion
    # New rules may change only the wording of a conclusion, and that must not appear in the timeline.
    if has_new_rules and issue.status == conclusion.status and issue.summary == issue.last_conclusion:
        issue.last_conclusion = summarize(conclusion)
    _store_conclusion(issue, assessment)
    _store_events(session, issue, assessment)
    _store_revision(session, issue, assessment)
    has_new_failure = _store_evidence(session, issue, assessment, has_new_rules)
    if has_new_failure or change is not Change.RUNS:
        _store_search_index(session, issue)


def _store_conclusion(issue: IssueRow, assessment: Assessment) -> None:
    conclusion, candidate = assessment.conclusion, assessment.candidate
    if issue.overruling and issue.status != conclusion.status:
        issue.changed_at = now()  # the summary of an overruling does not name its status
    issue.status, issue.summary, issue.flaky = conclusion.status, summarize(conclusion), conclusion.flaky
    issue.regression, issue.only_backend = conclusion.regression, conclusion.only_backend
    issue.introduced_by, issue.resolved_by = _sha_of(assessment.introduced), _sha_of(assessment.resolved)
    issue.signal = _signal_of(issue.report, assessment)
    issue.is_wrong_result = _is_wrong_result(issue.report, assessment)
    issue.has_open_claim = assessment.has_open_claim
    issue.is_waiting = Verdict.WAITING in (cell.verdict for each in assessment.tried for cell in each.cells)
    runs_on_by_needs = {frozenset(): RunsOn.ANY, frozenset([Need.GPU]): RunsOn.GPU}
    issue.runs_on = runs_on_by_needs.get(frozenset(candidate.needs)) if candidate else None
    stored = {row.build_id: row for row in issue.cells}
    rows = [stored.get(cell.build.id) or CellRow(build_id=cell.build.id) for cell in assessment.cells]
    for row, cell in zip(rows, assessment.cells, strict=True):
        row.verdict, row.settled = cell.verdict, cell.settled
        row.runs, row.reproductions, row.signal = cell.runs, cell.reproductions, cell.signal
    issue.cells = rows


def _sha_of(turn: Turn | None) -> str | None:
    return turn.commit.sha if turn and turn.commit else None


def _signal_of(report: Report, assessment: Assessment) -> str | None:
    if assessment.conclusion.status.is_gone:
        return None
    reported = (failure.signal for failure in report.failures)
    return next(filter(None, [*(cell.signal for cell in reversed(assessment.cells)), *reported]), None)


def _is_wrong_result(report: Report, assessment: Assessment) -> bool:
    """As with a signal, the report's word counts until a run shows the defect."""
    if assessment.conclusion.status.is_gone:
        return False
    if reproduced_cells(assessment.cells):
        return shows_wrong_result(assessment)
    return report.kind is ReportKind.WRONG_RESULT


def _store_events(session: Session, issue: IssueRow, assessment: Assessment) -> None:
    """Add timeline events. A conclusion is skipped while it may still change, or if it is overruled."""
    if issue.state != issue.last_state:
        if (issue.last_state, issue.state) == ("open", "closed"):
            session.add(EventRow(issue_id=issue.id, text="Closed."))
        elif (issue.last_state, issue.state) == ("closed", "open"):
            session.add(EventRow(issue_id=issue.id, text="Reopened."))
            return_if_finished(session, issue)
        issue.last_state, issue.changed_at = issue.state, now()
    is_active = any(cell.verdict.is_active for cell in issue.cells)
    if issue.status is Status.PENDING or is_active:
        return
    return_if_broken_again(session, issue)
    return_if_worse(session, issue)
    if any(finding.fact is Fact.SEARCHING for finding in assessment.conclusion.findings):
        return
    if issue.summary != issue.last_conclusion:
        # The same result on a newer nightly is no event.
        is_news = _NIGHTLY.sub("", issue.summary) != _NIGHTLY.sub("", issue.last_conclusion or "")
        issue.last_conclusion, issue.changed_at = issue.summary, now()
        if is_news and not issue.overruling:  # the timeline already shows the maintainer's action
            session.add(EventRow(issue_id=issue.id, status=issue.status, text=issue.summary))


def _store_revision(session: Session, issue: IssueRow, assessment: Assessment) -> None:
    """An edit stays the current revision even while another claim's script decides, so the editor opens it."""
    candidate = assessment.candidate
    if issue.edit_id or candidate is None:
        issue.revision_id = issue.edit_id
        return
    current = session.get(RevisionRow, issue.revision_id) if issue.revision_id else None
    if current and (current.script_hash, current.author) == (candidate.script.hash, None):
        return
    revision = RevisionRow(issue_id=issue.id, script_hash=candidate.script.hash)
    revision.origin = candidate.origin
    revision.repairs = (*candidate.repairs, *(adaptation.text for adaptation in candidate.adaptations))
    session.add(revision)
    session.flush()
    issue.revision_id = revision.id


def _store_evidence(session: Session, issue: IssueRow, assessment: Assessment, has_new_rules: bool) -> bool:
    """Store what clustering reads, and return whether the issue's failure has changed."""
    failure, evidence = public_failure(assessment), cluster_evidence(issue.report, assessment)
    issue.signature = signature_of(failure).text if failure else None
    issue.operator = evidence.operator and evidence.operator[:MAX_LABEL]
    failures = [assessment.diagnosis, assessment.failure, *(cell.observed for cell in assessment.cells)]
    names = (operator_of(f) for f in failures if f and signature_of(f).operator == evidence.operator)
    issue.operator_name = evidence.operator and (next(names, None) or evidence.operator)[:MAX_LABEL]
    # New rules may index or cluster the same evidence differently.
    if not has_new_rules and (failure, evidence) == (issue.failure, issue.evidence):
        return False
    has_new_failure, old = failure != issue.failure, issue.evidence
    issue.failure, issue.evidence, issue.is_clustered = failure, evidence, False
    queue_job(session, JobKind.CLUSTER, Priority.NEW)
    wrong_terms = wrong_result_terms(evidence)
    has_new_terms = evidence.keys != old.keys or wrong_terms != wrong_result_terms(old)
    if has_new_rules or has_new_failure or has_new_terms:
        index = dict.fromkeys([*(index_terms(failure) if failure else ()), *wrong_terms], False)
        index |= dict.fromkeys(map(key_term, evidence.keys), True)
        terms = [{"term": term, "is_key": is_key} for term, is_key in index.items()]
        replace_rows_of_issue(session, TermRow, issue.id, terms)
    return has_new_failure


def _store_search_index(session: Session, issue: IssueRow) -> None:
    """The most important text comes first, because only a limited number of words is indexed."""
    texts = [issue.title, str(issue.number), issue.signature or "", issue.operator or "", *issue.labels]
    for failure in filter(None, [issue.failure, *issue.report.failures]):
        texts += [failure.headline, *failure.frames, *(call.function for call in failure.calls)]
    texts += [issue.body or "", *(c.body for c in issue.comments if c.as_comment().is_part_of_report)]
    texts += [candidate.script.code for candidate in issue.report.candidates if issue.edit_id]
    words = words_to_index(["\n".join(texts)[:MAX_INDEXED]])
    replace_rows_of_issue(session, DocumentRow, issue.id, [{"words": words}])
    names = {label[:MAX_LABEL] for label in issue.labels}
    replace_rows_of_issue(session, LabelRow, issue.id, [{"name": name} for name in names])
