"""What a maintainer can do to an issue's runs."""

from collections.abc import Collection

from sqlalchemy import delete
from sqlalchemy.orm import Session

from app.errors import InputError
from app.mxnet.releases import Build
from app.settings import Settings
from app.store.issues import IssueRow
from app.store.leases import Priority
from app.store.runs import UNFINISHED, RunRow
from app.store.scripts import ScriptRow
from app.triage.holds import admit, unapproved
from app.triage.refresh import ask_to_vet, assessment_of, issue_runs, new_run, refresh, refresh_scripts
from app.verdicts.cell import is_forbidden
from app.verdicts.run import Purpose, Run, State


def rerun(session: Session, issue: IssueRow, build: Build, settings: Settings) -> RunRow:
    """A second click adds no second run; it only moves the first to the front."""
    [run] = rerun_each(session, issue, [build], Priority.CLICK, settings)
    return run


def rerun_each(
    session: Session, issue: IssueRow, builds: list[Build], priority: int, settings: Settings
) -> list[RunRow]:
    runs = issue_runs(session, issue)
    candidate = assessment_of(session, issue, runs, settings).candidate
    if candidate is None:
        raise InputError("This issue has no script to run.")
    if any(is_forbidden(candidate, build) for build in builds):
        raise InputError("This script needs a GPU, and a CPU build would misjudge it.")
    key = candidate.script.hash
    unfinished = {
        run.build_id: run
        for run in runs
        if (run.script_hash, run.purpose) == (key, Purpose.CELL) and run.state in UNFINISHED
    }
    asked = [unfinished.get(b.id) or new_run(session, issue, Run(key, b.id), priority) for b in builds]
    for run in asked:
        run.priority, run.author = min(run.priority, priority), None  # no cap holds a maintainer's wish
        if run.state is not State.RUNNING:
            admit(session, run, settings)
        session.add(run)
    _forget_cancelled(session, [key], follow_ups_only=True)
    issue.priority = min(issue.priority, Priority.NEW) if priority < Priority.BACKLOG else priority
    ask_to_vet(session, issue, asked)
    refresh_scripts(session, [key], settings)
    return asked


def run_all(session: Session, issue: IssueRow, settings: Settings) -> None:
    """For an issue that was closed, imported without runs, or cancelled."""
    if not issue.report.candidates:
        raise InputError("This issue has no script to run.")
    hashes = [candidate.script.hash for candidate in issue.report.candidates]
    issue.wants_runs = True
    issue.priority = Priority.AFTER_CLICK
    _forget_cancelled(session, hashes, follow_ups_only=False)
    refresh(session, issue, settings)
    refresh_scripts(session, hashes, settings)


def cancel(session: Session, issue: IssueRow, settings: Settings) -> int:
    """Also cancels the follow-ups that would take their place. A worker stops a run whose lease is gone."""
    counts = []
    while unfinished := [run for run in issue_runs(session, issue) if run.state in UNFINISHED]:
        for run in unfinished:
            run.release(State.CANCELLED)
        counts.append(len(unfinished))
        refresh_scripts(session, (run.script_hash for run in unfinished), settings)
    return next(iter(counts), 0)


def approve(
    session: Session, issue: IssueRow, script_hashes: Collection[str], approver: str, settings: Settings
) -> None:
    """By hash, so that an edit made while the maintainer was reading is not approved with it."""
    runs = issue_runs(session, issue)
    if not (approved := unapproved(runs) & set(script_hashes)):
        raise InputError("That script no longer waits for approval. Reload the page.")
    for key in approved:
        session.get_one(ScriptRow, key).approved_by = approver
    for run in runs:
        if run.script_hash in approved and run.state is State.WAITING:
            admit(session, run, settings)
    refresh_scripts(session, approved, settings)


def _forget_cancelled(session: Session, script_hashes: list[str], *, follow_ups_only: bool) -> None:
    """A cancelled run counts as asked for, which would keep it from being wanted again."""
    cancelled = delete(RunRow).where(RunRow.script_hash.in_(script_hashes), RunRow.state == State.CANCELLED)
    session.execute(cancelled.where(RunRow.purpose != Purpose.CELL) if follow_ups_only else cancelled)
