"""Keeps our one comment on an issue up to date."""

from typing import Any

from sqlalchemy import select, update

from app.errors import Later
from app.github.client import Client, Refused
from app.github.comment_text import comment_text
from app.reports.issue import OWN_COMMENT_MARK
from app.store.github import OwnCommentRow
from app.store.issues import GONE, IssueRow, select_listed
from app.store.jobs import JobKind, JobRow
from app.triage.service import Service
from app.verdicts.run import State

_REFUSALS = {
    403: "the repository is archived, the issue is locked, or the token may not write",
    404: "the issue or our comment is gone",
    410: "the issue is gone",
}


def update_comment(service: Service, client: Client, issue_id: int) -> bool:
    with service.read() as session:
        issue = session.scalars(select_listed().where(IssueRow.id == issue_id)).one()
        own = session.get_one(OwnCommentRow, issue_id)
        text = comment_text(session, issue, service.settings)
        same = select(JobRow.id).where(JobRow.kind == JobKind.COMMENT, JobRow.subject == issue_id)
        # An earlier try is pausing, and its POST may still be on its way through GitHub.
        is_pausing = session.scalar(same.where(JobRow.state == State.WAITING))
    is_wanted = service.settings.github_comment and not own.refusal and issue.state not in GONE
    if not is_wanted or not text or text == own.text or is_pausing:
        return False
    if not issue.is_placed:
        raise Later(0, "its cluster")
    _note(service, own, text=None)  # unknown, until GitHub has answered
    try:
        _note(service, own, github_id=_publish(client, issue, own, text), text=text)
    except Refused as refusal:
        if refusal.status not in _REFUSALS:
            raise
        _note(service, own, refusal=f"{_REFUSALS[refusal.status]} ({refusal})")
    return False


def _publish(client: Client, issue: IssueRow, own: OwnCommentRow, text: str) -> int:
    """The comment's id. A write that timed out or got a 502 may have gone through, so after one, look first."""
    mark = f"{OWN_COMMENT_MARK}{own.nonce} -->"
    issues, body = f"/repos/{issue.repository.name}/issues", f"{mark}\n{text}"
    github_id = own.github_id
    if own.text is None and (
        found := _find_own(client, f"{issues}/{issue.number}/comments", mark, github_id)
    ):
        github_id = int(found["id"])
        if found["body"] == body:
            return github_id
    if not github_id:
        return int(client.write("POST", f"{issues}/{issue.number}/comments", {"body": body})["id"])
    client.write("PATCH", f"{issues}/comments/{github_id}", {"body": body})
    return github_id


def _find_own(client: Client, url: str, mark: str, github_id: int | None) -> dict[str, Any] | None:
    """By its id, or else the first with our mark: nobody can copy its nonce before we have posted it."""
    comments, following = client.get(url, per_page=100)
    while True:
        for comment in comments:
            if comment["id"] == github_id if github_id else (comment.get("body") or "").startswith(mark):
                return dict(comment)
        if not following:
            return None
        comments, following = client.get(following)


def _note(service: Service, own: OwnCommentRow, **values: str | int | None) -> None:
    with service.write() as session:
        session.execute(update(OwnCommentRow).where(OwnCommentRow.issue_id == own.issue_id).values(values))
