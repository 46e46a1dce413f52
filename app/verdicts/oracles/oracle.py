"""What all oracles have in common."""

from dataclasses import dataclass
from typing import ClassVar

from app.runs.observation import Observation
from app.runs.run import Mode
from app.verdicts.cells.reasons import Judgement


@dataclass(frozen=True, kw_only=True)
class Oracle:
    """By itself it looks for no defect, and only tells how the script ended."""

    mode: ClassVar[Mode] = Mode.PLAIN  # of the runs that it judges

    needs_work: bool = True  # A pass must do work in the library, unless the failure comes without any.
    may_need_build_option: bool = True  # False once the failure was seen on a build with no options

    def on(self, build_id: str) -> "Oracle":
        """Return the oracle for the runs on one build."""
        return self

    def judge(self, observation: Observation, ending: Judgement) -> Judgement:
        """`ending` is how the script ended, whatever the report says."""
        return ending
