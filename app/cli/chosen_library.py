"""Makes the library that an operator names known to a command, with its releases."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from app.builds.build import Build
from app.builds.catalogue import Catalogue
from app.cli.catalogue import stored_catalogue
from app.cli.printing.progress import InstallProgress
from app.errors import InputError
from app.indexes import is_due, look_for_releases
from app.libraries.record import LibraryRecord, LibrarySettings
from app.libraries.registry import BUILT_IN, LIBRARIES, RECORDS, RELEASES, register
from app.libraries.settings_file import is_file, read_library_settings, with_clone
from app.settings import Settings
from app.suspects.clone import Clone
from workers.host import require_sandbox
from workers.libraries.cached_records import keep_record, load_record
from workers.libraries.contents import read_contents


def choose_library(settings: Settings, given: str | None, clone: Path | None = None) -> str | None:
    """`given` is the value of `--library`. The dashboard's libraries are known too. Return the library's name."""
    stored_catalogue(settings)
    if not given:
        return None
    chosen = with_clone(chosen_settings(settings, given), clone)
    if chosen.name not in BUILT_IN or is_file(given):
        complete_record(settings, chosen)
    if clone:
        check_clone(chosen)
    return chosen.name


def check_clone(chosen: LibrarySettings) -> None:
    library = LIBRARIES[chosen.name]
    Clone(Path(str(chosen.clone)), library)
    if not library.builds_commits:
        why = f"{library.title} is not plain Python and has no `build` command, so its commits are not run"
        print(f"crashgrid: {why}; `crashgrid suspects` ranks them", file=sys.stderr)


def chosen_settings(settings: Settings, given: str) -> LibrarySettings:
    """A name alone keeps the settings with which the library was added to the dashboard."""
    chosen = read_library_settings(given)
    stored_catalogue(settings)
    return RECORDS[chosen.name].settings if chosen.name in RECORDS and not is_file(given) else chosen


def update_releases(settings: Settings, names: set[str]) -> None:
    """Look for new releases of these libraries, unless that was done lately."""
    for name in names & LIBRARIES.keys():
        record = RECORDS.get(name) or LibraryRecord(LibrarySettings(name))
        if settings.release_minutes and not record.is_removed:
            complete_record(settings, record.settings)


def complete_record(settings: Settings, chosen: LibrarySettings, must_ask: bool = False) -> LibraryRecord:
    """Start from what the dashboard or the cache knows. Ask the index, and read the newest release, if need be."""
    known = RECORDS.get(chosen.name)
    if known and known.settings == chosen:
        record = replace(known, is_removed=False)
    else:
        record = load_record(settings.cache, chosen)
    if must_ask:
        record = record.without_failed_resolutions()
    has_releases = chosen.name not in BUILT_IN or BUILT_IN[chosen.name].releases.project
    if has_releases and (must_ask or not record.checked_at or is_due(record, settings.release_minutes)):
        record = keep_record(settings.cache, look_for_releases(record))
        if record.problem:
            print(f"crashgrid: {record.problem}, so only the known releases are used", file=sys.stderr)
    register(record)
    newest = [release.version for release in record.usable_releases[-1:]]
    is_read = record.contents and not (must_ask and [record.contents.version] != newest)
    if chosen.name in BUILT_IN or is_read:
        return record
    require_sandbox(settings)
    with InstallProgress() as progress:
        contents = read_contents(settings.cache, chosen.name, progress.ensure_installed)
    return keep_record(settings.cache, replace(RECORDS[chosen.name], contents=contents))


def catalogue_containing(settings: Settings, ids: Sequence[str], error_prefix: str = "") -> Catalogue:
    """Raise InputError if an id is unknown, even to the dashboard and to a built-in library's index."""
    catalogue = RELEASES if RELEASES.builds.keys() >= set(ids) else stored_catalogue(settings)
    unknown = set(ids) - catalogue.builds.keys()
    for name, library in BUILT_IN.items():
        if library.releases.project and any(each.startswith(library.releases.prefix) for each in unknown):
            update_releases(settings, {name})
            catalogue = Catalogue((catalogue.builds | RELEASES.builds).values())
    try:
        catalogue.in_order(ids)
    except InputError as error:
        raise InputError(f"{error_prefix}{error}") from None
    return catalogue


def default_builds(settings: Settings) -> list[Build]:
    ids = settings.default_build_ids
    return catalogue_containing(settings, ids, "CRASHGRID_BUILDS: ").in_order(ids)
