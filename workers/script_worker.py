"""The script worker claims runs from the queue, executes them, and records their outcomes."""

import contextlib
import functools
import logging
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from app.builds.build import Backend, Build
from app.builds.catalogue import Catalogue
from app.errors import HostError
from app.libraries.registry import missing_everywhere
from app.runs.observation import observe
from app.runs.outcome import Outcome
from app.runs.run import Purpose
from app.store.database.wheels import fetch_wheel
from app.store.tables.builds import catalogue_of
from app.store.tables.queue import MAX_ATTEMPTS
from app.store.tables.workers import accepted_by_other_workers, announce_worker
from app.triage.actions.bulk_rerun import rerun_failed_installs
from app.triage.actions.minimizing import MinimizeResult
from app.triage.libraries import keep_resolved
from app.triage.queue import claims
from app.triage.queue.install_order import CacheState
from app.triage.service import Service
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import describe_reason
from app.verdicts.oracles.oracle import Oracle
from workers.builds.cache_limit import builds_that_fit
from workers.builds.install import InstallStep, build_folder
from workers.executor import Execution, Executor, Supplies
from workers.host import count_slots, describe_host, find_host_problem, find_sandbox_name
from workers.libraries.resolution import resolve_release
from workers.minimize.queued_run import minimize_run
from workers.sandbox.environment import Environment
from workers.sandbox.output import Log

logger = logging.getLogger(__name__)
LIVE_CHARACTERS = 8000  # how much of a running script's output the page shows
LIVE_AFTER_SECONDS = 1  # most runs end before anyone could watch them
INSTALL_THREAD = "install"


@dataclass
class _ClaimedRun:
    claim: claims.Claim
    is_install: bool  # its build is missing, so the claim is only for the install
    stop: threading.Event = field(default_factory=threading.Event)
    log: Log = field(default_factory=Log)
    started: float = field(default_factory=time.monotonic)
    repeats: list["_ClaimedRun"] = field(default_factory=list)  # they run in forks, together with this one

    def live_output(self) -> str | None:
        if time.monotonic() - self.started <= LIVE_AFTER_SECONDS:
            return None
        return self.log.text()[-LIVE_CHARACTERS:] or None


