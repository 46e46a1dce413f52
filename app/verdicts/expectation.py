"""Defines what a run must show to count as the reported bug."""

import re
from dataclasses import dataclass, replace

from app.failures.failure import Failure, Kind
from app.failures.matching import is_same_failure
from app.failures.signature import TEST_HELPERS, is_specific
from app.libraries.library import Library
from app.libraries.registry import DEFAULT_LIBRARY, library_of
from app.reports import syntax
from app.reports.extract.snippet import without_spaces
from app.reports.kind import ReportKind
from app.reports.outputs.values import read_values
from app.reports.prose import hints
from app.reports.report import Candidate, Change, Report, Side, StatedOutput
from app.reports.script import SCRIPT_FILE
from app.runs.observation import Observation
from app.runs.signs import asks_about_the_build
from app.verdicts.results import Match, Result, compare

_ERROR_MARK = re.compile(r"(?i)\b(?:\w*error|exception|fail|crash|raise|throw)")
_PASS_MARK = re.compile(
    r"(?i)\W*(?:this |it |which )?(?:passes|passed|holds|works|ok|fine)\b(?! \w)(?!.*fail)"
)


@dataclass(frozen=True)
class Expectation:
    failure: Failure | None = None  # if the report names none, a failed assertion in the script counts
    any_crash_counts: bool = True  # if it names none; False for a report about a wrong result
    needs_work: bool = True  # a pass must do work in the library, unless the failure comes without any
    may_come_at_exit: bool = False  # the final wait for pending work could hide the failure
    may_need_build_option: bool = True  # False once the failure was seen on a build with no options
    other_failures: tuple[Failure, ...] = ()  # the reporter pasted these too, so each of them counts
    marked_lines: frozenset[str] = frozenset()  # if it names none: the lines with a comment such as `# error`
    outputs: tuple[StatedOutput, ...] = ()
    results: tuple[Result, ...] = ()  # the outputs, once runs have shown which statements print them
    has_shown_wrong: bool = False  # Some build has printed the wrong result.
    wanted_error: Failure | None = None
    last_working_line: int = 0  # where the script last calls the library, which is where that error belongs
    library: str = DEFAULT_LIBRARY.name

    @property
    def failures(self) -> tuple[Failure, ...]:
        return (self.failure, *self.other_failures) if self.failure else ()

    @property
    def is_specific(self) -> bool:
        """Would other code be unlikely to meet it by chance?"""
        if self.failure:
            return all(map(is_specific, self.failures))
        wrong = [output for output in self.outputs if output.side is Side.WRONG]
        shown = [output for output in self.outputs if output.side is Side.SHOWN][-1:]
        return any(read_values(output.text, library_of(self)).is_specific for output in wrong or shown)

    def match_printed(self, observation: Observation) -> Match:
        outcome = observation.outcome
        if not (self.results and outcome.printed and outcome.imported):
            return Match.UNCLEAR
        return compare(self.results, outcome.printed, library_of(self))

    def is_wanted(self, failure: Failure) -> bool:
        """An error that is known only by its class could be any error, unless the last call raises it."""
        package = f"/{library_of(self).package}/"
        is_native = failure.comes_from_library and (not failure.calls or failure.calls[0].in_script)
        is_from_library = (
            failure.kind is Kind.CHECK or is_native or any(package in call.file for call in failure.calls)
        )
        if not (wanted := self.wanted_error) or not is_from_library:
            return False
        if wanted.message:
            return is_same_failure(wanted, failure)
        lines = [call.line for call in failure.calls if call.file == SCRIPT_FILE]
        return failure.exception == wanted.exception and max(lines, default=0) >= self.last_working_line

    def find_in(self, observation: Observation) -> Failure | None:
        """Return the expected failure as this run gave it, even if the script hid it."""
        for failure in (*observation.failures, *observation.hidden):
            # An assertion that fails before any work in the library only checks the host.
            if not self.failure and is_script_assertion(failure) and not observation.outcome.was_idle:
                return failure
            for expected in self.failures:
                is_imitation = failure in observation.staged and expected.comes_from_library
                if is_same_failure(expected, failure) and not is_imitation:
                    return failure
        return None

    def is_marked(self, failure: Failure) -> bool:
        """Did the library raise this error on a line that the report marks as failing?"""
        lines = {without_spaces(call.code) for call in failure.calls if call.in_script}
        return bool(lines & self.marked_lines) and failure.comes_from_library

    def led_by(self, observed: Failure | None) -> "Expectation":
        """Put first the failure that a run has shown."""
        ordered = sorted(
            self.failures, key=lambda failure: not (observed and is_same_failure(failure, observed))
        )
        return replace(self, failure=ordered[0], other_failures=tuple(ordered[1:])) if ordered else self


def expectation_of(report: Report, candidate: Candidate | None) -> Expectation:
    failures, code = report.failures, candidate.script.code if candidate else ""
    if candidate and candidate.is_guess:
        failures = tuple(filter(is_specific, failures))
    if candidate and any(each.change is Change.UNTRAINED for each in candidate.adaptations):
        # Untrained weights would fail almost any check of the values.
        failures = tuple(failure for failure in failures if not is_script_assertion(failure))
    only_imports = failures and syntax.only_imports(code)
    any_crash_counts = not report.is_surely_wrong_result
    ends_the_process = report.aborts or any(failure.kind in (Kind.SIGNAL, Kind.HANG) for failure in failures)
    is_about_result = report.kind is ReportKind.WRONG_RESULT and not report.failure
    # A script that checks for the error itself is judged by that check.
    wanted = report.wanted_error if is_about_result and not re.search(r"assert|\braises?\b", code) else None
    return Expectation(
        next(iter(failures), None),
        any_crash_counts,
        needs_work=not (only_imports or any(failure.is_in_an_import for failure in failures)),
        may_come_at_exit=ends_the_process if failures else any_crash_counts,
        other_failures=failures[1:],
        marked_lines=_find_marked_lines(code) if any_crash_counts and not failures else frozenset(),
        outputs=candidate.outputs if candidate and is_about_result and not report.wanted_error else (),
        wanted_error=wanted,
        last_working_line=_find_last_working_line(code, library_of(report)) if wanted else 0,
        library=report.library,
    )


def _find_last_working_line(code: str, library: Library) -> int:
    tree, idle = syntax.parse(code), {"print", "repr", *library.traces.waiting_calls}
    working = (
        node
        for node in (tree.body if tree else ())
        if any(name not in idle for name, _ in syntax.find_calls(node))
    )
    return max((statement.lineno for statement in working), default=0)


def _find_marked_lines(code: str) -> frozenset[str]:
    """A comment marks its own line, or else the line below it."""
    lines, marked = code.split("\n"), set()
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        comments = syntax.comments_in(line)
        if comments and _ERROR_MARK.search(comments[0]) and hints.hint_of(comments[0]) == hints.FAILS:
            marked.add(without_spaces(line) or without_spaces(below))
    return frozenset(marked - {""})


def is_said_to_pass(line: str) -> bool:
    """An assertion with such a comment passed for the reporter, so its failure is not the bug."""
    return any(map(_PASS_MARK.match, syntax.comments_in(line)))


def is_script_assertion(failure: Failure) -> bool:
    raiser = failure.calls[0] if failure.calls and failure.exception == "AssertionError" else None
    if not raiser or any(is_said_to_pass(call.code) for call in failure.calls if call.in_script):
        return False
    is_from_script = raiser.in_script or TEST_HELPERS.search(raiser.file)
    return bool(is_from_script and not asks_about_the_build(raiser.code, library_of(failure)))
