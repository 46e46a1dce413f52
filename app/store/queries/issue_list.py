"""A query over the issues: its view, search, filters and order. Pages, the API and bulk reruns share it."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AwareDatetime, BaseModel, Field, model_validator
from sqlalchemy import ColumnElement, Select, SelectBase, false, func, select, true
from sqlalchemy.orm import Session

from app.builds.build import Backend
from app.errors import InputError
from app.libraries.registry import LIBRARIES
from app.store.tables.builds import catalogue_of
from app.store.tables.clusters import TermRow
from app.store.tables.issues import VIEW_COLUMNS, CellRow, IssueRow, select_listed_issues
from app.store.tables.repositories import AliasRow
from app.store.tables.search import LabelRow, matching, words_of
from app.verdicts.findings import Status
from app.verdicts.reasons import Verdict

MAX_SEARCH_LENGTH, MAX_SEARCH_WORDS = 300_000, 24
# A number, `OWNER/NAME#NUMBER`, or an issue's address on GitHub or here.
REFERENCE = re.compile(
    r"(?:(?:\S{0,200}/issues/|https?://[^/\s]+/|github\.com/)?([\w.-]{1,100}/[\w.-]{1,100}?)(?:/issues/|[/#])|#)?"
    r"(\d{1,9})/?(?:[?#]\S*)?"
)
COMMON = 2000  # issues found

Word = Annotated[str | None, Field(max_length=300, pattern=r"^[^\x00]*$")]


class View(NamedTuple):
    label: str
    rule: Callable[[Any], ColumnElement[bool]]  # takes the issues, or their VIEW_COLUMNS grouped


def _open(issues: Any, *statuses: Status) -> ColumnElement[bool]:
    is_open: ColumnElement[bool] = issues.state == "open"
    return is_open & issues.status.in_(statuses) if statuses else is_open


CHANGED = "changed"
VIEWS = {
    "open": View("Open crashes", lambda i: _open(i) & (i.status != Status.NOT_A_CRASH)),
    "still-broken": View("Still broken", lambda i: _open(i, Status.STILL_BROKEN)),
    "open-but-fixed": View("Open but fixed", lambda i: _open(i, Status.FIXED)),
    "closed-but-broken": View(
        "Closed but failing", lambda i: (i.state == "closed") & (i.status == Status.STILL_BROKEN)
    ),
    "regressions": View(
        "Regressions", lambda i: _open(i, Status.STILL_BROKEN, Status.CHANGED) & i.regression
    ),
    "one-backend": View("One backend only", lambda i: _open(i) & i.only_backend.is_not(None)),
    "flaky": View("Flaky", lambda i: _open(i) & i.flaky),
    "needs-a-script": View("Needs a script", lambda i: _open(i, Status.NO_SCRIPT)),
    "waiting": View("Waiting", lambda i: i.is_waiting == true()),
    CHANGED: View("Changed since my last visit", lambda i: true()),  # and after `since`
    "all": View("All", lambda i: true()),
}
_ORDERS = {
    "newest": (IssueRow.created_at.desc(), IssueRow.id.desc()),
    "oldest": (IssueRow.created_at.asc(), IssueRow.id.asc()),
    "changed": (IssueRow.changed_at.desc(), IssueRow.id.desc()),
}


class IssueQuery(BaseModel):
    view: Word = Field(None, description=f"One of {', '.join(VIEWS)}. Without it: open, or all in a search.")
    q: str | None = Field(None, max_length=MAX_SEARCH_LENGTH, description="Words, or a whole trace.")
    crash: Word = Field(None, description="The key that a pasted trace became.")
    repo: Word = Field(None, description="OWNER/NAME.")
    label: Word = None
    version: Word = Field(
        None, description="With backend and verdict, it describes one of the issue's cells."
    )
    backend: Backend | None = None
    verdict: Verdict | None = Field(
        None, description="Beside a version or backend, the default is reproduced."
    )
    operator: Word = None
    cluster: int | None = Field(None, ge=1, lt=2**31)
    month: str | None = Field(
        None, pattern=r"^(?:19|2[0-9])[0-9]{2}-(?:0[1-9]|1[0-2])$", description="Of its report."
    )
    since: AwareDatetime | None = Field(
        None,
        gt=datetime(1970, 1, 1, tzinfo=UTC),
        lt=datetime(9000, 1, 1, tzinfo=UTC),
        description="For the view changed.",
    )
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
        return self.view or ("all" if self.q or self.crash or self.cluster else "open")

    @property
    def cell_verdict(self) -> Verdict | None:
        return self.verdict or (Verdict.REPRODUCED if self.version or self.backend else None)

    def conditions(self, session: Session, is_common: bool = False) -> list[ColumnElement[bool]]:
        in_view = self._is_changed() if self.shown_view == CHANGED else VIEWS[self.shown_view].rule(IssueRow)
        return [in_view, *self._filters(session, is_common)]

    def page_of(self, session: Session, size: int, total: int) -> list[IssueRow]:
        """The ids are sorted first, so that no whole row is read only to be passed over."""
        ids = select(IssueRow.id).where(*self.conditions(session, total >= COMMON)).order_by(*self.order)
        page = session.scalars(ids.limit(size).offset((self.page - 1) * size)).all()
        rows = {row.id: row for row in session.scalars(select_listed_issues().where(IssueRow.id.in_(page)))}
        return [rows[issue_id] for issue_id in page]

    @property
    def order(self) -> tuple[ColumnElement[Any], ...]:
        order = _ORDERS[self.sort or ("changed" if self.view == CHANGED else "newest")]
        return (IssueRow.id.in_(self.with_signature()).desc(), *order) if self.crash else order

    def with_signature(self) -> Select[int]:
        """The issues that have the crash of the pasted trace, and not only its words."""
        return select(TermRow.issue_id).where(TermRow.term == self.crash)

    def counts(self, session: Session) -> dict[str, int]:
        """Of each view, under this search and these filters."""
        columns = [getattr(IssueRow, name) for name in VIEW_COLUMNS]
        sizes = func.count().label("size"), func.count().filter(self._is_changed()).label("changed")
        groups = select(*columns, *sizes).where(*self._filters(session)).group_by(*columns).subquery()
        sums = (
            func.sum(groups.c.changed if name == CHANGED else groups.c.size).filter(view.rule(groups.c))
            for name, view in VIEWS.items()
        )
        return {
            name: int(n or 0) for name, n in zip(VIEWS, session.execute(select(*sums)).one(), strict=True)
        }

    def _is_changed(self) -> ColumnElement[bool]:
        return IssueRow.changed_at > self.since if self.since else false()

    def _filters(self, session: Session, is_common: bool = False) -> list[ColumnElement[bool]]:
        filters: list[ColumnElement[bool]] = []
        if self.q or self.crash:
            filters.append(self._is_found(session, is_common))
        if self.repo:
            named = select(AliasRow.repository_id).where(AliasRow.name == self.repo.lower())
            filters.append(IssueRow.repository_id == named.scalar_subquery())
        if self.label:
            filters.append(_among(session, select(LabelRow.issue_id).where(LabelRow.name == self.label)))
        if self.cell_verdict:
            filters.append(_among(session, self._with_cell(session, self.cell_verdict)))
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

    def _is_found(self, session: Session, is_common: bool) -> ColumnElement[bool]:
        if (reference := REFERENCE.fullmatch(self.q or "")) and not reference[0].isdigit():
            named = select(AliasRow.repository_id).where(AliasRow.name == (reference[1] or "").lower())
            is_numbered = IssueRow.number == int(reference[2])
            return is_numbered & IssueRow.repository_id.in_(named) if reference[1] else is_numbered
        words = words_of(self.q or "")[:MAX_SEARCH_WORDS]
        found = [matching(session, words, are_whole=bool(self.crash), is_common=is_common)] if words else []
        if self.crash:
            found.append(self.with_signature())
        return _among(session, found[0].union(*found[1:]) if found[1:] else found[0]) if found else false()

    def _with_cell(self, session: Session, verdict: Verdict) -> Select[int]:
        """A cell that is being rerun keeps the verdict that it had."""
        is_unsettled = verdict.is_unfinished or verdict is Verdict.CANCELLED
        cells = select(CellRow.issue_id).where(
            (CellRow.verdict if is_unsettled else CellRow.settled) == verdict
        )
        if not (self.version or self.backend):
            return cells
        builds = catalogue_of(session).builds.values()
        ids = [b.id for b in builds if self.version in (None, b.label) and self.backend in (None, b.backend)]
        return cells.where(CellRow.build_id.in_(ids))


def _among(session: Session, issue_ids: SelectBase) -> ColumnElement[bool]:
    """Adding 0 makes SQLite go through a narrow index once, and not fetch a wide row for each of thousands."""
    return (IssueRow.id + 0 if session.get_bind().dialect.name == "sqlite" else IssueRow.id).in_(issue_ids)
