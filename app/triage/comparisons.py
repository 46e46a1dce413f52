"""Gives the stored issues' scripts to a comparison or an export, and stores what a comparison found."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.builds.build import Build
from app.reports.edits import Edit, apply_edit
from app.reports.report import Report
from app.settings import Settings
from app.store.tables.base import now
from app.store.tables.builds import ComparisonRow, catalogue_of
from app.store.tables.issues import IS_PRESENT, IssueRow, load_issue, select_full_issues
from app.store.tables.scripts import CandidateRow, RevisionRow, ScriptRow, hidden_files, load_files
from app.triage.ingest.reading import read_batch
from app.triage.refresh import assessment_of
from app.triage.rules_version import RULES_VERSION
from app.triage.service import Service
from app.triage.shared_settings import requires_approval
from app.verdicts.comparison import Comparison, doubt_about_fix
from app.verdicts.conclusions.findings import Status

BATCH = 200  # issues per transaction


@dataclass(frozen=True)
class StoredScript:
    issue: IssueRow
    report: Report  # with only the scripts that may be run
    edit: Edit | None  # it replaces the script of one claim
    files: dict[str, bytes]
    obstacle: str | None = None  # why nothing may be run
    has_hidden_files: bool = False
    approved: tuple[str, ...] | None = None  # the hashes of the scripts that may run, if some may not


def stored_scripts(service: Service) -> Iterator[StoredScript]:
    """Yield each reported defect that has a script, open or closed."""
    # Just after an upgrade, the stored reports may lack what the current rules need.
    while read_batch(service, ~IssueRow.rules_version.startswith(RULES_VERSION)):
        pass
    has_script = IssueRow.id.in_(select(CandidateRow.issue_id))
    with service.database.as_host_error(), service.read() as session:
        ids = session.scalars(select(IssueRow.id).where(IS_PRESENT, has_script | ~IssueRow.is_read)).all()
    for start in range(0, len(ids), BATCH):
        batch = select_full_issues().where(IssueRow.id.in_(ids[start : start + BATCH])).order_by(IssueRow.id)
        with service.database.as_host_error(), service.read() as session:
            scripts = [_load_script(session, row, service.settings) for row in session.scalars(batch).all()]
        yield from filter(None, scripts)


def _load_script(session: Session, issue: IssueRow, settings: Settings) -> StoredScript | None:
    report = issue.report
    if not issue.is_read:
        return StoredScript(issue, Report(), None, {}, "Its latest text has not been read yet.")
    if not report.is_run or not report.candidates:
        return None
    assessment = assessment_of(session, issue, settings)
    is_all_dismissed = all(claim.is_dismissed for claim in report.claims)
    # A question is run too, but it is a defect only if its runs say so.
    if is_all_dismissed or (not issue.kind.is_defect and assessment.conclusion.status is Status.NOT_A_CRASH):
        return None
    chosen, approved = assessment.candidate, _approved_hashes(session, issue, settings)
    if approved is not None and (not chosen or chosen.script.hash not in approved):
        obstacle = "Its script needs approval. On its page, start its runs, and approve it."
        return StoredScript(issue, Report(), None, {}, obstacle)
    edit = session.get_one(RevisionRow, issue.edit_id).load_edit(session) if issue.edit_id else None
    if approved is not None:
        report = report.with_approved(approved)
    # A guess has proved itself on some build, but it would be dropped if neither of two builds showed the bug.
    # An approved script is kept as an edit too, because other rules may repair it differently.
    if chosen and not edit and (chosen.is_guess or approved is not None):
        edit = Edit(chosen.script)
        report = apply_edit(report, edit, chosen.origin)
    if not edit:
        return StoredScript(issue, report, None, {})
    files, hidden = load_files(session, edit.script), hidden_files(session, issue.id, edit.script)
    return StoredScript(issue, report, edit, files, has_hidden_files=bool(hidden), approved=approved)


def _approved_hashes(session: Session, issue: IssueRow, settings: Settings) -> tuple[str, ...] | None:
    """Return None if all of the issue's scripts may run."""
    if not (issue.from_github and requires_approval(session, settings)):
        return None
    hashes = {candidate.script.hash for candidate in issue.report.candidates}
    query = select(ScriptRow.hash).where(ScriptRow.hash.in_(hashes), ScriptRow.approved_by.is_not(None))
    approved = set(session.scalars(query))
    return None if approved == hashes else tuple(sorted(approved))


def is_fix_in_doubt(
    session: Session, settings: Settings, build: Build, issue_id: int, baseline_id: str
) -> bool:
    """Judge a pass on `build` as `compare` does, from the issue's own runs."""
    issue, baseline = load_issue(session, issue_id), catalogue_of(session).find(baseline_id)
    return bool(doubt_about_fix(issue.report, assessment_of(session, issue, settings), baseline, build))


def store_comparisons(
    service: Service, old: Build, new: Build, results: list[tuple[IssueRow, Comparison]]
) -> None:
    """Skip each issue whose script has changed or was erased while the comparison ran."""
    with service.read() as session:
        if catalogue_of(session).builds.get(new.id) != new:  # A wheel that was given by its path has no page.
            return
    for start in range(0, len(results), BATCH):
        with service.write() as session:
            for issue, comparison in results[start : start + BATCH]:
                current = session.scalar(select(IssueRow.revision_id).where(IssueRow.id == issue.id))
                if current and current == issue.revision_id:
                    row = ComparisonRow(build_id=new.id, issue_id=issue.id, reason=comparison.reason)
                    row.effect, row.before, row.after = comparison.effect, comparison.before, comparison.after
                    row.baseline_id, row.revision_id, row.created_at = old.id, current, now()
                    session.merge(row)
