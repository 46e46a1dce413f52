"""`conda.py FOLDER PREFIX DOWNLOADS SPEC...` installs conda-forge packages into FOLDER, to be used at PREFIX.

`--beside=BASE` among the specs names an install whose packages stay as they are, and are left out of FOLDER.
It runs as a separate process, because solving takes 150 MB that a worker would never release.
"""

import asyncio
import os
import shutil
import sys
from pathlib import Path

from rattler import Gateway, PrefixRecord, VirtualPackage, install, solve
from rattler.exceptions import SolverError

_BESIDE = "--beside="


async def install_packages(folder: str, prefix: str, downloads: Path, arguments: list[str]) -> None:
    specs = [each for each in arguments if not each.startswith(_BESIDE)]
    bases = [Path(each.removeprefix(_BESIDE)) for each in arguments if each.startswith(_BESIDE)]
    # With the base's records in the folder, rattler takes those packages as installed.
    for base in bases:
        shutil.copytree(base / "conda-meta", Path(folder, "conda-meta"), dirs_exist_ok=True)
    present = [PrefixRecord.from_path(path) for path in Path(folder).glob("conda-meta/*.json")]
    gateway = Gateway(cache_dir=downloads / "repodata")
    host = VirtualPackage.detect()
    records = await solve(
        ["conda-forge"], specs, gateway=gateway, pinned_packages=present, virtual_packages=host
    )
    packages = downloads / "packages"
    await install(records, folder, cache_dir=packages, alternative_target_prefix=prefix, show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(install_packages(sys.argv[1], sys.argv[2], Path(sys.argv[3]), sys.argv[4:]))
    except SolverError as error:
        sys.exit(f"No solution found: {error}")  # in uv's words, which `run_install_command` knows
    except Exception as error:  # rattler's errors share no base class
        sys.exit(str(error))
    os._exit(0)  # rattler's threads can crash the interpreter's shutdown
