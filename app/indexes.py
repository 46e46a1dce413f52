"""Asks a package index for a library's releases. An address may contain credentials, so no message quotes it."""

from __future__ import annotations

import contextlib
import os
import re
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from packaging.specifiers import SpecifierSet
from packaging.tags import Tag
from packaging.utils import canonicalize_name, parse_wheel_filename
from packaging.version import Version

from app.errors import HostError, InputError
from app.libraries.found_releases import NEWEST_PYTHON
from app.libraries.library import Releases
from app.libraries.record import LibraryRecord, Release
from app.libraries.registry import BUILT_IN

if TYPE_CHECKING:
    from pypi_simple import DistributionPackage

    Files = dict[Version, list[DistributionPackage]]

TIMEOUT_SECONDS = 15
PYTHONS = [Version(f"3.{minor}") for minor in range(7, 16)]  # those that the harness runs on
# Most packages had wheels for each of these Pythons until that day.
_USUAL_PYTHONS = {"2020-03-01": "3.7", "2022-04-01": "3.8", "2024-12-01": "3.10"}
_FITTING_WHEEL = "wheel for x86-64 Linux and Python 3.7 or newer"
PLATFORM = re.compile(r"any|(?:many)?linux\w*_x86_64")


def is_due(record: LibraryRecord, minutes: float) -> bool:
    """With 0 minutes, an index is never asked unless an operator does so."""
    checked_at = record.checked_at
    return bool(minutes) and (not checked_at or datetime.now(UTC) - checked_at > timedelta(minutes=minutes))


def look_for_releases(record: LibraryRecord) -> LibraryRecord:
    """If an index gives no answer, the known builds stay, and the record says why."""
    record, settings = replace(record, checked_at=datetime.now(UTC), problem=None), record.settings
    written = BUILT_IN[settings.name].releases if settings.name in BUILT_IN else None
    if not (project := written.project if written else settings.name):
        return record
    index, nightly_index = settings.index, settings.nightly_index
    # An operator who has named another index of releases does not expect the public ones to be asked.
    if written and not index:
        index, nightly_index = written.index, nightly_index or written.nightly_index
    try:
        listed = _read_releases(project, index)
        record = record.with_listing(listed).with_releases(_choose_releases(project, listed, written))
    except (HostError, InputError) as error:
        if not (written or record.releases):
            raise
        announced = _announced(project, written, record) if written and not settings.index else []
        record = replace(record.with_releases(announced), problem=str(error))
    try:
        return record.with_nightlies(_read_nightlies(project, nightly_index)) if nightly_index else record
    except (HostError, InputError) as error:
        return replace(record, problem=record.problem or str(error))


def _announced(project: str, written: Releases, record: LibraryRecord) -> list[Release]:
    """A library that has an index of its own also publishes on the usual one, which tells what is missed."""
    known = [Version(each.version) for each in record.releases if not each.file_url]
    newest = max([written.builds[-1].release, *known])
    try:
        found = _choose_releases(project, _read_releases(project, None), written)
    except (HostError, InputError):
        return []
    lacks = f"a wheel from {_host_of(str(written.index))}, which gave no answer"
    return [replace(each, lacks=lacks) for each in found if Version(each.version) > newest]


def _choose_releases(project: str, listed: list[Release], written: Releases | None) -> list[Release]:
    """A pre-release counts only in a project that has no other."""
    releases = [each for each in listed if not Version(each.version).is_prerelease] or listed
    if all(release.lacks for release in releases):
        raise InputError(f"{project} has no {_FITTING_WHEEL}, and crashgrid installs only wheels")
    return _not_written(releases, written) if written else releases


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


def _read_releases(project: str, index: str | None) -> list[Release]:
    """Return them from old to new."""
    return [_release_of(version, files) for version, files in sorted(_list_files(project, index).items())]


def _read_nightlies(project: str, index: str) -> list[Release]:
    """The last wheel for the usual Python stands for each version. Its address includes its digest."""
    nightlies = []
    for version, files in _list_files(project, index).items():
        release = _release_of(version, files)
        if release.lacks or not version.is_devrelease:
            continue
        fitting = [file for file in files if Version(release.python) in _pythons_for(file)]
        # The version here has its local part, and is followed by the build number.
        file = max(
            fitting, key=lambda file: (str(file.upload_time), parse_wheel_filename(file.filename)[1:3])
        )
        digest = f"#sha256={file.digests['sha256']}" if "sha256" in file.digests else ""
        url = re.sub(r"(?<=://)[^/]*@", "", file.url) + digest
        nightlies.append(replace(release, date=_first_date([file]), file_url=url))
    return nightlies


