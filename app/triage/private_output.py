"""Decides whether an issue's public summary may quote what its runs printed."""

from dataclasses import replace

from app.settings import Settings
from app.verdicts.assess import Assessment
from app.verdicts.conclusions.findings import Conclusion


def may_tell_of_host(sandbox: str | None, settings: Settings) -> bool:
    """Landlock cannot hide every fact about the host from a script."""
    return sandbox == "landlock" and not settings.public_landlock_logs


def mark_private_output(assessment: Assessment, settings: Settings) -> Assessment:
    """A summary is stored and posted, so it does not quote a script with files even while those are published.

    It may quote the runs of any claim, so one private run is enough.
    """
    has_files = any(each.candidate.script.files for each in assessment.tried)
    settled = (cell.settled_by for each in assessment.tried for cell in each.cells if cell.settled_by)
    if not (has_files or any(may_tell_of_host(each.outcome.sandbox, settings) for each in settled)):
        return assessment
    claims = [
        replace(each, tried=replace(each.tried, conclusion=_as_private(each.tried.conclusion)))
        if each.tried
        else each
        for each in assessment.claims
    ]
    return replace(assessment, conclusion=_as_private(assessment.conclusion), claims=claims)


def _as_private(conclusion: Conclusion) -> Conclusion:
    return replace(conclusion, has_private_output=True)
