"""The life of a run: claimed, renewed, and recorded or handed back."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import timedelta

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import Session

from app.builds.build import Build
from app.failures.failure import Failure
from app.libraries.registry import library_of
from app.reports.script import Script
from app.runs.observation import observe
from app.runs.outcome import Outcome
from app.runs.run import Purpose, State, as_executed
from app.store.tables.base import now
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import CellRow, IssueRow
from app.store.tables.runs import MinimizationRow, RequestRow, RunRow
from app.store.tables.scripts import RevisionRow, ScriptRow
from app.triage.actions.minimizing import MinimizeResult, store_minimize_result
from app.triage.queue.fairness import next_run
from app.triage.refresh import refresh_for_runs
from app.triage.rules_version import RULES_VERSION
from app.triage.service import Service
from app.triage.shared_settings import requires_approval
from app.verdicts.reasons import Verdict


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
    conditions: list[ColumnElement[bool]] = [RunRow.build_id.not_in(avoided)] if avoided else []
    with service.write(alone=False) as session:
        # Whoever queued it may not have known that approval is required. The sweeper marks such a run as waiting.
        if requires_approval(session, service.settings):
            is_approved = select(ScriptRow.hash).where(
                ScriptRow.hash == RunRow.script_hash, ScriptRow.approved_by.is_not(None)
            )
            conditions.append(~RunRow.needs_approval | is_approved.exists())
        if not (run := next_run(session, queues, *conditions)):
            return None
        run.claim(worker, service.settings.lease_seconds)
        run.host = host
        if run.purpose in (Purpose.CELL, Purpose.CONFIRM):
            _show_as_running(session, run)
        catalogue = catalogue_of(session)
        build = catalogue.find(run.build_id)
        script = as_executed(run.script.as_script(), library_of(build), run.mode, run.purpose)
        held = Claim(run.id, run.lease, build, script, run.purpose, run.attempts)
        if run.purpose is not Purpose.MINIMIZE:
            return held
        search = session.get_one(MinimizationRow, run.id)
        return replace(held, to_keep=search.failure, control=catalogue.builds.get(search.control_id or ""))


def renew(service: Service, held: Claim, live_output: str | None = None) -> bool:
    """False once the lease is lost, and the work with it."""
    seconds = service.settings.lease_seconds
    # Asked often, so that a cancelled run stops soon; mostly there is no need to write.
    with service.read() as session:
        if not (run := RunRow.held(session, held.run_id, held.lease, lock=False)):
            return False
        is_same = run.live_output == live_output
    is_fresh = run.lease_ends_at and run.lease_ends_at > now() + timedelta(seconds=0.8 * seconds)
    if is_fresh and is_same:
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
    service: Service,
    held: Claim,
    outcome: Outcome,
    fingerprint: str | None,
    smaller: MinimizeResult | None = None,
) -> bool:
    """False if the lease was lost: the run then belongs to another worker, and this outcome is dropped."""
    observation = observe(outcome, held.script.code)
    with service.write(alone=smaller is not None) as session:
        if run := RunRow.held(session, held.run_id, held.lease):
            run.fingerprint = fingerprint
            run.finish(observation, RULES_VERSION)
            if smaller:
                store_minimize_result(session, run, smaller, service.settings)
            refresh_for_runs(session, [run], service.settings)
        return run is not None


def return_to_queue(service: Service, held: Claim, *, counts_as_attempt: bool = False) -> None:
    with service.write(alone=False) as session:
        if run := RunRow.held(session, held.run_id, held.lease):
            if not counts_as_attempt:
                run.attempts -= 1
            run.release(State.QUEUED)
            refresh_for_runs(session, [run], service.settings)


def _show_as_running(session: Session, run: RunRow) -> None:
    """For lists only, so an issue that another worker holds can be left out."""
    shown = select(IssueRow.id).join(RequestRow).join(RevisionRow, RevisionRow.id == IssueRow.revision_id)
    shown = shown.where(RequestRow.run_id == run.id, RevisionRow.script_hash == run.script_hash)
    free = shown.with_for_update(key_share=True, skip_locked=True, of=IssueRow)
    cells = update(CellRow).where(CellRow.issue_id.in_(free), CellRow.build_id == run.build_id)
    session.execute(cells.values(verdict=Verdict.RUNNING), execution_options={"synchronize_session": False})