def _list_files(project: str, index: str | None) -> Files:
    """Return the project's files that are not yanked, by version. A page has no order, and may have other links."""
    by_version: Files = defaultdict(list)
    for file in sorted(_read_page(project, index), key=lambda file: file.filename):
        if not file.is_yanked and canonicalize_name(file.project or "") == canonicalize_name(project):
            with contextlib.suppress(ValueError):  # An old file's version may follow no standard.
                by_version[Version(Version(file.version or "").public)].append(file)
    return by_version


def _read_page(project: str, index: str | None) -> list[DistributionPackage]:
    # These are slow to import, and most processes never ask an index.
    import pypi_simple
    import requests

    usual = re.sub(r"^[\w.-]+=", "", os.environ.get("UV_DEFAULT_INDEX", ""))  # uv also takes NAME=ADDRESS.
    index = index or usual or pypi_simple.PYPI_SIMPLE_ENDPOINT
    where = f"the index at {_host_of(index)}"
    try:
        # Only JSON has dates.
        with pypi_simple.PyPISimple(index, accept=pypi_simple.ACCEPT_JSON_PREFERRED) as client:
            return client.get_project_page(project, timeout=TIMEOUT_SECONDS).packages
    except pypi_simple.NoSuchProjectError:
        raise InputError(f"{where} has no project called {project}") from None
    except requests.HTTPError as error:
        status = error.response.status_code if error.response is not None else "an error"
        raise HostError(f"{where} answered {status} when asked for {project}") from None
    except (requests.ConnectionError, requests.Timeout) as error:
        cause = re.findall(r"\[(?:Errno -?\d+|SSL: \w+)\] ([\w ]+)", str(error)) or ["no answer"]
        raise HostError(f"{where} cannot be reached ({cause[-1].strip().lower()})") from None
    except Exception:  # The parsers of HTML, JSON and headers have no error class in common.
        raise HostError(f"{where} did not answer with a list of files: is it a simple index?") from None


def _host_of(index: str) -> str:
    return urlsplit(index).netloc.rpartition("@")[2]


def _first_date(files: list[DistributionPackage]) -> str | None:
    return min((file.upload_time.date().isoformat() for file in files if file.upload_time), default=None)


def _release_of(version: Version, files: list[DistributionPackage]) -> Release:
    """Wheels for a new Python are often added much later, so the first file gives the date."""
    date = _first_date(files)
    usual = next((python for until, python in _USUAL_PYTHONS.items() if date and date < until), NEWEST_PYTHON)
    pythons = {python for file in files for python in _pythons_for(file)}
    if not pythons:
        has_wheel = any(file.package_type == "wheel" for file in files)
        wheel = _FITTING_WHEEL if has_wheel else "wheel"
        return Release(str(version), date, lacks=f"a {wheel}, which this release does not have")
    nearest = min(sorted(pythons), key=lambda python: abs(python.minor - Version(usual).minor))
    return Release(str(version), date, str(nearest))


def _pythons_for(file: DistributionPackage) -> list[Version]:
    try:
        tags = parse_wheel_filename(file.filename)[3]
    except ValueError:
        return []
    pythons = [python for python in PYTHONS if any(fits_python(tag, python) for tag in tags)]
    try:
        required = SpecifierSet(file.requires_python or "")
        return [python for python in pythons if required.contains(f"{python}.99")]
    except ValueError:  # Installers ignore an invalid requirement too.
        return pythons


def fits_python(tag: Tag, python: Version) -> bool:
    named = re.fullmatch(r"(?:py|cp)3(\d{0,3})", tag.interpreter)
    if not (named and PLATFORM.fullmatch(tag.platform)) or tag.abi.endswith("t"):
        return False
    is_for_later_ones = tag.abi == "abi3" or tag.interpreter.startswith("py")
    return int(named[1] or 0) <= python.minor if is_for_later_ones else int(named[1] or 0) == python.minor
