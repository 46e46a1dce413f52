"""Issues: their text as received, and the opinions derived from it."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import BigInteger, ForeignKey, Index, Select, UniqueConstraint, select
from sqlalchemy.orm import (
    Mapped,
    Session,
    joinedload,
    mapped_column,
    relationship,
    selectinload,
    undefer_group,
)

from app.builds.build import Backend
from app.failures.clusters import Evidence
from app.failures.failure import Failure
from app.libraries.registry import DEFAULT_LIBRARY, library_at, library_of
from app.reports.issue import Comment, Issue
from app.reports.report import Report
from app.store.tables.base import WITHOUT_ROWID, Base, DerivedJson, Json, now
from app.store.tables.repositories import LOCAL, AliasRow, RepositoryRow
from app.verdicts.findings import Overruling, Status
from app.verdicts.reasons import Verdict

# States besides open and closed. An unseen issue has no text here: it is known only through a
# comment on it, or a maintainer has deleted it.
DELETED, MOVED, UNSEEN = "deleted", "moved", "unseen"
GONE = (DELETED, MOVED)
VIEW_COLUMNS = (
    "state",
    "status",
    "regression",
    "only_backend",
    "flaky",
    "is_waiting",
    "repository_id",
    "is_public",
)

# Loaded on request; and last, since SQLite reads through a long value to reach the columns behind it.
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

    def as_comment(self) -> Comment:
        return Comment(
            self.body, self.author, self.github_id, self.created_at, self.updated_at, self.is_deleted
        )


class CellRow(Base):
    """Derived, so that a list reads no run."""

    __tablename__ = "cells"
    __table_args__ = (
        Index(None, "settled", "build_id", "issue_id"),
        Index(None, "verdict", "issue_id"),
        WITHOUT_ROWID,
    )

    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), primary_key=True)
    build_id: Mapped[str] = mapped_column(primary_key=True)
    verdict: Mapped[Verdict]
    settled: Mapped[Verdict | None]
    runs: Mapped[int]
    reproductions: Mapped[int]
    signal: Mapped[str | None]  # that the script dies of there


class IssueRow(Base):
    __tablename__ = "issues"
    __table_args__ = (
        UniqueConstraint("repository_id", "number"),
        # The list's counts and order, and the clusters' sizes, come from these alone: the rows are wide.
        Index("ix_issues_dates", "created_at", "id", *VIEW_COLUMNS, "is_dated"),
        Index("ix_issues_views", *VIEW_COLUMNS, "created_at", "changed_at", "id"),
        Index("ix_issues_clusters", "cluster_id", "state", "repository_id", "is_public", "created_at", "id"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = mapped_column(ForeignKey("repositories.id"))
    number: Mapped[int]
    digest: Mapped[str | None] = mapped_column(index=True)  # tells local issues apart
    title: Mapped[str]
    body: Mapped[str | None] = mapped_column(**_LONG)
    is_script: Mapped[bool]
    author: Mapped[str | None]
    state: Mapped[str]
    labels: Mapped[tuple[str, ...]] = mapped_column(Json(tuple[str, ...]))
    sources: Mapped[tuple[str, ...]] = mapped_column(Json(tuple[str, ...]))
    created_at: Mapped[datetime] = mapped_column(default=now)
    updated_at: Mapped[datetime | None]  # GitHub's, to tell which of two texts is the later
    moved_to: Mapped[str | None]  # the page of the issue that it was transferred to
    from_github: Mapped[bool] = mapped_column(default=False)  # so no maintainer chose to bring it in
    is_read: Mapped[bool] = mapped_column(default=False, index=True)  # its report reflects its text

    # GitHub shows it, or a maintainer has published it. A private repository hides it all the same.
    is_public: Mapped[bool] = mapped_column(default=False)
    is_sample: Mapped[bool] = mapped_column(default=False)
    is_dated: Mapped[bool] = mapped_column(default=False)  # else `created_at` is when it was stored
    may_get_comment: Mapped[bool] = mapped_column(default=False)  # commenting was on when it first came
    comment_count: Mapped[int | None]  # as GitHub last gave it
    comments_are_due: Mapped[bool] = mapped_column(default=False, index=True)  # ours may differ from GitHub's
    listed_at: Mapped[datetime | None]  # when a search for deletions last found it on GitHub
    # What came of deleted text is to be erased after the next reading.
    must_erase: Mapped[bool] = mapped_column(default=False)

    # What was asked for.
    wants_runs: Mapped[bool]
    build_ids: Mapped[tuple[str, ...]] = mapped_column(Json(tuple[str, ...]))  # the usual ones for its report
    # Each script runs on these too.
    asked_builds: Mapped[tuple[str, ...]] = mapped_column(Json(tuple[str, ...]))
    priority: Mapped[int]
    revision_id: Mapped[int | None]  # no foreign key, here or for the cluster: both point back to the issue
    edit_id: Mapped[int | None]  # a maintainer's revision, which stands in for what the text gives
    overruling: Mapped[Overruling | None] = mapped_column(Json(Overruling))

    # Derived, under the rules of `rules_version`.
    rules_version: Mapped[str] = mapped_column(index=True)
    is_stale: Mapped[bool] = mapped_column(default=False, index=True)  # its runs have changed since
    report: Mapped[Report] = mapped_column(DerivedJson(Report, Report()), **_LONG)
    library: Mapped[str] = mapped_column(default=DEFAULT_LIBRARY.name)
    version: Mapped[str | None]
    status: Mapped[Status]
    summary: Mapped[str]
    regression: Mapped[bool]
    only_backend: Mapped[Backend | None]
    flaky: Mapped[bool]
    is_waiting: Mapped[bool] = mapped_column(default=False)  # one of its cells is
    runs_on: Mapped[RunsOn | None]  # None where no build could run its script, or it has none
    last_conclusion: Mapped[str | None]  # that its timeline has
    last_state: Mapped[str | None]
    changed_at: Mapped[datetime] = mapped_column(default=now, index=True)  # its conclusion or its state
    signature: Mapped[str | None]
    operator: Mapped[str | None] = mapped_column(index=True)  # in one spelling for all its names
    operator_name: Mapped[str | None]  # as its failure spells it
    failure: Mapped[Failure | None] = mapped_column(DerivedJson(Failure, None), **_LONG)
    evidence: Mapped[Evidence] = mapped_column(DerivedJson(Evidence, Evidence()), **_LONG)
    cluster_id: Mapped[int | None]
    is_clustered: Mapped[bool] = mapped_column(index=True)  # its cluster reflects its evidence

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
        """Its number, if it is in its library's repository. Any other would match an unrelated pull request."""
        return self.number if library_at(self.repository.name) is library_of(self) else None

    def url_on(self, github_url: str) -> str | None:
        name = self.repository.name
        return None if name == LOCAL else f"{github_url}/{name}/issues/{self.number}"

    @property
    def missing_comments(self) -> int:
        """How many more GitHub has than we do. It is negative if we have missed a deletion."""
        stored = sum(not comment.is_deleted for comment in self.comments)
        return 0 if self.comment_count is None else self.comment_count - stored

    @property
    def flag(self) -> str | None:
        """Where the tracker and the runs disagree."""
        flags = {
            ("open", Status.FIXED): "open but fixed",
            ("closed", Status.STILL_BROKEN): "closed but still broken",
        }
        return flags.get((self.state, self.status))

    def posts_of(self, script_hash: str) -> list[tuple[str | None, str]]:
        """The author and text of each that went into one of its candidates, the latest last.

        An author of None is a deleted account.
        """
        posts = [
            (self.author, self.body or ""),
            *((comment.author, comment.body) for comment in self.comments),
        ]
        used = {n for c in self.report.candidates if c.script.hash == script_hash for n in c.origin.posts}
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
            created_at=self.created_at,
            updated_at=self.updated_at,
            comment_count=self.comment_count,
            is_script=self.is_script,
            sources=self.sources,
        )


# By what it leaves out: SQLite would take an IN for a narrow search, and prefer its index to a better one.
SHOWN = IssueRow.state.not_in([*GONE, UNSEEN])


def select_listed_issues() -> Select[IssueRow]:
    return select(IssueRow).options(joinedload(IssueRow.repository), selectinload(IssueRow.cells))


def select_full_issues() -> Select[IssueRow]:
    return select_listed_issues().options(undefer_group("whole"), selectinload(IssueRow.comments))


def load_issue(session: Session, issue_id: int) -> IssueRow:
    return session.scalars(select_full_issues().where(IssueRow.id == issue_id)).one()


def find_issue(session: Session, repository: str, number: int) -> IssueRow | None:
    if not 0 < number < 2**31:
        return None
    named = select_full_issues().join(AliasRow, AliasRow.repository_id == IssueRow.repository_id)
    return session.scalar(named.where(AliasRow.name == repository.lower(), IssueRow.number == number))
