"""Brings an issue's opinions up to date with its evidence, and queues the runs still wanted."""

import logging
from collections.abc import Iterable

from sqlalchemy import delete, insert, select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from app.failures.likeness import key_term, terms
from app.failures.signature import sign
from app.mxnet.releases import find_build
from app.reports.read import read_report
from app.reports.report import Report
from app.settings import Settings
from app.store.clusters import TermRow
from app.store.github import OwnCommentRow
from app.store.issues import CellRow, IssueRow, select_whole
from app.store.jobs import JobKind, queue_job
from app.store.leases import Priority
from app.store.runs import RunRow, runs_of
from app.store.scripts import CandidateRow, RevisionRow, ensure_script
from app.triage.holds import admit, unapproved
from app.triage.rules import rules_version
from app.verdicts.assess import Assessment, assess, usual_builds
from app.verdicts.conclusion import Status
from app.verdicts.evidence import best_failure, gather
from app.verdicts.judge import Verdict
from app.verdicts.run import Run, State

logger = logging.getLogger(__name__)


def issue_runs(session: Session, issue: IssueRow) -> list[RunRow]:
    hashes = [candidate.script.hash for candidate in issue.report.candidates]
    return runs_of(session, hashes) if hashes else []


def assessment_of(issue: IssueRow, runs: list[RunRow], settings: Settings) -> Assessment:
    return assess(issue.report, issue.build_ids, (run.as_run() for run in runs), narrow=settings.narrow)


def _set_report(session: Session, issue: IssueRow, report: Report) -> bool:
    """True if it brings a new script."""
    issue.report, issue.version = report, report.version
    session.flush()
    hashes = {candidate.script.hash for candidate in report.candidates}
    linked = set(session.scalars(select(CandidateRow.script_hash).where(CandidateRow.issue_id == issue.id)))
    for candidate in report.candidates:
        if candidate.script.hash not in linked:
            ensure_script(session, candidate.script)
            session.add(CandidateRow(issue_id=issue.id, script_hash=candidate.script.hash))
    if dropped := linked - hashes:
        session.execute(
            delete(CandidateRow).where(
                CandidateRow.issue_id == issue.id, CandidateRow.script_hash.in_(dropped)
            )
        )
        orphaned = ~select(CandidateRow).where(CandidateRow.script_hash == RunRow.script_hash).exists()
        unstarted = RunRow.state.in_([State.QUEUED, State.WAITING]) & RunRow.script_hash.in_(dropped)
        session.execute(delete(RunRow).where(unstarted, orphaned))
    return bool(hashes - linked)


def refresh_scripts(session: Session, script_hashes: Iterable[str], settings: Settings) -> None:
    concerned = select(CandidateRow.issue_id).where(CandidateRow.script_hash.in_(set(script_hashes)))
    refresh_each(session, session.scalars(concerned.distinct()).all(), settings)


def refresh_each(session: Session, issue_ids: Iterable[int], settings: Settings) -> None:
    """A fault in the rules costs one issue its update. If it were raised, that issue would block its queue."""
    for issue_id in sorted(issue_ids):
        try:
            with session.begin_nested():
                refresh(
                    session, session.scalars(select_whole().where(IssueRow.id == issue_id)).one(), settings
                )
        except OperationalError:
            raise
        except Exception:
            logger.exception("the rules failed on the issue with id %d", issue_id)
            tried = update(IssueRow).values(rules_version=rules_version(settings))
            session.execute(tried.where(IssueRow.id == issue_id))


def refresh(session: Session, issue: IssueRow, settings: Settings, report: Report | None = None) -> None:
    """`report` is the reading of a new text."""
    is_outdated = issue.rules_version != rules_version(settings)
    issue.rules_version = rules_version(settings)
    if report or is_outdated:
        has_new_script = _set_report(session, issue, report or read_report(issue.as_issue()))
        is_idle = not any(cell.verdict in (Verdict.QUEUED, Verdict.RUNNING) for cell in issue.cells)
        if not report and (has_new_script or is_idle):
            issue.priority = Priority.RECOMPUTE  # nobody is waiting for what only the rules ask for
    if issue.wants_runs and issue.report.candidates:
        issue.build_ids = issue.build_ids or tuple(usual_builds(issue.report, settings.builds))
    runs = issue_runs(session, issue)
    if report:  # its script may be waiting already, because a stranger posted it first
        ask_to_vet(session, issue, runs)
    assessment = assessment_of(issue, runs, settings)
    while assessment.wanted:
        # Follow-ups go ahead of other issues' first runs, so that conclusions arrive one by one.
        priority = issue.priority - bool(runs)
        added = _queue_wanted(session, issue, assessment.wanted, priority, settings)
        if all(run.state is State.QUEUED for run in added):
            break
        runs += added  # a waiting run holds nothing back, so others may be wanted now
        assessment = assessment_of(issue, runs, settings)
    _store_conclusion(issue, assessment)
    _store_revision(session, issue, assessment)
    _store_evidence(session, issue, assessment, is_outdated)
    own_comment = session.get(OwnCommentRow, issue.id) if settings.github_comment else None
    if own_comment and not own_comment.refusal and issue.status is not Status.PENDING:
        queue_job(
            session, JobKind.COMMENT, Priority.NEW + 1, issue.id, issue.repository_id
        )  # after its cluster


