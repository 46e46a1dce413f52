"""Dismisses a claim for a maintainer, and undoes that. A dismissal lasts while the claim's text stays the same."""

from app.errors import Conflict
from app.reports.origin import describe_post
from app.reports.report import Claim
from app.store.tables.issues import IssueRow
from app.store.tables.queue import Priority
from app.triage.rules_version import was_read_by_other_rules


def set_dismissal(issue: IssueRow, key: str, author: str | None) -> str | None:
    """An `author` of None undoes the dismissal. Return what was done, or None if it was so already.

    The description does not quote the claim, because the timeline outlasts a deleted comment.
    The issue is marked as unread.
    """
    claim = _find_claim(issue, key)
    is_dismissed = key in issue.dismissals
    if (author and is_dismissed and claim) or not (author or is_dismissed):
        return None
    if not claim:
        raise Conflict("This claim has changed since you saw it, so nothing was done. Reload the page.")
    others = {other: name for other, name in issue.dismissals.items() if other != key}
    issue.dismissals = others | {key: author} if author else others
    issue.priority, issue.is_read = Priority.AFTER_CLICK, False
    return f"{'dismissed' if author else 'restored'} a claim from {describe_post(claim.post)}"


def _find_claim(issue: IssueRow, key: str) -> Claim | None:
    """The current rules may give a claim another key, and then its dismissal would be lost."""
    claims = () if was_read_by_other_rules(issue.rules_version) else issue.report.claims
    return next((claim for claim in claims if claim.key == key), None)
