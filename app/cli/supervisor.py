"""Starts Redis and the workers for `serve`, restarts them if they exit, and stops them at the end."""

import logging
import os
import subprocess
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from app.builds.build import Backend
from app.processes import python_module_command, spawn
from app.settings import without_secrets
from app.store.tables.queue import TRIAGE_QUEUE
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
    pause: float = 0  # seconds from one start to the next; it grows while the child keeps exiting quickly

    def keep_alive(self, env: dict[str, str]) -> None:
        if self.process and self.process.poll() is not None:
            logger.warning("%s ended with status %d; starting it again", self.name, self.process.returncode)
            lifetime = time.monotonic() - self.started
            self.process = None
            self.pause = min(MAX_PAUSE_SECONDS, self.pause * 2 + 1) if lifetime < 5 else 0
        if not self.process and time.monotonic() >= self.started + self.pause:
            env = env if self.has_secrets else without_secrets(env)
            # Errors go to standard error. Standard output would show only Celery's shutdown message.
            self.process = spawn(self.command, env=env, stdout=subprocess.DEVNULL)
            self.started = time.monotonic()


def _stop(children: list[_Child]) -> None:
    processes = {child.name: child.process for child in children if child.process}
    for process in processes.values():
        process.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for name, process in processes.items():
        try:
            process.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            logger.warning("%s did not stop when asked; killing it", name)
            process.kill()
            process.wait()


class Supervisor:
    """One thread starts all children. The kernel kills them when that thread ends, even after a SIGKILL."""

    def __init__(self, service: Service, redis_server: Path | None, workers: bool) -> None:
        self._service, self._stopping = service, threading.Event()
        self._thread = threading.Thread(target=self._supervise, daemon=True)
        self._redis: list[_Child] = []
        self._workers: list[_Child] = []
        if redis_server:
            self._redis.append(_Child("Redis", _redis_command(redis_server, socket_path(service.settings))))
        if workers:
            backends = [backend for backend in Backend if backend is not Backend.GPU or find_driver().gpus]
            command = python_module_command("workers.worker")
            self._workers.append(_Child("the script worker", [*command, *backends]))
            self._workers.append(_Child("the triage worker", [*command, TRIAGE_QUEUE], has_secrets=True))

    def __enter__(self) -> None:
        self._thread.start()
        deadline = time.monotonic() + STOP_SECONDS
        while self._redis and not self._service.broker.is_up() and time.monotonic() < deadline:
            time.sleep(0.02)

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()
        self._thread.join()

    def _supervise(self) -> None:
        # By default, glibc gives each thread a separate memory arena, and never frees it.
        env = os.environ | {"MALLOC_ARENA_MAX": "1"}
        env = {name: value for name, value in env.items() if not name.upper().startswith("CRASHGRID_MODEL")}
        while not self._stopping.is_set():
            for child in [*self._redis, *self._workers]:
                try:
                    child.keep_alive(env)
                except OSError as error:
                    logger.error("cannot start %s: %s", child.name, error)
                    child.started, child.pause = time.monotonic(), MAX_PAUSE_SECONDS
            self._stopping.wait(0.2)
        _stop(self._workers)  # They stop first, so that they can requeue their runs.
        _stop(self._redis)


def _redis_command(program: Path, socket: Path) -> list[str]:
    """Redis opens no TCP port. It saves nothing, because the database has all the state."""
    listening = ["--port", "0", "--unixsocket", str(socket), "--unixsocketperm", "600"]
    storage = ["--save", "", "--dir", str(socket.parent), "--logfile", os.devnull]
    return [str(program), *listening, *storage]
