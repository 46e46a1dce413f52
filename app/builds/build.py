"""A build is one version of a library on one backend. Its runtime is everything else that it needs to run."""

import re
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from functools import cached_property

from packaging.version import Version

from app.builds.cuda import Cuda

# Each ends the sentence "It needs …".
NOT_IMPORTABLE = "dependencies with which it can be imported"
WITHDRAWN = "its wheel, which the index no longer has"  # yanked or deleted; a mirror shows both alike


class Backend(StrEnum):
    CPU = "cpu"
    MKLDNN = "mkldnn"
    GPU = "gpu"

    @property
    def label(self) -> str:
        return self.name


def parse_version(version: str) -> Version:
    """If a nightly's version is uploaded again, the new wheel gets a further number, as in `2.0.dev0.2`."""
    return Version(re.sub(r"(\.dev\d+)\.(\d+)$", r"\1+\2", version))


@dataclass(frozen=True)
class Build:
    library: str
    version: str
    backend: Backend
    wheel: str  # the requirement that installs a release, or the file name of an own build
    name: str | None = None  # only an own build, which a maintainer added, has a name
    digest: str | None = None  # the SHA-256 of an own build's wheel
    prefix: str = ""  # of a release's id
    is_nightly: bool = False
    commit: str | None = None  # If it is set, this commit takes the place of the release's own code.

    @cached_property
    def id(self) -> str:
        commit = f"@{self.commit}" if self.commit else ""
        return self.name or f"{self.prefix}{self.version}-{self.backend}{commit}"

    @property
    def label(self) -> str:
        """The heading of its column in a matrix."""
        return self.name or self.version

    @cached_property
    def release(self) -> Version:
        """The version in a form that can be compared. An own build has one too."""
        return parse_version(self.version)

    def is_release(self, version: str | None) -> bool:
        """A beta also counts as its final version, because that is the version that it prints."""
        versions = () if self.name or self.is_nightly else (self.release, Version(self.release.base_version))
        return version is not None and Version(version) in versions


class Source(Enum):
    """Where a build's library comes from."""

    WHEEL = auto()
    WHEEL_WITH_DEPENDENCIES = auto()  # The wheel's own list of dependencies is installed too.
    UNRESOLVED = auto()  # It was found on an index, and its dependencies have not been chosen yet.
    RESOLVED = auto()  # The wheel and its chosen dependencies are installed together, for all backends.
    CONDA = auto()  # The conda packages have all of it, and the backends of a version share them.


@dataclass(frozen=True)
class Runtime:
    python: str
    conda_packages: tuple[str, ...]  # that Python, and the native libraries that the wheel links to
    dependencies: tuple[str, ...]  # the wheels that are installed beside it
    source: Source = Source.WHEEL
    cuda: Cuda | None = None
    is_asynchronous: bool = True  # work may still be pending when a call returns
    can_fork: bool = True  # the fork server may import the library once for many scripts
    hides_async_errors: bool = False  # only a synchronous run shows an error that the script does not read
    needs_host_libgcc: bool = False
    date: str | None = None  # Packages are taken as they were on this day.
    index: str | None = field(default=None, repr=False)  # it is searched before the usual one
    file_url: str | None = field(default=None, repr=False)  # of a nightly's wheel, with its digest
    lacks: str | None = None  # why no host can install it, as the end of the sentence "It needs …"

    @property
    def versions(self) -> dict[str, str]:
        """The version of Python and of each package, by its name in lower case."""
        pins = (requirement.partition("==") for requirement in self.dependencies)
        return {"python": self.python} | {name: version for name, _, version in pins}
