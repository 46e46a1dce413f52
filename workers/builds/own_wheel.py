"""Turns a maintainer's wheel, URL or source tree into one wheel file and its Build."""

import dataclasses
import email
import re
import shutil
import zipfile
import zlib
from pathlib import Path
from urllib.parse import unquote, urlsplit

import httpx2
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename
from packaging.version import InvalidVersion, Version

from app.builds.build import Backend, Build
from app.errors import HostError, InputError
from app.indexes import fits_python
from app.libraries.library import Library
from app.libraries.registry import DEMO_LIBRARY, LIBRARIES, is_release_id, missing_everywhere, runtime_of
from app.settings import Settings
from workers.builds.folders import folder_exists
from workers.builds.install import OnStep, find_backend
from workers.builds.manifest import file_digest
from workers.builds.source_tree import wheel_from_tree

MAX_DOWNLOAD_BYTES = 4 * 1024**3

_NAME = re.compile(r"[A-Za-z0-9][\w.-]{0,39}", re.A)  # names appear in URLs and comma-separated lists


def library_of_source(source: str, otherwise: Library = DEMO_LIBRARY) -> Library:
    """A wheel is named after its library's package, and a source tree has that package."""
    name, tree = unquote(source.partition("?")[0].rpartition("/")[2]), Path(source).expanduser()
    for library in LIBRARIES.values():
        is_its_wheel = canonicalize_name(name.partition("-")[0]) in (library.package, library.name)
        if is_its_wheel or folder_exists(tree / library.sources.package_folder):
            return library
    return otherwise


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
    wheel, is_cuda = _obtain_wheel(library, source, folder)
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


def _obtain_wheel(library: Library, source: str, folder: Path) -> tuple[Path, bool]:
    """Return the wheel, and whether it was made from a source tree that links to CUDA."""
    if re.match("https?://", source, re.I):
        return _download(library, source, folder), False
    path = Path(source).expanduser()
    try:
        if path.is_dir():
            return wheel_from_tree(library, path, folder)
        if not path.exists():
            raise InputError(f"{source[:200]!r} is not a file, a folder or an http(s) URL")
        wheel = folder / _checked_file_name(library, path.name)
        if wheel.resolve() != path.resolve():
            shutil.copyfile(path, wheel)
    except OSError as error:
        raise InputError(f"cannot pack {source[:200]!r}: {error.strerror or error}") from error
    return wheel, False


def _checked_file_name(library: Library, name: str) -> str:
    try:
        tags = parse_wheel_filename(name)[3]
    except (InvalidWheelFilename, InvalidVersion):
        example = f"{library.package}-1.0-py3-none-any.whl"
        raise InputError(f"{name[:200]!r} is not a wheel's name, such as {example}") from None
    if not any(re.fullmatch(r"any|(?:many)?linux\w*_x86_64", tag.platform) for tag in tags):
        raise InputError(f"{name} is not for x86-64 Linux")
    return name


def _check_python(build: Build) -> None:
    python = runtime_of(build).python
    if not any(fits_python(tag, Version(python)) for tag in parse_wheel_filename(build.wheel)[3]):
        raise InputError(f"{build.wheel} is not for Python {python}: give its source tree instead")


def _download(library: Library, url: str, folder: Path) -> Path:
    """No error message quotes the URL, because it may contain a token."""
    try:
        wheel = folder / _checked_file_name(library, Path(unquote(urlsplit(url).path)).name)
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


def _read_version(library: Library, wheel: Path) -> str:
    try:
        with zipfile.ZipFile(wheel) as archive:
            names = archive.namelist()
            metadata_files = [name for name in names if re.fullmatch(r"[^/]+\.dist-info/METADATA", name)]
            metadata = archive.read(metadata_files[0]) if metadata_files else b""
    except (zipfile.BadZipFile, zlib.error, OSError) as error:
        raise InputError(f"{wheel.name} is not a wheel: {error}") from error
    package, native = library.package, f"{library.package}/{library.native_library}"
    if not any(re.match(rf"{package}[/.]", name) for name in names):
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
