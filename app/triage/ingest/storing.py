"""Stores an issue, or the changes to one. Its text is read into a report later."""

from collections.abc import Container
from dataclasses import replace
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.failures.clusters import Evidence
from app.libraries.registry import library_at
from app.reports.code import syntax
from app.reports.formats.merge import merge_copies
from app.reports.issue import Issue
from app.reports.report import Report
from app.settings import Settings
from app.store.tables.base import now
from app.store.tables.issues import GONE_STATES, UNSEEN, CommentRow, IssueRow
from app.store.tables.queue import Priority
from app.store.tables.repositories import LOCAL_REPOSITORY, RepositoryRow, ensure_repository
from app.triage.ingest.identity import find_same_issue, free_number, local_digest
from app.triage.rules_version import rules_version
from app.verdicts.conclusions.findings import Status

MIN_SECRET_LENGTH = 8
_EMPTY_ISSUE: dict[str, Any] = {
    **dict.fromkeys(["title", "summary"], ""),
    **dict.fromkeys(["labels", "sources", "build_ids", "asked_builds"], ()),
    **dict.fromkeys(["is_script", "wants_runs", "regression", "flaky", "is_read", "is_dated"], False),
    "state": "open",
    "body": None,
    "priority": Priority.BACKLOG,
    "status": Status.PENDING,
    "dismissals": {},
    "failure": None,
    "evidence": Evidence(),
    "is_clustered": True,
}


def ingest(
    session: Session,
    issue: Issue,
    settings: Settings,
    *,
    run: bool,
    priority: Priority,
    public: bool = False,
    just_stored: Container[int] = (),
) -> IssueRow:
    """Store an issue that a maintainer imports or pastes. `just_stored` has the ids of those that came with it."""
    repository = _repository_of(session, issue)
    row = find_same_issue(session, repository, issue, just_stored)
    row = row or create_issue(session, repository, issue, settings)
    _update_row(row, issue, run, priority, public)
    session.flush()
    return row


def ingest_new(
    session: Session, issues: list[Issue], settings: Settings, *, run: bool, priority: Priority, public: bool
) -> list[IssueRow]:
    """Store the issues like `ingest`, in half the time, if all are new to one repository. Otherwise store none.

    The returned rows do not belong to the session, so a change to them is not stored.
    """
    repository, *others = {_repository_of(session, issue) for issue in issues}
    numbers = list(dict.fromkeys(issue.number for issue in issues if issue.number))
    if others or repository.name == LOCAL_REPOSITORY or len(numbers) < len(issues):
        return []
    stored = select(IssueRow.id).where(IssueRow.repository_id == repository.id, IssueRow.number.in_(numbers))
    if session.scalar(stored.limit(1)):
        return []
    rows = [_empty_row(repository, number, settings) for number in numbers]
    for row, issue in zip(rows, issues, strict=True):
        _update_row(row, issue, run, priority, public)
    session.bulk_save_objects(rows, return_defaults=True)
    for row in rows:
        for comment in row.comments:
            comment.issue_id = row.id
    session.bulk_save_objects([comment for row in rows for comment in row.comments])
    return rows


def _repository_of(session: Session, issue: Issue) -> RepositoryRow:
    # An issue with no number is local, because a made-up number could belong to a real issue.
    name = (issue.number and issue.repository) or LOCAL_REPOSITORY
    # An import stores many issues in one transaction.
    repositories: dict[str, RepositoryRow] = session.info.setdefault("repositories", {})
    repository = repositories[name] = repositories.get(name) or ensure_repository(session, name)
    # Once GitHub has described a repository, only GitHub decides whether it is private.
    if issue.is_private and repository.name != LOCAL_REPOSITORY and not repository.github_id:
        repository.is_private = True
    return repository


def _update_row(row: IssueRow, issue: Issue, run: bool, priority: Priority, public: bool) -> None:
    if row.state in GONE_STATES:
        raise InputError(f"{row.reference} was {row.state} on GitHub")
    issue = replace(issue, comment_count=None)
    _update_visibility(row, issue, public)
    update_text(row, issue)
    row.state = "open" if row.state == UNSEEN else row.state
    row.digest = local_digest(row.repository, issue)
    row.wants_runs = row.wants_runs or run
    row.priority, row.is_read = priority, False


def _update_visibility(row: IssueRow, issue: Issue, public: bool) -> None:
    """New text must not become public just because it is added to an issue that is public."""
    if public or not row.is_public:
        row.is_public = bool(row.is_public or (public and not row.from_github))
        return
    known = row.as_issue()
    merged = merge_copies(known, issue)
    if (merged.title, merged.posts) == (known.title, known.posts):
        return
    if not row.from_github:
        row.is_public = False
    elif issue.created_at != row.created_at:
        raise InputError(
            f"{row.reference} comes from GitHub, and this text does not have its creation date: "
            "sync it, or import it with --public"
        )


def _drop_edit_with_a_secret(row: IssueRow, before: Issue, after: Issue) -> None:
    """Stop using an edit that has a string just removed from the issue: it may be a secret. Its revision stays."""
    if row.edit_id and (edited := row.report.edit):
        script = edited.script
        old, new = ("\n".join([issue.title, *issue.posts]) for issue in (before, after))
        strings = [text.strip("#'\" ") for text in syntax.STRING_OR_COMMENT.findall(script.code)]
        values = [*strings, *script.env.values(), *script.args]
        if any(len(value) >= MIN_SECRET_LENGTH and value in old and value not in new for value in values):
            row.edit_id = None


def create_issue(session: Session, repository: RepositoryRow, issue: Issue, settings: Settings) -> IssueRow:
    """Add a row that has no text yet, and is marked as unread."""
    row = _empty_row(repository, free_number(session, repository, issue.number), settings)
    session.add(row)
    return row


def _empty_row(repository: RepositoryRow, number: int, settings: Settings) -> IssueRow:
    row = IssueRow(repository=repository, repository_id=repository.id, number=number, **_EMPTY_ISSUE)
    library = library_at(repository.name)
    row.library = library.name if library else ""
    row.report = Report(library=row.library)
    row.comments, row.cells, row.created_at, row.rules_version = [], [], now(), rules_version(settings)
    row.may_get_comment = settings.github_comment
    return row


def update_text(row: IssueRow, issue: Issue) -> bool:
    """Merge the issue into the stored one. If that changes it, mark the row as unread and return True."""
    known = row.as_issue()
    incoming = replace(issue, repository=known.repository, number=row.number, is_private=False)
    merged = merge_copies(known, incoming)
    # If the row was created from a comment or a mail, its date may be the day of the import.
    row.created_at = min(row.created_at, issue.created_at or row.created_at)
    row.is_dated, row.comment_count = row.is_dated or bool(issue.created_at), merged.comment_count
    same_count = replace(merged, comment_count=known.comment_count)
    if replace(same_count, is_script=issue.is_script) == known:
        return False
    _drop_edit_with_a_secret(row, known, merged)
    row.title, row.body, row.is_script, row.author = merged.title, merged.body, issue.is_script, merged.author
    row.state, row.labels, row.sources = merged.state or "open", merged.labels, merged.sources
    row.updated_at, row.is_read = merged.updated_at, False
    kept = len(known.comments) if merged.comments[: len(known.comments)] == known.comments else 0
    row.comments[kept:] = [CommentRow(**vars(comment)) for comment in merged.comments[kept:]]
    return True
