"""What a database cannot hold, though JSON and file names can."""

from dataclasses import replace
from datetime import datetime

from app.reports.issue import Issue


def storable(issue: Issue) -> Issue:
    return replace(
        issue,
        title=_text(issue.title),
        body=issue.body and _text(issue.body),
        author=issue.author and _text(issue.author),
        labels=tuple(map(_text, issue.labels)),
        sources=tuple(map(_text, issue.sources)),
        created_at=_moment(issue.created_at),
        updated_at=_moment(issue.updated_at),
        comments=tuple(
            replace(
                c,
                body=_text(c.body),
                author=c.author and _text(c.author),
                created_at=_moment(c.created_at),
                updated_at=_moment(c.updated_at),
            )
            for c in issue.comments
        ),
    )


def _text(text: str) -> str:
    """Without NUL or half a surrogate pair."""
    return text.replace("\0", "").encode(errors="replace").decode()


def _moment(moment: datetime | None) -> datetime | None:
    """`gh` writes year 1 for no date, and either end of the calendar overflows on the way to UTC."""
    return moment if moment and 1 < moment.year < 9999 else None
