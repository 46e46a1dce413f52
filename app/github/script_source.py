"""Says whose script ran, for a comment on GitHub. Each text ends the sentence "We ran …"."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.github.markdown import as_code
from app.reports.issue import Issue
from app.reports.origin import DESCRIPTION, Origin, OriginKind
from app.reports.report import Candidate
from app.store.tables.issues import IssueRow
from app.store.tables.scripts import RevisionRow

EDITED_SCRIPT = "a script that a maintainer wrote or edited"
_SAVED = {
    OriginKind.EDIT: EDITED_SCRIPT,
    OriginKind.PROPOSAL: "a script that an AI agent wrote and a maintainer accepted",
    OriginKind.DRAFT: "a script that a language model drafted and a maintainer accepted",
    OriginKind.RESTORED: "an earlier script that a maintainer restored",
    OriginKind.MINIMIZED: "a minimised script",
}


def describe_edit(session: Session, issue: IssueRow) -> str:
    earlier = select(RevisionRow).where(RevisionRow.issue_id == issue.id, RevisionRow.id <= issue.edit_id)
    return _describe_revision(issue, session.scalars(earlier.order_by(RevisionRow.id)).all())


def describe_candidate(issue: Issue | IssueRow, candidate: Candidate) -> str:
    source = _describe_posts(issue, candidate.origin)
    if candidate.adaptations:
        return f"an adapted version of {source}"
    return f"{source}, with small repairs" if candidate.repairs else source


def _describe_revision(issue: IssueRow, revisions: Sequence[RevisionRow]) -> str:
    """Describe the last of them. A restored or minimised script belongs to whoever wrote its source."""
    *earlier, last = revisions
    kind = last.origin.kind
    if kind not in _SAVED:
        source = _describe_posts(issue, last.origin)
        return f"{source}, as crashgrid repaired or adapted it" if last.repairs else source
    hashes = [each.script_hash for each in earlier]
    if kind is OriginKind.RESTORED and last.script_hash in hashes:
        source = _describe_revision(issue, earlier[: hashes.index(last.script_hash) + 1])
        return f"an earlier version of {source}"
    if kind is OriginKind.MINIMIZED and earlier:
        return f"a minimised version of {_describe_revision(issue, earlier)}"
    return _SAVED[kind]


def _describe_posts(issue: Issue | IssueRow, origin: Origin) -> str:
    """A login is in a code span, so that its owner gets no notification."""
    authors = dict(enumerate((comment.author for comment in issue.comments), 1))
    names = []
    for post in origin.posts or [DESCRIPTION]:
        author = authors.get(post)
        if post == DESCRIPTION:
            names.append("this report")
        elif not author:
            names.append("a comment")
        elif author == issue.author:
            names.append("the reporter's comment")
        else:
            names.append(f"a comment by {as_code(author)}")
    start = "a script put together" if len(set(names)) > 1 else "the script"
    return f"{start} from {' and '.join(dict.fromkeys(names))}"
