"""The oracle for a wrong result that the script prints."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from app.failures.failure import Failure
from app.failures.matching import shows_any
from app.libraries.library import Library
from app.libraries.registry import library_of
from app.reports.values import is_close
from app.runs.observation import Observation
from app.verdicts.cells.reasons import ComparedLine, Judgement, Reason, Verdict
from app.verdicts.oracles.oracle import Oracle
from app.verdicts.oracles.output_search import Key, is_paste_of, printed_lines


class Result(NamedTuple):
    """A line of output that tells whether a build has the defect."""

    key: Key | None  # None if any statement may print it
    wrong: str  # as the report has it; empty if no run has printed a wrong result
    rights: tuple[str, ...] = ()


@dataclass(frozen=True)
class Prints(Oracle):
    results: tuple[Result, ...] = ()  # empty if the runs print parts of the report, but no line decides
    is_partial: bool = False  # The report pastes other values too, which do not change and may be wrong.
    is_paired: bool = False  # The report gives each line's right result, so one wrong line shows the defect.
    usual_errors: tuple[Failure, ...] = ()  # The script catches these on every build.

    def for_any_script(self) -> "Prints":
        """Return the oracle for an edited script, whose statements have other places."""
        return replace(self, results=tuple(result._replace(key=None) for result in self.results))

    def judge(self, observation: Observation, ending: Judgement) -> Judgement:
        library, printed = library_of(observation.outcome), printed_lines(observation.outcome.printed or ())
        lines = tuple(_compare(result, printed, library) for result in self.results)
        wrong = [line for line in lines if is_paste_of(line.wrong, line.printed, library)]
        right = [line for line in lines if is_paste_of(line.right, line.printed, library)]
        only_wrong = [line for line in wrong if line not in right]
        # What the script does after it has printed the wrong result does not matter.
        if only_wrong and (self.is_paired or len(only_wrong) == len(lines)):
            return Judgement(Verdict.REPRODUCED, Reason.WRONG_RESULT, lines=lines)
        has_gone_on = ending.reason is Reason.PRINTED_ERROR
        is_usual = has_gone_on and shows_any(self.usual_errors, observation.failures)
        if ending.verdict is not Verdict.PASSED and not is_usual:
            return ending
        if lines and len(right) == len(lines) and not wrong:
            return Judgement(Verdict.PASSED, Reason.RIGHT_RESULT, lines=lines)
        changed = (line for line in lines if line.wrong and line not in wrong)
        if all(is_close(line.wrong, line.printed, library) for line in changed):
            return Judgement(Verdict.UNDECIDED, Reason.UNCLEAR_RESULT, lines=lines)
        if any(line.right and line not in right for line in lines):
            return Judgement(Verdict.OTHER_FAILURE, Reason.OTHER_RESULT, lines=lines)
        return Judgement(Verdict.UNDECIDED, Reason.WRONG_RESULT_GONE, lines=lines)


def _compare(result: Result, printed: Mapping[Key, str], library: Library) -> ComparedLine:
    key = result.key or max(
        printed,
        key=lambda key: [is_paste_of(text, printed[key], library) for text in (result.wrong, *result.rights)],
        default=None,
    )
    text = printed.get(key, "") if key else ""
    matching = [right for right in result.rights if is_paste_of(right, text, library)]
    right = next(iter([*matching, *result.rights]), "")
    return ComparedLine(next(iter(key.place), None) if key else None, result.wrong, right, text)
