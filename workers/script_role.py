"""What a script worker does when it is woken."""

import logging
import threading
from pathlib import Path

from app.mxnet.releases import Build
from app.triage import runs
from app.triage.service import Service
from workers.builds.install import Step, ensure_build
from workers.execute import Executor
from workers.sandbox.layout import Environment

logger = logging.getLogger(__name__)


class ScriptRole:
    def __init__(self, service: Service, name: str, queues: list[str]) -> None:
        self.slots, self.tick_seconds = service.settings.concurrency, 0.5
        self._service, self._name, self._queues = service, name, queues
        self._executor = Executor(service.settings)
        self._held: dict[int, tuple[runs.Claim, threading.Event]] = {}
        self._stopping, self._claiming = False, threading.Lock()

    def work(self) -> None:
        while held := self._claim():
            claim, stop = held
            self._service.doorbell.ring([str(claim.build.backend)])  # more may be waiting for another slot
            try:
                self._do(claim, stop)
            finally:
                del self._held[id(claim)]

    def tick(self) -> None:
        for claim, stop in list(self._held.values()):
            if not runs.renew(self._service, claim):
                stop.set()

    def stop(self) -> None:
        """Hand the runs back at once: an install cannot be stopped, and may not end in time."""
        self._stopping = True
        with self._claiming:
            for claim, stop in list(self._held.values()):
                runs.hand_back(self._service, claim)
                stop.set()

    def _claim(self) -> tuple[runs.Claim, threading.Event] | None:
        with self._claiming:  # or `stop` could miss a run that is being claimed
            if self._stopping or not (claim := runs.claim(self._service, self._queues, self._name)):
                return None
            return self._held.setdefault(id(claim), (claim, threading.Event()))

    def _do(self, claim: runs.Claim, stop: threading.Event) -> None:
        def install(cache: Path, build: Build) -> Environment:
            steps: list[Step] = []

            def tell(step: Step) -> None:
                steps.append(step)
                runs.tell(self._service, claim, f"Installing {build.id}: {step.value}.")

            environment = ensure_build(cache, build, tell)
            if steps:
                runs.tell(self._service, claim, None)
            return environment

        outcome, fingerprint = self._executor.execute(claim.build, claim.script, install, stop)
        if outcome.error and not stop.is_set():
            logger.warning("run %d on %s: %s", claim.run_id, claim.build.id, outcome.error)
        runs.record(self._service, claim, outcome, fingerprint)
