"""Tables of issues: their text as received, and the values derived from it."""

import functools
from dataclasses import fields
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import BigInteger, ForeignKey, Index, Select, UniqueConstraint, bindparam, orm, select
from sqlalchemy.orm import Mapped, Session, mapped_column, relationship

from app.builds.build import Backend
from app.failures.clusters import Evidence
from app.failures.failure import Failure
from app.libraries.registry import library_at, library_of
from app.reports.issue import Comment, Issue
from app.reports.kind import ReportKind
from app.reports.report import Report
from app.store.tables.base import WITHOUT_ROWID, Base, DerivedJson, Json, now
from app.store.tables.decisions import Decision, ReturnCause
from app.store.tables.repositories import LOCAL_REPOSITORY, AliasRow, RepositoryRow
from app.verdicts.cells.reasons import Verdict
from app.verdicts.conclusions.findings import KindCorrection, Overruling, Status

# These are the states besides open and closed. No text is stored for an unseen issue: either only a
# comment on it has arrived, or a maintainer has deleted it.
DELETED, MOVED, UNSEEN = "deleted", "moved", "unseen"
GONE_STATES = (DELETED, MOVED)
_RANK_COLUMNS = ("signal", "is_wrong_result", "cluster_id")
_ACCESS_COLUMNS = ("repository_id", "is_public")  # these decide who may see an issue
VIEW_COLUMNS = (
    "state", "status", "regression", "only_backend", "flaky", "is_waiting", "decision", "return_cause",
    *_ACCESS_COLUMNS,
)  # fmt: skip

# Long columns load only on request. They come last, because SQLite reads through them to reach later columns.
_LONG: dict[str, Any] = {"deferred": True, "deferred_group": "whole", "sort_order": 1}


class RunsOn(StrEnum):
    ANY = "any"
    GPU = "gpu"


class CommentRow(Base):
    __tablename__ = "comments"

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), index=True)
    github_id: Mapped[int | None] = mapped_column(BigInteger)
    author: Mapped[str | None]
    body: Mapped[str]
    created_at: Mapped[datetime | None]
    updated_at: Mapped[datetime | None]
    is_deleted: Mapped[bool]
    is_hidden: Mapped[bool] = mapped_column(default=False)

    def as_comment(self) -> Comment:
        return Comment(**{field.name: getattr(self, field.name) for field in fields(Comment)})


class CellRow(Base):
    """A cell's derived values. They are stored so that a list does not have to read runs."""

    __tablename__ = "cells"
    __table_args__ = (
        Index(None, "settled", "build_id", "issue_id"),
        Index(None, "verdict", "issue_id"),
        Index(None, "build_id", "issue_id"),
        WITHOUT_ROWID,
    )

    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), primary_key=True)
    build_id: Mapped[str] = mapped_column(primary_key=True)
    verdict: Mapped[Verdict]
    settled: Mapped[Verdict | None]  # the verdict of the finished runs, while others may be unfinished
    runs: Mapped[int]
    reproductions: Mapped[int]
    signal: Mapped[str | None]  # the signal that kills the script on this build


