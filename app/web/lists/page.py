"""The page that lists and searches the issues."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Form, HTTPException, Response
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.store.queries.issue_list import VIEWS, IssueQuery
from app.store.tables.builds import catalogue_of
from app.store.tables.clusters import TermRow
from app.store.tables.issues import IssueRow, select_listed_issues
from app.store.tables.trials import TrialKind, TrialRow
from app.triage.actions.decisions import latest_of_author
from app.triage.trials import proposals_for
from app.verdicts.conclusions.findings import Status
from app.web.auth.viewer import CurrentViewer, Viewer
from app.web.dependencies import PAGE_SIZE
from app.web.lists.filters import filter_options
from app.web.lists.queries import CurrentQuery, ListForm, list_url, remember_visit, since_last_visit
from app.web.polling import WAITING_SECONDS, current_time_left, poll_interval
from app.web.rendering.matrix import summary_columns
from app.web.rendering.templating import redirect, render

router = APIRouter()
MAX_PROPOSALS, MAX_CLUSTERS = 12, 10


class Search(ListForm):
    asked: str = ""  # the search text when the page was loaded; `crash` is valid only for that text


@router.get("/")
def list_issues(viewer: CurrentViewer, query: CurrentQuery) -> Response:
    return list_page(viewer, query)


def list_page(
    viewer: Viewer, query: IssueQuery, problem: str | None = None, typed: dict[str, Any] | None = None
) -> Response:
    """`typed` has the values of a form that was refused because of `problem`."""
    if query.view and query.view not in VIEWS:
        raise HTTPException(404, "There is no such view.")
    dated = since_last_visit(query, viewer.request)
    is_poll = viewer.request.headers.get("HX-Request-Type") == "partial"
    with viewer.read() as session:
        counts = dated.counts(session)
        issues = dated.load_page(session, PAGE_SIZE, counts[query.shown_view])
        sizes = select(IssueRow.cluster_id, func.count()).group_by(IssueRow.cluster_id)
        sizes = sizes.where(IssueRow.cluster_id.in_({issue.cluster_id for issue in issues}))
        cells = [cell for issue in issues for cell in issue.cells]
        pending = select(IssueRow.id).where(IssueRow.state == "open", IssueRow.status == Status.PENDING)
        is_active = any(cell.verdict.is_active for cell in cells) or session.scalar(pending.limit(1))
        is_waiting = any(issue.is_waiting for issue in issues)
        seconds = 2 if is_active else WAITING_SECONDS if is_waiting else None
        is_listed = TermRow.issue_id.in_([issue.id for issue in issues])
        same_signature = query.select_same_signature().where(is_listed)
        undoable = latest_of_author(session, viewer.actor) if viewer.is_maintainer else []
        only_decided = None
        if len(undoable) == 1:
            only_decided = session.scalar(select_listed_issues().where(IssueRow.id == undoable[0].issue_id))
        response = render(
            viewer,
            "list/results.html" if is_poll else "list.html",
            status_code=422 if problem else 200,
            problem=problem,
            has_samples=viewer.is_maintainer and any(issue.is_sample for issue in issues),
            with_proposals=[] if is_poll else _issues_with_proposals(session, viewer),
            proposals=proposals_for(session, (each for each in issues if viewer.may_triage(each.repository))),
            with_signature=set(session.scalars(same_signature)) if query.crash else (),
            named_clusters=list(query.targets(session).clusters.items())[:MAX_CLUSTERS],
            time_left=current_time_left(viewer.request, session),
            query=query,
            counts=counts,
            since=dated.since,
            issues=issues,
            builds=summary_columns(catalogue_of(session), (cell.build_id for cell in cells)),
            verdicts={cell.verdict for cell in cells},
            cluster_sizes=dict(session.execute(sizes).all()),
            undoable=undoable,
            only_decided=only_decided,
            typed=typed or {},
            is_empty=not counts["all"] and not session.scalar(select(IssueRow.id).limit(1)),
            has_more=query.page * PAGE_SIZE < counts[query.shown_view],
            poll=seconds and poll_interval(viewer.request, seconds),
            filter_options={} if is_poll else filter_options(session, viewer),
        )
    if not is_poll:
        remember_visit(viewer.request, response)
    return response


@router.post("/search")
def search(form: Annotated[Search, Form()]) -> Response:
    """The form is posted, because a trace is too long for a URL. Redirect to a short URL for the same search."""
    form.crash = form.crash if form.q == form.asked else None
    return redirect(list_url(form.query))


def _issues_with_proposals(session: Session, viewer: Viewer) -> Sequence[IssueRow]:
    proposed = select(TrialRow.issue_id).where(TrialRow.kind == TrialKind.PROPOSAL)
    may_triage = IssueRow.repository_id.in_(viewer.triage_ids)
    issues = select_listed_issues().where(IssueRow.id.in_(proposed), may_triage)
    return session.scalars(issues.order_by(IssueRow.id).limit(MAX_PROPOSALS)).all() if viewer.name else []
