"""Cells laid out as a table, or as a strip."""

import functools
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from markupsafe import Markup, escape

from app.builds.build import Backend, Build
from app.builds.catalogue import Catalogue
from app.store.tables.issues import IssueRow
from app.verdicts.reasons import Verdict

MAX_STRIP = 12  # as many as a phone can show
Content = TypeVar("Content")


@dataclass(frozen=True)
class Grid(Generic[Content]):
    """Versions by backends. A place without a wheel has no build; one that has not been run has no content."""

    versions: list[str]  # an own build has a column under its name
    rows: dict[Backend, list[tuple[Build | None, Content | None]]]

    @property
    def builds(self) -> set[Build]:
        return {build for row in self.rows.values() for build, _ in row if build}


def build_grid(catalogue: Catalogue, contents: dict[str, Content], also: Iterable[str] = ()) -> Grid[Content]:
    builds = catalogue.in_order([*contents, *also])
    labels = list(dict.fromkeys(build.label for build in builds))
    places = {(build.label, build.backend): build for build in catalogue.builds.values()}
    backends = [backend for backend in Backend if any(build.backend is backend for build in builds)]
    rows = {backend: [places.get((label, backend)) for label in labels] for backend in backends}
    return Grid(
        labels,
        {backend: [(b, contents.get(b.id) if b else None) for b in row] for backend, row in rows.items()},
    )


def summary_columns(catalogue: Catalogue, build_ids: Iterable[str]) -> list[Build]:
    """The columns of a list: the builds that most of its rows have."""
    return catalogue.in_order(build_id for build_id, _ in Counter(build_ids).most_common(MAX_STRIP))


_MARK = Markup(
    '<a class="v-{verdict}" href="\0?build={build}" tabindex="-1" title="{words}" aria-label="{words}">'
    '<svg class="icon i-{verdict}" aria-hidden="true"><use href="#i-{verdict}"/></svg></a>'
)


def verdict_row(issue: IssueRow, builds: list[Build]) -> Markup:
    """Tab passes over the marks: the issue's own page has each of its cells."""
    verdicts = {cell.build_id: cell.verdict for cell in issue.cells}
    marks = "".join(_mark(build.id, verdicts.get(build.id)) for build in builds).replace(
        "\0", escape(issue.path)
    )
    return Markup(f'<div class="strip">{marks}</div>')


@functools.lru_cache(maxsize=1024)
def _mark(build_id: str, verdict: Verdict | None) -> str:
    if verdict is None:
        return '<span class="none"></span>'
    return str(_MARK.format(build=build_id, verdict=verdict, words=f"{build_id}: {verdict.label}"))
