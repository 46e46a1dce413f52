"""The libraries that crashgrid knows. No other module may import a library's folder."""

import functools
from typing import Protocol

from app.builds.build import Build, Runtime
from app.builds.catalogue import Catalogue
from app.libraries.library import Library
from app.libraries.mxnet import MXNET

LIBRARIES = {library.name: library for library in [MXNET]}
DEFAULT_LIBRARY = MXNET  # also the library of every stored value that names none
RELEASES = Catalogue(build for library in LIBRARIES.values() for build in library.releases.builds)


class NamesLibrary(Protocol):
    @property
    def library(self) -> str: ...


def library_of(value: NamesLibrary) -> Library:
    """Return the library of a report, build, failure or outcome."""
    return LIBRARIES[value.library]


def library_at(repository: str | None) -> Library | None:
    """Return the library that is developed in this repository, under its current name or an earlier one."""
    name = (repository or "").lower()
    return next((library for library in LIBRARIES.values() if name in library.repositories), None)


def repository_names(repository: str) -> tuple[str, ...]:
    """Return all the names that a repository is known to have had, the current one first."""
    return library.repositories if (library := library_at(repository)) else (repository,)


@functools.cache
def runtime_of(build: Build) -> Runtime:
    return library_of(build).releases.runtime(build)


def missing_toolkit(build: Build) -> str | None:
    return cuda.missing_toolkit() if (cuda := runtime_of(build).cuda) else None
