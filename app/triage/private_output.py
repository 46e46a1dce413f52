"""Decides whether an issue's public summary may quote what its runs printed."""

from dataclasses import replace

from app.settings import Settings
from app.verdicts.assess import Assessment


def may_tell_of_host(sandbox: str | None, settings: Settings) -> bool:
    """Landlock cannot hide every fact about the host from a script."""
    return sandbox == "landlock" and not settings.public_landlock_logs


def mark_private_output(assessment: Assessment, settings: Settings) -> Assessment:
    """A summary is stored and posted, so it does not quote a script with files even while those are published."""
    has_files = assessment.candidate and assessment.candidate.script.files
    sandboxes = {cell.settled_by.outcome.sandbox for cell in assessment.cells if cell.settled_by}
    if not (has_files or any(may_tell_of_host(sandbox, settings) for sandbox in sandboxes)):
        return assessment
    return replace(assessment, conclusion=replace(assessment.conclusion, has_private_output=True))
