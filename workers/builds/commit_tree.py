"""Unpacks a library's package as it was at one commit."""

import contextlib
import io
import logging
import os
import shutil
import tarfile
from pathlib import Path

from app.errors import HostError, InputError
from app.libraries.registry import library_of
from app.suspects.clone import Clone
from workers.builds.build_commit import build_package
from workers.gpu.pool import UnsupportedBuild
from workers.sandbox.environment import Environment

logger = logging.getLogger(__name__)
_WRITTEN_WHEN_PACKED = ("_version.py", "version.py")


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
    except (
        HostError,
        InputError,
    ) as error:  # Visitors can read a run's error, and this one has the clone's path.
        logger.warning("%s", error)
        raise HostError(f"the clone cannot be read for {build.id}: see the worker's log") from None
    if not folder:
        raise UnsupportedBuild(build.id, f"the folder `{library.package}`, which this commit does not have")
    if library.build_command:
        archive = build_package(release, archive, folder)
    package = site / library.package
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        for member in (member for member in files if member.isfile() and _is_inside(member.name)):
            data, relative = files.extractfile(member), Path(library.package, member.name)
            _write(data.read() if data else b"", relative, [*other_sites, release_site], site)
    for name in _WRITTEN_WHEN_PACKED:
        if (written := release_site / library.package / name).exists() and not (package / name).exists():
            shutil.copyfile(written, package / name)


def _is_inside(name: str) -> bool:
    return not name.startswith("/") and ".." not in name.split("/")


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
