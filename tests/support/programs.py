"""Installs programs from conda-forge. As a command, it prints their folder for `.ci/run`."""

import sys

from app.settings import load_settings
from workers.builds.tools import ensure_conda


def folder_with(*programs):
    return ensure_conda(load_settings().cache, programs[0], programs) / "bin"


if __name__ == "__main__":
    print(folder_with(*sys.argv[1:]))
