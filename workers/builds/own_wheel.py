"""Turns a maintainer's wheel, URL or source tree into one wheel file and its Build."""

import contextlib
import dataclasses
import email
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

import httpx2
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename
from packaging.version import InvalidVersion, Version

from app.builds.build import Backend, Build
from app.errors import HostError, InputError
from app.indexes import PLATFORM, fits_python
from app.libraries.library import Library
from app.libraries.registry import LIBRARIES, is_release_id, missing_everywhere, runtime_of
from app.settings import Settings
from workers.builds.folders import folder_exists
from workers.builds.install import OnStep, find_backend
from workers.builds.manifest import file_digest
from workers.builds.source_tree import wheel_from_tree

MAX_DOWNLOAD_BYTES = 4 * 1024**3

_NAME = re.compile(r"[A-Za-z0-9][\w.-]{0,39}", re.A)  # names appear in URLs and comma-separated lists
_URL = re.compile("https?://", re.I)


def library_of_source(source: str, otherwise: Library | None = None) -> Library:
    """A source tree has its library's package. So does a wheel, which is read only if its name does not tell."""
    libraries, tree = list(LIBRARIES.values()), Path(source).expanduser()
    if folder_exists(tree):
        found = [each for each in libraries if folder_exists(tree / each.sources.package_folder)]
    else:
        file_name = unquote(source.partition("?")[0].rpartition("/")[2])
        project = canonicalize_name(file_name.partition("-")[0])
        found = [each for each in libraries if project in (each.name, canonicalize_name(each.package))]
        if not (found or otherwise):
            found = _libraries_of_variant(project, source, libraries)
    if library := next(iter(found), otherwise):
        return library
    known = ", ".join(each.title for each in libraries)
    raise InputError(
        f"the source has the package of no library that crashgrid knows ({known}): "
        "give a wheel of one of them, or run `crashgrid libraries add NAME` first"
    )


def _libraries_of_variant(project: str, source: str, libraries: list[Library]) -> list[Library]:
    """A name that begins with a library's saves a second download. Any other wheel is read."""
    named = [each for each in libraries if project.startswith(f"{each.name}-")]
    if len(named) == 1 and _URL.match(source):
        return named
    with tempfile.TemporaryDirectory() as folder:
        names, _ = _read_archive(_obtain_wheel(source, Path(folder)))
    return [each for each in libraries if _has_package(names, each)]


def pack_own_build(
    library: Library,
    source: str,
    name: str,
    folder: Path,
    settings: Settings,
    backend: Backend | None = None,
    on_step: OnStep = lambda step: None,
) -> tuple[Build, Path]:
    """`source` is a wheel's path or URL, or a built source tree. The wheel is left in `folder`.

    Unless the backend is given or the build clearly uses CUDA, the build is installed here to find its backend.
    """
    _check_name(name)
    folder.mkdir(parents=True, exist_ok=True)
    if folder_exists(tree := Path(source).expanduser()):
        with _reading(source):
            wheel, is_cuda = wheel_from_tree(library, tree, folder)
    else:
        wheel, is_cuda = _obtain_wheel(source, folder), False
    version = _read_version(library, wheel)
    build = Build(library.name, version, Backend.MKLDNN, wheel.name, name, file_digest(wheel))
    _check_python(build)
    is_cuda = is_cuda or runtime_of(build).cuda is not None
    if is_cuda and backend not in (None, Backend.GPU):
        raise InputError(f"{wheel.name} is a CUDA build, so its backend is gpu, not {backend}")
    if missing := missing_everywhere(build):
        raise InputError(f"{wheel.name} needs {missing}")
    if is_cuda:
        backend = Backend.GPU
    elif not backend:
        backend = find_backend(settings.cache, build, on_step, lambda _, path: shutil.copyfile(wheel, path))
    return dataclasses.replace(build, backend=backend), wheel


