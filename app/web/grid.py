"""Cells laid out as a table, or as a strip."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from app.mxnet.releases import Backend, Build, Catalogue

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


def lay_out(catalogue: Catalogue, contents: dict[str, Content], also: Iterable[str] = ()) -> Grid[Content]:
    builds = catalogue.in_order([*contents, *also])
    labels = list(dict.fromkeys(build.label for build in builds))
    places = {(build.label, build.backend): build for build in catalogue.builds.values()}
    backends = [backend for backend in Backend if any(build.backend is backend for build in builds)]
    rows = {backend: [places.get((label, backend)) for label in labels] for backend in backends}
    return Grid(
        labels,
        {backend: [(b, contents.get(b.id) if b else None) for b in row] for backend, row in rows.items()},
    )


def strip_builds(catalogue: Catalogue, build_ids: Iterable[str]) -> list[Build]:
    """The columns of a list: the builds that most of its rows have."""
    return catalogue.in_order(build_id for build_id, _ in Counter(build_ids).most_common(MAX_STRIP))
