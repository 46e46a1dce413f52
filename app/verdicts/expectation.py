"""Defines what a run must show to count as the reported bug."""

from dataclasses import dataclass

from app.failures.failure import Failure, Kind
from app.failures.matching import is_same_failure
from app.failures.signature import TEST_HELPERS
from app.libraries.registry import library_of
from app.reports import syntax
from app.reports.report import Candidate, Complaint, Report
from app.runs.observation import Observation
from app.runs.signs import asks_about_the_build


@dataclass(frozen=True)
class Expectation:
    failure: Failure | None = None  # if the report names none, a failed assertion in the script counts
    any_crash_counts: bool = True  # if it names none; False for a report about a wrong result
    needs_work: bool = True  # a pass must do work in the library, unless the failure comes without any
    may_come_at_exit: bool = False  # the final wait for pending work could hide the failure

    def find_in(self, observation: Observation) -> Failure | None:
        """Return the expected failure as this run gave it, even if the script hid it."""
        for failure in (*observation.failures, *observation.hidden):
            if self.failure is None:
                # An assertion that fails before any work in the library only checks the host.
                if is_script_assertion(failure) and not observation.outcome.was_idle:
                    return failure
                continue
            is_imitation = failure in observation.staged and _comes_from_library(self.failure)
            if is_same_failure(self.failure, failure) and not is_imitation:
                return failure
        return None


def expectation_of(report: Report, candidate: Candidate | None) -> Expectation:
    failure = report.failure
    tree = syntax.parse(candidate.script.code) if candidate else None
    blames_import = failure and failure.is_in_an_import
    only_imports = failure and tree and all(map(syntax.imported_packages, tree.body))
    any_crash_counts = report.complaint is not Complaint.RESULT
    ends_the_process = failure and (failure.kind in (Kind.SIGNAL, Kind.HANG) or report.aborts)
    may_come_at_exit = bool(ends_the_process) if failure else any_crash_counts
    needs_work = not (blames_import or only_imports)
    return Expectation(failure, any_crash_counts, needs_work, may_come_at_exit)


def is_script_assertion(failure: Failure) -> bool:
    raiser = failure.calls[0] if failure.calls and failure.exception == "AssertionError" else None
    is_from_script = raiser and (raiser.in_script or TEST_HELPERS.search(raiser.file))
    return bool(raiser and is_from_script and not asks_about_the_build(raiser.code, library_of(failure)))


def _comes_from_library(failure: Failure) -> bool:
    return failure.kind is Kind.CHECK or (bool(failure.calls) and not failure.calls[0].in_script)
