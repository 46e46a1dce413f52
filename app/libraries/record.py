"""What an operator has set for a library, and what crashgrid has found out about it. All of it is stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain, count

from app.builds.build import parse_version

_VANISHED = "its wheel, which the index no longer has"


@dataclass(frozen=True)
class LibrarySettings:
    """The keys of a library's TOML file."""

    name: str  # of the project on the package index
    repositories: tuple[str, ...] = ()
    module: str | None = None
    prelude: str = ""
    packages: tuple[str, ...] = ()
    build: str = ""  # a shell command that builds its package in place, for a commit
    build_packages: tuple[str, ...] = ()  # what that command needs
    clone: str | None = None  # the path of a git clone, which may be bare
    # These addresses may contain credentials.
    index: str | None = field(default=None, repr=False)
    nightly_index: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Release:
    """One version, as its index lists it."""

    version: str
    date: str | None = None  # as YYYY-MM-DD; some indexes give none
    python: str = ""
    lacks: str | None = None  # why it cannot be installed, as the end of the sentence "It needs …"
    dependencies: tuple[str, ...] | None = None  # with exact versions; None until they are resolved
    file_url: str | None = field(default=None, repr=False)  # Only a nightly has it, with the wheel's digest.


@dataclass(frozen=True)
class Contents:
    """What was found in an installed release."""

    version: str
    module: str
    repositories: tuple[str, ...] = ()
    exports: dict[str, str] = field(default_factory=dict, hash=False)  # the names that each module supplies
    other_modules: tuple[str, ...] = ()  # those that come with it, or with its dependencies
    sibling_modules: tuple[str, ...] = ()  # the other public ones of its own wheel
    has_native_code: bool = False
    is_one_file: bool = False


@dataclass(frozen=True)
class LibraryRecord:
    settings: LibrarySettings
    releases: tuple[Release, ...] = ()  # from old to new
    contents: Contents | None = None
    checked_at: datetime | None = None  # when the index was last asked
    problem: str | None = None  # why it gave no answer then
    is_removed: bool = False  # Its builds stay in the catalogue, because runs name them.

    @property
    def usable_releases(self) -> list[Release]:
        return [release for release in self.releases if not (release.lacks or release.file_url)]

    @property
    def resolved_releases(self) -> list[Release]:
        return [release for release in self.releases if release.dependencies is not None]

    def without_failed_resolutions(self) -> "LibraryRecord":
        """A wheel that a dependency lacked may have been published since. A nightly that is gone stays so."""
        releases = (
            replace(each, lacks=None, dependencies=None)
            if each.lacks and each.dependencies == () and not each.file_url
            else each
            for each in self.releases
        )
        return replace(self, releases=tuple(releases))

    def with_releases(self, found: Iterable[Release]) -> "LibraryRecord":
        """No release is ever dropped. A resolved one stays as it is, so that every worker installs the same."""
        by_version = {
            parse_version(each.version): each for each in (*self.releases, *found, *self.resolved_releases)
        }
        return replace(self, releases=tuple(by_version[version] for version in sorted(by_version)))

    def with_found(self, found: "LibraryRecord") -> "LibraryRecord":
        """Take what a search has found, although a release may have been resolved while it ran."""
        was_gone = {each.version for each in self.releases if each.lacks == _VANISHED}
        changed = {
            each.version: each
            for each in found.releases
            if each.file_url and (each.lacks or each.version in was_gone)
        }
        releases = self.with_releases(found.releases).releases
        return replace(self, releases=tuple(changed.get(each.version, each) for each in releases))

    def with_nightlies(self, listed: Sequence[Release]) -> "LibraryRecord":
        """A name always means one wheel. If the index no longer lists that wheel, it cannot be installed."""
        urls, releases = {each.file_url for each in listed}, {each.version: each for each in self.releases}
        for name, known in releases.items():
            if known.file_url and known.file_url not in urls:
                releases[name] = replace(known, lacks=_VANISHED, dependencies=())
            elif known.lacks == _VANISHED:  # The index has the same wheel again.
                releases[name] = replace(known, lacks=None, dependencies=None)
        known_urls = {each.file_url for each in self.releases}
        for nightly in (each for each in listed if each.file_url not in known_urls):
            names = chain([nightly.version], (f"{nightly.version}.{number}" for number in count(2)))
            name = next(name for name in names if name not in releases)
            releases[name] = replace(nightly, version=name)
        return replace(self, releases=()).with_releases(releases.values())
