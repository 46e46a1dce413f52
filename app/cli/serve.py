"""`crashgrid serve`: the web app in this process, and Redis and the workers as its children."""

import contextlib
import gc
import logging
import signal
import socket
import sys
from dataclasses import replace
from datetime import timedelta

import uvicorn

from app.cli.catalogue import known_builds
from app.cli.importing import store_issues
from app.cli.instance import only_instance
from app.cli.supervisor import Supervisor
from app.errors import HostError, InputError
from app.reports.formats.files import read_file
from app.resources import SAMPLES
from app.settings import Settings
from app.store.base import now
from app.triage.policy import publish_policy
from app.triage.service import Service
from app.web.app import create_app
from app.web.viewer import is_loopback
from workers.builds.tools import ensure_redis, has_redis

logger = logging.getLogger(__name__)


def serve(settings: Settings, host: str, port: int, demo: bool, workers: bool) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s")
    _check_github_settings(settings)
    service = Service(settings)
    service.database.migrate()
    known_builds(settings, settings.builds, "CRASHGRID_BUILDS: ")
    # uvicorn raises the signal again once it has stopped; either one then unwinds through the `with`.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt), only_instance(settings), _listen(host, port) as listener:
        publish_policy(service)
        if demo:
            samples = (issue for path in sorted(SAMPLES.iterdir()) for issue in read_file(path, logger.error))
            # Dated so that the list, which shows the newest first, fills from the top.
            dated = (
                replace(issue, created_at=now() - timedelta(seconds=n)) for n, issue in enumerate(samples)
            )
            store_issues(service, dated, logger.error, run=True)
        if not settings.redis_url and not has_redis(settings.cache):
            print("Installing Redis", file=sys.stderr)
        with Supervisor(service, None if settings.redis_url else ensure_redis(settings.cache), workers):
            config = uvicorn.Config(
                create_app(service, host),
                log_config=None,
                access_log=False,
                ws="none",
                timeout_graceful_shutdown=2,
            )
            gc.freeze()  # or each full collection would walk all that was imported, and hold a page for 100 ms
            _greet(settings, host, listener)
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0].lower()
        raise HostError(
            f"cannot listen on {host}:{port} ({cause}): choose another --port or --host"
        ) from None
    # asyncio sets this only on sockets of its own making. Without it, an answer's body may wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _greet(settings: Settings, host: str, listener: socket.socket) -> None:
    address, port = listener.getsockname()[:2]
    print(
        f"crashgrid is at http://{f'[{host}]' if ':' in host else host}:{port}/ (Ctrl-C stops it)", flush=True
    )
    is_public = settings.public_url or not is_loopback(address)
    if is_public and not (settings.api_token or settings.github_client_id):
        logger.warning(
            "On a public address everyone may only read. Set CRASHGRID_API_TOKEN to be able to sign in."
        )


def _check_github_settings(settings: Settings) -> None:
    needs = {
        "github_client_id": ("github_client_secret", "github_token"),  # rights are asked for with the token
        "github_client_secret": ("github_client_id",),
        "github_comment": ("github_token",),
    }
    for name, others in needs.items():
        for other in others:
            if getattr(settings, name) and not getattr(settings, other):
                raise InputError(f"CRASHGRID_{name.upper()} needs CRASHGRID_{other.upper()} too")
