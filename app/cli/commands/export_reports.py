"""Implements `crashgrid export-reports`, which writes the stored scripts as a folder that `compare` can run."""

import sys
from pathlib import Path

from app.errors import InputError
from app.reports.formats.exported import SUFFIX, Additions, write_exported
from app.settings import Settings
from app.text import quantity
from app.triage.comparisons import stored_scripts
from app.triage.shared_settings import service_for_command


def export_reports(settings: Settings, folder: Path, with_hidden: bool) -> None:
    written = hidden = 0
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise InputError(f"{folder} is not empty, so nothing was written")
        for stored in stored_scripts(service_for_command(settings)):
            issue = stored.issue
            is_hidden = not issue.is_public or issue.repository.is_private
            obstacle = stored.obstacle
            if is_hidden or stored.has_hidden_files:
                hidden += 1
            if is_hidden and not with_hidden:
                continue
            if stored.has_hidden_files and not with_hidden:
                obstacle = "Its attached files are not published."
            if obstacle:
                print(f"crashgrid: {issue.reference} is left out. {obstacle}", file=sys.stderr)
                continue
            kind = issue.kind_correction.kind if issue.kind_correction else None
            dismissed = tuple(claim.key for claim in issue.report.claims if claim.is_dismissed)
            additions = Additions(
                issue.library, issue.is_script, kind, stored.edit, stored.files, dismissed, stored.approved
            )
            name = f"{issue.repository.name.replace('/', '+')}+{issue.number}{SUFFIX}"
            (folder / name).write_text(write_exported(issue.as_issue(), additions), "utf-8")
            written += 1
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from None
    note = f" It lacks {quantity(hidden, 'report')} that visitors cannot see in full; --hidden adds those."
    if with_hidden:
        note = " Visitors cannot see all of them, so keep the folder private."
    print(f"Wrote {quantity(written, 'report')} to {folder}.{note if hidden else ''}")
