"""Starts, proposes, approves, keeps and discards trials."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.builds.catalogue import Catalogue
from app.errors import CrashgridError, InputError
from app.reports.edits import Edit, apply_edit
from app.reports.kind import ReportKind
from app.reports.origin import Origin, OriginKind
from app.reports.report import Report
from app.runs.run import State
from app.settings import Settings
from app.store.tables.activity import AGENTS, MODEL_ACTOR
from app.store.tables.base import now
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IssueRow
from app.store.tables.runs import RunRow
from app.store.tables.scripts import RevisionRow
from app.store.tables.trials import TrialKind, TrialRow
from app.triage.actions.edits import save_edit
from app.triage.actions.run_controls import add_asked_builds
from app.triage.edited_reports import library_for_script
from app.triage.queue.admission import admit
from app.triage.queue.requests import add_request, requested_by
from app.triage.refresh import refresh
from app.triage.trials import delete_trial, select_trials
from app.verdicts.assess import usual_builds
from app.verdicts.proposals import Control

MAX_BUILDS, MAX_NOTE = 12, 2000
MAX_EXPERIMENTS, MAX_TRIES = 10, 20  # for each issue; the agent's older tries give way later
_ORIGINS = {
    TrialKind.TRY: OriginKind.PROPOSAL,
    TrialKind.PROPOSAL: OriginKind.PROPOSAL,
    TrialKind.MINIMIZED: OriginKind.MINIMIZED,
}


class TooManyTries(CrashgridError):
    """The agent has reached its hourly limit."""


def default_build_ids(session: Session, issue: IssueRow, settings: Settings) -> list[str]:
    """The builds on which the issue's script has run, or else those on which it would."""
    ran_on = [cell.build_id for cell in issue.cells if cell.runs]
    return ran_on[-MAX_BUILDS:] or builds_for_new_script(issue.report, settings, catalogue_of(session))


def builds_for_new_script(report: Report, settings: Settings, catalogue: Catalogue) -> list[str]:
    without_scripts = replace(report, claims=(), guesses=(), kind=ReportKind.CRASH)
    return usual_builds(without_scripts, settings.builds, catalogue)


def start_trial(
    session: Session,
    issue: IssueRow,
    kind: TrialKind,
    edit: Edit,
    build_ids: Sequence[str],
    author: str | None,
    settings: Settings,
) -> TrialRow:
    """A trial that exists already is not started again."""
    library = issue.library or library_for_script(issue, edit.script.code).name
    catalogue = catalogue_of(session)
    build_ids = build_ids or default_build_ids(session, issue, settings)
    build_ids = build_ids or builds_for_new_script(Report(library=library), settings, catalogue)
    builds = catalogue.in_order(build_ids)
    if len(builds) > MAX_BUILDS and kind is not TrialKind.MINIMIZED:
        raise InputError(f"a trial runs on up to {MAX_BUILDS} builds")
    if foreign := [build.id for build in builds if build.library != library]:
        raise InputError(f"{foreign[0]} is a build of another library")
    ids = tuple(build.id for build in builds)
    earlier = select_trials(session, issue, kind=kind)
    earlier = [row for row in earlier if row.author == author or not kind.is_by_agent]
    same = (row for row in earlier if row.build_ids == ids and row.load_edit(session) == edit)
    if kind is not TrialKind.MINIMIZED and (row := next(same, None)):
        return row
    if kind is TrialKind.EXPERIMENT and len(earlier) >= MAX_EXPERIMENTS:
        raise InputError(f"an issue can have {MAX_EXPERIMENTS} experiments, so discard one first")
    if kind is TrialKind.TRY:
        _require_agent_allowance(session, str(author), settings)
    current = session.get(RevisionRow, issue.revision_id) if issue.revision_id else None
    row = TrialRow(issue_id=issue.id, kind=kind, build_ids=ids, author=author)
    row.base_hash = current.script_hash if current else None
    row.store_edit(session, edit)
    session.add(row)
    session.flush()
    refresh(session, issue, settings)
    kept = {TrialKind.TRY: MAX_TRIES - 1, TrialKind.MINIMIZED: 0}.get(kind, len(earlier))
    for old in earlier[kept:]:
        # The hourly limit counts the stored runs, so deleting recent ones would lift it.
        if not (kind.is_by_agent and old.created_at > now() - timedelta(hours=2)):
            delete_trial(session, issue, old)
    return row


