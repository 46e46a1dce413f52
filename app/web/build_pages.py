"""The page that lists builds and workers, and the page that shows what one build fixed and broke."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from fastapi import APIRouter, HTTPException, Response
from sqlalchemy import select

from app.libraries.registry import BUILT_IN, RECORDS, RELEASES
from app.store.queries.build_comparison import compared_issues, earlier_releases
from app.store.queries.queues import missing_workers, queue_depths
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IssueRow, select_listed_issues
from app.store.tables.queue import RerunRow
from app.store.tables.workers import live_workers
from app.triage.comparisons import is_fix_in_doubt
from app.verdicts.comparison import Effect
from app.web.api import builds
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import PAGE_SIZE, Page
from app.web.polling import current_time_left, poll_interval
from app.web.rendering.templating import render

router = APIRouter()
RECENT_BUILDS = 10


@router.get("/builds")
def list_builds(viewer: CurrentViewer, every: bool = False) -> Response:
    listed = builds.list_builds(viewer).builds[::-1]
    in_use = {build.library for build in listed if build.reproduced or build.running or build.queued}
    listed.sort(key=lambda build: build.library not in in_use)
    shown = listed if every else list(_recent_or_used(listed))
    with viewer.read() as session:
        return render(
            viewer,
            "builds.html",
            builds=shown,
            left_out=len(listed) - len(shown),
            index_problems={name: record.problem for name, record in list(RECORDS.items()) if record.problem},
            workers=live_workers(session),
            queue_depths=queue_depths(session),
            time_left=current_time_left(viewer.request, session),
            unserved_queues=missing_workers(session, viewer.settings.default_build_ids),
        )


def _recent_or_used(newest_first: list[builds.Build]) -> Iterator[builds.Build]:
    """A library may have hundreds of releases, and gets a nightly each day."""
    seen = Counter[tuple[str, bool]]()
    for build in newest_first:
        is_nightly = not build.own and RELEASES.find(build.id).is_nightly
        seen[build.library, is_nightly] += 1
        is_active = build.own or build.default or build.running or build.queued or build.waiting
        is_notable = not is_nightly and (build.reproduced or build.library in BUILT_IN)
        if is_active or is_notable or seen[build.library, is_nightly] <= RECENT_BUILDS:
            yield build


@router.get("/builds/{build_id}")
def show_build(
    viewer: CurrentViewer, build_id: str, effect: Effect | None = None, page: Page = 1
) -> Response:
    with viewer.read() as session:
        if not (build := catalogue_of(session).builds.get(build_id)):
            raise HTTPException(404, "There is no such build.")
        compared = compared_issues(session, build, partial(is_fix_in_doubt, session, viewer.settings, build))
        earlier = earlier_releases(catalogue_of(session).builds.values(), build)
        counts = Counter(each.comparison.effect for each in compared.values())
        effect = effect or next((each for each in Effect if counts[each]), Effect.FIXED)
        with_effect = [issue_id for issue_id, each in compared.items() if each.comparison.effect is effect]
        shown = sorted(with_effect, reverse=True)[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
        listed = select_listed_issues().where(IssueRow.id.in_(shown))
        issues = {issue.id: issue for issue in session.scalars(listed)}
        is_rerun_planned = session.scalar(select(RerunRow.id).filter_by(build_id=build.id).limit(1))
    return render(
        viewer,
        "build.html",
        build=build,
        counts={each: counts[each] for each in Effect},
        effect=effect,
        baseline=earlier[-1].id if earlier else None,
        rows=[(issues[issue_id], *compared[issue_id]) for issue_id in shown],
        page=page,
        has_more=page * PAGE_SIZE < counts[effect],
        poll=poll_interval(viewer.request, 2) if is_rerun_planned or counts[Effect.UNFINISHED] else None,
    )
