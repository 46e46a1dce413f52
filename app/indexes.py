"""Asks a package index for a library's releases. An address may contain credentials, so no message quotes it."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.tags import Tag
from packaging.utils import InvalidWheelFilename, parse_wheel_filename
from packaging.version import InvalidVersion, Version

from app.errors import HostError, InputError
from app.libraries.found_releases import NEWEST_PYTHON
from app.libraries.library import Releases
from app.libraries.record import LibraryRecord, Release
from app.libraries.registry import BUILT_IN

if TYPE_CHECKING:
    from pypi_simple import DistributionPackage

TIMEOUT_SECONDS = 15
PYTHONS = [Version(f"3.{minor}") for minor in range(7, 16)]  # those that the harness runs on
# Most packages had wheels for each of these Pythons until that day.
_USUAL_PYTHONS = {"2020-03-01": "3.7", "2022-04-01": "3.8", "2024-12-01": "3.10"}
_PLATFORM = re.compile(r"any|(?:many)?linux\w*_x86_64")


def is_due(record: LibraryRecord, minutes: float) -> bool:
    """With 0 minutes, an index is never asked unless an operator does so."""
    checked_at = record.checked_at
    return bool(minutes) and (not checked_at or datetime.now(UTC) - checked_at > timedelta(minutes=minutes))


def look_for_releases(record: LibraryRecord) -> LibraryRecord:
    """If an index gives no answer, the known builds stay, and the record says why."""
    record, name = _with_published(record), record.settings.name
    written = BUILT_IN[name].releases if name in BUILT_IN else None
    # An operator who has named another index of releases does not expect the public one to be asked.
    default = written.nightly_index if written and not record.settings.index else None
    if not (index := record.settings.nightly_index or default):
        return record
    try:
        return record.with_nightlies(read_nightlies((written and written.project) or name, index))
    except (HostError, InputError) as error:
        return replace(record, problem=record.problem or str(error))


def read_nightlies(project: str, index: str) -> list[Release]:
    """A wheel for the usual Python stands for each version. Its address includes its digest."""
    by_version: dict[Version, list[DistributionPackage]] = defaultdict(list)
    for file in _list_files(project, index):
        if not file.is_yanked and (version := _version_of(file)) and version.is_devrelease:
            by_version[version].append(file)
    nightlies = []
    for version, files in by_version.items():
        release = _release_of(version, files)
        fitting = [
            file for file in files if not release.lacks and Version(release.python) in _pythons_for(file)
        ]
        for file in sorted(fitting, key=lambda file: (str(file.upload_time), Version(str(file.version))))[
            -1:
        ]:
            digest = f"#sha256={file.digests['sha256']}" if "sha256" in file.digests else ""
            url = re.sub(r"(?<=://)[^/]*@", "", file.url) + digest
            date = f"{file.upload_time:%Y-%m-%d}" if file.upload_time else None
            nightlies.append(replace(release, date=date, file_url=url))
    return nightlies


def _with_published(record: LibraryRecord) -> LibraryRecord:
    record, settings = replace(record, checked_at=datetime.now(UTC), problem=None), record.settings
    written = BUILT_IN[settings.name].releases if settings.name in BUILT_IN else None
    project = (written and written.project) or settings.name
    try:
        found = read_releases(project, settings.index or (written.index if written else None))
    except (HostError, InputError) as error:
        if not (written or record.releases):
            raise
        announced = _announced(written, record) if written and not settings.index else []
        return replace(record.with_releases(announced), problem=str(error))
    return record.with_releases(_not_written(found, written) if written else found)


def _announced(written: Releases, record: LibraryRecord) -> list[Release]:
    """A library that has an index of its own also publishes on the usual one, which tells what is missed."""
    known = [
        written.builds[-1].release,
        *(Version(each.version) for each in record.releases if not each.file_url),
    ]
    try:
        found = _not_written(read_releases(str(written.project), None), written)
    except (HostError, InputError):
        return []
    lacks = f"a wheel from {_host_of(str(written.index))}, which gave no answer"
    return [replace(each, lacks=lacks) for each in found if Version(each.version) > max(known)]


def _not_written(found: list[Release], written: Releases) -> list[Release]:
    """Return the last release of each series, unless the source lists that series or only later ones."""
    oldest, newest = written.builds[0].release, written.builds[-1].release
    listed = {build.release.release[:2] for build in written.builds}
    last = {Version(each.version).release[:2]: each for each in found}
    return [
        each
        for series, each in last.items()
        if Version(each.version) > (newest if series in listed else oldest)
    ]


def read_releases(project: str, index: str | None) -> list[Release]:
    """Return them from old to new. A pre-release counts only in a project that has no other."""
    by_version: dict[Version, list[DistributionPackage]] = defaultdict(list)
    for file in _list_files(project, index):
        if not file.is_yanked and (version := _version_of(file)):
            by_version[version].append(file)
    versions = [version for version in by_version if not version.is_prerelease] or list(by_version)
    releases = [_release_of(version, by_version[version]) for version in sorted(versions)]
    if all(release.lacks for release in releases):
        raise InputError(
            f"{project} has no wheel for x86-64 Linux and Python 3.7 or newer, and crashgrid installs only wheels"
        )
    return releases


def _list_files(project: str, index: str | None) -> list[DistributionPackage]:
    # These are slow to import, and most processes never ask an index.
    import pypi_simple
    import requests

    index = index or os.environ.get("UV_DEFAULT_INDEX") or pypi_simple.PYPI_SIMPLE_ENDPOINT
    unreadable = pypi_simple.UnsupportedContentTypeError, pypi_simple.UnsupportedRepoVersionError
    where = f"the index at {_host_of(index)}"
    try:
        with pypi_simple.PyPISimple(index) as client:
            return client.get_project_page(project, timeout=TIMEOUT_SECONDS).packages
    except pypi_simple.NoSuchProjectError:
        raise InputError(f"{where} has no project called {project}") from None
    except requests.HTTPError as error:
        status = error.response.status_code if error.response is not None else "an error"
        raise HostError(f"{where} answered {status} when asked for {project}") from None
    except (requests.ConnectionError, requests.Timeout) as error:
        cause = re.findall(r"\[(?:Errno -?\d+|SSL: \w+)\] ([\w ]+)", str(error)) or ["no answer"]
        raise HostError(f"{where} cannot be reached ({cause[-1].strip().lower()})") from None
    except (requests.RequestException, ValueError, *unreadable):
        raise HostError(f"{where} did not answer with a list of files: is it a simple index?") from None


def _host_of(index: str) -> str:
    return urlsplit(index).netloc.rpartition("@")[2]


def _version_of(file: DistributionPackage) -> Version | None:
    try:
        return Version(Version(file.version or "").public)
    except InvalidVersion:
        return None


def _release_of(version: Version, files: list[DistributionPackage]) -> Release:
    """Wheels for a new Python are often added much later, so the first file gives the date."""
    date = min((f"{file.upload_time:%Y-%m-%d}" for file in files if file.upload_time), default=None)
    usual = next((python for until, python in _USUAL_PYTHONS.items() if date and date < until), NEWEST_PYTHON)
    pythons = {python for file in files for python in _pythons_for(file)}
    if not pythons:
        has_wheel = any(file.package_type == "wheel" for file in files)
        lacks = "a wheel for x86-64 Linux and Python 3.7 or newer" if has_wheel else "a wheel"
        return Release(str(version), date, lacks=f"{lacks}, which this release does not have")
    nearest = min(sorted(pythons), key=lambda python: abs(python.minor - Version(usual).minor))
    return Release(str(version), date, str(nearest))


def _pythons_for(file: DistributionPackage) -> list[Version]:
    try:
        tags, required = parse_wheel_filename(file.filename)[3], SpecifierSet(file.requires_python or "")
    except InvalidWheelFilename:
        return []
    except InvalidSpecifier:  # Installers ignore such a requirement too.
        tags, required = parse_wheel_filename(file.filename)[3], SpecifierSet()
    return [
        python
        for python in PYTHONS
        if required.contains(f"{python}.99") and any(fits_python(tag, python) for tag in tags)
    ]


def fits_python(tag: Tag, python: Version) -> bool:
    named = re.fullmatch(r"(?:py|cp)3(\d*)", tag.interpreter)
    if not (named and _PLATFORM.fullmatch(tag.platform)) or tag.abi.endswith("t"):
        return False
    is_for_later_ones = tag.abi == "abi3" or tag.interpreter.startswith("py")
    return int(named[1] or 0) <= python.minor if is_for_later_ones else int(named[1] or 0) == python.minor