def with_current_expectation(session: Session, issue: IssueRow, edit: Edit) -> Edit:
    """A program that gives no expectation means the issue's current one. The editor's form gives all of it."""
    current = session.get_one(RevisionRow, issue.edit_id).load_edit(session) if issue.edit_id else None
    if not current or edit.expected:
        return edit
    # What was typed for one claim says nothing about the script of another.
    claims = apply_edit(issue.report, edit, Origin(OriginKind.EDIT)).claims if issue.is_read else ()
    if sum(claim.is_edited for claim in claims) > 1:
        return edit
    expected = None if edit.wrong or edit.right else current.expected
    return Edit(edit.script, expected, edit.wrong or current.wrong, edit.right or current.right)


def _require_agent_allowance(session: Session, agent: str, settings: Settings) -> None:
    """Runs past the limit would wait. A new try is refused instead, so that waiting runs cannot pile up."""
    an_hour_ago, limit = now() - timedelta(hours=1), settings.agent_runs_per_hour
    has_waited = RunRow.admitted_at.is_(None) & (RunRow.created_at > an_hour_ago)
    is_counted = (RunRow.admitted_at > an_hour_ago) | has_waited
    runs = select(func.count()).where(RunRow.author == agent, is_counted)
    tries = select(func.count()).where(TrialRow.author == agent, TrialRow.created_at > an_hour_ago)
    if any((session.scalar(count) or 0) >= limit for count in (runs, tries)):  # A try may only reuse runs.
        raise TooManyTries(
            f"{agent.capitalize()} has reached its hourly limit of {limit} runs. Try again later."
        )


def propose(
    session: Session, issue: IssueRow, row: TrialRow, note: str, control: Control | None, settings: Settings
) -> None:
    """It replaces the issue's earlier proposal, and also runs on the usual builds."""
    if not row.kind.is_by_agent:
        raise InputError("only a try of the agent can be proposed")
    if not 0 < len(note) <= MAX_NOTE:
        raise InputError(f"give a reason, in up to {MAX_NOTE:,} characters")
    edit = row.load_edit(session)
    for other in select_trials(session, issue):
        if other.rejected_by and other.load_edit(session) == edit:
            raise InputError("a maintainer has rejected this script")
        if other.kind is TrialKind.PROPOSAL:
            other.kind = TrialKind.TRY
    row.kind, row.note, row.is_active = TrialKind.PROPOSAL, note, True
    row.control = control
    row.build_ids = tuple(dict.fromkeys([*row.build_ids, *default_build_ids(session, issue, settings)]))
    refresh(session, issue, settings)


def keep_trial(
    session: Session, issue: IssueRow, row: TrialRow, settings: Settings, *, author: str, base: int
) -> None:
    """Its script becomes a revision, unless only its builds are new. Its finished runs become the issue's."""
    edit, catalogue = row.load_edit(session), catalogue_of(session)
    current = session.get(RevisionRow, issue.revision_id) if issue.revision_id else None
    if not current or current.load_edit(session) != edit:
        kind = OriginKind.DRAFT if row.author == MODEL_ACTOR else _ORIGINS.get(row.kind, OriginKind.EDIT)
        save_edit(session, issue, edit, settings, author=author, base=base, kind=kind)
    is_finished = (RunRow.state == State.DONE) & (RunRow.script_hash == row.script_hash)
    for run in session.scalars(select(RunRow).where(requested_by(issue, row.id), is_finished)).all():
        add_request(session, issue, run)
    add_asked_builds(issue, [catalogue.builds[each] for each in row.build_ids if each in catalogue.builds])
    delete_trial(session, issue, row)
    if issue.is_read:
        refresh(session, issue, settings)


def discard_trial(session: Session, issue: IssueRow, row: TrialRow, author: str) -> None:
    if row.kind is TrialKind.PROPOSAL:
        row.kind, row.rejected_by = TrialKind.TRY, author
    else:
        delete_trial(session, issue, row)


def approve_agent(session: Session, issue: IssueRow, approver: str | None, settings: Settings) -> None:
    """Let all the agent's tries on this issue run without approval. An `approver` of None withdraws that."""
    issue.agent_approved_by = approver
    has_not_started = RunRow.state.in_([State.WAITING, State.QUEUED]) & RunRow.author.in_(AGENTS)
    for row in select_trials(session, issue, is_active=True):
        for run in session.scalars(select(RunRow).where(requested_by(issue, row.id), has_not_started)).all():
            run.needs_approval = not approver
            admit(session, run, settings)