class IssueRow(Base):
    __tablename__ = "issues"
    __table_args__ = (
        UniqueConstraint("repository_id", "number"),
        # The rows are wide, so the counts, the list's order and the cluster sizes use only these indexes.
        Index("ix_issues_dates", "created_at", "id", *VIEW_COLUMNS, "is_dated"),
        Index("ix_issues_views", *VIEW_COLUMNS, "created_at", "changed_at", "id", *_RANK_COLUMNS),
        Index("ix_issues_clusters", "cluster_id", "state", "repository_id", "is_public", "created_at", "id"),
        Index("ix_issues_operators", "state", "operator", "status", *_ACCESS_COLUMNS, "operator_name"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = mapped_column(ForeignKey("repositories.id"))
    number: Mapped[int]
    digest: Mapped[str | None] = mapped_column(index=True)  # identifies a local issue
    title: Mapped[str]
    body: Mapped[str | None] = mapped_column(**_LONG)
    is_script: Mapped[bool]
    author: Mapped[str | None]
    state: Mapped[str]
    labels: Mapped[tuple[str, ...]] = mapped_column(Json(tuple[str, ...]))
    sources: Mapped[tuple[str, ...]] = mapped_column(Json(tuple[str, ...]))
    created_at: Mapped[datetime] = mapped_column(default=now)
    updated_at: Mapped[datetime | None]  # GitHub's timestamp, which shows which of two texts is newer
    moved_to: Mapped[str | None]  # the page of the issue that it was transferred to
    from_github: Mapped[bool] = mapped_column(default=False)  # true means that no maintainer chose to add it
    is_read: Mapped[bool] = mapped_column(default=False, index=True)  # its report is up to date with its text

    # GitHub shows the issue, or a maintainer has published it. In a private repository it is still hidden.
    is_public: Mapped[bool] = mapped_column(default=False)
    is_sample: Mapped[bool] = mapped_column(default=False)
    is_dated: Mapped[bool] = mapped_column(default=False)  # if false, `created_at` is when it was stored
    may_get_comment: Mapped[bool] = mapped_column(default=False)  # commenting was on when it first arrived
    comment_count: Mapped[int | None]  # as GitHub last reported it
    comments_are_due: Mapped[bool] = mapped_column(default=False, index=True)  # they must be fetched again
    listed_at: Mapped[datetime | None]  # when a search for deletions last found it on GitHub
    # Some text was deleted. Everything derived from that text must be erased after the next reading.
    must_erase: Mapped[bool] = mapped_column(default=False)

    # These columns say what to run.
    wants_runs: Mapped[bool]
    build_ids: Mapped[tuple[str, ...]] = mapped_column(Json(tuple[str, ...]))  # the usual ones for its report
    asked_builds: Mapped[tuple[str, ...]] = mapped_column(Json(tuple[str, ...]))  # each script also runs here
    priority: Mapped[int]
    revision_id: Mapped[int | None]  # this and `cluster_id` have no foreign key, which would make a cycle
    edit_id: Mapped[int | None]  # a maintainer's revision, which replaces the script of one claim
    overruling: Mapped[Overruling | None] = mapped_column(Json(Overruling))
    kind_correction: Mapped[KindCorrection | None] = mapped_column(Json(KindCorrection))
    agent_approved_by: Mapped[str | None] = mapped_column(**_LONG)  # who lets its tries run without approval
    # For the key of each dismissed claim, the maintainer who dismissed it.
    dismissals: Mapped[dict[str, str]] = mapped_column(Json(dict[str, str]), default=dict, **_LONG)

    # These two columns repeat what the latest DecisionRow says. At most one of them is set.
    decision: Mapped[Decision | None]
    return_cause: Mapped[ReturnCause | None]

    # These columns are derived, by the rules that `rules_version` identifies.
    rules_version: Mapped[str] = mapped_column(index=True)
    is_stale: Mapped[bool] = mapped_column(default=False, index=True)  # its runs have changed since then
    report: Mapped[Report] = mapped_column(DerivedJson(Report, Report()), **_LONG)
    library: Mapped[str] = mapped_column(index=True)  # empty while nothing tells it
    kind: Mapped[ReportKind] = mapped_column(default=ReportKind.CRASH, index=True)
    version: Mapped[str | None]
    status: Mapped[Status]
    summary: Mapped[str]
    regression: Mapped[bool]
    only_backend: Mapped[Backend | None]
    flaky: Mapped[bool]
    is_waiting: Mapped[bool] = mapped_column(default=False)  # one of its cells is waiting
    signal: Mapped[str | None]  # the signal that it was seen or reported to die of, unless that is fixed
    is_wrong_result: Mapped[bool] = mapped_column(default=False)  # likewise, for a silent wrong result
    has_open_claim: Mapped[bool] = mapped_column(default=False, index=True)  # a new script could show it
    runs_on: Mapped[RunsOn | None]  # None if it has no script, or no build could run the script
    introduced_by: Mapped[str | None] = mapped_column(index=True)  # a commit's hash
    resolved_by: Mapped[str | None] = mapped_column(index=True)
    last_conclusion: Mapped[str | None]  # the latest one in its timeline
    last_state: Mapped[str | None]
    changed_at: Mapped[datetime] = mapped_column(default=now, index=True)  # when conclusion or state changed
    signature: Mapped[str | None]
    operator: Mapped[str | None] = mapped_column(index=True)  # the canonical name
    operator_name: Mapped[str | None]  # as its failure spells it
    failure: Mapped[Failure | None] = mapped_column(DerivedJson(Failure, None), **_LONG)
    evidence: Mapped[Evidence] = mapped_column(DerivedJson(Evidence, Evidence()), **_LONG)
    cluster_id: Mapped[int | None]
    is_clustered: Mapped[bool] = mapped_column(index=True)  # its cluster is up to date with its evidence

    repository: Mapped[RepositoryRow] = relationship(lazy="raise")
    comments: Mapped[list[CommentRow]] = relationship(
        lazy="raise", order_by=CommentRow.id, cascade="all, delete-orphan"
    )
    cells: Mapped[list[CellRow]] = relationship(lazy="raise", cascade="all, delete-orphan")

    @property
    def path(self) -> str:
        return f"/issues/{self.repository.name}/{self.number}"

    @property
    def reference(self) -> str:
        return f"{self.repository.name}#{self.number}"

    @property
    def upstream_number(self) -> int | None:
        """The number of an issue in its library's repository. Any other number would match an unrelated PR."""
        return self.number if library_at(self.repository.name) is library_of(self) else None

    def url_on(self, github_url: str) -> str | None:
        name = self.repository.name
        return None if name == LOCAL_REPOSITORY else f"{github_url}/{name}/issues/{self.number}"

    @property
    def missing_comments(self) -> int:
        """How many more comments GitHub has than are stored. It is negative if a deletion was missed."""
        stored = sum(not comment.is_deleted for comment in self.comments)
        return 0 if self.comment_count is None else self.comment_count - stored

    @property
    def mismatch_label(self) -> str | None:
        """A label for an issue whose state on the tracker disagrees with its conclusion."""
        if self.state == "open" and self.status.is_gone:
            return f"open but {self.status.label}"
        if self.state == "closed" and self.status == Status.STILL_BROKEN:
            return "closed but still broken"
        return None

    @property
    def posts(self) -> list[tuple[str | None, str]]:
        """The author and text of the issue and of each comment. The author is None for a deleted account."""
        return [(self.author, self.body or ""), *((each.author, each.body) for each in self.comments)]

    def posts_of_script(self, script_hash: str) -> list[tuple[str | None, str]]:
        """Return the author and text of each post that the script came from, oldest first."""
        posts = self.posts
        origins = [each.origin for each in self.report.candidates if each.script.hash == script_hash]
        used = {number for origin in origins for number in origin.posts}
        # If a comment has been deleted since the issue was read, the numbers are out of date.
        return [posts[number] if number < len(posts) else (None, "") for number in sorted(used)]

    def as_issue(self) -> Issue:
        return Issue(
            title=self.title,
            body=self.body,
            comments=tuple(row.as_comment() for row in self.comments),
            repository=self.repository.name,
            number=self.number,
            author=self.author,
            state=self.state,
            labels=self.labels,
            created_at=self.created_at if self.is_dated else None,
            updated_at=self.updated_at,
            comment_count=self.comment_count,
            is_script=self.is_script,
            sources=self.sources,
        )


# This uses NOT IN, because SQLite would assume that an IN matches few rows, and choose a worse index.
IS_PRESENT = IssueRow.state.not_in([*GONE_STATES, UNSEEN])


@functools.cache
def select_listed_issues() -> Select[IssueRow]:
    return select(IssueRow).options(orm.joinedload(IssueRow.repository), orm.selectinload(IssueRow.cells))


@functools.cache
def select_full_issues() -> Select[IssueRow]:
    return select_listed_issues().options(orm.undefer_group("whole"), orm.selectinload(IssueRow.comments))


@functools.cache
def _select_by_id() -> Select[IssueRow]:
    return select_full_issues().where(IssueRow.id == bindparam("id"))


def load_issue(session: Session, issue_id: int) -> IssueRow:
    return session.scalars(_select_by_id(), {"id": issue_id}).one()


def find_issue(session: Session, repository: str, number: int) -> IssueRow | None:
    if not 0 < number < 2**31:
        return None
    query = select_full_issues().join(AliasRow, AliasRow.repository_id == IssueRow.repository_id)
    return session.scalar(query.where(AliasRow.name == repository.lower(), IssueRow.number == number))
