"""CUDA's libraries, from conda-forge. Builds for one CUDA version share them."""

import contextlib
import shutil
from pathlib import Path

from app.builds.build import Build
from app.builds.cuda import Cuda
from app.libraries.registry import runtime_of
from workers.builds import tools
from workers.builds.folders import ensure_folder, remove_folder
from workers.builds.pins import unless_pinned
from workers.sandbox.gpu import CUDA

_NOTE = "toolkit"  # a file in a build's folder, with the name of its toolkit's folder


def toolkit_folder(cache: Path, build: Build) -> Path | None:
    if not (cuda := runtime_of(build).cuda) or cuda.missing_toolkit():
        return None
    return cache / "cuda" / tools.tool_folder(cache, f"cuda{cuda.version}", cuda.packages).name


def ensure_toolkit(folder: Path, cuda: Cuda) -> None:
    def make(staging: Path) -> None:
        tools.install_conda(f"CUDA {cuda.version}", cuda.packages, staging, CUDA, _downloads(folder))
        shutil.rmtree(_downloads(folder), ignore_errors=True)  # its links would keep the gigabytes for ever

    ensure_folder(folder, make)


def note_toolkit(build_folder: Path, toolkit: Path) -> None:
    (build_folder / _NOTE).write_text(toolkit.name)


def noted_toolkit(build_folder: Path) -> Path | None:
    with contextlib.suppress(OSError):
        return build_folder.parent.parent / "cuda" / (build_folder / _NOTE).read_text()
    return None


def remove_toolkit_if_unused(toolkit: Path) -> bool:
    with unless_pinned(toolkit) as free:
        builds = toolkit.parent.parent.glob("builds/[!.]*")
        return (
            free and toolkit not in map(noted_toolkit, builds) and remove_folder(toolkit, _downloads(toolkit))
        )


def _downloads(toolkit: Path) -> Path:
    return toolkit.parent.parent / "downloads" / toolkit.name
