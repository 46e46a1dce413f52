"""Wakes workers through Redis. A message names no run or job, so a lost or repeated one does no harm."""

import contextlib
import hashlib
import os
import stat
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from celery import Celery
from kombu import Connection

from app.errors import HostError, InputError
from app.settings import Settings

SCHEMES = ("redis://", "rediss://", "redis+socket://")
WAKE_TASK = "crashgrid.wake"
_MAX_SOCKET_PATH = 100


def socket_path(settings: Settings) -> Path:
    """Use the data folder, unless that path is too long for a Unix socket or would need quoting in a URL."""
    in_home = settings.home / "redis.sock"
    if len(bytes(in_home)) < _MAX_SOCKET_PATH and in_home.as_uri() == f"file://{in_home}":
        return in_home
    folder = Path(f"/tmp/crashgrid-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.getuid() or stat.S_IMODE(status.st_mode) != 0o700:
        raise HostError(f"{folder} is not private to this user: remove it, or use a shorter CRASHGRID_HOME")
    return folder / f"{hashlib.sha256(bytes(settings.home)).hexdigest()[:16]}.sock"


def broker_url(settings: Settings) -> str:
    """Return the URL for kombu, which verifies no TLS certificate unless the URL tells it to."""
    url = settings.redis_url or f"redis+socket://{socket_path(settings)}"
    if not url.startswith(SCHEMES):  # no error quotes the URL, because it may contain a password
        raise InputError(f"CRASHGRID_REDIS_URL must start with one of {', '.join(SCHEMES)}")
    address, _, query = url.partition("?")
    if url.startswith("rediss://"):
        options = dict(parse_qsl(query))
        checks_name = "none" not in options.get("ssl_cert_reqs", "").lower()
        defaults = {"ssl_cert_reqs": "required", "ssl_check_hostname": str(checks_name).lower()}
        url = f"{address}?{urlencode(defaults | options)}"
    try:
        tls = Connection(url).ssl
    except (ValueError, LookupError, TypeError):
        raise InputError("CRASHGRID_REDIS_URL is not a valid URL") from None
    if isinstance(tls, dict) and tls.get("ssl_cert_reqs") is None:  # kombu would treat this as "none"
        raise InputError("in CRASHGRID_REDIS_URL, ssl_cert_reqs must be required, optional or none")
    return url


def make_celery(settings: Settings) -> Celery:
    celery = Celery("crashgrid", broker=broker_url(settings), set_as_current=False)
    celery.conf.update(
        task_ignore_result=True,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        # A worker that has an unacknowledged message dies when Redis restarts (Celery 5.7.0).
        worker_prefetch_multiplier=1,
        worker_disable_prefetch=True,
        worker_enable_remote_control=False,
    )
    return celery


class Broker:
    def __init__(self, settings: Settings) -> None:
        self._celery = make_celery(settings)
        # A request must not wait for a Redis that is down or frozen.
        no_waiting = {"max_retries": 0, "socket_timeout": 1, "socket_connect_timeout": 1}
        self._celery.conf.broker_transport_options = no_waiting
        self._lock, self._connection = threading.Lock(), self._celery.connection_for_write()

    def wake(self, queues: Iterable[str]) -> None:
        """Errors are ignored, because the sweeper wakes every queue that still has work."""
        with contextlib.suppress(Exception):  # kombu's and redis-py's errors share no base class
            for queue in queues:
                if not self._client().llen(queue):  # one unread message is enough
                    self._celery.send_task(WAKE_TASK, queue=queue, retry=False)

    def problem(self) -> str | None:
        try:
            self._client().ping()
        except Exception as error:
            return str(error)
        return None

    def is_up(self) -> bool:
        return self.problem() is None

    def _client(self) -> Any:
        """Return kombu's own Redis client, so that a ping takes the same path as a message."""
        if not self._lock.acquire(timeout=1):
            raise HostError("the connection timed out")
        try:
            return self._connection.default_channel.client  # type: ignore[attr-defined]
        finally:
            self._lock.release()
