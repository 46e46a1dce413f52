"""Unpacks a library's package as it was at one commit, and builds it first if it has a build command."""

import base64
import contextlib
import io
import logging
import os
import shutil
import tarfile
from dataclasses import replace
from pathlib import Path

from app.errors import HostError, InputError
from app.libraries.library import BUILDS_A_COMMIT
from app.libraries.registry import library_of, runtime_of
from app.reports.script import Script
from app.suspects.clone import Clone
from app.text import tail_as_one_line
from workers.builds.folders import downloads_of, ensure_folder
from workers.builds.tools import tool_folder
from workers.builds.wheels import resolve_wheels, unpack_wheels
from workers.gpu.pool import UnsupportedBuild
from workers.sandbox.environment import Environment
from workers.sandbox.limits import Limits
from workers.sandbox.output import Log
from workers.sandbox.run import run_script

logger = logging.getLogger(__name__)
_WRITTEN_WHEN_PACKED = ("_version.py", "version.py")
_BUILD_LIMITS = Limits(seconds=3600, memory_mb=8192, disk_mb=8192, output_mb=1024)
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


def unpack_commit(release: Environment, other_sites: list[Path], site: Path) -> None:
    """`release` has the commit as its build. `other_sites` have other commits, for the same Python."""
    build, release_site = release.build, Path(str(release.site))
    library, sha = library_of(build), str(build.commit)
    if not (library.clone and library.clone.is_dir()):
        raise UnsupportedBuild(build.id, "a worker that has the library's clone")
    try:
        clone = Clone(library.clone, library)
        folder = clone.package_folder(sha)
        archive = clone.archive(sha, "" if library.build_command else folder) if folder else b""
    except (HostError, InputError) as error:
        # Visitors can read a run's error, and this one has the clone's path.
        logger.warning("%s", error)
        raise HostError(f"the clone cannot be read for {build.id}: see the worker's log") from None
    if not folder:
        raise UnsupportedBuild(build.id, f"the folder `{library.package}`, which this commit does not have")
    if library.build_command:
        archive = _build_package(release, archive, folder)
    package = site / library.package
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        for member in files:
            is_inside = not member.name.startswith("/") and ".." not in member.name.split("/")
            if is_inside and member.isfile() and (file := files.extractfile(member)):
                _write(file.read(), Path(library.package, member.name), [*other_sites, release_site], site)
    for name in _WRITTEN_WHEN_PACKED:
        if (written := release_site / library.package / name).exists() and not (package / name).exists():
            shutil.copyfile(written, package / name)


def _build_package(release: Environment, tree: bytes, folder: str) -> bytes:
    """Take a tar file of the commit's tree, and return one of the package's `folder` after the command has run.

    The command runs in the sandbox, so it has no network and sees no secret.
    """
    build, log = release.build, _WholeLog()
    library, runtime = library_of(build), runtime_of(build)
    packages = tool_folder(release.cache, "building", [*library.build_packages, repr(runtime)])

    def fill(staging: Path) -> None:
        if wheels := resolve_wheels(library.build_packages, runtime, (), downloads_of(packages)):
            unpack_wheels(wheels, runtime, staging, downloads_of(packages))

    environment = replace(release, packages=(ensure_folder(packages, fill),), files={"tree.tar": tree})
    script = Script(_SCRIPT, args=[library.build_command, folder])
    outcome = run_script(environment, script, _BUILD_LIMITS, log=log)
    if outcome.error or outcome.limit:
        cause = outcome.error or f"it reached the {outcome.limit} limit"
        raise HostError(f"could not build {build.id}: {cause}")
    if outcome.exit_code != 0:
        raise UnsupportedBuild(build.id, f"a build that succeeds ({tail_as_one_line(outcome.output)})")
    return base64.b64decode(log.whole.rpartition(_MARK.encode())[2].partition(b"\n")[0])


def _write(data: bytes, relative: Path, other_sites: list[Path], site: Path) -> None:
    """Most files do not change between commits. Linking to them saves the space, and the time to compile them."""
    target = site / relative
    (target.parent / "__pycache__").mkdir(parents=True, exist_ok=True)
    for source in (other / relative for other in other_sites):
        with contextlib.suppress(OSError):  # It may lack the file, or be removed meanwhile.
            if source.stat().st_size == len(data) and source.read_bytes() == data:
                os.link(source, target)
                stem = source.name.removesuffix(".py")  # A stub must not bring its module's bytecode.
                for compiled in source.parent.glob(f"__pycache__/{stem}.*.pyc"):
                    with contextlib.suppress(FileExistsError):
                        os.link(compiled, target.parent / "__pycache__" / compiled.name)
                return
    target.unlink(missing_ok=True)
    target.write_bytes(data)