class ScriptWorker:
    tick_seconds = 0.5

    def __init__(self, service: Service, name: str, queues: list[str]) -> None:
        self._service, self._name, self._queues = service, name, queues
        self._executor = Executor(service.settings, functools.partial(fetch_wheel, service.database))
        self._host = describe_host(service.settings)
        self.slots = count_slots(service.settings, self._host, queues)
        self.host_problem = find_host_problem(service.settings)
        self._sandbox_name = find_sandbox_name(service.settings)
        self.problem: str | None = self.host_problem
        self._runs: dict[int, _ClaimedRun] = {}
        self._refused: list[Build] = []
        self._working: set[Build] = set()  # the builds whose latest run on this worker reached the sandbox
        self._stopping = False
        self._claiming = threading.Lock()

    def work(self) -> None:
        """An install gets its own thread, so that the runs on installed builds keep all the slots."""
        while run := self._claim():
            self._service.broker.wake([str(run.claim.build.backend)])  # another slot may find more runs
            if run.is_install:
                threading.Thread(target=self._handle, args=[run], name=INSTALL_THREAD, daemon=True).start()
            else:
                self._handle(run)

    def announce(self, seconds: float) -> None:
        catalogue = self._read_catalogue()
        refusals = {
            build: refusal
            for build_id, refusal in self._executor.refusals(catalogue).items()
            if (build := catalogue.builds.get(build_id)) and build.backend in self._queues
        }
        self._refused = list(refusals)
        # Another card may help. No host can get a missing toolkit, so a run on such a build must not wait.
        lacking = (build for build, refusal in refusals.items() if refusal.lacks)
        unfit = [
            build.id for build in lacking if build.backend is Backend.GPU and not missing_everywhere(build)
        ]
        host = describe_host(self._service.settings, catalogue, self._sandbox_name)
        self._host = host = replace(host, unfit_for=tuple(unfit))
        reasons = {
            build.id: describe_reason(judge(observe(each), Oracle())) for build, each in refusals.items()
        }
        with self._service.write(alone=False) as session:
            announce_worker(
                session, self._name, self._queues, self.slots, seconds, host, reasons, self.problem
            )

    def tick(self) -> None:
        for run in list(self._runs.values()):
            if not claims.renew(self._service, run.claim, run.live_output()):
                run.stop.set()

    def stop(self) -> None:
        """Return the runs to the queue at once, because an install cannot be stopped and may take long."""
        self._stopping = True
        with self._claiming:
            for run in list(self._runs.values()):
                claims.return_to_queue(self._service, run.claim)
                logger.info("run %d: returned to the queue", run.claim.run_id)
                run.stop.set()

    def _claim(self) -> _ClaimedRun | None:
        with self._claiming:  # without the lock, `stop` could miss a run that is being claimed
            if self._stopping or self.problem:
                return None
            runs = list(self._runs.values())
            gpu_runs = sum(run.claim.build.backend is Backend.GPU and not run.is_install for run in runs)
            has_free_gpu = gpu_runs < len(self._host.gpus)
            queues = [queue for queue in self._queues if queue != Backend.GPU or has_free_gpu]
            avoided = [*self._host.unfit_for, *self._accepted_by_others(self._refused)]
            cache = self._describe_cache([run.claim for run in runs if run.is_install])
            claim = claims.claim(self._service, queues, self._name, self._host.describe(), avoided, cache)
            if not claim:
                return None
            run = _ClaimedRun(claim, is_install=claim.build.id in cache.missing)
            self._runs[id(run)] = run
            if not run.is_install:
                repeats = claims.claim_repeats(self._service, claim)
                run.repeats = [_ClaimedRun(each, is_install=False) for each in repeats]
                self._runs |= {id(repeat): repeat for repeat in run.repeats}
            return run

    def _read_catalogue(self) -> Catalogue:
        with self._service.read() as session:
            return catalogue_of(session)

    def _describe_cache(self, installs: list[claims.Claim]) -> CacheState:
        settings = self._service.settings
        builds = [build for build in self._read_catalogue().builds.values() if build.backend in self._queues]
        missing = list(filter(self._executor.needs_install, builds))
        fitting = builds_that_fit(settings, missing, [claim.build for claim in installs])
        folders = {build_folder(settings.cache, claim.build) for claim in installs}  # backends may share one
        return CacheState(
            missing={build.id for build in missing},
            fitting={build.id for build in fitting if len(installs) < self.slots},
            installing={b.id for b in builds if folders and build_folder(settings.cache, b) in folders},
            install_priorities=[claim.priority for claim in installs],
        )

    def _accepted_by_others(self, builds: list[Build]) -> list[str]:
        if not builds:
            return []
        with self._service.database.as_host_error(), self._service.read() as session:
            return accepted_by_other_workers(session, self._name, builds)

    def _handle(self, run: _ClaimedRun) -> None:
        try:
            if run.is_install:
                self._install_and_requeue(run)
            else:
                self._execute_and_record(run)
        except Exception:  # the run's lease will expire, and then it is tried again
            logger.exception("run %d failed on our side", run.claim.run_id)
        finally:
            for each in (run, *run.repeats):
                del self._runs[id(each)]
        if run.is_install:
            self._service.broker.wake(self._queues)

    def _install_and_requeue(self, run: _ClaimedRun) -> None:
        """The claim shows the install on the run's cell. Afterwards, the run waits for a slot like any other."""
        claim = run.claim
        if failure := self._executor.install_ahead(claim.build, functools.partial(self._install, claim)):
            self._record(run, failure)
        else:
            self._requeue(run)

    def _execute_and_record(self, run: _ClaimedRun) -> None:
        claim, build = run.claim, run.claim.build
        logger.info("run %d: %s on %s, attempt %d", claim.run_id, claim.purpose, build.id, claim.attempt)
        together, smaller = [run, *run.repeats], None
        on_install = functools.partial(self._installing, claim)
        supplies = Supplies.for_script(claim.script, claim.pins, claim.files, on_install)
        install = functools.partial(self._install, claim)
        with self._executor.prepare_build(build, install, run.stop, supplies) as ready:
            if isinstance(ready, Outcome):
                executions: list[Execution] = [(ready, None)] * len(together)
            elif claim.purpose is Purpose.MINIMIZE:
                seconds = self._service.settings.minimize_seconds
                set_note = functools.partial(self._set_note, claim)
                outcome, smaller = minimize_run(self._executor, ready, claim, seconds, run.stop, set_note)
                executions = [(outcome, ready.fingerprint)]
            else:
                executions = self._executor.run(ready, claim.script, run.stop, run.log, len(together))
        was_stopped = run.stop.is_set()
        for each, (outcome, fingerprint) in zip(together, executions, strict=True):
            if was_stopped and each is not run:  # Another issue may still want it.
                self._requeue(each)
            else:
                was_damaged = fingerprint is None and not isinstance(ready, Outcome)
                self._record(each, outcome, fingerprint, smaller, was_damaged)

    def _record(
        self,
        run: _ClaimedRun,
        outcome: Outcome,
        fingerprint: str | None = None,
        smaller: MinimizeResult | None = None,
        was_damaged: bool = False,
    ) -> None:
        claim, build = run.claim, run.claim.build
        if outcome.error and not run.stop.is_set():
            logger.warning("run %d on %s: %s", claim.run_id, build.id, outcome.error)
        if fingerprint is None and self._requeue_if_useful(run, was_damaged):
            return
        is_kept = self._retry(run, lambda: claims.record(self._service, claim, outcome, fingerprint, smaller))
        logger.info("run %d: %s", claim.run_id, "recorded" if is_kept else "dropped, since its lease is gone")
        if fingerprint is None:
            self._working.discard(build)
        elif build not in self._working:
            self._working.add(build)
            self._retry(run, lambda: rerun_failed_installs(self._service, build))

    def _requeue_if_useful(self, run: _ClaimedRun, was_damaged: bool) -> bool:
        """A build that fails here may work on another host, and a damaged one after it is installed again."""
        claim = run.claim
        self._retry(run, lambda: self.announce(self._service.settings.lease_seconds))
        if claim.build.id in self._host.unfit_for:  # the run waits for a worker with another card
            self._requeue(run)
            return True
        if claim.attempt >= MAX_ATTEMPTS:
            return False
        if not was_damaged and not self._retry(run, lambda: self._accepted_by_others([claim.build])):
            return False
        # The attempt counts, or two hosts could pass the run back and forth without end.
        self._retry(run, lambda: claims.return_to_queue(self._service, claim, counts_as_attempt=True))
        logger.info("run %d: returned to the queue for another try", claim.run_id)
        return True

    def _requeue(self, run: _ClaimedRun) -> None:
        self._retry(run, lambda: claims.return_to_queue(self._service, run.claim))

    def _retry(self, run: _ClaimedRun, step: Callable[[], object]) -> object:
        """Repeat `step` while the database is down, so that no outcome is lost. Give up if the run is stopped."""
        while True:
            try:
                with self._service.database.as_host_error("reach"):
                    return step()
            except HostError as error:
                logger.warning("run %d: %s; trying again", run.claim.run_id, error)
                if run.stop.wait(2):
                    return None

    def _install(self, claim: claims.Claim, cache: Path, build: Build) -> Environment:
        steps: list[InstallStep] = []

        def show_step(step: InstallStep) -> None:
            steps.append(step)
            self._set_note(claim, f"Installing {build.id}: {step.value}.")

        if release := resolve_release(cache, build):
            keep_resolved(self._service, build.library, release)
        environment = self._executor.install(cache, build, show_step)
        if steps:
            self._set_note(claim, None)
        return environment

    @contextlib.contextmanager
    def _installing(self, claim: claims.Claim, package: str) -> Iterator[None]:
        self._set_note(claim, f"Installing {package}.")
        yield
        self._set_note(claim, None)

    def _set_note(self, claim: claims.Claim, note: str | None) -> None:
        with contextlib.suppress(HostError):  # the work continues while the database is down
            claims.set_note(self._service, claim, note)
