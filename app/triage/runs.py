"""The life of a run: claimed, renewed, and recorded or handed back."""

from dataclasses import dataclass
from datetime import timedelta

from app.mxnet.releases import Build, find_build
from app.reports.script import Script
from app.store.base import now
from app.store.runs import RunRow
from app.store.scripts import ScriptRow
from app.triage.refresh import refresh_scripts
from app.triage.service import Service
from app.verdicts.outcome import Outcome
from app.verdicts.run import State, as_executed


@dataclass(frozen=True)
class Claim:
    run_id: int
    lease: str | None
    build: Build
    script: Script


def claim(service: Service, queues: list[str], worker: str) -> Claim | None:
    with service.write() as session:
        if not (run := RunRow.claim(session, queues, worker, service.settings.lease_seconds)):
            return None
        refresh_scripts(session, [run.script_hash], service.settings)
        script = session.get_one(ScriptRow, run.script_hash).as_script()
        return Claim(run.id, run.lease, find_build(run.build_id), as_executed(script, run.naive_engine))


def renew(service: Service, held: Claim) -> bool:
    """False once the lease is lost, and the work with it."""
    seconds = service.settings.lease_seconds
    with (
        service.read() as session
    ):  # asked often, so that a cancelled run stops soon; mostly with no need to write
        run = RunRow.held(session, held.run_id, held.lease)
    if not run or (run.lease_ends_at and run.lease_ends_at > now() + timedelta(seconds=0.8 * seconds)):
        return run is not None
    with service.write() as session:
        if run := RunRow.held(session, held.run_id, held.lease):
            run.renew(seconds)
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
