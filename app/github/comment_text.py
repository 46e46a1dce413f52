"""Writes crashgrid's comment. Its matrix has no counts, so that a rerun with the same result changes nothing."""

from sqlalchemy.orm import Session

from app.github.results import Results, is_by_bot
from app.settings import Settings
from app.store.tables.issues import IS_PRESENT, IssueRow, select_listed_issues
from app.store.tables.repositories import RepositoryRow
from app.triage.clusters.clustering import MAX_DUPLICATES_IN_COMMENT
from app.triage.rules_version import was_read_by_other_rules
from app.verdicts.findings import Status
from app.verdicts.reasons import Verdict


def comment_text(
    session: Session,
    issue: IssueRow,
    settings: Settings,
    *,
    is_posted: bool = False,
    results: Results | None = None,
) -> str | None:
    """Return None while there is nothing useful to say. But a posted comment must not keep a withdrawn verdict.

    A caller that has already assessed the issue can pass its `results` in.
    """
    if was_read_by_other_rules(issue.rules_version):  # Reading it again queues the comment.
        return None
    if is_by_bot(issue) and not is_posted:
        return None
    results = results or Results.load(session, issue, settings)
    verdicts = {cell.verdict for cell in results.assessment.cells}
    is_active = any(verdict.is_active for verdict in verdicts)
    has_not_started = verdicts and verdicts <= {Verdict.WAITING, Verdict.CANCELLED}
    has_no_verdict = has_not_started or results.status in (Status.NOT_RUN, Status.NOT_A_CRASH)
    if is_active or results.status is Status.PENDING or (has_no_verdict and not is_posted):
        return None
    duplicates = _duplicate_references(session, issue)
    parts = [
        f"**crashgrid: {results.status.label}.** {results.summary()}".rstrip(),
        results.script_and_matrix(session),
        results.unrun_script_note,
        *(f"Please add {request}." for request in results.requests),
        duplicates and f"Likely the same crash: {', '.join(duplicates)}",
        results.link(settings),
    ]
    return "\n\n".join(part for part in parts if part)


def reference_from(issue: IssueRow, other: IssueRow) -> str:
    return f"#{other.number}" if other.repository_id == issue.repository_id else other.reference


def _duplicate_references(session: Session, issue: IssueRow) -> list[str]:
    if not issue.cluster_id:
        return []
    # Readers of this issue may not be allowed to know about issues in another repository. Name those only if
    # GitHub has said that their repository is public. An imported file or pasted text does not say that.
    is_known_public = ~RepositoryRow.is_private & RepositoryRow.github_id.is_not(None)
    may_name = (IssueRow.repository_id == issue.repository_id) | IssueRow.repository.has(is_known_public)
    others = select_listed_issues().where(IssueRow.cluster_id == issue.cluster_id, IssueRow.id != issue.id)
    oldest = others.where(IS_PRESENT, IssueRow.is_public, may_name).order_by(IssueRow.created_at, IssueRow.id)
    rows = session.scalars(oldest.limit(MAX_DUPLICATES_IN_COMMENT))
    return [reference_from(issue, row) for row in rows]
