"""The life of a run: asked for, claimed, renewed, and recorded or handed back."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from app.errors import InputError
from app.mxnet.releases import Build, find_build
from app.reports.script import Script
from app.settings import Settings
from app.store.issues import IssueRow
from app.store.leases import Priority
from app.store.runs import RunRow
from app.store.scripts import ScriptRow
from app.triage.refresh import assessment_of, issue_runs, queue_run, refresh_scripts
from app.triage.service import Service
from app.verdicts.cell import is_forbidden
from app.verdicts.outcome import Outcome
from app.verdicts.run import Purpose, Run, State, as_executed


@dataclass(frozen=True)
class Claim:
    run_id: int
    lease: str | None
    build: Build
    script: Script


def rerun(session: Session, issue: IssueRow, build: Build, settings: Settings) -> RunRow:
    """A second click adds no second run; it only moves the first to the front."""
    runs = issue_runs(session, issue)
    candidate = assessment_of(issue, runs, settings).candidate
    if candidate is None:
        raise InputError("This issue has no script to run.")
    if is_forbidden(candidate, build):
        raise InputError("This script needs a GPU, and a CPU build would misjudge it.")
    key = candidate.script.hash
    same = (
        run for run in runs if (run.script_hash, run.build_id, run.purpose) == (key, build.id, Purpose.CELL)
    )
    run = next((run for run in same if run.state in (State.QUEUED, State.RUNNING, State.WAITING)), None)
    run = run or queue_run(session, Run(key, build.id), Priority.CLICK)
    run.priority = Priority.CLICK
    issue.priority = min(issue.priority, Priority.NEW)
    refresh_scripts(session, [key], settings)
    return run


def claim(service: Service, queues: list[str], worker: str) -> Claim | None:
    with service.write() as session:
        if not (run := RunRow.claim(session, queues, worker, service.settings.lease_seconds)):
            return None
        refresh_scripts(session, [run.script_hash], service.settings)
        script = session.get_one(ScriptRow, run.script_hash).as_script()
        return Claim(run.id, run.lease, find_build(run.build_id), as_executed(script, run.naive_engine))


def renew(service: Service, held: Claim) -> bool:
    """False once the lease is lost, and the work with it."""
    with service.write() as session:
        if run := RunRow.held(session, held.run_id, held.lease):
            run.renew(service.settings.lease_seconds)
        return run is not None


def tell(service: Service, held: Claim, note: str | None) -> None:
    with service.write() as session:
        if run := RunRow.held(session, held.run_id, held.lease):
            run.note = note


def record(service: Service, held: Claim, outcome: Outcome, fingerprint: str | None) -> bool:
    """False if the lease was lost: the run then belongs to another worker, and this outcome is dropped."""
    with service.write() as session:
        if run := RunRow.held(session, held.run_id, held.lease):
            run.outcome, run.fingerprint = outcome, fingerprint
            run.release(State.DONE)
            refresh_scripts(session, [run.script_hash], service.settings)
        return run is not None


def hand_back(service: Service, held: Claim) -> None:
    with service.write() as session:
        if run := RunRow.held(session, held.run_id, held.lease):
            run.attempts -= 1  # the script did not kill its worker
            run.release(State.QUEUED)
            refresh_scripts(session, [run.script_hash], service.settings)
