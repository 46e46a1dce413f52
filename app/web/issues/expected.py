"""Collects what the runs of an issue's script are compared with, for its page."""

from dataclasses import dataclass

from app.failures.failure import Failure
from app.reports.report import Side
from app.verdicts.cells.withholding import withheld
from app.verdicts.oracles.prints import Prints
from app.verdicts.oracles.raises import Raises
from app.web.dependencies import ViewedIssue

MAX_OUTPUTS = 3


@dataclass(frozen=True)
class Expected:
    failure: Failure | None = None
    wanted_error: Failure | None = None
    wrong: tuple[str, ...] = ()
    right: tuple[str, ...] = ()


def expected_of(viewed: ViewedIssue) -> Expected:
    assessment, oracle, report = viewed.assessment, viewed.assessment.oracle, viewed.issue.report
    if isinstance(oracle, Raises):
        # An inferred error is taken from a run, and not from the report.
        finished = [run for run in viewed.runs if run.observation]
        is_hidden = oracle.is_inferred and any(map(viewed.output.why_hidden, finished))
        return Expected(wanted_error=withheld(oracle.error) if is_hidden else oracle.error)
    if isinstance(oracle, Prints) and oracle.results:
        results = oracle.results[-MAX_OUTPUTS:]
        return Expected(
            wrong=tuple(each.wrong for each in results if each.wrong),
            right=tuple(right for each in results for right in each.rights[:1]),
        )
    typed = [quote for claim in report.claims if assessment.is_edited for quote in claim.typed]
    if typed:  # No run has printed them yet.
        return Expected(
            wrong=tuple(each.text for each in typed if each.side is Side.WRONG),
            right=tuple(each.text for each in typed if each.side is Side.RIGHT),
        )
    # The list of claims has the other failures.
    return Expected(assessment.failure) if assessment.failure else Expected(wanted_error=report.wanted_error)
