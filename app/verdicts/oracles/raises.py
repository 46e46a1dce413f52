"""The oracle for a report that asks for an error which the library does not raise."""

import ast
import re
from dataclasses import dataclass

from app.failures.failure import Failure, Kind
from app.failures.matching import is_same_failure
from app.libraries.registry import library_of
from app.reports.code import syntax
from app.reports.script import SCRIPT_FILE
from app.runs.observation import Observation
from app.verdicts.cells.reasons import Judgement, Reason, Verdict
from app.verdicts.oracles.oracle import Oracle

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


@dataclass(frozen=True)
class Raises(Oracle):
    error: Failure
    first_line: int = 0  # of the statement where that error belongs
    last_line: int = 0  # of that statement, or of those after it that only wait for its result
    has_other_calls: bool = False  # of the same function, which may still raise nothing
    is_inferred: bool = False  # The report only pastes the error. The runs suggest that it asks for it.

    def judge(self, observation: Observation, ending: Judgement) -> Judgement:
        errors = (*observation.failures[-1:], *observation.hidden[-1:])
        if observation.outcome.signal or ending.verdict not in (Verdict.PASSED, Verdict.OTHER_FAILURE):
            return ending
        may_want_shortage = self.error.message or str(self.error.exception).endswith("MemoryError")
        for error in filter(is_refusal, errors) if may_want_shortage or not observation.shortage else ():
            line = max((call.line for call in error.calls if call.file == SCRIPT_FILE), default=0)
            if self.error.message:
                is_there = line >= self.first_line or not observation.outcome.finished
                is_wanted = is_there and is_same_failure(self.error, error)
            else:
                is_there = self.first_line <= line <= self.last_line
                is_wanted = is_there and error.exception == self.error.exception
            if is_wanted or line >= self.first_line:
                reason = Reason.WANTED_ERROR if is_wanted else Reason.OTHER_ERROR
                return Judgement(Verdict.PASSED, reason, error)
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


def raises_in(code: str, error: Failure, title: str, is_inferred: bool = False) -> Raises:
    """The error belongs to the last call that the title names, or else to the last call."""
    tree, idle = syntax.parse(code), {"print", "repr", *library_of(error).traces.waiting_calls}
    statements = [each for each in (tree.body if tree else []) if not isinstance(each, _DEFINITIONS)]
    calls = {each.lineno: {name for name, _ in syntax.find_calls(each)} - idle for each in statements}
    working = [line for line in calls if calls[line]]
    named = [line for line in working if calls[line] & set(re.findall(r"\w+", title))]
    first = max(named or working, default=0)
    following = min((line for line in working if line > first), default=code.count("\n") + 2)
    return Raises(error, first, following - 1, len(named) > 1, is_inferred)
