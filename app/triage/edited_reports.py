"""Works out what an edit would make of an issue's report."""

from dataclasses import replace

from app.libraries.library import Library
from app.reports.claims import new_claim
from app.reports.edits import Edit, apply_edit, library_to_edit
from app.reports.origin import Origin, OriginKind
from app.reports.report import Claim, Report
from app.store.tables.issues import IssueRow


def unedited_report(issue: IssueRow) -> Report:
    return issue.report.unedited or issue.report


def edited_claim(report: Report) -> Claim | None:
    return next((claim for claim in report.claims if claim.is_edited), None)


def library_for_script(issue: IssueRow, code: str) -> Library:
    return library_to_edit(unedited_report(issue), code)


def report_with_edit(issue: IssueRow, edit: Edit) -> Report:
    """Nothing of the current edit applies. Whoever writes a script for a claim does not want it dismissed."""
    report = unedited_report(issue)
    if not (report.claims or report.fault):  # It has not been read yet.
        report = replace(report, claims=(new_claim(issue.title),))
    report = apply_edit(report, edit, Origin(OriginKind.EDIT))
    edited = {claim.key for claim in report.claims if claim.is_edited}
    return report.with_dismissed(issue.dismissals.keys() - edited)
