"""Adds the releases that were found on an index to a library's builds."""

import re
from dataclasses import replace

from packaging.version import Version

from app.builds.build import Build, Runtime, Source, parse_version
from app.libraries.library import Releases
from app.libraries.record import LibraryRecord, Release

# Many old releases import `pkg_resources`, which later versions of setuptools do not have.
_BESIDE_PYTHON = ("libstdcxx-ng", "libgomp", "zlib", "setuptools<80")
NEWEST_PYTHON = "3.13"
_REMOVED = "its library, which was removed"


def with_found(written: Releases, record: LibraryRecord) -> Releases:
    """`written` are the releases that the source lists. They keep their builds."""
    name, index = record.settings.name, record.settings.index or written.index
    known = {build.release for build in written.builds}
    found = {each.version: each for each in record.releases if parse_version(each.version) not in known}
    if record.is_removed:
        found = {version: replace(each, lacks=_REMOVED) for version, each in found.items()}
    builds = list(written.builds)
    for version, release in found.items():
        wheel, is_nightly = f"{written.project}=={parse_version(version).public}", bool(release.file_url)
        for backend in written.backends:
            builds.append(Build(name, version, backend, wheel, prefix=written.prefix, is_nightly=is_nightly))
    builds.sort(key=lambda build: build.release)
    dates = {version: each.date for version, each in found.items() if each.date and not each.file_url}
    nightly_index = record.settings.nightly_index or written.nightly_index

    def runtime(build: Build) -> Runtime:
        if build.version in found and not build.digest:
            return _runtime_of(found[build.version], nightly_index if build.is_nightly else index)
        return written.runtime(build)

    releases = replace(
        written, builds=tuple(builds), runtime=runtime, index=index, dates={**written.dates, **dates}
    )
    return replace(releases, default_ids=_default_ids(written, releases))


def _default_ids(written: Releases, releases: Releases) -> tuple[str, ...]:
    """The newest release takes the place of the newest one that the source lists. A newer nightly follows."""
    if not releases.usable:
        return written.default_ids
    ids, newest = list(written.default_ids), releases.usable[-1].release
    replaced = {build.id for build in written.builds if build.release == written.builds[-1].release}
    if releases.usable[-1].id not in replaced:
        ids = [each for each in ids if each not in replaced]
        ids += [build.id for build in releases.usable if build.release == newest]
    return (*ids, *(build.id for build in releases.nightlies[-1:] if build.release > newest))


def _runtime_of(release: Release, index: str | None) -> Runtime:
    python = release.python or NEWEST_PYTHON
    return Runtime(
        python,
        (f"python={python}", *_BESIDE_PYTHON),
        release.dependencies or (),
        Source.UNRESOLVED if release.dependencies is None else Source.RESOLVED,
        is_asynchronous=False,
        date=release.date,
        index=index,
        file_url=release.file_url,
        lacks=release.lacks,
    )


def own_runtime(build: Build, record: LibraryRecord) -> Runtime:
    """An own wheel gets the Python that its name asks for, or else that of the release before it."""
    earlier = [each for each in record.usable_releases if Version(each.version) <= build.release]
    release = replace(earlier[-1], dependencies=()) if earlier else Release(build.version)
    if tag := re.search(r"-cp3(\d+)-cp3", build.wheel):
        release = replace(release, python=f"3.{tag[1]}")
    runtime = _runtime_of(release, record.settings.index)
    return replace(runtime, source=Source.WHEEL_WITH_DEPENDENCIES, date=None)
