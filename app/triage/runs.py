"""The life of a run: claimed, renewed, and recorded or handed back."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import timedelta

from sqlalchemy import Select, select, update
from sqlalchemy.orm import Session

from app.failures.failure import Failure
from app.mxnet.releases import Build
from app.reports.script import Script
from app.store.base import now
from app.store.builds import catalogue_of
from app.store.findings import MinimizationRow
from app.store.issues import CellRow, IssueRow
from app.store.runs import RunRow
from app.store.scripts import CandidateRow, RevisionRow, ScriptRow
from app.triage.minimizing import Smaller, keep_smaller
from app.triage.refresh import refresh_each
from app.triage.service import Service
from app.verdicts.judge import Verdict
from app.verdicts.outcome import Outcome
from app.verdicts.run import Purpose, State, as_executed


@dataclass(frozen=True)
class Claim:
    run_id: int
    lease: str | None
    build: Build
    script: Script
    purpose: Purpose = Purpose.CELL
    attempt: int = 1
    to_keep: Failure | None = None  # while minimising
    control: Build | None = None


def claim(
    service: Service, queues: list[str], worker: str, host: str | None = None, avoided: Collection[str] = ()
) -> Claim | None:
    """It waits for no other worker, and judges nothing."""
    conditions = [RunRow.build_id.not_in(avoided)] if avoided else []
    with service.write(alone=False) as session:
        if not (run := RunRow.claim(session, queues, worker, service.settings.lease_seconds, *conditions)):
            return None
        run.host = host
        if run.purpose in (Purpose.CELL, Purpose.CONFIRM):
            _show_as_running(session, run)
        script = as_executed(
            session.get_one(ScriptRow, run.script_hash).as_script(), run.naive_engine, run.purpose
        )
        catalogue = catalogue_of(session)
        held = Claim(run.id, run.lease, catalogue.find(run.build_id), script, run.purpose, run.attempts)
        if run.purpose is not Purpose.MINIMIZE:
            return held
        search = session.get_one(MinimizationRow, run.id)
        return replace(held, to_keep=search.failure, control=catalogue.builds.get(search.control_id or ""))


def renew(service: Service, held: Claim, live_output: str | None = None) -> bool:
    """False once the lease is lost, and the work with it."""
    seconds = service.settings.lease_seconds
    # Asked often, so that a cancelled run stops soon; mostly there is no need to write.
    with service.read() as session:
        run = RunRow.held(session, held.run_id, held.lease, lock=False)
    if not run:
        return False
    is_fresh = run.lease_ends_at and run.lease_ends_at > now() + timedelta(seconds=0.8 * seconds)
    if is_fresh and run.live_output == live_output:
        return True
    with service.write(alone=False) as session:
        if run := RunRow.held(session, held.run_id, held.lease):
            run.renew(seconds)
            run.live_output = live_output
        return run is not None


def tell(service: Service, held: Claim, note: str | None) -> None:
    with service.write(alone=False) as session:
        if run := RunRow.held(session, held.run_id, held.lease):
            run.note = note


def record(
    service: Service, held: Claim, outcome: Outcome, fingerprint: str | None, smaller: Smaller | None = None
) -> bool:
    """False if the lease was lost: the run then belongs to another worker, and this outcome is dropped."""
    with service.write(alone=smaller is not None) as session:
        if run := RunRow.held(session, held.run_id, held.lease):
            run.outcome, run.fingerprint = outcome, fingerprint
            run.release(State.DONE)
            if smaller:
                keep_smaller(session, run, smaller, service.settings)
            _refresh(service, session, run)
        return run is not None


def hand_back(service: Service, held: Claim, *, counts_as_attempt: bool = False) -> None:
    with service.write(alone=False) as session:
        if run := RunRow.held(session, held.run_id, held.lease):
            if not counts_as_attempt:
                run.attempts -= 1
            run.release(State.QUEUED)
            _refresh(service, session, run)


def _concerned(run: RunRow) -> Select[int]:
    users = select(CandidateRow.issue_id).where(CandidateRow.script_hash == run.script_hash)
    return select(IssueRow.id).where(IssueRow.id.in_(users))


def _refresh(service: Service, session: Session, run: RunRow) -> None:
    """Locked in one order, so that two outcomes of one issue are judged one after the other."""
    locked = _concerned(run).order_by(IssueRow.id).with_for_update(key_share=True)
    refresh_each(session, session.scalars(locked).all(), service.settings)


def _show_as_running(session: Session, run: RunRow) -> None:
    """For lists only, so an issue that another worker holds can be left out."""
    shown = _concerned(run).join(RevisionRow, RevisionRow.id == IssueRow.revision_id)
    shown = shown.where(RevisionRow.script_hash == run.script_hash)
    free = shown.with_for_update(key_share=True, skip_locked=True, of=IssueRow)
    cells = update(CellRow).where(CellRow.issue_id.in_(free), CellRow.build_id == run.build_id)
    session.execute(cells.values(verdict=Verdict.RUNNING), execution_options={"synchronize_session": False})
