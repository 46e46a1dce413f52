"""What an issue brings to clustering: the failure that was pasted, and what its runs showed."""

from app.failures.clusters import Evidence
from app.failures.failure import Failure
from app.failures.signature import signature_of
from app.reports.report import Report
from app.verdicts.assess import Assessment
from app.verdicts.cell import reproduced
from app.verdicts.reasons import Verdict

SCRIPT_KEY = "script "  # begins the key that joins issues whose identical scripts reproduce


def best_failure(report: Report, assessment: Assessment) -> Failure | None:
    """The account of the crash that says most."""
    observed = [cell.observed for cell in reproduced(assessment.cells)]
    known = [failure for failure in (assessment.diagnosis, report.failure, *observed[-1:]) if failure]
    return max(known, key=lambda failure: signature_of(failure).key is not None, default=None)


def cluster_evidence(report: Report, assessment: Assessment) -> Evidence:
    failing = reproduced(assessment.cells)
    # A signal's own trace shows where the main thread happened to be, so only its diagnosis counts.
    observed = [cell.observed for cell in failing if cell.observed and not cell.observed.signal]
    signatures = [
        signature_of(failure) for failure in (assessment.diagnosis, report.failure, *observed) if failure
    ]
    is_vague = bool(signatures) and all(signature.is_vague for signature in signatures)
    if is_vague and any(cell.is_open for cell in assessment.cells):
        return Evidence()  # its runs are about to say more
    keys = {signature.key for signature in signatures if signature.key}
    if failing and assessment.candidate:
        keys.add(SCRIPT_KEY + assessment.candidate.script.hash)
    # A flaky crash may pass anywhere, and a script that never failed has shown nothing by passing.
    telling = failing and not any(cell.is_flaky for cell in failing)
    return Evidence(
        keys=frozenset(keys),
        is_vague=is_vague and not failing,
        operator=next((signature.operator for signature in signatures if signature.operator), None),
        reproduces_on=frozenset(cell.build.id for cell in failing if not cell.is_flaky),
        passes_on=frozenset(
            cell.build.id for cell in assessment.cells if telling and cell.settled is Verdict.PASSED
        ),
    )
