"""Decides whether a run still lacks the error that the report asks for."""

from dataclasses import dataclass, replace

from app.minimize.target import RunCheck, Target
from app.minimize.target_failure import TargetFailure
from app.runs.observation import Observation
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import Reason, Verdict
from app.verdicts.oracles.raises import Raises

NEEDS_A_CONTROL = (
    "The bug is a missing error, and almost any script raises no error. "
    "So it can be minimised only with a build that raises the error, and no such build was found."
)


@dataclass(frozen=True)
class TargetMissingError(Target):
    oracle: Raises  # of the unedited script

    @property
    def description(self) -> str:
        return "raises no error, where the control build does"

    @property
    def blamed_lines(self) -> set[int]:
        return {self.oracle.first_line}

    def is_shown_in(self, observation: Observation) -> bool:
        return judge(observation, replace(self.oracle, first_line=0), self.on_gpu).reason is Reason.NO_ERROR

    def control_check(self, on_control: Observation) -> RunCheck | None:
        """It must be the same error, or an edit could make the call invalid in another way."""
        judgement = judge(on_control, self.oracle)
        if judgement.verdict is not Verdict.PASSED or not judgement.observed:
            return None
        return TargetFailure(on_control, False, judgement.observed).is_shown_in
