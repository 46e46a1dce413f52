"""The script's line and the operator in which a reproduced failure truly begins."""

from dataclasses import dataclass

from app.failures.signature import operator_of
from app.reports.script import SCRIPT_FILE
from app.verdicts.assess import Assessment


@dataclass(frozen=True)
class Blame:
    line: int
    operator: str | None


def blame(assessment: Assessment) -> Blame | None:
    failure = assessment.diagnosis
    line = next((call.line for call in failure.calls if call.file == SCRIPT_FILE), None) if failure else None
    return Blame(line, operator_of(failure)) if failure and line else None
