"""Writes crashgrid's comment. Its matrix has no counts, so that a rerun with the same result changes nothing."""

import re

from sqlalchemy.orm import Session

from app.builds.build import Backend
from app.builds.catalogue import Catalogue
from app.settings import Settings
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import IS_PRESENT, IssueRow, select_listed_issues
from app.store.tables.repositories import RepositoryRow
from app.text import printable
from app.triage.clusters.clustering import MAX_DUPLICATES_IN_COMMENT
from app.verdicts.findings import MAY_QUOTE_THE_ISSUE, Status
from app.verdicts.reasons import Verdict

_MARKS = {Verdict.REPRODUCED: "❌", Verdict.PASSED: "✅", Verdict.OTHER_FAILURE: "⚠️", Verdict.TIMED_OUT: "⏱️"}
_ONLY_WORDS = re.compile(r"(?:[A-Za-z]+[,.;]? ){1,60}[A-Za-z]+\.")


def comment_text(
    session: Session, issue: IssueRow, settings: Settings, *, is_posted: bool = False
) -> str | None:
    """Return None while there is nothing useful to say. But a posted comment must not keep a withdrawn verdict."""
    verdicts = {cell.verdict for cell in issue.cells}
    is_active = any(verdict.is_active for verdict in verdicts)
    has_not_started = verdicts and verdicts <= {Verdict.WAITING, Verdict.CANCELLED}
    has_no_verdict = has_not_started or issue.status in (Status.NOT_RUN, Status.NOT_A_CRASH)
    if is_active or issue.status is Status.PENDING or (has_no_verdict and not is_posted):
        return None
    duplicates = _duplicate_references(session, issue)
    parts = [
        f"**crashgrid: {issue.status.label}.** {summary_as_markdown(issue)}",
        matrix_as_markdown(issue, catalogue_of(session)),
        duplicates and f"Likely the same crash: {', '.join(duplicates)}",
        link_to_runs(issue, settings),
    ]
    return "\n\n".join(part for part in parts if part)


def summary_as_markdown(issue: IssueRow) -> str:
    may_have_user_text = issue.status in MAY_QUOTE_THE_ISSUE or issue.overruling
    is_harmless = not may_have_user_text or _ONLY_WORDS.fullmatch(issue.summary)
    return issue.summary if is_harmless else as_code(issue.summary)


def link_to_runs(issue: IssueRow, settings: Settings) -> str | None:
    return settings.public_url and f"[The script, runs and logs]({settings.public_url}{issue.path})"


def reference_from(issue: IssueRow, other: IssueRow) -> str:
    return f"#{other.number}" if other.repository_id == issue.repository_id else other.reference


def as_code(text: str) -> str:
    """GitHub ignores mentions, references, links and markup inside a code span."""
    words = printable(text).replace("`", "'").split()
    return f"`{' '.join(words)[:400]}`"


def matrix_as_markdown(issue: IssueRow, catalogue: Catalogue) -> str | None:
    verdicts = {cell.build_id: cell.verdict for cell in issue.cells}
    if not any(verdict.can_judge for verdict in verdicts.values()):
        return None
    builds = catalogue.in_order(verdicts)
    grid = {(build.label, build.backend): verdicts[build.id] for build in builds}
    backends = [backend for backend in Backend if any(build.backend is backend for build in builds)]
    rows = [["", *(backend.label for backend in backends)], ["---"] * (len(backends) + 1)]
    for label in dict.fromkeys(build.label for build in builds):
        cells = (grid.get((label, backend)) for backend in backends)
        rows.append([label, *(f"{_MARKS.get(cell, '➖')} {cell.label}" if cell else "" for cell in cells)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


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
