"""Implements `crashgrid builds list`, `install`, `add` and `remove`."""

import json
import sys

from rich.console import Console
from rich.table import Table

from app.builds.build import Backend, Build
from app.cli.catalogue import stored_catalogue, stored_wheels
from app.cli.chosen_library import catalogue_containing, default_builds
from app.cli.inputs import confirm
from app.cli.printing.progress import InstallProgress
from app.cli.wheel_folder import wheel_folder
from app.errors import HostError, InputError
from app.libraries.registry import default_ids, library_of, runtime_of
from app.settings import Settings
from app.text import quantity
from app.triage.actions.own_builds import add_build, count_runs, delete_build
from app.triage.service import Service
from app.triage.shared_settings import service_for_command
from workers.builds.install import InstallStep, find_build_damage, is_installed, remove_build
from workers.builds.own_wheel import library_of_source, pack_own_build
from workers.gpu.driver import find_driver
from workers.gpu.pool import missing_on_host


def list_builds(settings: Settings, as_json: bool) -> None:
    default_builds(settings)  # this rejects unknown ids
    catalogue = stored_catalogue(settings)
    builds = catalogue.builds.values()
    defaults = {
        build for build in builds if build.id in default_ids(library_of(build), settings.builds, catalogue)
    }
    if as_json:
        rows = [
            {
                "id": build.id,
                "library": build.library,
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
    """A failed install does not stop the others. HostError is raised at the end."""
    builds = catalogue_containing(settings, ids).in_order(ids) or default_builds(settings)
    failed = []
    for build in builds:
        if damage := find_build_damage(settings.cache, build):
            print(damage, file=sys.stderr)
        try:
            # The progress bar is removed before the result is printed, so they never share a line.
            with InstallProgress(stored_wheels(settings)) as progress:
                progress.ensure_installed(settings.cache, build)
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
    service = service_for_command(settings)

    def print_step(step: InstallStep) -> None:
        print(f"{name}: {step.value}", file=sys.stderr)

    with wheel_folder() as folder:
        library, given_backend = library_of_source(source), Backend(backend) if backend else None
        build, wheel = pack_own_build(library, source, name, folder, settings, given_backend, print_step)
        add_build(service, build, wheel)
    description = f"{library_of(build).title} {build.version} on {build.backend.label}"
    print(f"{build.id} is added, as {description}. Its page is /builds/{build.id}")


def remove_builds(settings: Settings, ids: list[str], is_confirmed: bool) -> None:
    if not ids:
        raise InputError("name the builds to remove: `crashgrid builds list` shows what is installed")
    builds = catalogue_containing(settings, ids).in_order(ids)
    run_counts = {build: count_runs(Service(settings), build) for build in builds if build.name}
    warnings = [
        f"This deletes {build.id}, its {quantity(count, 'run')}, and the stored copy of its wheel."
        for build, count in run_counts.items()
    ]
    if warnings:
        confirm("\n".join(warnings), is_confirmed)
    for build in builds:
        was_installed = remove_build(settings.cache, build)
        if build.name:
            delete_build(service_for_command(settings), build)
            print(f"{build.id} is removed, with its {quantity(run_counts[build], 'run')}")
        else:
            print(f"{build.id} {'is removed' if was_installed else 'was not installed'}")


def _state(settings: Settings, build: Build) -> str:
    if (cuda := runtime_of(build).cuda) and cuda.missing_toolkit():
        return f"CUDA {cuda.version} is not available"
    if runtime_of(build).lacks:
        return f"needs {runtime_of(build).lacks}"
    if missing_on_host(build):
        return "no GPU here can run it" if find_driver().gpus else "needs a GPU"
    return "installed" if is_installed(settings.cache, build) else ""
