"""What an operator has set for a library, and what crashgrid has found out about it. All of it is stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain, count

from app.builds.build import WITHDRAWN, parse_version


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

    @property
    def is_withdrawn(self) -> bool:
        return self.lacks == WITHDRAWN

    @property
    def wheel_key(self) -> str | None:
        """What identifies a nightly's wheel. Its address may change, so the digest is better."""
        return self.file_url and self.file_url.rpartition("#")[2]

    def as_listed(self, listed: "Release | None") -> "Release":
        """`listed` is what the index has for it now. A yank can be undone, so the chosen dependencies stay."""
        # Only its wheels may have been yanked, and not its source code.
        if not listed or listed.is_withdrawn or (self.python and not listed.python):
            return replace(self, lacks=WITHDRAWN, dependencies=self.dependencies or ())
        if self.is_withdrawn:
            dependencies = self.dependencies or None
            return replace(self, lacks=listed.lacks, dependencies=dependencies, file_url=listed.file_url)
        return replace(self, file_url=listed.file_url)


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
        return [each for each in self.releases if each.dependencies is not None and not each.is_withdrawn]

    def without_failed_resolutions(self) -> "LibraryRecord":
        """A wheel that a dependency lacked may have been published since."""
        failed = {each for each in self.resolved_releases if each.lacks and not each.file_url}
        releases = (
            replace(each, lacks=None, dependencies=None) if each in failed else each for each in self.releases
        )
        return replace(self, releases=tuple(releases))

    def with_releases(self, found: Iterable[Release]) -> "LibraryRecord":
        """No release is ever dropped. A resolved one stays as it is, so that every worker installs the same."""
        releases = {parse_version(each.version): each for each in self.releases}
        for release in found:
            version = parse_version(release.version)
            if version not in releases or releases[version].dependencies is None:
                releases[version] = release
            elif release.is_withdrawn:
                releases[version] = releases[version].as_listed(None)
        return replace(self, releases=tuple(releases[version] for version in sorted(releases)))

    def with_found(self, found: "LibraryRecord") -> "LibraryRecord":
        """Take what a search has found, although a release may have been resolved while it ran."""
        listed = {each.version: each for each in found.releases}
        known = (each.as_listed(listed.get(each.version, each)) for each in self.releases)
        return replace(self, releases=tuple(known)).with_releases(found.releases)

    def with_listing(self, listed: Sequence[Release]) -> "LibraryRecord":
        """Withdraw each known release that the index no longer lists, and restore each that it lists again."""
        by_version = {parse_version(each.version): each for each in listed}
        known = (
            each if each.file_url else each.as_listed(by_version.get(parse_version(each.version)))
            for each in self.releases
        )
        return replace(self, releases=tuple(known))

    def with_nightlies(self, listed: Sequence[Release]) -> "LibraryRecord":
        """A name always means one wheel. If the index no longer lists that wheel, it cannot be installed."""
        new = {each.wheel_key: each for each in listed}
        releases = {each.version: each for each in self.releases}
        for known in self.releases:
            if known.file_url:
                releases[known.version] = known.as_listed(new.pop(known.wheel_key, None))
        for nightly in new.values():
            names = chain([nightly.version], (f"{nightly.version}.{number}" for number in count(2)))
            name = next(name for name in names if name not in releases)
            releases[name] = replace(nightly, version=name)
        return replace(self, releases=()).with_releases(releases.values())
