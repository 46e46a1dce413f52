"""Implements `crashgrid worker` and `triage`. Each runs one worker of a service that spans several hosts."""

import os

from app.builds.build import Backend
from app.errors import HostError, InputError
from app.processes import python_module_command
from app.settings import Settings, without_secrets
from app.store.database.engines import FILE_NAME
from app.store.tables.queue import TRIAGE_QUEUE
from app.triage.queue.broker import socket_path
from workers import worker
from workers.gpu.driver import find_driver
from workers.host import require_sandbox


def run_script_worker(settings: Settings, backends: list[str]) -> None:
    queues = list(dict.fromkeys(name for given in backends for name in given.replace(",", " ").split()))
    if not queues or not set(queues) <= set(Backend):
        raise InputError(f"--backend takes {', '.join(Backend)}")
    _require_service(settings)
    require_sandbox(settings)
    if Backend.GPU in queues and not find_driver().gpus:
        raise HostError(f"a GPU worker needs a GPU, and {find_driver().problem}")
    if (env := without_secrets(os.environ)) != dict(os.environ):
        # Deleting a variable would leave it in the memory of this process, and in /proc.
        command = [*python_module_command("app.cli.main"), "worker", "--backend", ",".join(queues)]
        os.execve(command[0], command, env)
    worker.main(settings, queues, verbose=True)


def run_triage_worker(settings: Settings) -> None:
    _require_service(settings)
    worker.main(settings, [TRIAGE_QUEUE], verbose=True)


def _require_service(settings: Settings) -> None:
    """Without the URLs, a worker joins the `serve` on this host. If there is none, it would wait forever."""
    has_redis = settings.redis_url or socket_path(settings).exists()
    if not has_redis or not (settings.database_url or (settings.home / FILE_NAME).exists()):
        raise InputError("set CRASHGRID_DATABASE_URL and CRASHGRID_REDIS_URL to the web host's values")
