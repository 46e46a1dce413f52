"""The oracle for a report that asks for an error which the library does not raise."""

from dataclasses import dataclass

from app.failures.failure import Failure, Kind
from app.failures.matching import is_same_failure
from app.libraries.registry import library_of
from app.reports import syntax
from app.reports.script import SCRIPT_FILE
from app.runs.observation import Observation
from app.verdicts.oracles.oracle import Oracle
from app.verdicts.reasons import Judgement, Reason, Verdict


@dataclass(frozen=True)
class Raises(Oracle):
    error: Failure
    line: int = 0  # where the script last calls the library, which is where that error belongs
    is_inferred: bool = False  # The report only pastes the error. The runs suggest that it asks for it.

    def judge(self, observation: Observation, ending: Judgement) -> Judgement:
        errors = (*observation.failures[-1:], *observation.hidden[-1:])
        if observation.outcome.signal or ending.verdict not in (Verdict.PASSED, Verdict.OTHER_FAILURE):
            return ending
        may_want_shortage = self.error.message or str(self.error.exception).endswith("MemoryError")
        for error in filter(is_refusal, errors) if may_want_shortage or not observation.shortage else ():
            is_there = (
                max((call.line for call in error.calls if call.file == SCRIPT_FILE), default=0) >= self.line
            )
            has_class = error.exception == self.error.exception and is_there
            if is_same_failure(self.error, error) if self.error.message else has_class:
                return Judgement(Verdict.PASSED, Reason.WANTED_ERROR, error)
            if is_there:
                return Judgement(Verdict.PASSED, Reason.OTHER_ERROR, error)
        if ending.verdict is Verdict.PASSED and errors:
            return Judgement(Verdict.OTHER_FAILURE, Reason.OTHER_FAILURE, errors[0])
        return Judgement(Verdict.REPRODUCED, Reason.NO_ERROR) if ending.verdict is Verdict.PASSED else ending


def is_refusal(failure: Failure) -> bool:
    """Is it an ordinary error of the library? Where the library has such errors, a failed check is a crash."""
    library = library_of(failure)
    if failure.kind is not Kind.EXCEPTION:
        return failure.kind is Kind.CHECK and not library.traces.native_errors
    is_native = failure.comes_from_library and (not failure.calls or failure.calls[0].in_script)
    return is_native or any(f"/{library.package}/" in call.file for call in failure.calls)


def raises_in(code: str, error: Failure, is_inferred: bool = False) -> Raises:
    tree, idle = syntax.parse(code), {"print", "repr", *library_of(error).traces.waiting_calls}
    statements = tree.body if tree else []
    working = (each for each in statements if any(name not in idle for name, _ in syntax.find_calls(each)))
    return Raises(error, max((statement.lineno for statement in working), default=0), is_inferred)
