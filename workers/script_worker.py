"""What a script worker does when it is woken."""

import contextlib
import functools
import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from app.builds.build import Backend, Build
from app.errors import HostError
from app.runs.observation import observe
from app.runs.outcome import Outcome
from app.runs.run import Purpose
from app.store.database.wheels import fetch_wheel
from app.store.tables.builds import catalogue_of
from app.store.tables.leases import MAX_ATTEMPTS
from app.store.tables.workers import accepted_by_other_workers, announce
from app.triage.actions.bulk_rerun import rerun_failed_installs
from app.triage.actions.minimizing import MinimizeResult
from app.triage.queue import claims
from app.triage.service import Service
from app.verdicts.expectation import Expectation
from app.verdicts.judge import judge
from app.verdicts.reasons import describe_reason
from workers.builds.install import Step
from workers.executor import Executor
from workers.host import describe_host, host_problem, slots_for
from workers.minimize.queued_run import minimize_run
from workers.sandbox.bubblewrap import Environment
from workers.sandbox.output import Log

logger = logging.getLogger(__name__)
LIVE_CHARACTERS, LIVE_AFTER_SECONDS = 8000, 1  # most runs are over before anyone could watch


@dataclass
class _Held:
    claim: claims.Claim
    stop: threading.Event = field(default_factory=threading.Event)
    log: Log = field(default_factory=Log)
    since: float = field(default_factory=time.monotonic)

    def live_output(self) -> str | None:
        is_long = time.monotonic() - self.since > LIVE_AFTER_SECONDS
        return self.log.text()[-LIVE_CHARACTERS:] or None if is_long else None


