"""Compares a script that compiles with its control runs, and finds the first stage that shows its defect."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from app.libraries.library import Compiling
from app.libraries.registry import library_of
from app.reports.code import syntax
from app.reports.report import Report
from app.runs.compiled_calls import Difference
from app.runs.outcome import Outcome
from app.runs.run import STAGE_MODES, Mode, Purpose, Run
from app.verdicts.cells.cell import Cell, reproduced_cells
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import Reason, Verdict
from app.verdicts.conclusions.claims import Tried
from app.verdicts.conclusions.conclusion import conclude
from app.verdicts.conclusions.findings import Conclusion, Fact, Finding, Status, Unproved
from app.verdicts.oracles.agrees import Agrees, Control
from app.verdicts.oracles.fails import Fails
from app.verdicts.oracles.oracle import Oracle

_SIDES = (Mode.CONTROL, Mode.COMPARED)


@dataclass(frozen=True)
class Controls:
    report: Report
    tried: Tried
    runs: Sequence[Run]  # all those of its script

    def compare(self, cells_by: Callable[[Oracle], list[Cell]]) -> Tried:
        """Return `tried`, which was judged by the report's words, as it stands after the control runs."""
        tried, cells = self.tried, self._cells_to_compare()
        counts_new_error = not (self.report.failure or self.report.is_surely_wrong_result)
        controls, differing, differences, wanted = {}, set(), {}, []
        for cell in cells:
            eager, compiled = (self._outcomes(cell, mode) for mode in _SIDES)
            control = Control.of(eager, counts_new_error) if eager and compiled else None
            found = next(filter(None, map(control.first_difference, compiled)), None) if control else None
            # A maintainer's rerun repeats both sides. A difference needs a second control run.
            total = max(1, sum(run.purpose is Purpose.CELL for run in self._runs(cell, Mode.PLAIN)))
            wanted += self._wanted(cell, Mode.CONTROL, total + bool(found))
            wanted += self._wanted(cell, Mode.COMPARED, total)
            if control and (eager[1:] or not found):
                controls[cell.build.id] = control
                if found:
                    key, differences[cell.build.id] = found
                    differing.add((key, control.calls[key].error_class))
        calls = [
            call for cell in cells for each in self._outcomes(cell, Mode.COMPARED) for call in each.calls
        ]
        if differences:
            agrees = Agrees(frozenset(differing), controls)
            tried = self._with_differences(agrees, cells_by(agrees), differences)
        elif not tried.shown_in and controls and calls and all(call.was_compiled for call in calls):
            findings = [*tried.conclusion.findings, Finding(Fact.NO_DIFFERENCE)]
            tried = replace(tried, conclusion=replace(tried.conclusion, findings=findings))
        asked = (run for cell in cells for mode in _SIDES for run in self._runs(cell, mode))
        unfinished = [run for run in asked if run.purpose is Purpose.CONTROL and not run.observation]
        if wanted or any(run.is_active for run in unfinished):
            # The first verdicts come first, because they tell which builds need a control run.
            is_early = any(cell.awaits_verdict for cell in self.tried.cells)
            pending = Conclusion.of(Status.PENDING, Fact.COMPARING)
            return replace(tried, conclusion=pending, control_runs=None if is_early else wanted)
        if unfinished:
            return replace(tried, conclusion=Conclusion.of(Status.BLOCKED, Fact.COMPARING_STOPPED))
        return tried

    def find_stage(self) -> tuple[str | None, list[Run]]:
        """Return the stage, or else the run that is needed next."""
        compiling, cells = self._compiling, self.tried.cells
        if not (compiling and self.tried.shown_in) or any(cell.awaits_verdict for cell in cells):
            return None, []
        cell, code = self.tried.shown_in[-1], self.tried.candidate.script.code
        oracle = self.tried.oracle.on(cell.build.id)
        # A flaky defect could pass any stage by luck, unless a fixed seed makes it show.
        if cell.is_flaky and self._verdicts(cell, Mode.COMPARED, oracle) != {Verdict.REPRODUCED}:
            return None, []
        for mode, stage in zip(STAGE_MODES, compiling.stages, strict=True):
            verdicts = self._verdicts(cell, mode, oracle)
            if Verdict.REPRODUCED in verdicts:
                is_misleading = mode is Mode.CONTROL and compiling.defeats_control.search(code)
                return None if is_misleading else stage, []
            if mode is STAGE_MODES[-1] and not compiling.skips_last_stage.search(code):
                return stage, []  # The cell's own runs went this far.
            if verdicts <= {Verdict.ERROR, Verdict.TIMED_OUT}:
                return None, self._wanted(cell, mode)
        return None, []

    @cached_property
    def _compiling(self) -> Compiling | None:
        compiling, code = library_of(self.report).compiling, self.tried.candidate.script.code
        is_used = compiling and compiling.used_by.search(syntax.without_strings_and_comments(code))
        return compiling if is_used else None

    def _cells_to_compare(self) -> list[Cell]:
        tried, oracle, shown = self.tried, self.tried.oracle, reproduced_cells(self.tried.cells)
        if not (self._compiling and self.report.kind.is_defect):
            return []
        judged = [cell for cell in tried.cells if cell.can_judge or cell.settled is Verdict.UNDECIDED]
        if not shown and tried.candidate.needs_specific_match:
            # A guess or an adapted script must fail as reported. With a difference, a general message will do.
            loose = replace(oracle, needs_specific_match=False) if isinstance(oracle, Fails) else oracle
            return judged if any(self._shows(cell, Mode.PLAIN, loose) for cell in judged) else []
        if isinstance(oracle, Fails) and shown:
            # An error that the control raises too may be the very one that compiled code has lost.
            first = next((cell for cell in shown if self._runs(cell, Mode.CONTROL)), shown[-1])
            if first.signal or not self._shows(first, Mode.CONTROL, oracle):
                # The failure tells which builds have the defect. But it may have turned into a wrong result.
                clear = [cell for cell in judged[judged.index(shown[-1]) :] if cell.is_clear]
                return [*dict.fromkeys([first, shown[-1]]), *clear[-1:]]
        return judged

    def _with_differences(
        self, agrees: Agrees, compared: list[Cell], differences: dict[str, Difference]
    ) -> Tried:
        """The differences decide, unless they contradict what the report's own oracle has found."""
        tried, shown = self.tried, reproduced_cells(self.tried.cells)
        # A cell that waits for its first verdict still says which runs it needs.
        compared = [
            old if old.awaits_verdict else new for old, new in zip(tried.cells, compared, strict=True)
        ]
        after = {cell.build: cell for cell in compared if cell.build.id in agrees.controls}
        only_compiled = [cell for cell in shown if not self._shows(cell, Mode.CONTROL, tried.oracle)]
        later = [cell for cell in tried.cells if shown and cell.build.release > shown[-1].build.release]
        gone = [cell for cell in later if cell.is_clear]
        eager_raises = any(error for _, error in agrees.differing)
        # Other numbers do not reproduce a reported error. But compiled code may have lost that error.
        failure = None if shown or eager_raises or self.report.is_surely_wrong_result else self.report.failure
        # An old compiler may refuse a script for another reason than the wrong result that is reported.
        judged = [cell for cell in compared if cell.can_judge]
        was_only_refused = all(cell.observed for cell in reproduced_cells(judged)) and any(
            cell.is_clear for cell in judged[-1:]
        )
        is_contradicted = (
            (failure and failure.exception != "AssertionError")
            or (was_only_refused and self.report.may_be_wrong_result)
            or any(after.get(cell.build, cell).settled is not Verdict.REPRODUCED for cell in only_compiled)
            or any(after.get(cell.build, cell).is_clear for cell in tried.cells if cell.signal)
            or not all(after.get(cell.build, cell).is_clear for cell in gone)
        )
        if is_contradicted or (only_compiled and isinstance(tried.oracle, Fails)):
            cells = [_with_difference(cell, differences.get(cell.build.id)) for cell in tried.cells]
            conclusion = conclude(self.report, tried.candidate, tried.oracle, cells)
            doubts = [
                Finding(Unproved.STILL_DIFFERS, [cell]) for cell in gone if cell.build.id in differences
            ]
            tried = replace(tried, cells=cells)
        else:
            conclusion = conclude(self.report, tried.candidate, agrees, compared)
            doubts = []
            tried = replace(tried, oracle=agrees, cells=compared, by_report=tried if only_compiled else None)
        return replace(
            tried, conclusion=conclusion.with_doubts(doubts[-1:] if conclusion.status.is_gone else [])
        )

    def _runs(self, cell: Cell, mode: Mode) -> list[Run]:
        return [run for run in self.runs if (run.build_id, run.mode) == (cell.build.id, mode)]

    def _outcomes(self, cell: Cell, mode: Mode) -> list[Outcome]:
        outcomes = (run.observation.outcome for run in self._runs(cell, mode) if run.observation)
        return [outcome for outcome in outcomes if outcome.imported and not outcome.error]

    def _verdicts(self, cell: Cell, mode: Mode, oracle: Oracle) -> set[Verdict]:
        return {judge(run.observation, oracle).verdict for run in self._runs(cell, mode) if run.observation}

    def _shows(self, cell: Cell, mode: Mode, oracle: Oracle) -> bool:
        return Verdict.REPRODUCED in self._verdicts(cell, mode, oracle)

    def _wanted(self, cell: Cell, mode: Mode, total: int = 1) -> list[Run]:
        """If crashgrid itself could not complete a run, it tries once more."""
        run = Run(self.tried.candidate.script_on(cell.build).hash, cell.build.id, Purpose.CONTROL, mode)
        asked = [each for each in self._runs(cell, mode) if each.purpose is Purpose.CONTROL]
        has_failed = any(each.observation and each.observation.outcome.error for each in asked)
        return [run] * (total + has_failed - len(asked))


def _with_difference(cell: Cell, difference: Difference | None) -> Cell:
    """A cell is never green while its two sides differ."""
    if not (difference and cell.settled_by):
        return cell
    settled = replace(cell.settled_by, difference=difference)
    if cell.is_clear:
        settled = replace(
            settled, verdict=Verdict.UNDECIDED, reason=Reason.STILL_DIFFERS, number=difference.line
        )
    shown = settled if cell.verdict is cell.settled else cell.judgement
    return replace(cell, judgement=shown, settled=settled.verdict, settled_by=settled)
