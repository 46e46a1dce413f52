"""`conda.py FOLDER PREFIX DOWNLOADS SPEC...` installs conda-forge packages into FOLDER, to be used at PREFIX.

It runs as a separate process, because solving takes 150 MB that a worker would never release.
"""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def install_packages(folder: str, prefix: str, downloads: Path, specs: list[str]) -> None:
    gateway = Gateway(cache_dir=downloads / "repodata")
    records = await solve(["conda-forge"], specs, gateway=gateway, virtual_packages=VirtualPackage.detect())
    packages = downloads / "packages"
    await install(records, folder, cache_dir=packages, alternative_target_prefix=prefix, show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(install_packages(sys.argv[1], sys.argv[2], Path(sys.argv[3]), sys.argv[4:]))
    except Exception as error:  # rattler's errors share no base class
        sys.exit(str(error))
    os._exit(0)  # rattler's threads can crash the interpreter's shutdown
