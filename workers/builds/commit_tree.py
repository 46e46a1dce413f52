"""Unpacks a library's package as it was at one commit. No code of the project runs for that."""

import contextlib
import io
import os
import shutil
import tarfile
from pathlib import Path

from app.builds.build import Build
from app.libraries.registry import library_of
from app.suspects.clone import Clone
from workers.gpu.pool import UnsupportedBuild

_WRITTEN_WHEN_PACKED = ("_version.py", "version.py")


def unpack_commit(build: Build, release_site: Path, other_sites: list[Path], site: Path) -> None:
    """`other_sites` have other commits of the library, for the same Python."""
    library = library_of(build)
    if not (library.clone and library.clone.is_dir()):
        raise UnsupportedBuild(build.id, "a worker that has the library's clone")
    if not (archive := Clone(library.clone, library).archive_of_package(str(build.commit))):
        raise UnsupportedBuild(build.id, f"the folder `{library.package}`, which this commit does not have")
    package = site / library.package
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        for member in (member for member in files if member.isfile() and ".." not in member.name.split("/")):
            data, relative = files.extractfile(member), Path(library.package, member.name)
            _write(data.read() if data else b"", relative, [*other_sites, release_site], site)
    for name in _WRITTEN_WHEN_PACKED:
        if (written := release_site / library.package / name).exists() and not (package / name).exists():
            shutil.copyfile(written, package / name)


def _write(data: bytes, relative: Path, other_sites: list[Path], site: Path) -> None:
    """Most files do not change between commits. Linking to them saves the space, and the time to compile them."""
    target = site / relative
    (target.parent / "__pycache__").mkdir(parents=True, exist_ok=True)
    for source in (other / relative for other in other_sites):
        with contextlib.suppress(OSError):  # It may lack the file, or be removed meanwhile.
            if source.stat().st_size == len(data) and source.read_bytes() == data:
                os.link(source, target)
                for compiled in source.parent.glob(f"__pycache__/{source.stem}.*.pyc"):
                    with contextlib.suppress(FileExistsError):
                        os.link(compiled, target.parent / "__pycache__" / compiled.name)
                return
    target.unlink(missing_ok=True)
    target.write_bytes(data)