class ScriptWorker:
    tick_seconds = 0.5

    def __init__(self, service: Service, name: str, queues: list[str]) -> None:
        self._service, self._name, self._queues = service, name, queues
        self._executor = Executor(
            service.settings, lambda build, path: fetch_wheel(service.database, build, path)
        )
        self._host = describe_host(service.settings)
        self.slots = slots_for(service.settings, self._host, queues)
        self.own_problem = host_problem(service.settings)
        self.problem: str | None = self.own_problem
        self._held: dict[int, _Held] = {}
        self._refused: list[Build] = []
        self._proven: set[Build] = set()  # their latest run here got as far as the sandbox
        self._stopping, self._claiming = False, threading.Lock()

    def work(self) -> None:
        while held := self._claim():
            # More may be waiting for another slot.
            self._service.broker.wake([str(held.claim.build.backend)])
            try:
                self._do(held)
            except Exception:  # its lease runs out, and it has two more attempts
                logger.exception("run %d failed on our side", held.claim.run_id)
            finally:
                del self._held[id(held)]

    def announce(self, seconds: float) -> None:
        with self._service.read() as session:
            catalogue = catalogue_of(session)
        self._host = describe_host(self._service.settings, catalogue)
        refusals = {
            build: describe_reason(judge(observe(refusal), Expectation()))
            for build_id, refusal in self._executor.refusals(catalogue).items()
            if (build := catalogue.builds.get(build_id)) and build.backend in self._queues
        }
        self._refused, reasons = list(refusals), {build.id: reason for build, reason in refusals.items()}
        with self._service.write(alone=False) as session:
            announce(
                session, self._name, self._queues, self.slots, seconds, self._host, reasons, self.problem
            )

    def tick(self) -> None:
        for held in list(self._held.values()):
            if not claims.renew(self._service, held.claim, held.live_output()):
                held.stop.set()

    def stop(self) -> None:
        """Hand the runs back at once: an install cannot be stopped, and may not end in time."""
        self._stopping = True
        with self._claiming:
            for held in list(self._held.values()):
                claims.return_to_queue(self._service, held.claim)
                logger.info("run %d: handed back", held.claim.run_id)
                held.stop.set()

    def _claim(self) -> _Held | None:
        with self._claiming:  # or `stop` could miss a run that is being claimed
            if self._stopping or self.problem:
                return None
            on_gpu = sum(held.claim.build.backend is Backend.GPU for held in list(self._held.values()))
            queues = [
                queue for queue in self._queues if queue != Backend.GPU or on_gpu < len(self._host.gpus)
            ]
            host, avoided = self._host.describe(), self._left_to_others(self._refused)
            if not (claim := claims.claim(self._service, queues, self._name, host, avoided)):
                return None
            held = _Held(claim)
            self._held[id(held)] = held
            return held

    def _left_to_others(self, builds: list[Build]) -> list[str]:
        if not builds:
            return []
        with self._service.database.as_host_error(), self._service.read() as session:
            return accepted_by_other_workers(session, self._name, builds)

    def _do(self, held: _Held) -> None:
        claim, smaller, fingerprint, was_damaged = held.claim, None, None, False
        logger.info(
            "run %d: %s on %s, attempt %d", claim.run_id, claim.purpose, claim.build.id, claim.attempt
        )
        with self._executor.ready(
            claim.build, lambda cache, build: self._install(claim, cache), held.stop
        ) as ready:
            if isinstance(ready, Outcome):
                outcome = ready
            elif claim.purpose is Purpose.MINIMIZE:
                (outcome, smaller), fingerprint = self._minimize(held, ready), ready.fingerprint
            else:
                outcome, fingerprint = self._executor.run(
                    claim.build, ready, claim.script, held.stop, held.log
                )
                was_damaged = fingerprint is None
        if outcome.error and not held.stop.is_set():
            logger.warning("run %d on %s: %s", claim.run_id, claim.build.id, outcome.error)
        if fingerprint is None and self._pass_on(held, was_damaged):
            return
        is_kept = self._insist(
            held, lambda: claims.record(self._service, claim, outcome, fingerprint, smaller)
        )
        logger.info("run %d: %s", claim.run_id, "recorded" if is_kept else "dropped, since its lease is gone")
        if fingerprint is None:
            self._proven.discard(claim.build)
        elif claim.build not in self._proven:
            self._proven.add(claim.build)
            self._insist(held, lambda: rerun_failed_installs(self._service, claim.build))

    def _pass_on(self, held: _Held, was_damaged: bool) -> bool:
        """A build that fails here may work on another host, and a damaged one once it is installed again.

        Each try counts, or two hosts could pass it to and fro.
        """
        claim = held.claim
        self._insist(held, lambda: self.announce(self._service.settings.lease_seconds))
        if claim.attempt >= MAX_ATTEMPTS or not (
            was_damaged or self._insist(held, lambda: self._left_to_others([claim.build]))
        ):
            return False
        self._insist(held, lambda: claims.return_to_queue(self._service, claim, counts_as_attempt=True))
        logger.info("run %d: handed back for another try", claim.run_id)
        return True

    def _insist(self, held: _Held, step: Callable[[], object]) -> object:
        """An outcome is worth waiting for a database that is down."""
        while True:
            try:
                with self._service.database.as_host_error("reach"):
                    return step()
            except HostError as error:
                logger.warning("run %d: %s; trying again", held.claim.run_id, error)
                if held.stop.wait(2):
                    return None

    def _install(self, claim: claims.Claim, cache: Path) -> Environment:
        steps: list[Step] = []

        def tell(step: Step) -> None:
            steps.append(step)
            self._tell(claim, f"Installing {claim.build.id}: {step.value}.")

        environment = self._executor.install(cache, claim.build, tell)
        if steps:
            self._tell(claim, None)
        return environment

    def _minimize(self, held: _Held, environment: Environment) -> tuple[Outcome, MinimizeResult]:
        seconds, tell = self._service.settings.minimize_seconds, functools.partial(self._tell, held.claim)
        return minimize_run(self._executor, environment, held.claim, seconds, held.stop, tell)

    def _tell(self, claim: claims.Claim, note: str | None) -> None:
        with contextlib.suppress(HostError):  # the work goes on while the database is down
            claims.tell(self._service, claim, note)
