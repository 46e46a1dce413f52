"""Publishes and hides a report, and the files that are attached to its script."""

import hashlib

from sqlalchemy import delete
from sqlalchemy.orm import Session

from app.errors import Conflict, InputError
from app.store.tables.issues import IssueRow
from app.store.tables.scripts import PublishedFileRow


def text_digest(issue: IssueRow) -> str:
    """Identifies the text that a page shows."""
    texts = [issue.title, *issue.as_issue().posts, str(issue.edit_id)]
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:16]


def publish_report(issue: IssueRow, is_public: bool, shown_digest: str) -> None:
    if issue.from_github:
        raise InputError("This issue comes from GitHub, so GitHub decides who sees it.")
    if is_public and shown_digest and shown_digest != text_digest(issue):
        raise Conflict("This report has changed since you opened it, so it was not published. Read it again.")
    issue.is_public = is_public


def publish_file(session: Session, issue: IssueRow, digest: str, is_public: bool) -> None:
    """A file is published by its digest, so a new file of the same name is hidden again."""
    if not is_public:
        session.execute(delete(PublishedFileRow).filter_by(issue_id=issue.id, digest=digest))
    elif any(digest in candidate.script.files.values() for candidate in issue.report.candidates):
        session.merge(PublishedFileRow(issue_id=issue.id, digest=digest))
    else:
        raise Conflict("The script no longer has that file, so nothing was published. Reload the page.")
