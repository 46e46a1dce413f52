"""Erases an issue or a comment, and everything that was made from it."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from app.errors import InputError, RetryLater
from app.failures.failure import Failure
from app.reports.report import Report
from app.settings import Settings
from app.store.tables.activity import MODEL_ACTOR, ActionRow, EventRow
from app.store.tables.builds import ComparisonRow, SuspectsRow
from app.store.tables.decisions import DecisionRow
from app.store.tables.github import BotCommentRow, WriteRow
from app.store.tables.issues import GONE_STATES, UNSEEN, IssueRow
from app.store.tables.queue import JobKind, Priority, RerunRow, queue_job
from app.store.tables.runs import UNFINISHED, MinimizationRow, RequestRow, RunRow
from app.store.tables.scripts import CandidateRow, FileRow, PublishedFileRow, RevisionRow, ScriptRow
from app.store.tables.search import merge_index
from app.store.tables.trials import TrialRow
from app.triage.drafts import erase_drafts
from app.triage.queue.requests import withdraw
from app.triage.refresh import isolating_errors, store_report
from app.triage.returns import return_duplicates_of
from app.triage.service import Service
from app.triage.trials import delete_trial, select_trials
from app.verdicts.conclusions.findings import MAY_QUOTE_THE_ISSUE

BATCH = 50
_HISTORY = (RevisionRow, EventRow, ActionRow, DecisionRow)  # what an issue's timeline shows
_BEGIN, _CONTINUE = 0, 1  # the erase job's subject, which says whether rewriting the index has begun


def erase_issue(session: Session, issue: IssueRow, state: str, settings: Settings) -> None:
    """Keep the empty row, so that a late delivery cannot restore the issue, and no other issue gets its URL."""
    issue.state, issue.digest, issue.must_erase = state, None, True
    issue.title, issue.body, issue.author = "", None, None
    issue.labels, issue.sources, issue.comments = (), (), []
    issue.wants_runs, issue.asked_builds, issue.edit_id, issue.overruling = False, (), None, None
    issue.kind_correction = issue.agent_approved_by = issue.decision = issue.return_cause = None
    issue.updated_at, issue.comment_count, issue.comments_are_due = None, None, False
    issue.is_public = issue.is_sample = issue.is_script = False
    return_duplicates_of(session, issue)
    with isolating_errors(session, issue.id, settings):
        store_report(session, issue, Report(), settings)
    erase_leftovers(session, issue)


def delete_local(session: Session, issue: IssueRow, settings: Settings) -> None:
    """Erase an issue that did not come from GitHub. It can be imported or synced again later."""
    if issue.from_github:
        raise InputError("This issue comes from GitHub, and is erased here when it is deleted there.")
    erase_issue(session, issue, UNSEEN, settings)


def erase_leftovers(session: Session, issue: IssueRow) -> None:
    """Call this after the issue was read without the deleted text, when the scripts that it still uses are known."""
    if not issue.must_erase:
        return
    issue.must_erase = False
    session.execute(delete(ComparisonRow).filter_by(issue_id=issue.id))  # its reason may quote a script
    erase_drafts(session, issue)
    keys = {claim.key for claim in issue.report.claims}  # each is a digest of the claim's text
    issue.dismissals = {key: name for key, name in issue.dismissals.items() if key in keys}
    current = [candidate.script.hash for candidate in issue.report.candidates]
    is_gone = issue.state in (*GONE_STATES, UNSEEN)
    if is_gone:
        issue.last_conclusion = None
        for table in (*_HISTORY, RerunRow, BotCommentRow, WriteRow, PublishedFileRow):
            session.execute(delete(table).filter_by(issue_id=issue.id))
    else:
        _erase_quoting_history(session, issue, current)
    kept = {*current, *session.scalars(select(RevisionRow.script_hash).filter_by(issue_id=issue.id))}
    searches = select(MinimizationRow, RunRow).join(RunRow)
    for search, run in session.execute(searches.where(MinimizationRow.issue_id == issue.id)).all():
        # An oracle quotes the report. A failure is in the words of a run, so a search for one can go on.
        if run.script_hash in kept and run.state not in UNFINISHED:
            search.defect = None
        elif run.script_hash not in kept or not isinstance(search.defect, Failure):
            session.execute(delete(RunRow).where(RunRow.id == search.run_id))
    for trial in select_trials(session, issue):  # It may be a copy of an erased script or text.
        may_quote_it = trial.author == MODEL_ACTOR or (trial.base_hash and trial.base_hash not in kept)
        if is_gone or may_quote_it:
            delete_trial(session, issue, trial)
    withdraw(session, issue, RunRow.script_hash.not_in(kept))
    queue_job(session, JobKind.ERASE, Priority.UPKEEP, _BEGIN)


def _erase_quoting_history(session: Session, issue: IssueRow, current_hashes: list[str]) -> None:
    """Erase the earlier revisions and conclusions that may quote a deleted comment."""
    revisions = select(RevisionRow).filter_by(issue_id=issue.id)
    for revision in session.scalars(revisions.where(RevisionRow.script_hash.not_in(current_hashes))).all():
        if revision.origin.uses_comments:
            session.delete(revision)
    may_quote = EventRow.status.in_(MAY_QUOTE_THE_ISSUE) & (EventRow.text != issue.summary)
    session.execute(delete(EventRow).filter_by(issue_id=issue.id).where(may_quote))
    if issue.last_conclusion != issue.summary:
        issue.last_conclusion = None


def _erase_unused_scripts(session: Session) -> bool:
    """Erase one batch of unused scripts, with their runs, or else the unused files. Return whether more may be left."""
    key = ScriptRow.hash
    uses = (
        select(CandidateRow).where(CandidateRow.script_hash == key),
        select(RevisionRow).where(RevisionRow.script_hash == key),
        select(RequestRow).join(RunRow).where(RunRow.script_hash == key),
        select(TrialRow).where(TrialRow.script_hash == key),
    )
    unused = select(key).where(*(~use.exists() for use in uses))
    if hashes := session.scalars(unused.limit(BATCH)).all():
        session.execute(delete(RunRow).where(RunRow.script_hash.in_(hashes)))
        session.execute(delete(ScriptRow).where(key.in_(hashes)))
        session.execute(delete(SuspectsRow))  # this cache names the functions that a script calls
    else:
        attached = session.scalars(select(ScriptRow.files).where(ScriptRow.files != {}))
        used = {digest for files in attached for digest in files.values()}
        for digest in set(session.scalars(select(FileRow.digest))) - used:
            session.execute(delete(FileRow).filter_by(digest=digest))
    return bool(hashes)


def erase_old_copies(service: Service, step: int) -> bool:
    """Erase the scripts that no issue uses now, then the words that SQLite keeps in its index and its log."""
    with service.write() as session:
        if _erase_unused_scripts(session):
            return True
    if not service.database.file:  # PostgreSQL's autovacuum does the rest
        return False
    with service.write() as session:
        if merge_index(session, begins=step == _BEGIN):
            queue_job(session, JobKind.ERASE, Priority.UPKEEP, _CONTINUE)
            return False
    if not service.database.truncate_write_ahead_log():
        raise RetryLater(5, "the database's readers")
    return False
