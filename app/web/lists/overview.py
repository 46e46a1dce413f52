"""The overview page, with its charts."""

from fastapi import APIRouter, Response
from sqlalchemy import select

from app.libraries.registry import LIBRARIES
from app.store.queries import overview
from app.store.queries.cluster_list import list_clusters
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IssueRow
from app.web.auth.viewer import CurrentViewer
from app.web.rendering.matrix import build_grid, without_old_nightlies
from app.web.rendering.templating import render

router = APIRouter()
MAX_BARS, MIN_MONTHS, MAX_MONTHS = 10, 12, 144


@router.get("/overview")
def show_overview(viewer: CurrentViewer) -> Response:
    with viewer.read() as session:
        crash_counts, catalogue = overview.reproduced_by_build(session), catalogue_of(session)
        shown = [build.id for build in without_old_nightlies(catalogue.in_order(crash_counts), ())]
        return render(
            viewer,
            "overview.html",
            has_issues=bool(session.scalar(select(IssueRow.id).limit(1))),
            statuses=overview.open_by_status(session),
            grids=[
                (LIBRARIES[name].title, build_grid(catalogue, {i: crash_counts[i] for i in ids}))
                for name in LIBRARIES
                if (ids := catalogue.of_library(name, shown))
            ],
            max_reproduced=max((reproduced for reproduced, _ in crash_counts.values()), default=0),
            clusters=list_clusters(session, limit=MAX_BARS, offset=0),
            operators=overview.top_operators(session, MAX_BARS),
            months=_fill_months(overview.reports_by_month(session)),
        )


def _fill_months(counts: dict[str, tuple[int, int]]) -> dict[str, tuple[int, int]]:
    """Return consecutive months, including empty ones, that end with the last month that has a report."""
    if not counts:
        return {}
    first, last = (int(name[:4]) * 12 + int(name[5:]) - 1 for name in (min(counts), max(counts)))
    length = min(MAX_MONTHS, max(MIN_MONTHS, last - first + 1))
    names = (f"{month // 12}-{month % 12 + 1:02}" for month in range(last - length + 1, last + 1))
    return {name: counts.get(name, (0, 0)) for name in names}
