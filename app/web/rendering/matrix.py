"""Lays out cells as a table of versions and backends, or as one row of icons in a list."""

import functools
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from markupsafe import Markup, escape

from app.builds.build import Backend, Build
from app.builds.catalogue import Catalogue
from app.libraries.registry import library_named
from app.store.tables.issues import IssueRow
from app.verdicts.cells.reasons import Verdict

MAX_SUMMARY_COLUMNS = 12  # as many columns as a phone can show
Content = TypeVar("Content")


@dataclass(frozen=True)
class Grid(Generic[Content]):
    """A table of backends and versions. A place has no build if no wheel exists, and no content if nothing ran."""

    versions: list[str]  # an own build has a column under its name
    rows: dict[Backend, list[tuple[Build | None, Content | None]]]

    @property
    def builds(self) -> set[Build]:
        return {build for row in self.rows.values() for build, _ in row if build}


def build_grid(catalogue: Catalogue, cells: dict[str, Content], unrun: Iterable[str] = ()) -> Grid[Content]:
    """All the builds must be of one library."""
    builds = catalogue.in_order([*cells, *unrun])
    labels = list(dict.fromkeys(build.label for build in builds))
    libraries = {build.library for build in builds}
    places = {(b.label, b.backend): b for b in catalogue.builds.values() if b.library in libraries}
    rows = {}
    for backend in Backend:
        if any(build.backend is backend for build in builds):
            row = [places.get((label, backend)) for label in labels]
            rows[backend] = [(build, cells.get(build.id) if build else None) for build in row]
    return Grid(labels, rows)


def summary_columns(catalogue: Catalogue, build_ids: Iterable[str]) -> list[Build]:
    """Choose the columns of a list, which are the builds that its rows have most often."""
    return catalogue.in_order(build_id for build_id, _ in Counter(build_ids).most_common(MAX_SUMMARY_COLUMNS))


def without_old_nightlies(builds: Iterable[Build], kept_ids: Collection[str]) -> list[Build]:
    """A library gets a nightly each day, so there may be hundreds."""
    listed, shown = list(builds), set(kept_ids)
    for name in {build.library for build in listed}:
        shown.update(build.id for build in library_named(name).releases.nightlies[-2:])
    return [build for build in listed if not build.is_nightly or build.id in shown]


# "\0" marks the place of the issue's path, so that all issues can share one cached link.
_VERDICT_LINK = Markup(
    '<a class="v-{verdict}" href="\0?build={build}" tabindex="-1" title="{label}" aria-label="{label}">'
    '<svg class="icon i-{verdict}" aria-hidden="true"><use href="#i-{verdict}"/></svg></a>'
)


def verdict_row(issue: IssueRow, builds: list[Build]) -> Markup:
    """The Tab key skips these links, because the issue's page has a link to each cell too."""
    verdicts = {cell.build_id: cell.verdict for cell in issue.cells}
    links = "".join(_verdict_link(build.id, verdicts.get(build.id)) for build in builds)
    return Markup('<div class="strip">' + links.replace("\0", escape(issue.path)) + "</div>")


@functools.lru_cache(maxsize=1024)
def _verdict_link(build_id: str, verdict: Verdict | None) -> str:
    if verdict is None:
        return '<span class="none"></span>'
    return str(_VERDICT_LINK.format(build=build_id, verdict=verdict, label=f"{build_id}: {verdict.label}"))
