"""Plans the control runs of a script that compiles, and finds the first stage of compiling that shows its defect."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.libraries.registry import library_of
from app.reports.report import Candidate, Report
from app.runs.outcome import Outcome
from app.runs.run import STAGE_MODES, Mode, Purpose, Run
from app.verdicts.cell import Cell, reproduced_cells
from app.verdicts.judge import judge
from app.verdicts.oracles.agrees import Agrees, differences, steady_calls
from app.verdicts.oracles.fails import Fails
from app.verdicts.oracles.oracle import Oracle
from app.verdicts.reasons import Verdict


@dataclass(frozen=True)
class Controls:
    report: Report
    candidate: Candidate
    runs: Sequence[Run]  # all those of its script

    @property
    def compiles(self) -> bool:
        compiling = library_of(self.report).compiling
        return bool(compiling and compiling.used_by.search(self.candidate.script.code))

    @property
    def are_running(self) -> bool:
        modes = (Mode.CONTROL, Mode.COMPARED)
        return any(
            run.is_active and run.purpose is Purpose.CONTROL and run.mode in modes for run in self.runs
        )

    def compare(self, oracle: Oracle, cells: list[Cell]) -> tuple[Agrees | None, list[Run]]:
        """Return the oracle if compiled and eager code differ on some build, and the runs that are still needed.

        `cells` are judged by `oracle`, which comes from the report.
        """
        is_offered = not self.candidate.needs_specific_match and not self.candidate.is_contrast
        if not (self.compiles and is_offered and self.report.kind.is_defect):
            return None, []
        if isinstance(oracle, Fails) and (shown := reproduced_cells(cells)):
            # An error that the control raises too may be the very one that compiled code has lost.
            cell = next((cell for cell in shown if self._runs(cell, Mode.CONTROL)), shown[-1])
            if cell.signal or not self._shows(cell, Mode.CONTROL, oracle):
                return None, [] if any(c.awaits_verdict for c in cells) else self._wanted(cell, Mode.CONTROL)
        counts_new_error = not (self.report.failure or self.report.is_surely_wrong_result)
        controls, keys, wanted = {}, set(), []
        for cell in (cell for cell in cells if cell.can_judge or cell.settled is Verdict.UNDECIDED):
            wanted += [*self._wanted(cell, Mode.CONTROL), *self._wanted(cell, Mode.COMPARED)]
            eager, compiled = self._outcomes(cell, Mode.CONTROL), self._outcomes(cell, Mode.COMPARED)
            if not (eager and compiled):
                continue
            control = steady_calls(eager)
            found = [key for key, _ in differences(compiled[0], control, counts_new_error)]
            wanted += self._wanted(cell, Mode.CONTROL, 2) if found else []
            if eager[1:] or not found:
                controls[cell.build.id] = control
                keys.update(found[:1])
        wanted = [] if any(cell.awaits_verdict for cell in cells) else wanted
        otherwise = Fails(counts_assertion=False, is_conclusive=False)
        return Agrees(frozenset(keys), counts_new_error, otherwise, controls) if keys else None, wanted

    def find_stage(self, oracle: Oracle, cells: list[Cell]) -> tuple[str | None, list[Run]]:
        """Return the stage, or else the run that is needed next. A flaky defect could pass any stage by luck."""
        compiling, shown = library_of(self.report).compiling, reproduced_cells(cells)
        if not (compiling and self.compiles and shown) or any(
            cell.is_flaky or cell.awaits_verdict for cell in cells
        ):
            return None, []
        cell = shown[-1]
        for mode, stage in zip(STAGE_MODES, compiling.stages, strict=True):
            is_as_written = mode is STAGE_MODES[-1] and not compiling.skips_last_stage.search(
                self.candidate.script.code
            )
            if is_as_written or self._shows(cell, mode, oracle.on(cell.build.id)):
                return stage, []
            if not self._outcomes(cell, mode):
                return None, self._wanted(cell, mode)
        return None, []

    def _runs(self, cell: Cell, mode: Mode) -> list[Run]:
        return [run for run in self.runs if (run.build_id, run.mode) == (cell.build.id, mode)]

    def _outcomes(self, cell: Cell, mode: Mode) -> list[Outcome]:
        outcomes = (run.observation.outcome for run in self._runs(cell, mode) if run.observation)
        return [outcome for outcome in outcomes if outcome.imported and not outcome.error]

    def _shows(self, cell: Cell, mode: Mode, oracle: Oracle) -> bool:
        observations = (run.observation for run in self._runs(cell, mode) if run.observation)
        return any(judge(each, oracle).verdict is Verdict.REPRODUCED for each in observations)

    def _wanted(self, cell: Cell, mode: Mode, total: int = 1) -> list[Run]:
        run = Run(self.candidate.script_on(cell.build).hash, cell.build.id, Purpose.CONTROL, mode)
        return [run] * (total - len(self._runs(cell, mode)))
