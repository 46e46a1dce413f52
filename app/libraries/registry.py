"""The libraries that crashgrid knows. No other module may import a library's folder."""

import functools
import re
from collections.abc import Sequence
from typing import Protocol

from app.builds.build import Build, Runtime
from app.builds.catalogue import Catalogue
from app.errors import InputError
from app.libraries.library import Library
from app.libraries.mxnet import MXNET
from app.libraries.pytorch import PYTORCH

LIBRARIES = {library.name: library for library in [MXNET, PYTORCH]}
DEFAULT_LIBRARY = MXNET  # also the library of every stored value that names none
RELEASES = Catalogue(build for library in LIBRARIES.values() for build in library.releases.builds)
_PREFIXES = "|".join(library.releases.prefix for library in LIBRARIES.values())
# This also matches a mistyped id, which must not be taken for the name of an own build.
RELEASE_ID = re.compile(rf"(?:{_PREFIXES})[\d.]+(?:b\d)?(?:-(?:cpu|mkl|gpu|cu|onednn)\w*)?$")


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


def library_named(name: str) -> Library:
    if library := LIBRARIES.get(name.lower()):
        return library
    raise InputError(f"unknown library {name[:40]!r}: choose {' or '.join(LIBRARIES)}")


def library_in(text: str) -> Library:
    """Return the library of which the text has the most kinds of sign. In a tie, the default library comes first."""
    return max(
        LIBRARIES.values(), key=lambda each: sum(bool(sign.search(text)) for sign in each.recognized_by)
    )


def default_ids(library: Library, configured: Sequence[str], catalogue: Catalogue) -> Sequence[str]:
    """A library with no id among the `configured` ones gets its default set."""
    return catalogue.of_library(library.name, configured) or library.releases.default_ids


def repository_names(repository: str) -> tuple[str, ...]:
    """Return all the names that a repository is known to have had, the current one first."""
    return library.repositories if (library := library_at(repository)) else (repository,)


@functools.cache
def runtime_of(build: Build) -> Runtime:
    return library_of(build).releases.runtime(build)


def missing_toolkit(build: Build) -> str | None:
    return cuda.missing_toolkit() if (cuda := runtime_of(build).cuda) else None
