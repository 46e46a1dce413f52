"""Keeps the total size of the builds, their CUDA toolkits and the packages under CRASHGRID_CACHE_GB."""

import contextlib
import logging
import os
import time
from collections.abc import Iterable
from pathlib import Path

from app.builds.build import Backend, Build
from app.errors import HostError
from app.settings import Settings
from workers.builds.cuda_toolkits import remove_toolkit_if_unused
from workers.builds.folders import last_used, lock_if_unpinned
from workers.builds.install import remove_build_folder
from workers.builds.preparation import PREPARED_PREFIX

logger = logging.getLogger(__name__)

GB = 1024**3
_IN_USE_SECONDS = 3600
_SIZE_NOTE = ".size"


def enforce_cache_limit(settings: Settings) -> None:
    """Remove what was least recently used first. What is in use stays, even above the limit."""
    sizes, limit = _measure_cache(settings.cache), settings.cache_gb * GB
    if (total := sum(sizes.values())) > limit:
        logger.info("the cache has %.2f GB, and CRASHGRID_CACHE_GB is %g", total / GB, settings.cache_gb)
    for folder in sorted(sizes, key=_removal_order):
        if sum(size for kept, size in sizes.items() if kept.exists()) <= limit:
            return
        try:
            _remove_if_unused(folder)
        except HostError as error:  # this must not fail the run that started the trimming
            logger.warning("could not trim the cache: %s", error)


def builds_that_fit(settings: Settings, builds: Iterable[Build], installing: Iterable[Build]) -> list[Build]:
    """Return the builds that could each be installed beside those in progress, without removing anything."""
    used = sum(_measure_cache(settings.cache).values()) + sum(map(_largest_size, installing))
    return [build for build in builds if used + _largest_size(build) <= settings.cache_gb * GB]


def _largest_size(build: Build) -> int:
    """A build's size is known only after its install. No release of its backend is larger than this."""
    return (6 if build.backend is Backend.GPU else 2) * GB


def _measure_cache(cache: Path) -> dict[Path, int]:
    folders = (folder for kind in ("builds", "cuda", "packages") for folder in cache.glob(f"{kind}/[!.]*"))
    return {folder: _folder_size(folder) for folder in folders}


def _removal_order(folder: Path) -> tuple[int, float]:
    used_at = last_used(folder)
    if folder.parent.name == "cuda":  # A failed install can leave a toolkit that no build uses.
        return 0, used_at
    # A commit, or a nightly that no issue follows any more, is unlikely to be needed again.
    is_step = "@" in folder.name or ".dev" in folder.name
    is_old_step = is_step and used_at < time.time() - _IN_USE_SECONDS
    return 1 if is_old_step else 2, used_at


def _remove_if_unused(folder: Path) -> None:
    if folder.parent.name == "cuda":
        remove_toolkit_if_unused(folder)
        return
    with lock_if_unpinned(folder) as is_unused:
        if is_unused:
            remove_build_folder(folder)


def _folder_size(folder: Path) -> int:
    """A build's prepared results come later than its install, and each of them has a folder of its own."""
    return sum(map(_installed_size, [folder, *folder.glob(f"{PREPARED_PREFIX}*")]))


def _installed_size(folder: Path) -> int:
    """An installed folder never changes, so it is measured once. Measuring a full cache takes seconds."""
    with contextlib.suppress(OSError, ValueError):
        return int((folder / _SIZE_NOTE).read_text())
    size = 0
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.lstrip(".").startswith(PREPARED_PREFIX)]
        for name in names:
            with contextlib.suppress(OSError):  # another process is removing it
                size += os.lstat(f"{parent}/{name}").st_size
    with contextlib.suppress(OSError):  # the cache may be read-only
        (folder / _SIZE_NOTE).write_text(str(size))
    return size
