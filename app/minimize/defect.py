"""Chooses what a search looks for, from the oracle and the cells of the unedited script."""

from app.builds.build import Build
from app.failures.failure import Failure
from app.minimize.target import Target
from app.minimize.target_failure import target_failure_in
from app.minimize.target_missing_error import TargetMissingError
from app.minimize.target_result import TargetResult
from app.runs.observation import Observation
from app.verdicts.assess import Assessment
from app.verdicts.cells.cell import reproduced_cells
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import Verdict
from app.verdicts.oracles.prints import Prints
from app.verdicts.oracles.raises import Raises

Defect = Failure | Prints | Raises


def defect_on(build: Build, assessment: Assessment) -> Defect | None:
    """A failure is the one that the cell saw, because the report may have only some of its words, or none."""
    if isinstance(assessment.oracle, Prints | Raises):
        return assessment.oracle
    shown = (cell.observed for cell in reproduced_cells(assessment.cells) if cell.build == build)
    return next(shown, assessment.failure)


def target_in(observation: Observation, defect: Defect | None, on_gpu: bool) -> Target | None:
    """Return the defect as this run shows it. With no defect, any failure counts."""
    if not isinstance(defect, Prints | Raises):
        return target_failure_in(observation, defect, on_gpu)
    if judge(observation, defect, on_gpu).verdict is not Verdict.REPRODUCED:
        return None
    if isinstance(defect, Raises):
        return TargetMissingError(observation, on_gpu, defect)
    return None if observation.outcome.was_idle else TargetResult(observation, on_gpu, defect)
