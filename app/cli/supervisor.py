"""Keeps Redis and the workers running, and takes them down with it."""

import logging
import os
import subprocess
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from app.builds.build import Backend
from app.processes import python_module, spawn
from app.settings import SECRET_VARIABLES
from app.store.tables.jobs import TRIAGE
from app.triage.queue.broker import socket_path
from app.triage.service import Service
from workers.gpu.driver import find_driver

logger = logging.getLogger(__name__)
STOP_SECONDS, MAX_PAUSE_SECONDS = 5, 15


@dataclass
class _Child:
    name: str
    command: list[str]
    has_secrets: bool = False
    process: subprocess.Popen[bytes] | None = None
    started: float = 0
    pause: float = 0  # grows while it keeps dying at once

    def keep_alive(self, env: dict[str, str]) -> None:
        if self.process and self.process.poll() is not None:
            logger.warning("%s ended with status %d; starting it again", self.name, self.process.returncode)
            lived = time.monotonic() - self.started
            self.process, self.pause = None, min(MAX_PAUSE_SECONDS, self.pause * 2 + 1) if lived < 5 else 0
        if not self.process and time.monotonic() >= self.started + self.pause:
            env = {k: v for k, v in env.items() if self.has_secrets or k.upper() not in SECRET_VARIABLES}
            # Faults go to standard error; standard output has only Celery's farewell.
            self.process = spawn(self.command, env=env, stdout=subprocess.DEVNULL)
            self.started = time.monotonic()

    def stop(self, deadline: float) -> None:
        if self.process:
            try:
                self.process.wait(max(0, deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                logger.warning("%s did not stop when asked; killing it", self.name)
                self.process.kill()
                self.process.wait()


class Supervisor:
    """The kernel kills the children when this thread ends, so even SIGKILL leaves none behind."""

    def __init__(self, service: Service, redis_server: Path | None, workers: bool) -> None:
        self._service, self._stopping = service, threading.Event()
        self._thread = threading.Thread(target=self._supervise, daemon=True)
        worker = python_module("workers.worker")
        self._redis = (
            [_Child("Redis", _redis_command(redis_server, socket_path(service.settings)))]
            if redis_server
            else []
        )
        backends = [backend for backend in Backend if backend is not Backend.GPU or find_driver().gpus]
        self._workers = (
            [
                _Child("the script worker", [*worker, *backends]),
                _Child("the triage worker", [*worker, TRIAGE], has_secrets=True),
            ]
            if workers
            else []
        )

    def __enter__(self) -> None:
        self._thread.start()
        deadline = time.monotonic() + STOP_SECONDS
        while self._redis and not self._service.broker.is_up() and time.monotonic() < deadline:
            time.sleep(0.02)

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()
        self._thread.join()

    def _supervise(self) -> None:
        # One arena: glibc otherwise gives each thread its own, and never returns it.
        env = os.environ | {"MALLOC_ARENA_MAX": "1"}
        while not self._stopping.is_set():
            for child in [*self._redis, *self._workers]:
                try:
                    child.keep_alive(env)
                except OSError as error:
                    logger.error("cannot start %s: %s", child.name, error)
                    child.started, child.pause = time.monotonic(), MAX_PAUSE_SECONDS
            self._stopping.wait(0.2)
        for group in (self._workers, self._redis):  # workers first, so that they can hand their runs back
            for child in group:
                if child.process:
                    child.process.terminate()
            deadline = time.monotonic() + STOP_SECONDS
            for child in group:
                child.stop(deadline)


def _redis_command(program: Path, socket: Path) -> list[str]:
    """No port, and nothing on disk: the database is the truth."""
    options = {
        "port": "0",
        "unixsocket": str(socket),
        "unixsocketperm": "600",
        "save": "",
        "dir": str(socket.parent),
        "logfile": os.devnull,
    }
    return [str(program), *(word for name, value in options.items() for word in (f"--{name}", value))]