def new_run(issue: IssueRow, run: Run, priority: int) -> RunRow:
    """Not yet admitted. A backlog is exempt from the cap, since it holds nobody else up."""
    row = RunRow(
        script_hash=run.script_hash, build_id=run.build_id, purpose=run.purpose, naive_engine=run.naive_engine
    )
    row.queue, row.priority, row.needs_approval = (
        str(find_build(run.build_id).backend),
        priority,
        issue.from_github,
    )
    if issue.from_github and issue.priority == Priority.NEW:
        row.author = next(reversed(issue.authors_of(run.script_hash)), None) or "ghost"
    return row


def _queue_wanted(
    session: Session, issue: IssueRow, wanted: list[Run], priority: int, settings: Settings
) -> list[RunRow]:
    added = [new_run(issue, run, priority) for run in wanted]
    for row in added:
        admit(session, row, settings)
        session.add(row)
    ask_to_vet(session, issue, added)
    return added


def ask_to_vet(session: Session, issue: IssueRow, runs: list[RunRow]) -> None:
    """A script that waits for approval needs none if GitHub says that maintainers wrote it."""
    if unapproved(runs):
        queue_job(session, JobKind.VET, issue.priority, issue.id, issue.repository_id)


def _store_conclusion(issue: IssueRow, assessment: Assessment) -> None:
    conclusion = assessment.conclusion
    issue.status, issue.summary = conclusion.status, conclusion.summary
    issue.regression, issue.only_backend, issue.flaky = (
        conclusion.regression,
        conclusion.only_backend,
        conclusion.flaky,
    )
    known = {row.build_id: row for row in issue.cells}
    rows = [known.get(cell.build.id) or CellRow(build_id=cell.build.id) for cell in assessment.cells]
    for row, cell in zip(rows, assessment.cells, strict=True):
        row.verdict, row.settled, row.runs, row.reproductions = (
            cell.verdict,
            cell.settled,
            cell.runs,
            cell.reproductions,
        )
    issue.cells = rows


def _store_revision(session: Session, issue: IssueRow, assessment: Assessment) -> None:
    candidate, failure = assessment.candidate, issue.report.failure
    current = session.get(RevisionRow, issue.revision_id) if issue.revision_id else None
    if candidate is None:
        issue.revision_id = None
    elif not current or (current.script_hash, current.failure) != (candidate.script.hash, failure):
        revision = RevisionRow(
            issue_id=issue.id,
            script_hash=candidate.script.hash,
            failure=failure,
            origin=candidate.origin,
            repairs=candidate.repairs,
        )
        session.add(revision)
        session.flush()
        issue.revision_id = revision.id


def _store_evidence(session: Session, issue: IssueRow, assessment: Assessment, is_outdated: bool) -> None:
    """New rules may index or join the same evidence in another way."""
    failure, evidence = best_failure(issue.report, assessment), gather(issue.report, assessment)
    issue.signature = sign(failure).text if failure else None
    if not is_outdated and (failure, evidence) == (issue.failure, issue.evidence):
        return
    issue.failure, issue.evidence, issue.is_placed = failure, evidence, False
    index = dict.fromkeys(terms(failure) if failure else (), False) | dict.fromkeys(
        map(key_term, evidence.keys), True
    )
    session.execute(delete(TermRow).where(TermRow.issue_id == issue.id))
    if index:
        session.execute(
            insert(TermRow),
            [{"term": term, "issue_id": issue.id, "is_key": is_key} for term, is_key in index.items()],
        )
    queue_job(session, JobKind.CLUSTER, Priority.NEW)
