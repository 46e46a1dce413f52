"""This lock lets only one `serve` at a time use the database and the private Redis in CRASHGRID_HOME."""

import contextlib

from filelock import FileLock, Timeout

from app.errors import HostError
from app.settings import Settings


def serve_lock(settings: Settings) -> contextlib.AbstractContextManager[object]:
    if settings.database_url and settings.redis_url:
        return contextlib.nullcontext()
    try:
        return FileLock(settings.home / "serve.lock").acquire(blocking=False)
    except Timeout:
        problem = f"another `crashgrid serve` is using {settings.home}"
        raise HostError(f"{problem}: stop it, or set CRASHGRID_HOME") from None
    except OSError as error:
        raise HostError(f"cannot write to {settings.home}: {error.strerror}") from error
