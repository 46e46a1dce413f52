"""Lets a worker claim a run, renew its lease, and then record the outcome or return the run to the queue."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import timedelta

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import Session

from app.builds.build import Build
from app.libraries.registry import library_of
from app.minimize.defect import Defect
from app.reports.script import Script
from app.runs.observation import observe
from app.runs.outcome import Outcome
from app.runs.run import CELL_PURPOSES, Purpose, State, script_for_mode
from app.store.tables.base import now
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import CellRow, IssueRow
from app.store.tables.runs import NO_TRIAL, MinimizationRow, RequestRow, RunRow
from app.store.tables.scripts import RevisionRow, ScriptRow, load_files
from app.triage.actions.minimizing import MinimizeResult, store_minimize_result
from app.triage.queue.install_order import CacheState, next_run_for_cache
from app.triage.refresh import refresh_for_runs
from app.triage.rules_version import RULES_VERSION
from app.triage.service import Service
from app.triage.shared_settings import requires_approval
from app.verdicts.cells.reasons import Verdict


@dataclass(frozen=True)
class Claim:
    run_id: int
    lease: str | None
    build: Build
    script: Script
    purpose: Purpose
    attempt: int
    pins: tuple[str, ...]
    files: dict[str, bytes]
    priority: int
    defect: Defect | None  # when minimising: what a smaller script must still show
    control_build: Build | None  # when minimising: a build on which it must not show that


def claim(
    service: Service,
    queues: list[str],
    worker: str,
    host: str | None = None,
    avoided: Collection[str] = (),
    cache: CacheState | None = None,
) -> Claim | None:
    """Claim the next run that is not on an `avoided` build. This waits for no other worker, and judges nothing."""
    conditions: list[ColumnElement[bool]] = [RunRow.build_id.not_in(avoided)] if avoided else []
    with service.write(alone=False) as session:
        # A command may queue a run without knowing that approval is required. The sweeper puts it on hold.
        if requires_approval(session, service.settings):
            approved = select(ScriptRow.hash).where(ScriptRow.hash == RunRow.script_hash)
            approved = approved.where(ScriptRow.approved_by.is_not(None))
            conditions.append(~RunRow.needs_approval | approved.exists())
        if not (run := next_run_for_cache(session, queues, cache or CacheState(), *conditions)):
            return None
        run.claim(worker, service.settings.lease_seconds)
        run.host = host
        if run.purpose in CELL_PURPOSES:
            _show_as_running(session, run)
        catalogue = catalogue_of(session)
        build = catalogue.find(run.build_id)
        script = script_for_mode(run.script.as_script(), library_of(build), run.mode, run.purpose)
        search = session.get_one(MinimizationRow, run.id) if run.purpose is Purpose.MINIMIZE else None
        return Claim(
            run_id=run.id,
            lease=run.lease,
            build=build,
            script=script,
            purpose=run.purpose,
            attempt=run.attempts,
            pins=run.as_run().pins,
            files=load_files(session, script),
            priority=run.priority,
            defect=search.defect if search else None,
            control_build=catalogue.builds.get(search.control_id or "") if search else None,
        )


def claim_repeats(service: Service, claimed: Claim) -> list[Claim]:
    """Claim the queued runs that are the same as this repeat, so that they can share a fork server."""
    if claimed.purpose is not Purpose.REPEAT:
        return []
    with service.write(alone=False) as session:
        if not (first := RunRow.find_by_lease(session, claimed.run_id, claimed.lease)):
            return []
        names = ("script_hash", "build_id", "mode", "purpose", "needs_approval")
        same = select(RunRow).filter_by(state=State.QUEUED, **{name: getattr(first, name) for name in names})
        repeats = session.scalars(same.with_for_update(skip_locked=True)).all()
        for run in repeats:
            run.claim(str(first.worker), service.settings.lease_seconds)
            run.host = first.host
        return [replace(claimed, run_id=run.id, lease=run.lease, attempt=run.attempts) for run in repeats]


def renew(service: Service, claimed: Claim, live_output: str | None = None) -> bool:
    """Return False if the lease is lost. The worker must then stop the run."""
    seconds = service.settings.lease_seconds
    # Workers call this often, so that a cancelled run stops soon. Most calls need no write.
    with service.read() as session:
        if not (run := RunRow.find_by_lease(session, claimed.run_id, claimed.lease, lock=False)):
            return False
        has_same_output = run.live_output == live_output
    is_fresh = run.lease_ends_at and run.lease_ends_at > now() + timedelta(seconds=0.8 * seconds)
    if is_fresh and has_same_output:
        return True
    with service.write(alone=False) as session:
        if run := RunRow.find_by_lease(session, claimed.run_id, claimed.lease):
            run.renew(seconds)
            run.live_output = live_output
        return run is not None


def set_note(service: Service, claimed: Claim, note: str | None) -> None:
    with service.write(alone=False) as session:
        if run := RunRow.find_by_lease(session, claimed.run_id, claimed.lease):
            run.note = note


def record(
    service: Service,
    claimed: Claim,
    outcome: Outcome,
    fingerprint: str | None,
    smaller: MinimizeResult | None = None,
) -> bool:
    """Return False if the lease was lost. The outcome is then dropped, as the run is no longer this worker's."""
    observation = observe(outcome, claimed.script.code)
    with service.write(alone=smaller is not None) as session:
        if run := RunRow.find_by_lease(session, claimed.run_id, claimed.lease):
            run.fingerprint = fingerprint
            run.finish(observation, RULES_VERSION)
            if smaller:
                store_minimize_result(session, run, outcome, smaller, service.settings)
            refresh_for_runs(session, [run], service.settings)
        return run is not None


def return_to_queue(service: Service, claimed: Claim, *, counts_as_attempt: bool = False) -> None:
    with service.write(alone=False) as session:
        if run := RunRow.find_by_lease(session, claimed.run_id, claimed.lease):
            if not counts_as_attempt:
                run.attempts -= 1
            run.release(State.QUEUED)
            refresh_for_runs(session, [run], service.settings)


def _show_as_running(session: Session, run: RunRow) -> None:
    """This update is only for the lists, so it is safe to skip an issue that another worker has locked."""
    issues = select(IssueRow.id).join(RequestRow).join(RevisionRow, RevisionRow.id == IssueRow.revision_id)
    is_requested = (RequestRow.run_id == run.id) & (RequestRow.trial_id == NO_TRIAL)
    issues = issues.where(is_requested, RevisionRow.script_hash == run.script_hash)
    lockable = issues.with_for_update(key_share=True, skip_locked=True, of=IssueRow)
    cells = update(CellRow).where(CellRow.issue_id.in_(lockable), CellRow.build_id == run.build_id)
    session.execute(cells.values(verdict=Verdict.RUNNING), execution_options={"synchronize_session": False})
