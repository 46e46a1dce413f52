"""What an operator has set for a library, and what crashgrid has found out about it. All of it is stored."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from packaging.version import Version


@dataclass(frozen=True)
class LibrarySettings:
    """The keys of a library's TOML file."""

    name: str  # of the project on the package index
    repositories: tuple[str, ...] = ()
    module: str | None = None
    prelude: str = ""
    packages: tuple[str, ...] = ()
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
        return [release for release in self.releases if not release.lacks]

    @property
    def resolved_releases(self) -> list[Release]:
        return [release for release in self.releases if release.dependencies is not None]

    def without_failed_resolutions(self) -> "LibraryRecord":
        """A wheel that a dependency lacked may have been published since."""
        releases = (
            replace(each, lacks=None, dependencies=None) if each.lacks and each.dependencies == () else each
            for each in self.releases
        )
        return replace(self, releases=tuple(releases))

    def with_releases(self, found: Iterable[Release]) -> "LibraryRecord":
        """No release is ever dropped. A resolved one stays as it is, so that every worker installs the same."""
        by_version = {
            Version(each.version): each for each in (*self.releases, *found, *self.resolved_releases)
        }
        return replace(self, releases=tuple(by_version[version] for version in sorted(by_version)))
