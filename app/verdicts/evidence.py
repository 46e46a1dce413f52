"""What an issue brings to clustering: the failure that was pasted, and what its runs showed."""

from app.failures.clusters import Evidence
from app.failures.failure import Failure
from app.failures.signature import sign
from app.reports.report import Report
from app.verdicts.assess import Assessment
from app.verdicts.judge import Verdict


def best_failure(report: Report, assessment: Assessment) -> Failure | None:
    """The account of the crash that says most."""
    observed = [cell.observed for cell in assessment.cells if cell.settled is Verdict.REPRODUCED]
    known = [failure for failure in (assessment.diagnosis, report.failure, *observed[-1:]) if failure]
    return max(known, key=lambda failure: sign(failure).key is not None, default=None)


def gather(report: Report, assessment: Assessment) -> Evidence:
    reproduced = [cell for cell in assessment.cells if cell.settled is Verdict.REPRODUCED]
    # A signal's own trace shows where the main thread happened to be, so only its diagnosis counts.
    observed = [cell.observed for cell in reproduced if cell.observed and not cell.observed.signal]
    signatures = [sign(failure) for failure in (assessment.diagnosis, report.failure, *observed) if failure]
    is_vague = bool(signatures) and all(signature.is_vague for signature in signatures)
    if is_vague and any(cell.is_open for cell in assessment.cells):
        return Evidence()  # its runs are about to say more
    keys = {signature.key for signature in signatures if signature.key}
    if reproduced and assessment.candidate:
        keys.add(f"script {assessment.candidate.script.hash}")
    # A flaky crash may pass anywhere, and a script that never failed has shown nothing by passing.
    telling = reproduced and not any(cell.is_flaky for cell in reproduced)
    return Evidence(
        keys=frozenset(keys),
        is_vague=is_vague and not reproduced,
        operator=next((signature.operator for signature in signatures if signature.operator), None),
        reproduces_on=frozenset(cell.build.id for cell in reproduced if not cell.is_flaky),
        passes_on=frozenset(
            cell.build.id for cell in assessment.cells if telling and cell.settled is Verdict.PASSED
        ),
    )
