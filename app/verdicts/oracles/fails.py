"""The oracle for a failure: the one that the report pasted, or the script's own failed assertion."""

import re
from dataclasses import dataclass
from itertools import product

from app.failures.failure import Failure, Kind
from app.failures.matching import is_from_other_file, is_same_failure, shows_any
from app.failures.signature import TEST_HELPERS, is_specific
from app.libraries.registry import library_of
from app.reports.code import syntax
from app.reports.extract.snippet import without_spaces
from app.reports.report import Quote
from app.runs import signs
from app.runs.observation import Observation
from app.verdicts.cells.reasons import Judgement, Reason, Verdict
from app.verdicts.oracles.error_search import find_error, names_error
from app.verdicts.oracles.oracle import Oracle

_PASS_MARK = re.compile(
    r"(?i)\W*(?:this |it |which )?(?:passes|passed|holds|works|ok|fine)\b(?! \w)(?!.*fail)"
)


@dataclass(frozen=True)
class Fails(Oracle):
    failures: tuple[Failure, ...] = ()  # those that were read from the report
    quotes: tuple[Quote, ...] = ()  # A run's error also counts if its words are here.
    needs_specific_match: bool = False
    counts_assertion: bool = True
    counts_exit_status: bool = False  # The script ends its own check with `sys.exit`.
    counts_any_crash: bool = False  # for a report that pastes no failure
    marked_lines: frozenset[str] = frozenset()  # the lines with a comment such as `# error`
    is_conclusive: bool = True  # False if a run with no failure may still have the defect
    is_overridden: bool = False  # An edit has replaced the report's failure.
    # If the script catches the failure, it can hide a new error too. These are the ones that came with the failure.
    caught_with_it: tuple[Failure, ...] = ()
    may_come_at_exit: bool = False  # The final wait for pending work could hide the failure.

    def judge(self, observation: Observation, ending: Judgement) -> Judgement:
        if shown := self._find_pasted(observation):
            return shown
        expects_hang = any(each.kind is Kind.HANG for each in self.failures) and not self.needs_specific_match
        if ending.reason is Reason.TIME_LIMIT and expects_hang:
            return _judge_hang(observation, ending.observed)
        failure = ending.observed
        if ending.verdict is Verdict.OTHER_FAILURE and failure and failure not in observation.staged:
            return self._judge_unpasted(failure, observation) or ending
        if ending.reason is Reason.EXIT_STATUS and self.counts_exit_status:
            return Judgement(Verdict.REPRODUCED, Reason.SCRIPT_EXIT)
        if ending.verdict is Verdict.PASSED and self.caught_with_it:
            for hidden in observation.hidden:
                if hidden.comes_from_library and not shows_any(self.caught_with_it, [hidden]):
                    return Judgement(Verdict.OTHER_FAILURE, Reason.OTHER_FAILURE, hidden)
        if ending.verdict is Verdict.PASSED and not self.is_conclusive:
            return Judgement(Verdict.UNDECIDED, Reason.NOTHING_TO_COMPARE)
        return ending

    def _find_pasted(self, observation: Observation) -> Judgement | None:
        """It counts even if the script hid it."""
        seen = (*observation.failures, *observation.hidden)

        def shown(reason: Reason, failure: Failure, quote: str = "") -> Judgement:
            is_hidden = failure not in observation.failures and failure.kind is not Kind.SIGNAL
            return Judgement(Verdict.REPRODUCED, reason, failure, quote=quote, is_hidden=is_hidden)

        for failure, expected in product(seen, self.failures):
            is_imitation = failure in observation.staged and expected.comes_from_library
            if is_imitation or not is_same_failure(expected, failure):
                continue
            if not self.needs_specific_match or is_specific(expected) or _has_same_trace(expected, failure):
                reason = Reason.AS_EDITED if self.is_overridden else Reason.AS_REPORTED
                return shown(reason, failure, expected.headline)
        for failure in seen:
            if failure in observation.staged or any(is_from_other_file(e, failure) for e in self.failures):
                continue
            if quote := find_error(failure, self.quotes):
                has_class = str(failure.exception) in quote and not self.needs_specific_match
                if has_class or is_specific(failure):
                    return shown(Reason.QUOTED, failure, quote)
        # An assertion that fails before any work in the library only checks the host.
        if self.counts_assertion and not observation.outcome.was_idle:
            failed = next(filter(_checks_for_defect, seen), None)
            return shown(Reason.SCRIPT_ASSERTION, failed) if failed else None
        return None

    def _judge_unpasted(self, failure: Failure, observation: Observation) -> Judgement | None:
        if self.failures or self.needs_specific_match or not (failure.comes_from_library or failure.signal):
            return None
        if quote := names_error(failure, self.quotes):
            return Judgement(Verdict.REPRODUCED, Reason.NAMED, failure, quote=quote)
        if not self.counts_any_crash or observation.outcome.exit_code == 0:
            return None
        if any(without_spaces(call.code) in self.marked_lines for call in failure.calls if call.in_script):
            return Judgement(Verdict.REPRODUCED, Reason.MARKED_LINE, failure)
        is_crash = failure.kind in (Kind.CHECK, Kind.SIGNAL)
        return Judgement(Verdict.REPRODUCED, Reason.CRASH, failure) if is_crash else None


def _has_same_trace(pasted: Failure, seen: Failure) -> bool:
    """A general message still identifies an error that passes through the same functions of the library."""
    functions = [{call.function for call in each.calls[:4] if not call.in_script} for each in (pasted, seen)]
    return pasted.kind is Kind.EXCEPTION and len(functions[0] & functions[1]) > 1


def _judge_hang(observation: Observation, last: Failure | None) -> Judgement:
    outcome = observation.outcome
    if last and signs.is_missing_api(last):  # a child process died of it, and its parent waits for ever
        return Judgement(Verdict.INCOMPATIBLE, Reason.MISSING_API, last)
    if outcome.starved_seconds > outcome.seconds / 4 and not outcome.was_asleep:
        return Judgement(Verdict.TIMED_OUT, Reason.BUSY_HOST)
    if outcome.silent_seconds >= outcome.seconds / 3:
        return Judgement(Verdict.REPRODUCED, Reason.HANG, Failure(Kind.HANG, library=outcome.library))
    return Judgement(Verdict.TIMED_OUT, Reason.STILL_PRINTING)


def _is_said_to_pass(line: str) -> bool:
    """An assertion with such a comment passed for the reporter, so its failure is not the bug."""
    return any(map(_PASS_MARK.match, syntax.comments_in(line)))


def is_scripts_assertion(failure: Failure) -> bool:
    """A helper such as `assert_close` fails for the script that calls it."""
    raiser = failure.calls[0] if failure.calls and failure.exception == "AssertionError" else None
    return bool(raiser and (raiser.in_script or TEST_HELPERS.search(raiser.file)))


def _checks_for_defect(failure: Failure) -> bool:
    if not is_scripts_assertion(failure):
        return False
    is_said_to_pass = any(_is_said_to_pass(call.code) for call in failure.calls if call.in_script)
    return not (is_said_to_pass or signs.asks_about_the_build(failure.calls[0].code, library_of(failure)))


def checks_itself(code: str) -> bool:
    """Does the script end with an assertion? A value that it prints after that may be the wrong result."""
    lines = (line for line in code.split("\n") if not _is_said_to_pass(line))
    parts = re.split(r"\b[Aa]ssert", syntax.without_strings_and_comments("\n".join(lines)))
    return len(parts) > 1 and not re.search(r"\bprint\((?!\W*\))", parts[-1])
