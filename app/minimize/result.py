"""The progress that the minimiser reports while it works, and its result."""

from dataclasses import dataclass
from enum import StrEnum

from app.errors import CrashgridError
from app.minimize.edits.tree import count_lines
from app.reports.script import Script
from app.runs.outcome import Outcome
from app.runs.rate import Rate
from app.text import quantity


class NothingToMinimize(CrashgridError):
    """The script shows no defect that a search could keep. The message says why."""

    def __init__(self, message: str, outcome: Outcome) -> None:
        super().__init__(message)
        self.outcome = outcome


class Stage(StrEnum):
    REPRODUCING = "reproducing"
    SEARCHING = "searching"
    CONFIRMING = "confirming"


class Ending(StrEnum):
    COMPLETE = "complete"  # no edit makes it smaller
    BUDGET = "budget"
    STOPPED = "stopped"


@dataclass(frozen=True)
class Progress:
    stage: Stage
    lines: int  # of the best script so far
    attempts: int
    seconds: float

    @property
    def text(self) -> str:
        return f"{self.stage.capitalize()}: {quantity(self.lines, 'line')} after {quantity(self.attempts, 'attempt')}"


@dataclass(frozen=True)
class Minimized:
    original: Script
    script: Script  # the original, if nothing could be removed
    description: str  # of the defect; it ends the sentence "It still …"
    ending: Ending
    outcome: Outcome | None  # a run of `script` that shows the defect; None if stopped before that
    control_outcome: Outcome | None  # its run on the control build
    rate: Rate  # of the defect in fresh processes
    attempts: int
    seconds: float
    used_fork_server: bool  # the search ended on the fork server
    notes: tuple[str, ...] = ()  # sentences for the maintainer

    @property
    def is_confirmed(self) -> bool:
        return self.rate.hits > 0

    @property
    def is_smaller(self) -> bool:
        before, after = (len(script.env) + len(script.args) for script in (self.original, self.script))
        return self.script.code != self.original.code or after < before

    @property
    def summary(self) -> str:
        before = quantity(count_lines(self.original.code), "line")
        after = quantity(count_lines(self.script.code), "line")
        change = f"From {before} to {after}" if self.is_smaller else f"Still {before}"
        ending = {
            Ending.COMPLETE: "",
            Ending.BUDGET: " The time ran out, so it may shrink further.",
            Ending.STOPPED: " It was stopped.",
        }[self.ending]
        proof = "No fresh process has confirmed it."
        if self.is_confirmed:
            processes = quantity(self.rate.runs, "fresh process", "es")
            proof = f"It showed the same bug in {self.rate.hits} of {processes}."
        return f"{change}, in {quantity(self.attempts, 'attempt')} and {self.seconds:.0f} s.{ending} {proof}"
