"""Tells the reporter's comments from other people's, and from those about another problem."""

from dataclasses import dataclass, field

from app.caseless import CaselessPattern
from app.reports.issue import Issue
from app.reports.origin import DESCRIPTION
from app.reports.prose import hints

_CONFIRMS = CaselessPattern(
    r"reproduc|\brepro\b|confirm|minim(?:al|um|i[sz]ed)|\b(?:your|the|this) (?:script|code|example)"
)
_JOINS_IN = CaselessPattern(
    r"(?:^\W*|\b(?:hav|had|get|got|me+t|fac|encounter|see|hit|into|experienc)\w* (?:\w+ ){0,2})"
    r"(?:same|similar|related)\b"
    r"|\b(?:might|may|could) be (?:the same|related)|\bme too|\bI (?:\w+ )?also"
)


@dataclass
class Replies:
    own_posts: list[int] = field(default_factory=lambda: [DESCRIPTION])  # known to be the reporter's
    related_posts: list[int] = field(default_factory=lambda: [DESCRIPTION])  # not about another problem
    on_failure: list[str] = field(default_factory=list)  # the texts that may show the reporter's failure
    on_version: list[str] = field(default_factory=list)  # the texts that may give the reporter's version


def sort_replies(issue: Issue, posts: dict[int, str]) -> Replies:
    replies = Replies()
    for post, comment in zip(list(posts)[1:], issue.comments, strict=False):
        text, start = posts[post], posts[post][:600]
        is_known = comment.author and issue.author
        if is_own := is_known and comment.author == issue.author:
            replies.own_posts.append(post)
        if is_own or not _JOINS_IN.search(start):
            replies.related_posts.append(post)
            if is_own or not is_known or _CONFIRMS.search(start):
                replies.on_failure.append(text)
        if is_own or not (is_known or _describes_another_run(text)):
            replies.on_version.append(text)
    return replies


def _describes_another_run(text: str) -> bool:
    return "reproduc" in text or hints.WORKS in map(hints.hint_of, hints.clauses(text[:600]))
