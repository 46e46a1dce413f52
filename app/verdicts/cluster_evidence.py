"""Collects the evidence for clustering an issue: the reported failure, and what its runs showed."""

from dataclasses import replace

from app.failures.clusters import Evidence
from app.failures.failure import Failure
from app.failures.matching import is_same_failure
from app.failures.signature import signature_of
from app.libraries.registry import library_of
from app.reports.report import Report
from app.verdicts.assess import Assessment
from app.verdicts.cells.cell import reproduced_cells
from app.verdicts.symptoms import shows_wrong_result, suspected_operators

SCRIPT_KEY_PREFIX = "script "  # begins the key that joins issues whose identical scripts reproduce


def representative_failure(assessment: Assessment) -> Failure | None:
    """Return the failure that represents the issue, and prefer one whose signature can join a cluster."""
    observed = [cell.observed for cell in reproduced_cells(assessment.cells)]
    known = [failure for failure in (assessment.diagnosis, assessment.failure, *observed[-1:]) if failure]
    return max(known, key=lambda failure: signature_of(failure).key is not None, default=None)


def public_failure(assessment: Assessment) -> Failure | None:
    """This is stored, listed and searched. If the runs' output is private, only a signal comes from them."""
    failure = representative_failure(assessment)
    if not (failure and assessment.conclusion.has_private_output):
        return failure
    return replace(failure, message="") if failure.signal else assessment.failure


def cluster_evidence(report: Report, assessment: Assessment) -> Evidence:
    if not (report.kind.is_defect or reproduced_cells(assessment.cells)):
        return Evidence()
    failing, reported = reproduced_cells(assessment.cells), assessment.failure
    # A signal's trace only shows where the main thread happened to be, so use its diagnosis instead.
    observed = [cell.observed for cell in failing if cell.observed and not cell.observed.signal]
    if report.failures[1:]:  # One issue with two failures must not join their two clusters.
        observed = [failure for failure in observed if reported and is_same_failure(reported, failure)]
    failures = [failure for failure in (assessment.diagnosis, reported, *observed) if failure]
    # An error that was pasted without its subject would join the issues of every other subject.
    failures = [failure for failure in failures if failure.subject] or failures
    signatures = [signature_of(failure) for failure in failures]
    is_vague = bool(signatures) and all(signature.is_vague for signature in signatures)
    if is_vague and any(cell.awaits_verdict for cell in assessment.cells):
        return Evidence()  # wait for its runs, which may give better evidence
    keys = {key for signature in signatures for key in (signature.key, signature.code_key) if key}
    wrong_in = frozenset[str]()
    if failing and assessment.candidate:
        keys.add(SCRIPT_KEY_PREFIX + library_of(report).releases.prefix + assessment.candidate.script.hash)
        if shows_wrong_result(assessment):
            wrong_in = suspected_operators(report, assessment.candidate.script.code)
    # A flaky crash may pass anywhere, and the passes of a script that never failed show nothing.
    is_steady = failing and not any(cell.is_flaky for cell in failing)
    passing = [cell for cell in assessment.cells if is_steady and cell.is_clear]
    return Evidence(
        keys=frozenset(keys),
        is_vague=is_vague and not failing,
        operator=next((signature.operator for signature in signatures if signature.operator), None),
        reproduces_on=frozenset(cell.build.id for cell in failing if not cell.is_flaky),
        passes_on=frozenset(cell.build.id for cell in passing),
        stage=assessment.stage,
        wrong_in=wrong_in,
    )
