"""Makes a wheel of a built source tree. A sandbox has only glibc, so the wheel bundles other libraries."""

import base64
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

from packaging.version import InvalidVersion, Version

from app.builds.cuda import DRIVER_LIBRARY, TOOLKIT_LIBRARY
from app.errors import HostError, InputError
from app.libraries.library import Library
from app.text import tail_as_one_line
from workers.builds.manifest import file_digest
from workers.sandbox.environment import bundled_folder

_VERSION = re.compile(r"""^__version__\s*=\s*["'](.+?)["']""", re.M)
_LINK = re.compile(r"^\s*(\S+) => (?:not found|(.+) \(0x\w+\))$", re.M)
_IN_EVERY_SANDBOX = re.compile(r"lib(?:c|dl|m|pthread|rt|util)\.so|.*ld-linux")
# Each key is a library that opens other files by name, which `ldd` cannot see.
# Without those files cuDNN aborts, and that would look like a crash.
_PARTS = {r"libcudnn\.so": r"libcudnn_\w+\.so\.\d+", r"libnvrtc\.so": r"libnvrtc-builtins\.so\.\d+\.\d+"}
_TAG = "py3-none-linux_x86_64"


def wheel_from_tree(library: Library, tree: Path, folder: Path) -> tuple[Path, bool]:
    """Return the wheel, and whether it is for CUDA. The same files always give the same wheel."""
    name = library.package
    package = tree / library.sources.package_folder
    places = library.sources.built_libraries
    if not places:
        raise InputError(f"{tree} is a source tree of {library.title}: build a wheel from it, and add that")
    version = _read_version(library, tree)
    if not (built := [tree / place for place in places if (tree / place).is_file()]):
        raise InputError(f"{tree} is not built: it has no {' or '.join(places)}")
    native = max(built, key=lambda path: path.stat().st_mtime)  # an older one is left from an earlier build
    linked = _linked_libraries(native)
    for part in _find_parts(linked):
        linked = _linked_libraries(part) | {part.name: part} | linked
    files = {
        f"{name}/{path.relative_to(package)}": path
        for path in package.rglob("*")
        # Cython's modules are optional, and were compiled for the maintainer's Python.
        if path.is_file() and path.suffix not in (".pyc", ".so")
    }
    files[f"{name}/{library.native_library}"] = native
    files |= {f"{bundled_folder(library)}/{file}": path for file, path in linked.items()}
    wheel = folder / f"{name}-{version}-{_TAG}.whl"
    _write_wheel(wheel, name, version, files)
    return wheel, any(map(TOOLKIT_LIBRARY.match, linked))


def _read_version(library: Library, tree: Path) -> Version:
    version_file = library.sources.version_file
    if not (file := tree / version_file).is_file():
        raise InputError(f"{tree} is not a source tree of {library.title}: it has no {version_file}")
    match = _VERSION.search(file.read_text(errors="replace"))
    try:
        return Version(match[1] if match else "")
    except InvalidVersion:
        raise InputError(f"{file} sets no valid __version__") from None


def _linked_libraries(native: Path) -> dict[str, Path]:
    """Map the loader's names to files. Leave out the GPU driver, which must come from the host of each run."""
    if not shutil.which("ldd"):
        raise HostError("packing a source tree needs `ldd`, which comes with glibc")
    env = os.environ | {"LC_ALL": "C"}
    done = subprocess.run(["ldd", native.absolute()], capture_output=True, text=True, env=env)
    if done.returncode:
        cause = tail_as_one_line(done.stdout + done.stderr)
        raise InputError(f"{native} is not a library for this host: {cause}")
    links = {
        name: path
        for name, path in _LINK.findall(done.stdout)
        if not _IN_EVERY_SANDBOX.match(name) and not DRIVER_LIBRARY.match(name)
    }
    if missing := [name for name, path in links.items() if not path]:
        raise InputError(f"{native} links to {', '.join(missing)}, not found: set LD_LIBRARY_PATH")
    return {name: Path(path) for name, path in links.items()}


def _find_parts(linked: dict[str, Path]) -> list[Path]:
    return [
        part
        for name, path in linked.items()
        for opener, parts in _PARTS.items()
        if re.match(opener, name)
        for part in sorted(path.resolve().parent.iterdir())
        if re.fullmatch(parts, part.name)
    ]


def _write_wheel(wheel: Path, project: str, version: Version, files: dict[str, Path]) -> None:
    info = f"{project}-{version}.dist-info"
    texts = {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {project}\nVersion: {version}\n",
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nGenerator: crashgrid\nRoot-Is-Purelib: false\nTag: {_TAG}\n",
    }
    record = [f"{name},,\n" for name in (*texts, f"{info}/RECORD")]
    # Use the fastest compression, because a library with debugging symbols can have gigabytes.
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, path in sorted(files.items()):
            with path.open("rb") as source, archive.open(name, "w", force_zip64=True) as target:
                shutil.copyfileobj(source, target)
            digest = base64.urlsafe_b64encode(bytes.fromhex(file_digest(path))).decode().rstrip("=")
            record.append(f'"{name}",sha256={digest},{path.stat().st_size}\n')
        for name, text in (texts | {f"{info}/RECORD": "".join(record)}).items():
            archive.writestr(zipfile.ZipInfo(name), text)  # no entry has a date, so the wheel is reproducible
