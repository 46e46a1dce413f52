"""Decides whether a run prints the wrong result that every smaller script must keep."""

import ast
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from app.libraries.registry import library_of
from app.minimize.edits.tree import bindings
from app.minimize.target import RunCheck, Target
from app.reports.code import syntax
from app.reports.values import is_close
from app.runs.observation import Observation
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import Reason
from app.verdicts.oracles.output_search import printed_lines
from app.verdicts.oracles.prints import Prints

_CLEAR = (Reason.RIGHT_RESULT, Reason.WRONG_RESULT_GONE)
_NO_CONTROL_NOTE = (
    "No build without the bug was checked, so the statements that lead to the result were left as they are. "
    "Check that the result is still wrong for the smaller script."
)
_PARTIAL_NOTE = (
    "The report pastes other values too. They may be wrong, and the smaller script may not print them."
)


@dataclass(frozen=True)
class TargetResult(Target):
    oracle: Prints  # of the unedited script

    @property
    def description(self) -> str:
        lines = judge(self.original, self.oracle, self.on_gpu).lines
        return "prints: " + "; ".join(" ".join(line.printed.split()) for line in lines)

    @property
    def blamed_lines(self) -> set[int]:
        return {line for result in self.oracle.results if result.key for line in result.key.place}

    def is_shown_in(self, observation: Observation) -> bool:
        """A cell ignores what happens after the wrong result, but a smaller script must not add an error."""
        outcome, original = observation.outcome, self.original.outcome
        endings = (0, None), (original.exit_code, original.signal)
        has_same_end = (outcome.exit_code, outcome.signal) in endings
        judgement = judge(observation, self.oracle.for_any_script(), self.on_gpu)
        return judgement.reason is Reason.WRONG_RESULT and has_same_end and not outcome.was_idle

    def control_check(self, on_control: Observation) -> RunCheck | None:
        """A constant or an input is the same on both builds, so the control build must not print the wrong result.

        It must still print what it did for the unedited script, or any other difference would do.
        """
        before, library = judge(on_control, self.oracle), library_of(on_control.outcome)

        def is_clear(observation: Observation) -> bool:
            printed = printed_lines(observation.outcome.printed or ()).values()
            texts = (line.printed for line in before.lines if line.printed)
            is_as_before = all(any(is_close(old, new, library) for new in printed) for old in texts)
            return is_as_before and judge(observation, self.oracle.for_any_script()).reason in _CLEAR

        return is_clear if before.reason in _CLEAR else None

    def allows_edit(self, original: str, code: str, has_control: bool) -> bool:
        """Without a control build, no run can tell whether the same output is still wrong after an edit."""
        if has_control:
            return True
        before, after = syntax.parse(original), syntax.parse(code)
        if not (before and after):
            return False
        needed = Counter(map(ast.dump, _statements_leading_to(self.blamed_lines, before)))
        return needed <= Counter(map(ast.dump, after.body))

    def notes(self, is_guarded: bool) -> list[str]:
        notes = [] if is_guarded else [_NO_CONTROL_NOTE]
        return [*notes, _PARTIAL_NOTE] if self.oracle.is_partial else notes


def _statements_leading_to(lines: Collection[int], tree: ast.Module) -> Iterator[ast.stmt]:
    """Any earlier statement that uses one of the same variables counts, because a call may change its argument."""
    imports = (node for node in ast.walk(tree) if isinstance(node, (ast.Import, ast.ImportFrom)))
    variables = set(bindings(tree)) - {name for node in imports for name in bindings(node)}
    needed: set[str] = set()
    for statement in reversed(tree.body):
        names = variables & {*syntax.names_in(statement), *bindings(statement)}
        is_blamed = any(statement.lineno <= line <= (statement.end_lineno or 0) for line in lines)
        calls = {name for name, _ in syntax.find_calls(statement)}
        only_prints = isinstance(statement, ast.Expr) and calls == {"print"}
        if is_blamed or (names & needed and not only_prints):
            needed |= names
            yield statement
