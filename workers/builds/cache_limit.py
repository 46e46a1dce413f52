"""Keeps the total size of the builds, their CUDA toolkits and the packages under CRASHGRID_CACHE_GB."""

import contextlib
import logging
import os
from pathlib import Path

from app.errors import HostError
from app.settings import Settings
from workers.builds.cuda_toolkits import remove_toolkit_if_unused
from workers.builds.install import remove_build_folder
from workers.builds.pins import last_used, lock_if_unpinned

logger = logging.getLogger(__name__)

GB = 1024**3
_SIZE_NOTE = ".size"


def enforce_cache_limit(settings: Settings) -> None:
    """Remove what was least recently used first. What is in use stays, even above the limit."""
    builds = sorted(
        [*settings.cache.glob("builds/[!.]*"), *settings.cache.glob("packages/[!.]*")], key=last_used
    )
    toolkits = list(settings.cache.glob("cuda/[!.]*"))
    sizes = {folder: _folder_size(folder) for folder in toolkits + builds}
    for folder in sizes:  # toolkits come first, because a failed install can leave one that no build uses
        if sum(size for kept, size in sizes.items() if kept.exists()) <= settings.cache_gb * GB:
            return
        try:
            if remove_toolkit_if_unused(folder) if folder in toolkits else _remove_unless_pinned(folder):
                logger.info("removed %s to keep the cache under %g GB", folder.name, settings.cache_gb)
        except HostError as error:  # this must not fail the run that started the trimming
            logger.warning("could not trim the cache: %s", error)


def _remove_unless_pinned(folder: Path) -> bool:
    with lock_if_unpinned(folder) as is_unused:
        return is_unused and remove_build_folder(folder)


def _folder_size(folder: Path) -> int:
    """An installed folder never changes, so it is measured once. Measuring a full cache takes seconds."""
    with contextlib.suppress(OSError, ValueError):
        return int((folder / _SIZE_NOTE).read_text())
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with contextlib.suppress(OSError):  # another process is removing it
                size += os.lstat(f"{parent}/{name}").st_size
    with contextlib.suppress(OSError):  # the cache may be read-only
        (folder / _SIZE_NOTE).write_text(str(size))
    return size
