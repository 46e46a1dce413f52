"""Brings an issue's opinions up to date with its evidence, and queues the runs still wanted."""

from collections.abc import Iterable

from sqlalchemy import delete, insert, select
from sqlalchemy.orm import Session

from app.failures.likeness import key_term, terms
from app.failures.signature import sign
from app.mxnet.releases import Backend, find_build
from app.reports.read import read_report
from app.reports.report import Report
from app.settings import Settings
from app.store.clusters import TermRow
from app.store.issues import CellRow, IssueRow, select_whole
from app.store.jobs import JobKind, queue_job
from app.store.leases import Priority
from app.store.runs import RunRow, runs_of
from app.store.scripts import CandidateRow, RevisionRow, ensure_script
from app.store.workers import served_queues
from app.triage.rules import RULES_VERSION
from app.verdicts.assess import Assessment, assess, usual_builds
from app.verdicts.evidence import best_failure, gather
from app.verdicts.run import Run, State


def no_worker_note(queue: str) -> str:
    return f"No {Backend(queue).label} worker is connected."


def issue_runs(session: Session, issue: IssueRow) -> list[RunRow]:
    hashes = [candidate.script.hash for candidate in issue.report.candidates]
    return runs_of(session, hashes) if hashes else []


def assessment_of(issue: IssueRow, runs: list[RunRow], settings: Settings) -> Assessment:
    return assess(issue.report, issue.build_ids, (run.as_run() for run in runs), narrow=settings.narrow)


def set_report(session: Session, issue: IssueRow, report: Report) -> None:
    issue.report, issue.version, issue.rules_version = report, report.version, RULES_VERSION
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


def refresh_scripts(session: Session, script_hashes: Iterable[str], settings: Settings) -> None:
    concerned = select(CandidateRow.issue_id).where(CandidateRow.script_hash.in_(set(script_hashes)))
    for issue in session.scalars(select_whole().where(IssueRow.id.in_(concerned))).all():
        refresh(session, issue, settings)


def refresh(session: Session, issue: IssueRow, settings: Settings) -> None:
    if issue.rules_version != RULES_VERSION:
        set_report(session, issue, read_report(issue.as_issue()))
    if issue.wants_runs and issue.report.candidates:
        issue.build_ids = issue.build_ids or tuple(usual_builds(issue.report, settings.builds))
    runs = issue_runs(session, issue)
    assessment = assessment_of(issue, runs, settings)
    if assessment.wanted:
        # Follow-ups go ahead of other issues' first runs, so that conclusions arrive one by one.
        priority = issue.priority - bool(runs)
        added = [queue_run(session, run, priority) for run in assessment.wanted]
        if any(run.state is State.WAITING for run in added):
            assessment = assessment_of(issue, runs + added, settings)
    _store_conclusion(issue, assessment)
    _store_revision(session, issue, assessment)
    _store_evidence(session, issue, assessment)


def queue_run(session: Session, run: Run, priority: int) -> RunRow:
    """CPU workers come with `serve`, so only the sweeper may conclude that they are missing."""
    backend = find_build(run.build_id).backend
    waits = backend is Backend.GPU and backend not in served_queues(session)
    row = RunRow(
        script_hash=run.script_hash,
        build_id=run.build_id,
        purpose=run.purpose,
        naive_engine=run.naive_engine,
        queue=str(backend),
        priority=priority,
        state=State.WAITING if waits else State.QUEUED,
        note=no_worker_note(backend) if waits else None,
    )
    session.add(row)
    return row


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


def _store_evidence(session: Session, issue: IssueRow, assessment: Assessment) -> None:
    failure, evidence = best_failure(issue.report, assessment), gather(issue.report, assessment)
    issue.signature = sign(failure).text if failure else None
    if (failure, evidence) == (issue.failure, issue.evidence):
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
