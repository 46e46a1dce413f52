"""`crashgrid builds list / install / add / remove`."""

import json
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.table import Table

from app.cli.catalogue import known_builds, whole_catalogue
from app.cli.confirming import confirm
from app.cli.progress import InstallProgress
from app.errors import HostError, InputError
from app.mxnet.cuda import cuda_version, lacks_toolkit
from app.mxnet.releases import DEFAULT_BUILDS, Backend, Build
from app.settings import Settings
from app.triage.own_builds import add_build, count_runs, forget_build
from app.triage.policy import open_for_command
from app.triage.service import Service
from app.verdicts.phrases import count
from workers.builds.install import damage_to, is_installed, remove_build
from workers.builds.own import pack
from workers.gpus import host_lacks
from workers.nvidia import find_driver


def default_builds(settings: Settings) -> list[Build]:
    ids = settings.builds or DEFAULT_BUILDS
    return known_builds(settings, ids, "CRASHGRID_BUILDS: ").in_order(ids)


def list_builds(settings: Settings, as_json: bool) -> None:
    defaults, builds = default_builds(settings), whole_catalogue(settings).builds.values()
    if as_json:
        rows = [
            {
                "id": build.id,
                "version": build.version,
                "backend": build.backend,
                "wheel": build.wheel,
                "own": bool(build.name),
                "default": build in defaults,
                "installed": is_installed(settings.cache, build),
            }
            for build in builds
        ]
        print(json.dumps({"builds": rows}, indent=2))
        return
    table = Table("Build", "Wheel", "Default", "State", box=None, pad_edge=False)
    for build in builds:
        table.add_row(build.id, build.wheel, "default" if build in defaults else "", _state(settings, build))
    Console().print(table)


def install_builds(settings: Settings, ids: list[str]) -> None:
    """Tries every build, and then raises if any failed."""
    builds = known_builds(settings, ids).in_order(ids) or default_builds(settings)
    failed = []
    for build in builds:
        if damage := damage_to(settings.cache, build):
            print(damage, file=sys.stderr)
        try:
            # The bar is gone before the result is printed, so the two never share a line.
            with InstallProgress(settings) as progress:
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


def add_own_build(settings: Settings, name: str, source: str, backend: str | None) -> None:
    if backend and backend not in list(Backend):
        raise InputError(f"--backend takes {', '.join(Backend)}")
    service = Service(settings)
    service.database.migrate()
    with tempfile.TemporaryDirectory() as folder:
        told = Backend(backend) if backend else None
        build, wheel = pack(
            source,
            name,
            Path(folder),
            settings,
            told,
            lambda step: print(f"{name}: {step.value}", file=sys.stderr),
        )
        add_build(service, build, wheel)
    print(
        f"{build.id} is added, as MXNet {build.version} on {build.backend.label}. Its page is /builds/{build.id}"
    )


def remove_builds(settings: Settings, ids: list[str], is_confirmed: bool) -> None:
    if not ids:
        raise InputError("name the builds to remove: `crashgrid builds list` shows what is installed")
    builds = known_builds(settings, ids).in_order(ids)
    runs = {build: count_runs(Service(settings), build) for build in builds if build.name}
    if runs:
        losses = (
            f"This deletes {b.id}, its {count(n, 'run')}, and the stored copy of its wheel."
            for b, n in runs.items()
        )
        confirm("\n".join(losses), is_confirmed)
    for build in builds:
        was_installed = remove_build(settings.cache, build)
        if build.name:
            forget_build(open_for_command(settings), build)
            print(f"{build.id} is removed, with its {count(runs[build], 'run')}")
        else:
            print(f"{build.id} {'is removed' if was_installed else 'was not installed'}")


def _state(settings: Settings, build: Build) -> str:
    if build.backend is Backend.GPU and lacks_toolkit(build):
        return f"no CUDA {cuda_version(build.wheel)} to be had"
    if host_lacks(build):
        return "no GPU here can run it" if find_driver().gpus else "needs a GPU"
    return "installed" if is_installed(settings.cache, build) else ""
