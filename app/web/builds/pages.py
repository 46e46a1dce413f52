"""The builds, the workers that run them, and what each build fixed and broke."""

from collections import Counter

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy import select

from app.store.queries.build_comparison import Effect, compare, earlier_releases
from app.store.queries.queues import missing_workers, queue_depths
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IssueRow, select_listed_issues
from app.store.tables.jobs import RerunRow
from app.store.tables.workers import live_workers
from app.web.api import builds
from app.web.auth.viewer import CurrentViewer
from app.web.dependencies import PAGE_SIZE, CurrentService, Page
from app.web.polling import poll_interval
from app.web.rendering.templating import render

router = APIRouter()


@router.get("/builds")
def list_builds(request: Request, service: CurrentService, viewer: CurrentViewer) -> Response:
    with viewer.read() as session:
        return render(
            request,
            "builds.html",
            builds=builds.list_builds(service, viewer).builds[::-1],
            workers=live_workers(session),
            queue_depths=queue_depths(session),
            missing=missing_workers(session, service.settings.default_builds),
        )


@router.get("/builds/{build_id}")
def show_build(
    request: Request, viewer: CurrentViewer, build_id: str, effect: Effect | None = None, page: Page = 1
) -> Response:
    with viewer.read() as session:
        if not (build := catalogue_of(session).builds.get(build_id)):
            raise HTTPException(404, "There is no such build.")
        compared = compare(session, build)
        earlier = earlier_releases(catalogue_of(session), build)
        counts = Counter(found.effect for found in compared)
        effect = effect or next((each for each in Effect if counts[each]), Effect.FIXED)
        shown = [found for found in compared if found.effect is effect][
            (page - 1) * PAGE_SIZE : page * PAGE_SIZE
        ]
        listed = select_listed_issues().where(IssueRow.id.in_([found.issue_id for found in shown]))
        issues = {issue.id: issue for issue in session.scalars(listed)}
        is_planned = session.scalar(select(RerunRow.id).filter_by(build_id=build.id).limit(1))
    return render(
        request,
        "build.html",
        build=build,
        counts={each: counts[each] for each in Effect},
        effect=effect,
        baseline=earlier[-1] if earlier and effect is Effect.UNKNOWN else None,
        rows=[(issues[found.issue_id], found) for found in shown],
        page=page,
        has_more=page * PAGE_SIZE < counts[effect],
        poll=poll_interval(request, 2) if is_planned or counts[Effect.UNFINISHED] else None,
    )
