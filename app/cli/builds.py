"""`crashgrid builds list / install / remove`."""

import json
import sys

from rich.console import Console
from rich.table import Table

from app.cli.progress import InstallProgress
from app.errors import HostError, InputError
from app.mxnet.cuda import cuda_version, lacks_toolkit
from app.mxnet.releases import CATALOGUE, DEFAULT_BUILDS, Backend, Build, in_order
from app.settings import Settings
from workers.builds.install import is_installed, remove_build
from workers.gpus import host_lacks
from workers.nvidia import find_driver


def default_builds(settings: Settings) -> list[Build]:
    return in_order(settings.builds or DEFAULT_BUILDS)


def list_builds(settings: Settings, as_json: bool) -> None:
    defaults = default_builds(settings)
    if as_json:
        rows = [
            {
                "id": build.id,
                "version": build.version,
                "backend": build.backend,
                "wheel": build.wheel,
                "default": build in defaults,
                "installed": is_installed(settings.cache, build),
            }
            for build in CATALOGUE.values()
        ]
        print(json.dumps({"builds": rows}, indent=2))
        return
    table = Table("Build", "Wheel", "Default", "State", box=None, pad_edge=False)
    for build in CATALOGUE.values():
        table.add_row(build.id, build.wheel, "default" if build in defaults else "", _state(settings, build))
    Console().print(table)


def install_builds(settings: Settings, ids: list[str]) -> None:
    """Tries every build, and then raises if any failed."""
    builds = in_order(ids) or default_builds(settings)
    failed = []
    for build in builds:
        try:
            # The bar is gone before the result is printed, so the two never share a line.
            with InstallProgress() as progress:
                progress.ensure(settings.cache, build)
        except HostError as error:
            if len(builds) == 1:
                raise
            print(f"{build.id} failed: {error}", file=sys.stderr)
            failed.append(build.id)
        else:
            print(f"{build.id} is installed", flush=True)
    if failed:
        raise HostError(f"could not install {', '.join(failed)}")


def remove_builds(settings: Settings, ids: list[str]) -> None:
    if not ids:
        raise InputError("name the builds to remove: `crashgrid builds list` shows what is installed")
    for build in in_order(ids):
        print(f"{build.id} {'is removed' if remove_build(settings.cache, build) else 'was not installed'}")


def _state(settings: Settings, build: Build) -> str:
    if build.backend is Backend.GPU and lacks_toolkit(build):
        return f"no CUDA {cuda_version(build.wheel)} to be had"
    if host_lacks(build):
        return "no GPU here can run it" if find_driver().gpus else "needs a GPU"
    return "installed" if is_installed(settings.cache, build) else ""
