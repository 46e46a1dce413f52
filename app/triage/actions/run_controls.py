"""What a maintainer can do to an issue's runs."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.builds.build import Build
from app.errors import InputError
from app.runs.run import Purpose, Run, State
from app.settings import Settings
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IssueRow
from app.store.tables.leases import Priority
from app.store.tables.runs import UNFINISHED, Hold, RunRow
from app.store.tables.scripts import ScriptRow
from app.triage.queue.admission import admit
from app.triage.queue.requests import cancel_run, issue_runs, new_run, request, withdraw
from app.triage.refresh import assessment_of, queue_automatic_approval, refresh, refresh_for_runs
from app.verdicts.cell import is_forbidden, unmet_needs


def rerun(session: Session, issue: IssueRow, build: Build, settings: Settings) -> RunRow:
    """A second click adds no second run; it only moves the first to the front."""
    [run] = rerun_each(session, issue, [build], Priority.CLICK, settings)
    return run


def rerun_each(
    session: Session, issue: IssueRow, builds: list[Build], priority: int, settings: Settings
) -> list[RunRow]:
    candidate = assessment_of(session, issue, settings).candidate
    if candidate is None:
        raise InputError("This issue has no script to run.")
    if any(is_forbidden(candidate, build) for build in builds):
        raise InputError("This script needs a GPU, and a CPU build would misjudge it.")
    key = candidate.script.hash
    # Another issue may have asked for the same run a moment ago.
    same = select(RunRow).filter_by(script_hash=key, purpose=Purpose.CELL).where(RunRow.state.in_(UNFINISHED))
    unfinished = {run.build_id: run for run in session.scalars(same)}
    asked = [unfinished.get(b.id) or new_run(session, issue, Run(key, b.id), priority) for b in builds]
    for run in asked:
        run.priority, run.author = min(run.priority, priority), None  # no cap holds a maintainer's wish
        if run.state is not State.RUNNING:
            admit(session, run, settings)
        request(session, issue, run)
    _remember(issue, builds)
    # A cancelled run counts as asked for, which would keep it from being wanted again.
    is_follow_up = (RunRow.purpose != Purpose.CELL) | RunRow.build_id.in_([build.id for build in builds])
    withdraw(session, issue, (RunRow.state == State.CANCELLED) & is_follow_up)
    issue.priority = min(issue.priority, Priority.NEW) if priority < Priority.BACKLOG else priority
    queue_automatic_approval(session, issue, asked)
    refresh(session, issue, settings)
    return asked


def run_all(session: Session, issue: IssueRow, settings: Settings) -> None:
    """For an issue that was closed, imported without runs, or cancelled."""
    if not issue.report.candidates:
        raise InputError("This issue has no script to run.")
    issue.wants_runs, issue.priority = True, Priority.AFTER_CLICK
    withdraw(session, issue, RunRow.state == State.CANCELLED)
    refresh(session, issue, settings)
    # Or GitHub's next word on a closed issue would stop its runs.
    if issue.state != "open" and (candidate := issue.report.likeliest):
        usual = catalogue_of(session).in_order(issue.build_ids)
        _remember(issue, [build for build in usual if not unmet_needs(candidate, build)])


def _remember(issue: IssueRow, builds: list[Build]) -> None:
    issue.asked_builds = tuple(dict.fromkeys([*issue.asked_builds, *(build.id for build in builds)]))


def cancel(session: Session, issue: IssueRow, settings: Settings) -> int:
    """Also cancels the follow-ups that would take their place. A worker stops a run whose lease is gone."""
    counts = []
    while unfinished := [run for run in issue_runs(session, issue) if run.state in UNFINISHED]:
        for run in unfinished:
            cancel_run(session, issue, run)
        counts.append(len(unfinished))
        refresh(session, issue, settings)
    return next(iter(counts), 0)


def approve(
    session: Session, issue: IssueRow, script_hashes: Collection[str], approver: str, settings: Settings
) -> None:
    """By hash, so that an edit made while the maintainer was reading is not approved with it."""
    if not (current := {candidate.script.hash for candidate in issue.report.candidates} & set(script_hashes)):
        raise InputError("The script has changed since you read it. Reload the page.")
    approve_scripts(session, current, approver, settings)


def approve_scripts(
    session: Session, script_hashes: Collection[str], approver: str, settings: Settings
) -> None:
    for script in session.scalars(select(ScriptRow).where(ScriptRow.hash.in_(script_hashes))):
        script.approved_by = script.approved_by or approver
    held = select(RunRow).filter_by(state=State.WAITING, hold=Hold.APPROVAL)
    if runs := session.scalars(held.where(RunRow.script_hash.in_(script_hashes))).all():
        for run in runs:
            admit(session, run, settings)
        refresh_for_runs(session, runs, settings)
