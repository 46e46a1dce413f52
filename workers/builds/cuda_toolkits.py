"""Installs toolkits, which are CUDA's libraries from conda-forge. Builds for one CUDA version share a toolkit."""

import contextlib
from pathlib import Path

from app.builds.build import Build
from app.builds.cuda import Cuda
from app.libraries.registry import runtime_of
from workers.builds import tools
from workers.builds.folders import downloads_of, ensure_folder, lock_if_unpinned, remove_folder
from workers.sandbox.environment import CUDA

_NOTE = "toolkit"  # a file in a build's folder, with the name of its toolkit's folder


def toolkit_folder(cache: Path, build: Build) -> Path | None:
    if not (cuda := runtime_of(build).cuda) or not cuda.packages:
        return None
    return cache / "cuda" / tools.tool_folder(cache, f"cuda{cuda.version}", cuda.packages).name


def ensure_toolkit(folder: Path, cuda: Cuda) -> None:
    what, downloads = f"CUDA {cuda.version}", downloads_of(folder)
    ensure_folder(folder, lambda staging: tools.install_conda(what, cuda.packages, staging, CUDA, downloads))


def write_toolkit_note(build_folder: Path, toolkit: Path) -> None:
    (build_folder / _NOTE).write_text(toolkit.name)


def read_toolkit_note(build_folder: Path) -> Path | None:
    with contextlib.suppress(OSError):
        return build_folder.parent.parent / "cuda" / (build_folder / _NOTE).read_text()
    return None


def remove_toolkit_if_unused(toolkit: Path) -> bool:
    with lock_if_unpinned(toolkit) as is_unpinned:
        builds = toolkit.parent.parent.glob("builds/[!.]*")
        is_unused = is_unpinned and toolkit not in map(read_toolkit_note, builds)
        return is_unused and remove_folder(toolkit)
