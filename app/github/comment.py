"""Keeps our one comment on an issue up to date."""

from sqlalchemy import update

from app.errors import Later
from app.github.client import Client, Refused
from app.github.comment_text import comment_text
from app.reports.issue import OWN_COMMENT_MARK
from app.store.github import OwnCommentRow
from app.store.issues import GONE, IssueRow, select_listed
from app.triage.service import Service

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
    if (
        not text
        or text == own.text
        or own.refusal
        or issue.state in GONE
        or not service.settings.github_comment
    ):
        return False
    if not issue.is_placed:
        raise Later(0, "its cluster")
    mark = f"{OWN_COMMENT_MARK}{own.nonce} -->"
    issues, body = f"/repos/{issue.repository.name}/issues", {"body": f"{mark}\n{text}"}
    done: dict[str, object]
    try:
        # A POST that timed out or got a 502 may have gone through, so look before each one.
        github_id = own.github_id or _find_own(client, f"{issues}/{issue.number}/comments", mark)
        if github_id:
            client.write("PATCH", f"{issues}/comments/{github_id}", body)
        else:
            github_id = client.write("POST", f"{issues}/{issue.number}/comments", body)["id"]
        done = {"github_id": github_id, "text": text}
    except Refused as refusal:
        if refusal.status not in _REFUSALS:
            raise
        done = {"refusal": f"{_REFUSALS[refusal.status]} ({refusal})"}
    with service.write() as session:
        session.execute(update(OwnCommentRow).where(OwnCommentRow.issue_id == issue_id).values(done))
    return False


def _find_own(client: Client, url: str, mark: str) -> int | None:
    """The first with our mark: nobody can copy its nonce before we have posted it."""
    comments, following = client.get(url, per_page=100)
    while True:
        for comment in comments:
            if (comment.get("body") or "").startswith(mark):
                return int(comment["id"])
        if not following:
            return None
        comments, following = client.get(following)
