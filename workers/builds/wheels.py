"""Unpacks wheels for the builds' Python."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from uv import find_uv_bin

from workers.builds.folders import run_step


def unpack_wheels(requirements: Sequence[str], python_version: str, target: Path, downloads: Path) -> None:
    """`downloads` outlives an interruption, so the next try resumes. A finished install drops it."""
    command: list[str | Path] = [find_uv_bin(), "pip", "install", "--quiet", "--no-deps", "--no-build"]
    command += ["--python", sys.executable, "--python-version", python_version]
    command += ["--target", target, "--cache-dir", downloads, "--link-mode", "hardlink"]
    # From the cache's folder, no project's uv settings apply; the user's own index still does.
    command += ["--directory", target.parent]
    run_step(f"download {requirements[0]}", [*command, *requirements], os.environ | {"NO_COLOR": "1"})
    shutil.rmtree(downloads, ignore_errors=True)


def compile_bytecode(python: Path, folder: Path) -> None:
    """The sandbox cannot write bytecode, and without it an import takes 1.7 times as long."""
    # Old wheels hold Python 2 files that fail to compile, which is harmless: hence no exit status.
    # Paths are relative, or a cache below /home/test would match the pattern, and nothing be compiled.
    program = (
        "import compileall, os, re, sys; os.chdir(sys.argv[1]); "
        "compileall.compile_dir('.', quiet=2, rx=re.compile('/tests?/'))"
    )
    run_step("compile bytecode", [python / "bin/python", "-I", "-B", "-c", program, folder], env={})
