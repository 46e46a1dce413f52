"""Merges the copies of an issue that come from different files or messages."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from app.libraries.registry import repository_names
from app.reports.issue import Comment, Issue


def merge_all(issues: Iterable[Issue]) -> list[Issue]:
    groups: dict[object, list[Issue]] = {}
    for position, issue in enumerate(issues):
        groups.setdefault(_merge_key(issue) if issue.number else position, []).append(issue)
    return [merge_copies(*group) for group in groups.values()]


def _merge_key(issue: Issue) -> object:
    if issue.repository:
        return repository_names(issue.repository)[0].lower(), issue.number
    # Different repositories can have the same number, and even the same title, such as "Segmentation fault".
    return issue.number, issue.title, issue.created_at or issue.body


def merge_copies(*copies: Issue) -> Issue:
    """Prefer the last copy, unless it is older than another copy, or has no date while another has one."""
    merged, *others = copies
    if not others:
        return merged
    for new in others:
        older, newer = (new, merged) if _is_stale(new.updated_at, merged.updated_at) else (merged, new)
        merged = replace(
            newer,
            title=newer.title or older.title,
            body=older.body if newer.body is None else newer.body,
            author=newer.author or older.author,
            state=newer.state or older.state,
            labels=newer.labels if newer.updated_at else newer.labels or older.labels,
            created_at=older.created_at or newer.created_at,
            updated_at=newer.updated_at or older.updated_at,
            comment_count=older.comment_count if newer.comment_count is None else newer.comment_count,
            is_private=older.is_private or newer.is_private,
        )
    comments = _merge_comments([comment for copy in copies for comment in copy.comments])
    sources = tuple(dict.fromkeys(source for copy in copies for source in copy.sources))
    return replace(merged, comments=comments, sources=sources)


def _merge_comments(comments: list[Comment]) -> tuple[Comment, ...]:
    bodies_with_id = {comment.body for comment in comments if comment.github_id}
    distinct: dict[int | str, Comment] = {}
    for comment in comments:
        known = distinct.get(key := comment.github_id or comment.body)
        is_duplicate = not comment.github_id and comment.body in bodies_with_id
        if not is_duplicate and (not known or _should_replace(comment, known)):
            distinct[key] = comment
    if all(comment.github_id for comment in distinct.values()):
        return tuple(distinct[github_id] for github_id in sorted(distinct))
    return tuple(distinct.values())


def _should_replace(new: Comment, known: Comment) -> bool:
    # `gh` does not say when a comment was last edited, so the date of its creation is used instead.
    is_stale = _is_stale(new.updated_at or new.created_at, known.updated_at or known.created_at)
    return not known.is_deleted and (new.is_deleted or not is_stale)


def _is_stale(new: datetime | None, known: datetime | None) -> bool:
    return known is not None and (new is None or new < known)
