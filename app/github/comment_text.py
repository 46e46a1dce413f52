"""What our comment says. Its matrix has no counts, so that a rerun with the same result changes nothing."""

import re

from sqlalchemy.orm import Session

from app.builds.build import Backend
from app.builds.catalogue import Catalogue
from app.settings import Settings
from app.store.tables.builds import catalogue_of
from app.store.tables.issues import SHOWN, IssueRow, select_listed_issues
from app.store.tables.repositories import RepositoryRow
from app.text import printable
from app.triage.clusters.clustering import NAMED_IN_A_COMMENT
from app.verdicts.findings import MAY_QUOTE_THE_ISSUE, Status
from app.verdicts.reasons import Verdict

_MARKS = {Verdict.REPRODUCED: "❌", Verdict.PASSED: "✅", Verdict.OTHER_FAILURE: "⚠️", Verdict.TIMED_OUT: "⏱️"}
_ONLY_WORDS = re.compile(r"(?:[A-Za-z]+[,.;]? ){1,60}[A-Za-z]+\.")


def comment_text(
    session: Session, issue: IssueRow, settings: Settings, *, is_posted: bool = False
) -> str | None:
    """None while there is nothing useful to say. A comment that `is_posted` must not keep a verdict that is gone."""
    unsettled = any(cell.verdict.is_active for cell in issue.cells)
    not_started = issue.cells and all(
        cell.verdict in (Verdict.WAITING, Verdict.CANCELLED) for cell in issue.cells
    )
    has_no_verdict = not_started or issue.status in (Status.NOT_RUN, Status.NOT_A_CRASH)
    if unsettled or issue.status is Status.PENDING or (has_no_verdict and not is_posted):
        return None
    is_harmless = not (issue.status in MAY_QUOTE_THE_ISSUE or issue.overruling) or _ONLY_WORDS.fullmatch(
        issue.summary
    )
    summary = issue.summary if is_harmless else _as_code(issue.summary)
    duplicates = _duplicates(session, issue)
    parts = [
        f"**crashgrid: {issue.status.label}.** {summary}",
        _matrix(issue, catalogue_of(session)),
        duplicates and f"Likely the same crash: {', '.join(duplicates)}",
        settings.public_url and f"[The script, runs and logs]({settings.public_url}{issue.path})",
    ]
    return "\n\n".join(part for part in parts if part)


def _as_code(text: str) -> str:
    """GitHub sees no mention, reference, link or markup in a code span."""
    words = printable(text).replace("`", "'").split()
    return f"`{' '.join(words)[:400]}`"


def _matrix(issue: IssueRow, catalogue: Catalogue) -> str | None:
    verdicts = {cell.build_id: cell.verdict for cell in issue.cells}
    if not any(verdict.judges for verdict in verdicts.values()):
        return None
    builds = catalogue.in_order(verdicts)
    places = {(build.label, build.backend): verdicts[build.id] for build in builds}
    backends = [backend for backend in Backend if any(build.backend is backend for build in builds)]
    rows = [["", *(backend.label for backend in backends)], ["---"] * (len(backends) + 1)]
    for label in dict.fromkeys(build.label for build in builds):
        cells = (places.get((label, backend)) for backend in backends)
        rows.append([label, *(f"{_MARKS.get(cell, '➖')} {cell.label}" if cell else "" for cell in cells)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _duplicates(session: Session, issue: IssueRow) -> list[str]:
    if not issue.cluster_id:
        return []
    # Whoever reads this issue may not be allowed to know of one in another repository,
    # unless GitHub has said that it is public. A file or a paste does not say.
    may_name = (IssueRow.repository_id == issue.repository_id) | IssueRow.repository.has(
        ~RepositoryRow.is_private & RepositoryRow.github_id.is_not(None)
    )
    mates = select_listed_issues().where(
        IssueRow.cluster_id == issue.cluster_id, IssueRow.id != issue.id, SHOWN, IssueRow.is_public, may_name
    )
    return [
        f"{'' if mate.repository_id == issue.repository_id else mate.repository.name}#{mate.number}"
        for mate in session.scalars(
            mates.order_by(IssueRow.created_at, IssueRow.id).limit(NAMED_IN_A_COMMENT)
        )
    ]
