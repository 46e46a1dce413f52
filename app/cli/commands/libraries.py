"""Implements `crashgrid libraries add`, `list` and `remove`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table

from app.cli.catalogue import stored_catalogue
from app.cli.chosen_library import check_clone, chosen_settings, complete_record
from app.libraries.registry import BUILT_IN, LIBRARIES, RECORDS
from app.libraries.settings_file import check_repository, library_name, with_clone
from app.settings import Settings
from app.text import quantity
from app.triage.libraries import add_library, remove_library
from app.triage.shared_settings import service_for_command


def add(settings: Settings, given: str, repositories: list[str], clone: Path | None) -> None:
    service, chosen = service_for_command(settings), with_clone(chosen_settings(settings, given), clone)
    all_repositories = dict.fromkeys([*map(check_repository, repositories), *chosen.repositories])
    record = complete_record(settings, replace(chosen, repositories=tuple(all_repositories)), must_ask=True)
    if chosen.clone:
        check_clone(chosen)
    add_library(service, record)
    library = LIBRARIES[chosen.name]
    versions = {build.version: None for build in library.releases.usable}
    print(f"{library.title} is added, with {quantity(len(versions), 'release')} up to {list(versions)[-1]}.")
    if library.repositories:
        print(f"`crashgrid sync {library.repositories[0]}` brings in its issues.")
    else:
        advice = "Add it again with `--repo OWNER/NAME` before you sync."
        print(f"Its wheel names no repository on GitHub. {advice}")


def list_libraries(settings: Settings, as_json: bool) -> None:
    stored_catalogue(settings)
    rows: list[dict[str, Any]] = [
        {
            "name": name,
            "module": library.package,
            "repositories": list(library.repositories),
            "releases": len({build.version for build in library.releases.usable}),
            "newest": library.releases.published[-1].version,
            "built_in": name in BUILT_IN,
            "problem": RECORDS[name].problem if name in RECORDS else None,
        }
        for name, library in LIBRARIES.items()
        if library.releases.usable
    ]
    if as_json:
        print(json.dumps({"libraries": rows}, indent=2))
        return
    table = Table("Library", "Module", "Repository", "Releases", "Newest", "", box=None, pad_edge=False)
    for row in rows:
        repository = next(iter(row["repositories"]), "")
        note = row["problem"] or ("built in" if row["built_in"] else "")
        table.add_row(row["name"], row["module"], repository, str(row["releases"]), row["newest"], note)
    Console(markup=False).print(table)


def remove(settings: Settings, given: str) -> None:
    service, name = service_for_command(settings), library_name(given)
    remove_library(service, name)
    print(f"{name} is removed. Its issues and their results stay, and nothing more is run.")
