"""A query over the issues: its view, search, filters and order. Pages, the API and bulk reruns share it."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AwareDatetime, BaseModel, Field, model_validator
from sqlalchemy import ColumnElement, Select, SelectBase, false, func, select, true, union
from sqlalchemy.orm import QueryableAttribute, Session, aliased

from app.builds.build import Backend
from app.errors import InputError
from app.libraries.registry import LIBRARIES
from app.reports.kind import ReportKind
from app.store.queries.inbox import Query, in_order_of_importance, is_in_inbox
from app.store.queries.search_targets import Targets, find_targets
from app.store.tables.builds import catalogue_of
from app.store.tables.clusters import TermRow
from app.store.tables.decisions import Decision
from app.store.tables.issues import VIEW_COLUMNS, CellRow, IssueRow, select_listed_issues
from app.store.tables.repositories import AliasRow
from app.store.tables.search import LabelRow, select_matches, words_of
from app.verdicts.cells.reasons import Verdict
from app.verdicts.conclusions.findings import Status

MAX_SEARCH_LENGTH, MAX_SEARCH_WORDS, MAX_TARGET_LENGTH = 300_000, 24, 300
# A number, `OWNER/NAME#NUMBER`, or an issue's address on GitHub or here.
ISSUE_REFERENCE = re.compile(
    r"(?:(?:\S{0,200}/issues/|https?://[^/\s]+/|github\.com/)?([\w.-]{1,100}/[\w.-]{1,100}?)(?:/issues/|[/#])|#)?"
    r"(\d{1,9})/?(?:[?#]\S*)?"
)
COMMON_MATCHES = 2000  # a search that finds this many issues gets another query plan

_MONTH = r"^(?:19|2[0-9])[0-9]{2}-(?:0[1-9]|1[0-2])$"
Moment = Annotated[
    AwareDatetime, Field(gt=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC))
]
ShortText = Annotated[str | None, Field(max_length=300, pattern=r"^[^\x00]*$")]


class View(NamedTuple):
    label: str
    rule: Callable[[Any], ColumnElement[bool]]  # it takes IssueRow, or a subquery that has the VIEW_COLUMNS


def _is_open(issues: Any, *statuses: Status) -> ColumnElement[bool]:
    is_open: ColumnElement[bool] = issues.state == "open"
    return is_open & issues.status.in_(statuses) if statuses else is_open


INBOX, CHANGED = "inbox", "changed"
VIEWS = {
    INBOX: View("Inbox", is_in_inbox),
    "open": View("Open crashes", lambda i: _is_open(i) & (i.status != Status.NOT_A_CRASH)),
    "still-broken": View("Still broken", lambda i: _is_open(i, Status.STILL_BROKEN)),
    "open-but-fixed": View("Open but fixed", lambda i: _is_open(i, Status.FIXED, Status.LIKELY_FIXED)),
    "closed-but-broken": View(
        "Closed but failing", lambda i: (i.state == "closed") & (i.status == Status.STILL_BROKEN)
    ),
    "regressions": View(
        "Regressions", lambda i: _is_open(i, Status.STILL_BROKEN, Status.CHANGED) & i.regression
    ),
    "one-backend": View("One backend only", lambda i: _is_open(i) & i.only_backend.is_not(None)),
    "flaky": View("Flaky", lambda i: _is_open(i) & i.flaky),
    "needs-a-script": View("Needs a script", lambda i: _is_open(i, Status.NO_SCRIPT)),
    "waiting": View("Waiting to run", lambda i: i.is_waiting == true()),
    CHANGED: View("Changed since my last visit", lambda i: true()),  # IssueQuery applies `since`
    "all": View("All", lambda i: true()),
}
_ORDERS = {
    "newest": (IssueRow.created_at.desc(), IssueRow.id.desc()),
    "oldest": (IssueRow.created_at.asc(), IssueRow.id.asc()),
    "changed": (IssueRow.changed_at.desc(), IssueRow.id.desc()),
}


def is_among(session: Session, column: QueryableAttribute[int], ids: SelectBase) -> ColumnElement[bool]:
    """For thousands of ids. Adding 0 makes SQLite scan a narrow index once, instead of looking up each id."""
    return (column + 0 if session.get_bind().dialect.name == "sqlite" else column).in_(ids)


class IssueQuery(BaseModel):
    view: ShortText = Field(None, description=f"One of {', '.join(VIEWS)}. Default: open; in a search, all.")
    q: str | None = Field(None, max_length=MAX_SEARCH_LENGTH, description="Words, or a whole trace.")
    crash: ShortText = Field(None, description="The key that was computed from a pasted trace.")
    repo: ShortText = Field(None, description="OWNER/NAME.")
    library: ShortText = Field(
        None, description="The name of a library, as `crashgrid libraries list` shows it."
    )
    kind: ReportKind | None = Field(None, description="What the opening post reports.")
    decision: Decision | None = Field(None, description="The decision that is in force.")
    open_claim: bool = Field(False, description="Only issues with a claim that no run has shown.")
    label: ShortText = None
    version: ShortText = Field(None, description="One cell must match version, backend and verdict together.")
    backend: Backend | None = None
    verdict: Verdict | None = Field(None, description="With a version or backend, the default is reproduced.")
    operator: ShortText = None
    cluster: int | None = Field(None, ge=1, lt=2**31)
    month: str | None = Field(None, pattern=_MONTH, description="When the issue was reported, as YYYY-MM.")
    since: Moment | None = Field(None, description="For view=changed.")
    sort: Literal["newest", "oldest", "changed"] | None = None
    page: int = Field(1, ge=1, le=1_000_000)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """A form sends its empty fields too."""
        return {k: v for k, v in given.items() if v != ""} if isinstance(given, dict) else given

    @property
    def shown_view(self) -> str:
        if self.view and self.view not in VIEWS:
            raise InputError(f"There is no such view. The views are {', '.join(VIEWS)}.")
        # These may not be open crashes.
        is_set_aside = self.decision or (self.kind and not self.kind.is_defect)
        return self.view or ("all" if self.q or self.crash or self.cluster or is_set_aside else "open")

    @property
    def cell_verdict(self) -> Verdict | None:
        return self.verdict or (Verdict.REPRODUCED if self.version or self.backend else None)

    def conditions(self, session: Session, is_common: bool = False) -> list[ColumnElement[bool]]:
        in_view = self._is_changed() if self.shown_view == CHANGED else VIEWS[self.shown_view].rule(IssueRow)
        return [in_view, *self._filters(session, is_common)]

    def load_page(self, session: Session, size: int, total: int) -> list[IssueRow]:
        """Sort only the ids first, so that no wide row is read just to be skipped."""
        is_common = total >= COMMON_MATCHES
        ids = self.in_order(session, select(IssueRow.id).where(*self.conditions(session, is_common)))
        page = session.scalars(ids.limit(size).offset((self.page - 1) * size)).all()
        rows = {row.id: row for row in session.scalars(select_listed_issues().where(IssueRow.id.in_(page)))}
        return [rows[issue_id] for issue_id in page]

    @property
    def is_ranked(self) -> bool:
        return self.view == INBOX and not (self.sort or self.crash)

    def in_order(self, session: Session, issues: Query) -> Query:
        """What the search names outright comes first."""
        exact = [IssueRow.id.in_(self.select_same_signature())] if self.crash else []
        issues = issues.order_by(*(each.desc() for each in [*exact, *self.targets(session).conditions()]))
        if self.is_ranked:
            return in_order_of_importance(issues)
        return issues.order_by(*_ORDERS[self.sort or ("changed" if self.view == CHANGED else "newest")])

    def targets(self, session: Session) -> Targets:
        return find_targets(session, "" if self.crash else (self.q or "")[:MAX_TARGET_LENGTH])

    def select_same_signature(self) -> Select[int]:
        """Select the issues that have the same crash as the pasted trace, and not only the same words."""
        return select(TermRow.issue_id).where(TermRow.term == self.crash)

    def counts(self, session: Session) -> dict[str, int]:
        """Count the issues in each view that match this search and these filters."""
        columns = [getattr(IssueRow, name) for name in VIEW_COLUMNS]
        sizes = func.count().label("size"), func.count().filter(self._is_changed()).label("changed")
        groups = select(*columns, *sizes).where(*self._filters(session)).group_by(*columns).subquery()
        sums = (
            func.sum(groups.c.changed if name == CHANGED else groups.c.size).filter(view.rule(groups.c))
            for name, view in VIEWS.items()
        )
        totals = session.execute(select(*sums)).one()
        return {name: int(total or 0) for name, total in zip(VIEWS, totals, strict=True)}

    def _is_changed(self) -> ColumnElement[bool]:
        return IssueRow.changed_at > self.since if self.since else false()

    def _filters(self, session: Session, is_common: bool = False) -> list[ColumnElement[bool]]:
        filters: list[ColumnElement[bool]] = []
        if self.q or self.crash:
            filters.append(self._matches_search(session, is_common))
        if self.repo:
            repository = select(AliasRow.repository_id).where(AliasRow.name == self.repo.lower())
            filters.append(IssueRow.repository_id == repository.scalar_subquery())
        # Filtering in a subquery lets the outer query keep the index that it sorts or counts by.
        alike, id_queries = aliased(IssueRow), []
        if self.library:
            id_queries.append(select(alike.id).where(alike.library == self.library))
        if self.kind:
            id_queries.append(select(alike.id).where(alike.kind == self.kind))
        if self.label:
            id_queries.append(select(LabelRow.issue_id).where(LabelRow.name == self.label))
        if self.cell_verdict:
            id_queries.append(self._select_by_cell(session, self.cell_verdict))
        filters += [is_among(session, IssueRow.id, ids) for ids in id_queries]
        if self.decision:
            filters.append(IssueRow.decision == self.decision)
        if self.open_claim:
            filters.append(IssueRow.has_open_claim == true())
        if self.operator:
            names = (library.operators.canonical_name(self.operator) for library in LIBRARIES.values())
            filters.append(IssueRow.operator.in_([self.operator, *names]))
        if self.cluster:
            filters.append(IssueRow.cluster_id == self.cluster)
        if self.month:
            start = datetime.strptime(self.month, "%Y-%m").replace(tzinfo=UTC)
            end = (start + timedelta(days=31)).replace(day=1)
            filters += [IssueRow.is_dated.expression, IssueRow.created_at >= start, IssueRow.created_at < end]
        return filters

    def _matches_search(self, session: Session, is_common: bool) -> ColumnElement[bool]:
        reference = ISSUE_REFERENCE.fullmatch(self.q or "")
        if reference and not reference[0].isdigit():
            repository = select(AliasRow.repository_id).where(AliasRow.name == (reference[1] or "").lower())
            is_numbered = IssueRow.number == int(reference[2])
            return is_numbered & IssueRow.repository_id.in_(repository) if reference[1] else is_numbered
        words = words_of(self.q or "")[:MAX_SEARCH_WORDS]
        queries = []
        if words:
            queries.append(select_matches(session, words, exact=bool(self.crash), is_common=is_common))
        if self.crash:
            queries.append(self.select_same_signature())
        for is_target in self.targets(session).conditions():
            queries.append(select(IssueRow.id).where(is_target).correlate(None))
        if not queries:
            return false()
        return is_among(session, IssueRow.id, union(*queries) if len(queries) > 1 else queries[0])

    def _select_by_cell(self, session: Session, verdict: Verdict) -> Select[int]:
        """A cell that is being rerun keeps the verdict that it had."""
        is_unsettled = verdict.is_unfinished or verdict is Verdict.CANCELLED
        column = CellRow.verdict if is_unsettled else CellRow.settled
        cells = select(CellRow.issue_id).where(column == verdict)
        if not (self.version or self.backend):
            return cells
        builds = catalogue_of(session).builds.values()
        ids = [b.id for b in builds if self.version in (None, b.label) and self.backend in (None, b.backend)]
        return cells.where(CellRow.build_id.in_(ids))
