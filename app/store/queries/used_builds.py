"""Finds the builds on which the viewer's issues have cells. Most builds of a library have never run."""

from sqlalchemy import Text, column, select, values
from sqlalchemy.orm import Session

from app.builds.build import Build
from app.store.tables.issues import CellRow, IssueRow


def builds_with_cells(session: Session, builds: list[Build]) -> list[Build]:
    """Look each build up in the index, because DISTINCT would read every cell."""
    if not builds:
        return []
    given = values(column("id", Text), name="given").data([(build.id,) for build in builds]).cte()
    one_issue = select(IssueRow.id).join(CellRow).where(CellRow.build_id == given.c.id).limit(1)
    ids = set(session.scalars(select(given.c.id).where(one_issue.scalar_subquery().is_not(None))))
    return [build for build in builds if build.id in ids]
