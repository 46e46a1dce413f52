"""Implements `crashgrid serve`. The web app runs in this process, and Redis and the workers are children."""

import contextlib
import gc
import logging
import os
import secrets
import signal
import socket
import sys
import threading
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlencode

import uvicorn
from pydantic import SecretStr

from app.agent.installed import require_model
from app.cli.chosen_library import default_builds
from app.cli.commands.importing import Importer
from app.cli.serve_lock import serve_lock
from app.cli.supervisor import Supervisor
from app.errors import HostError, InputError
from app.github.client import Client
from app.github.rights import find_token_problem
from app.reports.formats.files import read_file
from app.settings import ADDRESS_FILE, AGENT_TOKEN_FILE, API_TOKEN_FILE, Settings, env_variable_name
from app.store.database.files import make_private
from app.store.tables.base import now
from app.triage.service import Service
from app.triage.shared_settings import publish_shared_settings
from app.web.app import create_app
from workers.builds.tools import ensure_redis, has_redis

logger = logging.getLogger(__name__)


def serve(settings: Settings, host: str, port: int, demo: Path | None, workers: bool) -> None:
    """`demo` is a folder of sample reports to load."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s")
    _check_github_settings(settings)
    if settings.model:
        require_model(settings)
    service = Service(settings)
    service.database.migrate()
    generated_token = None
    if not settings.api_token and not settings.github_client_id:
        generated_token = _load_or_create_token(settings, API_TOKEN_FILE)
        settings.api_token = SecretStr(generated_token)
    if settings.agent_token and settings.agent_token == settings.api_token:
        raise InputError("CRASHGRID_AGENT_TOKEN must differ from the API token, which may do everything")
    if not settings.agent_token and not settings.database_url:
        settings.agent_token = SecretStr(_load_or_create_token(settings, AGENT_TOKEN_FILE))
    default_builds(settings)  # this rejects unknown ids
    # uvicorn raises the signal again after it stops. Treat SIGTERM as Ctrl-C, so that the children are stopped.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt), serve_lock(settings), _listen(host, port) as listener:
        publish_shared_settings(service)
        if demo:
            _import_samples(service, demo)
        if settings.has_github_access and (settings.github_client_id or settings.require_approval):
            threading.Thread(target=_check_github_token, args=[service], daemon=True).start()
        if not settings.redis_url and not has_redis(settings.cache):
            print("Installing Redis", file=sys.stderr)
        with Supervisor(service, None if settings.redis_url else ensure_redis(settings.cache), workers):
            _run_web_app(service, host, listener, generated_token)


def _import_samples(service: Service, folder: Path) -> None:
    """Each sample is dated before the previous one, so the list (newest first) fills from the top."""
    samples = (issue for path in sorted(folder.iterdir()) for issue in read_file(path, logger.error))
    dated = (replace(each, created_at=now() - timedelta(seconds=age)) for age, each in enumerate(samples))
    Importer(service, logger.error, public=True, are_samples=True).store(dated)


def _run_web_app(service: Service, host: str, listener: socket.socket, generated_token: str | None) -> None:
    app = create_app(service, host)
    if service.settings.model:
        from app.agent.queued_drafts import start_drafting

        start_drafting(service, app, app.state.model_token)
    config = uvicorn.Config(app, log_config=None, access_log=False, ws="none", timeout_graceful_shutdown=2)
    gc.freeze()  # Otherwise each full garbage collection scans all imported code, and delays a page by 100 ms.
    address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    # `crashgrid mcp` finds the dashboard by this file. A host with a shared database may have no home to write to.
    address_file = service.settings.home / ADDRESS_FILE
    with contextlib.suppress(OSError):
        address_file.write_text(f"{address}\n")
    try:
        if generated_token:  # A token that the operator chose is never printed.
            print(f"Open this link to sign in: {address}/sign-in?{urlencode({'token': generated_token})}")
        print(f"crashgrid is at {address}/ (Ctrl-C stops it)", flush=True)
        uvicorn.Server(config).run([listener])
    finally:
        with contextlib.suppress(OSError):
            address_file.unlink()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0].lower()
        raise HostError(f"cannot listen on {host}:{port} ({cause}): try another --port or --host") from None
    # asyncio sets this option only on sockets that it creates. Without it, a response's body may wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _load_or_create_token(settings: Settings, name: str) -> str:
    """The token is stored in CRASHGRID_HOME, so that the link and the sign-ins still work after a restart."""
    file = settings.home / name
    try:
        settings.home.mkdir(0o700, parents=True, exist_ok=True)
        make_private(file, 0o600)
        with os.fdopen(os.open(file, os.O_RDWR | os.O_CREAT, 0o600), "r+") as stream:
            if not (token := stream.read().strip()):
                token = secrets.token_urlsafe(32)
                stream.write(f"{token}\n")
    except OSError as error:
        variable = env_variable_name(name.replace("-", "_"))
        raise HostError(f"cannot write {file} ({error.strerror}): set {variable}") from error
    return token


def _check_github_token(service: Service) -> None:
    if problem := find_token_problem(service, Client(service.settings)):
        logger.warning("users' rights on GitHub cannot be checked: %s", problem)


def _check_github_settings(settings: Settings) -> None:
    Client(settings)  # This checks the App's key.
    if bool(settings.github_client_id) != bool(settings.github_client_secret):
        raise InputError(
            "signing in needs both CRASHGRID_GITHUB_CLIENT_ID and CRASHGRID_GITHUB_CLIENT_SECRET"
        )
    for name in ("github_client_id", "github_comment"):  # A sign-in asks GitHub for the user's rights.
        if getattr(settings, name) and not settings.has_github_access:
            raise InputError(f"{env_variable_name(name)} needs CRASHGRID_GITHUB_TOKEN too, or a GitHub App")
