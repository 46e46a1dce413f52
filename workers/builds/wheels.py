"""Chooses and unpacks wheels for the builds' Python."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from uv import find_uv_bin

from app.builds.build import Runtime
from workers.builds.folders import run_install_command


def unpack_wheels(
    requirements: Sequence[str],
    python_version: str,
    target: Path,
    downloads: Path,
    *,
    with_dependencies: bool = False,
) -> None:
    """`downloads` is deleted only after a success, so an interrupted install can resume."""
    options: list[str | Path] = ["--target", target, "--link-mode", "hardlink", *requirements]
    options += [] if with_dependencies else ["--no-deps"]
    _run_uv(f"download {requirements[0]}", "install", options, python_version, target.parent, downloads)
    shutil.rmtree(downloads, ignore_errors=True)


def resolve_wheels(
    requirements: Sequence[str], runtime: Runtime, excluded: Iterable[str], downloads: Path
) -> list[str]:
    """Return the versions of these packages and their dependencies that fit the runtime, without its own."""
    downloads.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=downloads.parent) as name:  # a kill must leave nothing in TMPDIR
        folder = Path(name)
        for file, lines in {
            "wanted": requirements,
            "pins": runtime.dependencies,
            "excluded": excluded,
        }.items():
            (folder / f"{file}.txt").write_text("\n".join(lines))
        options: list[str | Path] = [folder / "wanted.txt", "--output-file", folder / "resolved.txt"]
        options += ["--constraints", folder / "pins.txt", "--excludes", folder / "excluded.txt"]
        options += ["--no-header", "--no-annotate", *(f"--no-emit-package={own}" for own in runtime.versions)]
        _run_uv(f"find {requirements[0]}", "compile", options, runtime.python, folder, downloads)
        return re.findall(r"(?m)^\w\S*==\S+", (folder / "resolved.txt").read_text())


def _run_uv(
    what: str, verb: str, options: Sequence[str | Path], python_version: str, folder: Path, downloads: Path
) -> None:
    """`--no-build` allows only wheels, so no code of a package runs outside the sandbox."""
    command: list[str | Path] = [
        find_uv_bin(),
        "pip",
        verb,
        "--quiet",
        "--no-build",
        "--cache-dir",
        downloads,
    ]
    command += ["--python", sys.executable, "--python-version", python_version]
    # In `folder`, uv finds no project's settings. It still uses the index that the user has set.
    command += ["--directory", folder]
    run_install_command(what, [*command, *options], os.environ | {"NO_COLOR": "1"})


def compile_bytecode(python: Path, folder: Path) -> None:
    """The sandbox cannot write bytecode, and without it an import takes 1.7 times as long."""
    # The result is ignored, because old wheels contain Python 2 files that do not compile, which is harmless.
    # Paths are relative. Otherwise, in a cache below /home/test, the pattern would exclude every file.
    program = (
        "import compileall, os, re, sys; os.chdir(sys.argv[1]); "
        "compileall.compile_dir('.', quiet=2, rx=re.compile('/tests?/'))"
    )
    run_install_command(
        "compile bytecode", [python / "bin/python", "-I", "-B", "-c", program, folder], env={}
    )
