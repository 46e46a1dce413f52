"""Redis is only a doorbell: a message names no row, so a lost or repeated one does no harm."""

import contextlib
import hashlib
import os
import stat
from collections.abc import Iterable
from pathlib import Path

import redis
from celery import Celery
from kombu.exceptions import KombuError

from app.errors import HostError
from app.settings import Settings

TASK = "crashgrid.wake"
_MAX_SOCKET_PATH = 100


def socket_path(settings: Settings) -> Path:
    """Beside the data, unless that path is too long for a Unix socket or would need quoting in a URL."""
    beside = settings.home / "redis.sock"
    if len(bytes(beside)) < _MAX_SOCKET_PATH and beside.as_uri() == f"file://{beside}":
        return beside
    folder = Path(f"/tmp/crashgrid-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if found.st_uid != os.getuid() or stat.S_IMODE(found.st_mode) != 0o700:
        raise HostError(
            f"{folder} is not this user's private folder: remove it, or use a shorter CRASHGRID_HOME"
        )
    return folder / f"{hashlib.sha256(bytes(settings.home)).hexdigest()[:16]}.sock"


def make_celery(settings: Settings) -> Celery:
    celery = Celery(
        "crashgrid",
        broker=settings.redis_url or f"redis+socket://{socket_path(settings)}",
        set_as_current=False,
    )
    celery.conf.update(
        task_ignore_result=True,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        # A worker that holds an unacknowledged message dies when Redis restarts (Celery 5.7.0).
        worker_prefetch_multiplier=1,
        worker_disable_prefetch=True,
        worker_enable_remote_control=False,
    )
    return celery


class Doorbell:
    def __init__(self, settings: Settings) -> None:
        self._celery = make_celery(settings)
        # A request must not wait for a Redis that is down or frozen.
        self._celery.conf.broker_transport_options = {
            "max_retries": 0,
            "socket_timeout": 1,
            "socket_connect_timeout": 1,
        }
        url = settings.redis_url or f"unix://{socket_path(settings)}"
        try:
            self._redis = redis.Redis.from_url(
                url.replace("redis+socket://", "unix://"),
                socket_timeout=1,
                socket_connect_timeout=1,
                retry=None,
            )
        except ValueError as error:
            raise HostError(f"CRASHGRID_REDIS_URL: {error}") from None

    def ring(self, queues: Iterable[str]) -> None:
        """Never fails: the sweeper rings again for whatever still waits."""
        with contextlib.suppress(redis.RedisError, KombuError, OSError):
            for queue in queues:
                if not self._redis.llen(queue):  # one unanswered ring is enough
                    self._celery.send_task(TASK, queue=queue, retry=False)

    def answers(self) -> bool:
        try:
            return bool(self._redis.ping())
        except redis.RedisError:
            return False
