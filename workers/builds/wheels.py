"""Chooses and unpacks wheels for the builds' Python."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from pathlib import Path

from uv import find_uv_bin

from app.builds.build import Build, Runtime
from app.libraries.registry import runtime_of
from workers.builds.tools import NoWheel, run_install_command

_DAYS_AFTER_RELEASE = (2, 180, 365, 730, 1460)
# uv takes 3.8 for 3.8.0, and refuses a wheel that needs 3.8.1. conda-forge gives a build the last patch release.
_LAST_PATCH = ".99"


def requirement_of(build: Build) -> str:
    """A nightly's version may be uploaded again, so only its address and digest identify it."""
    url = runtime_of(build).file_url
    return f"{build.wheel.partition('==')[0]} @ {url}" if url else build.wheel


def unpack_wheels(
    requirements: Sequence[str],
    runtime: Runtime,
    target: Path,
    downloads: Path,
    *,
    with_dependencies: bool = False,
) -> None:
    """`downloads` is deleted only after a success, so an interrupted install can resume."""
    options = ["install", f"--target={target}", "--link-mode=hardlink", *requirements]
    if with_dependencies:
        options += [f"--python-version={runtime.python}"]
    else:
        options += [f"--python-version={runtime.python}{_LAST_PATCH}", "--no-deps"]
    _run_uv(f"download {requirements[0].partition(' @')[0]}", options, runtime, downloads)
    shutil.rmtree(downloads, ignore_errors=True)


def resolve_wheels(
    requirements: Sequence[str], runtime: Runtime, excluded: Iterable[str], downloads: Path
) -> list[str]:
    """Return the versions of these packages and their dependencies that fit the runtime, without its own."""
    if not requirements:
        return []
    downloads.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=downloads.parent) as folder:  # a kill must leave nothing in TMPDIR
        for name, lines in ("wanted", requirements), ("pins", runtime.dependencies), ("excluded", excluded):
            Path(folder, f"{name}.txt").write_text("\n".join(lines))
        options = ["compile", f"{folder}/wanted.txt", f"--output-file={folder}/resolved.txt"]
        options += [f"--constraints={folder}/pins.txt", f"--excludes={folder}/excluded.txt"]
        options += ["--no-header", "--no-annotate", *(f"--no-emit-package={own}" for own in runtime.versions)]
        for limit in _list_limits(runtime):
            try:
                _run_uv(f"find {requirements[0].partition(' @')[0]}", [*options, *limit], runtime, downloads)
                return re.findall(r"(?m)^\w\S*==\S+", Path(folder, "resolved.txt").read_text())
            except NoWheel as error:
                failure = error
        raise failure


def _list_limits(runtime: Runtime) -> list[list[str]]:
    """A package of the release's day may have had no wheel. Then a later day is tried, and at last any.

    The last patch release of Python is tried only after that, so that a folder's name keeps meaning the same wheels.
    """
    days = []
    if runtime.date:
        days = [date.fromisoformat(runtime.date) + timedelta(each) for each in _DAYS_AFTER_RELEASE]
    dates = [*([f"--exclude-newer={day}T23:59:59Z"] for day in days), []]
    pythons = runtime.python, f"{runtime.python}{_LAST_PATCH}"
    return [[f"--python-version={python}", *limit] for python in pythons for limit in dates]


def _run_uv(what: str, options: Sequence[str], runtime: Runtime, downloads: Path) -> None:
    """`--no-build` allows only wheels, so no code of a package runs outside the sandbox."""
    command = [find_uv_bin(), "pip", *options, "--quiet", "--no-build", f"--cache-dir={downloads}"]
    # uv takes the settings of a project in any parent folder, so it starts in none. The user's own still apply.
    command += [f"--python={sys.executable}", "--directory=/"]
    env = os.environ | {"NO_COLOR": "1"}
    if runtime.index:  # The address may contain credentials, and every user can read a command line.
        env["UV_INDEX"] = " ".join([runtime.index, *env.get("UV_INDEX", "").split()])
    run_install_command(what, command, env)


def compile_bytecode(python: Path, folder: Path) -> None:
    """The sandbox cannot write bytecode, and without it an import takes 1.7 times as long."""
    # The result is ignored, because old wheels contain Python 2 files that do not compile, which is harmless.
    # Paths are relative. Otherwise, in a cache below /home/test, the pattern would exclude every file.
    program = (
        "import compileall, os, re, sys; os.chdir(sys.argv[1]); "
        "compileall.compile_dir('.', quiet=2, rx=re.compile('/tests?/'))"
    )
    command: list[str | Path] = [python / "bin/python", "-I", "-B", "-c", program, folder]
    run_install_command("compile bytecode", command, env={})
