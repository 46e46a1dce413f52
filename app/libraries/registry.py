"""The libraries that crashgrid knows. No other module may import a library's folder."""

import functools
import re
import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from app.builds.build import Build, Runtime
from app.builds.catalogue import Catalogue
from app.builds.python_names import STANDARD_MODULES
from app.libraries.found_releases import with_found
from app.libraries.general import general_library
from app.libraries.general.usual import SHORT_NAMES
from app.libraries.library import Library
from app.libraries.mxnet import MXNET
from app.libraries.pytorch import PYTORCH
from app.libraries.record import LibraryRecord, LibrarySettings

BUILT_IN = {library.name: library for library in [MXNET, PYTORCH]}
DEMO_LIBRARY = MXNET  # `serve --demo` and `builds install` use it when nothing else is named
# `register` changes these three in place.
RECORDS: dict[str, LibraryRecord] = {}
LIBRARIES = dict(BUILT_IN)
RELEASES = Catalogue(build for library in BUILT_IN.values() for build in library.releases.builds)
_registering = threading.Lock()

_IMPORTED = re.compile(
    r"(?m)^[^\n#]{0,12}?\b(?:import (\w{1,40})[\w.]*(?: as \w+)?\s*(?:$|[,;#])|from (\w{1,40})[\w.]* import )"
)
_IN_A_FRAME = re.compile(r"-packages[/\\](\w{1,40})[/\\]")
_SHORT_NAME = re.compile(rf"(?<![\w.])({'|'.join(SHORT_NAMES)})\.\w+\(")


class NamesLibrary(Protocol):
    @property
    def library(self) -> str: ...


def register(record: LibraryRecord) -> Library:
    """Make a library, or the releases that were found for a built-in one, known to this process."""
    name = record.settings.name
    with _registering:
        if RECORDS.get(name) != record:
            RECORDS[name], LIBRARIES[name] = record, _library_from(record)
            _list_releases()
    return LIBRARIES[name]


def unregister(name: str) -> None:
    with _registering:
        if RECORDS.pop(name, None):
            if name in BUILT_IN:
                LIBRARIES[name] = BUILT_IN[name]
            else:
                del LIBRARIES[name]
            _list_releases()


def _library_from(record: LibraryRecord) -> Library:
    if not (library := BUILT_IN.get(record.settings.name)):
        return general_library(record)
    repositories = dict.fromkeys([*library.repositories, *map(str.lower, record.settings.repositories)])
    return replace(
        library,
        releases=with_found(library.releases, record),
        repositories=tuple(repositories),
        clone=Path(record.settings.clone) if record.settings.clone else None,
    )


def _list_releases() -> None:
    runtime_of.cache_clear()
    RELEASES.set_builds(build for library in LIBRARIES.values() for build in library.releases.builds)


def is_release_id(build_id: str) -> bool:
    """This is also true of a mistyped id, which must not be taken for the name of an own build."""
    prefixes = "|".join(re.escape(library.releases.prefix) for library in list(LIBRARIES.values()))
    return bool(re.match(rf"(?:{prefixes})[\d.]+(?:b\d)?(?:-(?:cpu|mkl|gpu|cu|onednn)\w*)?$", build_id))


def library_of(value: NamesLibrary) -> Library:
    """Return the library of a report, build, failure or outcome."""
    return library_named(value.library)


def library_named(name: str) -> Library:
    return LIBRARIES.get(name) or _unknown_library(name)


@functools.lru_cache(maxsize=64)
def _unknown_library(name: str) -> Library:
    """Its reports can be read and shown. It has no builds, because only an operator adds a library."""
    return general_library(LibraryRecord(LibrarySettings(name)))


def library_at(repository: str | None) -> Library | None:
    """Return the library that is developed in this repository, under its current name or an earlier one."""
    name = (repository or "").lower()
    return next((library for library in list(LIBRARIES.values()) if name in library.repositories), None)


def library_in(text: str) -> Library:
    """Return the library of which the text has the most kinds of sign. In a tie, the first one that is listed wins."""

    def count(signs: Sequence[re.Pattern[str]]) -> int:
        return sum(bool(sign.search(text)) for sign in signs)

    counts = {each: (count(each.recognized_by), count(each.hinted_by)) for each in list(LIBRARIES.values())}
    best = max(counts, key=lambda each: sum(counts[each]))
    is_recognized = any(sure for sure, _ in counts.values())
    if is_recognized or counts[best][1] > 1 or best.scripts.used_by.search(text):
        return best
    package = _package_in(text)
    return _unknown_library(package) if package else best


def _package_in(text: str) -> str | None:
    """Return the package that the text uses most. Nearly every script makes its inputs with NumPy."""
    names = [one or other for one, other in _IMPORTED.findall(text)] + _IN_A_FRAME.findall(text)
    names += [SHORT_NAMES[short].partition(".")[0] for short in _SHORT_NAME.findall(text)]
    counts = Counter(name for name in names if name not in STANDARD_MODULES and name.isidentifier())
    return max(counts, key=lambda name: (name != "numpy", counts[name]), default=None)


def default_ids(library: Library, configured: Sequence[str], catalogue: Catalogue) -> Sequence[str]:
    """A library with no id among the `configured` ones gets its default set."""
    return catalogue.of_library(library.name, configured) or library.releases.default_ids


def repository_names(repository: str) -> tuple[str, ...]:
    """Return all the names that a repository is known to have had, the current one first."""
    # Those that an operator lists are different repositories, and their issues may have the same numbers.
    known = (library.repositories for library in BUILT_IN.values())
    return next((names for names in known if repository.lower() in names), (repository,))


@functools.cache
def runtime_of(build: Build) -> Runtime:
    return library_of(build).releases.runtime(build)


def missing_everywhere(build: Build) -> str | None:
    """Return why no host can install this build, as the end of the sentence "It needs …"."""
    runtime = runtime_of(build)
    return runtime.cuda.missing_toolkit() if runtime.cuda else runtime.lacks
