"""Finds the builds on which the viewer's issues have cells. Most builds of a library have never run."""

import functools

from sqlalchemy import CompoundSelect, Select, select, union
from sqlalchemy.orm import Session

from app.builds.build import Build
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import CellRow, IssueRow
from app.verdicts.cells.reasons import Verdict


def builds_with_cells(session: Session) -> list[Build]:
    ids = set(session.scalars(_select_builds_with_cells()))
    return [build for build in catalogue_of(session).builds.values() if build.id in ids]


@functools.cache
def _select_builds_with_cells() -> CompoundSelect[str]:
    """The index of the cells begins with the settled verdict, so each verdict has its own search."""
    settled = [None, *(verdict for verdict in Verdict if not verdict.is_unfinished)]
    return union(*map(_select_builds_with, settled))


def _select_builds_with(settled: Verdict | None) -> Select[str]:
    """Jump in the index from each build to the next. DISTINCT would read every cell."""
    has_verdict = CellRow.settled == settled
    first = select(CellRow.build_id).where(has_verdict).order_by(CellRow.settled, CellRow.build_id).limit(1)
    found = select(first.scalar_subquery().label("id")).cte(recursive=True)
    following = first.where(CellRow.build_id > found.c.id).scalar_subquery()
    found = found.union_all(select(following).where(found.c.id.is_not(None)))
    visible = select(IssueRow.id).join(CellRow).where(has_verdict, CellRow.build_id == found.c.id)
    return select(found.c.id).where(visible.exists())
