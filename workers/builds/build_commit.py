"""Runs a library's build command on one commit. It runs in the sandbox, so it has no network and sees no secret."""

import base64
from dataclasses import replace
from pathlib import Path

from app.errors import HostError
from app.libraries.library import BUILDS_A_COMMIT
from app.libraries.registry import library_of, runtime_of
from app.reports.script import Script
from app.text import tail_as_one_line
from workers.builds import tools
from workers.builds.folders import ensure_folder
from workers.builds.wheels import resolve_wheels, unpack_wheels
from workers.gpu.pool import UnsupportedBuild
from workers.sandbox.environment import Environment
from workers.sandbox.limits import Limits
from workers.sandbox.output import Log
from workers.sandbox.run import run_script

LIMITS = Limits(seconds=3600, memory_mb=8192, disk_mb=8192, output_mb=1024)
_MARK = "\nthe package: "
# A sandbox's files end with it, so the package comes back through standard output.
_SCRIPT = f"""\
{BUILDS_A_COMMIT}
import base64, io, os, subprocess, sys, tarfile

command, folder = sys.argv[1:]
tarfile.open("tree.tar").extractall("tree")
# The project's own programs must not be traced, and must not find the release in place of the tree.
paths = [path for path in os.environ["PYTHONPATH"].split(":") if not path.endswith("/harness")]
env = dict(os.environ, PYTHONPATH=":".join([os.path.abspath("tree/" + os.path.dirname(folder)), *paths]))
if subprocess.run(["/bin/sh", "-c", command], cwd="tree", env=env).returncode:
    sys.exit(1)
data = io.BytesIO()
with tarfile.open(fileobj=data, mode="w:gz", dereference=True) as package:
    package.add("tree/" + folder, ".")
sys.stdout.buffer.write({_MARK!r}.encode() + base64.b64encode(data.getvalue()))
"""


class _WholeLog(Log):
    def __init__(self) -> None:
        super().__init__()
        self.whole = bytearray()

    def write(self, data: bytes) -> None:
        super().write(data)
        self.whole += data


def build_package(release: Environment, tree: bytes, folder: str) -> bytes:
    """Take a tar file of the commit's tree, and return one of the package's `folder` after the command has run."""
    library, runtime = library_of(release.build), runtime_of(release.build)
    packages = tools.tool_folder(release.cache, "building", [*library.build_packages, repr(runtime)])

    def fill(staging: Path) -> None:
        downloads = release.cache / "downloads" / packages.name
        if library.build_packages and (
            wheels := resolve_wheels(library.build_packages, runtime, (), downloads)
        ):
            unpack_wheels(wheels, runtime, staging, downloads)

    environment = replace(release, packages=(ensure_folder(packages, fill),), files={"tree.tar": tree})
    outcome = run_script(
        environment, Script(_SCRIPT, args=[library.build_command, folder]), LIMITS, log=(log := _WholeLog())
    )
    if outcome.error or outcome.limit:
        raise HostError(
            f"could not build {release.build.id}: {outcome.error or f'it reached the {outcome.limit} limit'}"
        )
    if outcome.exit_code != 0:
        raise UnsupportedBuild(
            release.build.id, f"a build that succeeds ({tail_as_one_line(outcome.output)})"
        )
    return base64.b64decode(log.whole.rpartition(_MARK.encode())[2].partition(b"\n")[0])
