"""Files about the same issue make one."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from app.libraries.registry import repository_names
from app.reports.issue import Comment, Issue


def merge_all(issues: Iterable[Issue]) -> list[Issue]:
    groups: dict[object, list[Issue]] = {}
    for position, issue in enumerate(issues):
        groups.setdefault(_identity(issue) if issue.number else position, []).append(issue)
    return [merge(*group) for group in groups.values()]


def _identity(issue: Issue) -> object:
    if issue.repository:
        return repository_names(issue.repository)[0].lower(), issue.number
    # A number with no repository may be anyone's, and so may a title such as "Segmentation fault".
    return issue.number, issue.title, issue.created_at or issue.body


def merge(*texts: Issue) -> Issue:
    """The last text wins, unless it is older than another, or has no date where another has one."""
    merged = texts[0]
    for new in texts[1:]:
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
    if len(texts) == 1:
        return merged
    return replace(
        merged,
        comments=_merge_comments([comment for text in texts for comment in text.comments]),
        sources=tuple(dict.fromkeys(source for text in texts for source in text.sources)),
    )


def _merge_comments(comments: list[Comment]) -> tuple[Comment, ...]:
    identified = {comment.body for comment in comments if comment.github_id}
    distinct: dict[int | str, Comment] = {}
    for comment in comments:
        known = distinct.get(key := comment.github_id or comment.body)
        if (comment.github_id or comment.body not in identified) and (not known or _replaces(comment, known)):
            distinct[key] = comment
    ordered = list(distinct.values())
    return tuple(
        sorted(ordered, key=lambda c: c.github_id or 0) if all(c.github_id for c in ordered) else ordered
    )


def _replaces(new: Comment, known: Comment) -> bool:
    # `gh` gives a comment no date of its last change, so there the first one has to do.
    is_stale = _is_stale(new.updated_at or new.created_at, known.updated_at or known.created_at)
    return not known.is_deleted and (new.is_deleted or not is_stale)


def _is_stale(new: datetime | None, known: datetime | None) -> bool:
    return known is not None and (new is None or new < known)