def _check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        rule = "use up to 40 letters, digits, dots, dashes and underscores, and begin with a letter or digit"
        raise InputError(f"{name[:80]!r} cannot name a build: {rule}")
    if is_release_id(name):
        raise InputError(f"{name} is a release's name: choose another")


@contextlib.contextmanager
def _reading(source: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot pack {source[:200]!r}: {error.strerror or error}") from error


def _obtain_wheel(source: str, folder: Path) -> Path:
    if _URL.match(source):
        return _download(source, folder)
    path = Path(source).expanduser()
    with _reading(source):
        if not path.exists():
            raise InputError(f"{source[:200]!r} is not a file, a folder or an http(s) URL")
        wheel = folder / _checked_file_name(path.name)
        if wheel.resolve() != path.resolve():
            shutil.copyfile(path, wheel)
    return wheel


def _checked_file_name(name: str) -> str:
    try:
        tags = parse_wheel_filename(name)[3]
    except (InvalidWheelFilename, InvalidVersion):
        raise InputError(f"{name[:200]!r} is not a wheel's name, such as name-1.0-py3-none-any.whl") from None
    if not any(PLATFORM.fullmatch(tag.platform) for tag in tags):
        raise InputError(f"{name} is not for x86-64 Linux")
    return name


def _check_python(build: Build) -> None:
    python = runtime_of(build).python
    if not any(fits_python(tag, Version(python)) for tag in parse_wheel_filename(build.wheel)[3]):
        raise InputError(f"{build.wheel} is not for Python {python}: give its source tree instead")


def _download(url: str, folder: Path) -> Path:
    """No error message quotes the URL, because it may contain a token."""
    try:
        wheel = folder / _checked_file_name(Path(unquote(urlsplit(url).path)).name)
        with httpx2.stream("GET", url, follow_redirects=True, timeout=60) as response:
            if not response.is_success:
                status = response.status_code
                raise InputError(f"could not download {wheel.name}: the server answered {status}")
            with wheel.open("wb") as file:
                for chunk in response.iter_bytes():
                    file.write(chunk)
                    if file.tell() > MAX_DOWNLOAD_BYTES:
                        raise InputError(f"{wheel.name} is larger than {MAX_DOWNLOAD_BYTES >> 30} GB")
    except (ValueError, httpx2.InvalidURL):
        raise InputError("the wheel's URL is not valid") from None
    except (httpx2.HTTPError, OSError) as error:
        raise HostError(f"could not download the wheel: {error}") from error
    return wheel


def _read_archive(wheel: Path) -> tuple[list[str], bytes]:
    """Return the names of its files, and its metadata."""
    try:
        with zipfile.ZipFile(wheel) as archive:
            names = archive.namelist()
            metadata_files = [name for name in names if re.fullmatch(r"[^/]+\.dist-info/METADATA", name)]
            return names, archive.read(metadata_files[0]) if metadata_files else b""
    except (zipfile.BadZipFile, zlib.error, OSError) as error:
        raise InputError(f"{wheel.name} is not a wheel: {error}") from error


def _has_package(names: list[str], library: Library) -> bool:
    return any(name.startswith((f"{library.package}/", f"{library.package}.")) for name in names)


def _read_version(library: Library, wheel: Path) -> str:
    names, metadata = _read_archive(wheel)
    package, native = library.package, f"{library.package}/{library.native_library}"
    if not _has_package(names, library):
        raise InputError(
            f"{wheel.name} does not contain {library.title}: it needs the module {package}. "
            "If it is another library's, run `crashgrid libraries add NAME` first"
        )
    if library.native_library and not any(name.endswith(native) for name in names):
        raise InputError(f"{wheel.name} does not contain {library.title}: it needs {native}")
    try:
        version = Version(email.message_from_bytes(metadata).get("Version", ""))
    except InvalidVersion:
        raise InputError(f"{wheel.name} has no valid version in its metadata") from None
    return re.sub(r"\.post\d+", "", version.public)
