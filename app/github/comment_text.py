"""Decides what the service's comment on a stored issue says, and whether there is one."""

from collections.abc import Iterator

from sqlalchemy.orm import Session

from app.github.rendering import has_verdict, render_comment
from app.github.results import Results, is_by_bot
from app.settings import Settings
from app.store.tables.github import BotCommentRow
from app.store.tables.issues import IS_PRESENT, IssueRow, select_listed_issues
from app.store.tables.repositories import RepositoryRow
from app.triage.clusters.clustering import MAX_DUPLICATES_IN_COMMENT
from app.triage.rules_version import was_read_by_other_rules
from app.verdicts.assess import Assessment
from app.verdicts.conclusions.findings import Status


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
    is_active = any(cell.verdict.is_active for cell in results.assessment.cells)
    if is_active or results.status is Status.PENDING or not (is_posted or has_verdict(results.assessment)):
        return None
    text = render_comment(
        results.assessment,
        results.script_and_matrix(session),
        results.unrun_script_note,
        results.requests,
        _duplicate_references(session, issue),
        results.link(settings),
    )
    row = session.get(BotCommentRow, issue.id) if is_posted else None
    if row and row.text and row.text in _with_earlier_nightlies(text, results.assessment):
        return row.text
    return text


def _with_earlier_nightlies(text: str, assessment: Assessment) -> Iterator[str]:
    """Yield the text as it read on each earlier night with the same result. Such a comment needs no edit."""
    nightlies = [cell for cell in assessment.cells if cell.build.is_nightly]
    for cell in nightlies[:-1]:
        if cell.verdict is nightlies[-1].verdict:
            yield text.replace(nightlies[-1].build.version, cell.build.version)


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
