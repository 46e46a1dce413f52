"""Files about the same issue make one."""

from collections.abc import Iterable
from dataclasses import replace

from app.mxnet.releases import REPOSITORY, REPOSITORY_ALIASES
from app.reports.issue import Comment, Issue


def merge_all(issues: Iterable[Issue]) -> list[Issue]:
    merged: dict[object, Issue] = {}
    for position, issue in enumerate(issues):
        name = (issue.repository or "").lower()
        key: object = (
            (REPOSITORY if name in REPOSITORY_ALIASES else name, issue.number) if issue.number else position
        )
        # A number with no repository may be anyone's; the title tells.
        if issue.number and not name:
            key = (issue.title, issue.number)
        merged[key] = merge(merged[key], issue) if key in merged else issue
    return list(merged.values())


def merge(known: Issue, new: Issue) -> Issue:
    """The later text wins, unless its date shows it to be older."""
    stale = known.updated_at and new.updated_at and new.updated_at < known.updated_at
    older, newer = (new, known) if stale else (known, new)
    return replace(
        newer,
        title=newer.title or older.title,
        body=older.body if newer.body is None else newer.body,
        comments=_merge_comments([*older.comments, *newer.comments]),
        author=newer.author or older.author,
        state=newer.state or older.state,
        labels=newer.labels if newer.updated_at else newer.labels or older.labels,
        created_at=older.created_at or newer.created_at,
        updated_at=newer.updated_at or older.updated_at,
        is_private=known.is_private or new.is_private,
        sources=tuple(dict.fromkeys([*known.sources, *new.sources])),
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
    stale = known.updated_at and new.updated_at and new.updated_at < known.updated_at
    return not known.is_deleted and (new.is_deleted or not stale)
