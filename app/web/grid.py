"""Cells laid out as a table."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from app.mxnet.releases import CATALOGUE, Backend, Build

Content = TypeVar("Content")


@dataclass(frozen=True)
class Grid(Generic[Content]):
    """Versions by backends. A place without a wheel has no build; one that has not been run has no content."""

    versions: list[str]
    rows: dict[Backend, list[tuple[Build | None, Content | None]]]

    @property
    def builds(self) -> set[Build]:
        return {build for row in self.rows.values() for build, _ in row if build}


def lay_out(contents: dict[str, Content], also: Iterable[Build] = ()) -> Grid[Content]:
    builds = {*(CATALOGUE[build_id] for build_id in contents), *also}
    versions = list(dict.fromkeys(build.version for build in sorted(builds, key=lambda build: build.release)))
    backends = [backend for backend in Backend if any(build.backend is backend for build in builds)]
    ids = {backend: [f"{version}-{backend}" for version in versions] for backend in backends}
    return Grid(
        versions,
        {backend: [(CATALOGUE.get(i), contents.get(i)) for i in row] for backend, row in ids.items()},
    )
