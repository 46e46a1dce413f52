"""Unpacks wheels for the builds' Python."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from uv import find_uv_bin

from workers.builds.folders import run_install_command


def unpack_wheels(requirements: Sequence[str], python_version: str, target: Path, downloads: Path) -> None:
    """`downloads` is deleted only after a success, so an interrupted install can resume."""
    command: list[str | Path] = [find_uv_bin(), "pip", "install", "--quiet", "--no-deps", "--no-build"]
    command += ["--python", sys.executable, "--python-version", python_version]
    command += ["--target", target, "--cache-dir", downloads, "--link-mode", "hardlink"]
    # In the cache's folder, uv finds no project's settings. It still uses the index that the user has set.
    command += ["--directory", target.parent]
    run_install_command(
        f"download {requirements[0]}", [*command, *requirements], os.environ | {"NO_COLOR": "1"}
    )
    shutil.rmtree(downloads, ignore_errors=True)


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
