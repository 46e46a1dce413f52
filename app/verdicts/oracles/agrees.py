"""The oracle for a script that compiles: the same script with compiling turned off gives the right answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from app.runs.compiled_calls import SMALLEST_FOR_A_FIX, CompiledCall, Difference
from app.runs.observation import Observation
from app.runs.outcome import Outcome
from app.runs.run import Mode
from app.verdicts.cells.reasons import Judgement, Reason, Verdict
from app.verdicts.oracles.fails import Fails
from app.verdicts.oracles.oracle import Oracle
from app.verdicts.oracles.output_search import Key, by_key


def calls_of(outcome: Outcome) -> dict[Key, CompiledCall]:
    return by_key((call.place, call) for call in outcome.calls)


@dataclass(frozen=True)
class Control:
    """What the script does on one build with compiling turned off."""

    calls: Mapping[Key, CompiledCall] = field(default_factory=dict, hash=False)
    ends_well: bool = False
    counts_new_error: bool = False  # If not, an error that only compiled code raises is another failure.

    @classmethod
    def of(cls, outcomes: Sequence[Outcome], counts_new_error: bool) -> "Control":
        """What differs between two control runs decides nothing."""
        first, *others = map(calls_of, outcomes)
        steady = {
            key: call
            for key, call in first.items()
            if all(key in other and call.is_repeated_by(other[key]) for other in others)
        }
        return cls(steady, all(each.exit_code == 0 for each in outcomes), counts_new_error)

    def first_difference(self, outcome: Outcome) -> tuple[Key, Difference] | None:
        for key, call in calls_of(outcome).items():
            difference = call.difference_from(self.calls[key]) if key in self.calls else None
            if difference and (self.counts_new_error or not call.error):
                return key, difference
        return None


@dataclass(frozen=True)
class Agrees(Oracle):
    mode: ClassVar[Mode] = Mode.COMPARED

    # The first call that differs on each build, with the class of the error that it raises with no compiling.
    differing: frozenset[tuple[Key, str]]
    controls: Mapping[str, Control] = field(hash=False)  # by the build's id
    control: Control = field(default_factory=Control)  # that of the build which is judged

    def on(self, build_id: str) -> Oracle:
        if build_id not in self.controls:
            return Fails(counts_assertion=False, is_conclusive=False)
        return replace(self, control=self.controls[build_id])

    def judge(self, observation: Observation, ending: Judgement) -> Judgement:
        outcome = observation.outcome
        if ending.verdict is Verdict.SKIPPED:
            return ending
        calls = calls_of(outcome)
        if found := self.control.first_difference(outcome):
            key, difference = found
            errors = (*observation.failures, *observation.hidden) if calls[key].error else ()
            error, line = next(iter(errors), None), difference.line
            return Judgement(Verdict.REPRODUCED, Reason.DIFFERS, error, number=line, difference=difference)
        agrees = all(self._agrees(key, calls.get(key), error) for key, error in self.differing)
        fails_later = outcome.signal or outcome.limit or (outcome.exit_code != 0 and self.control.ends_well)
        if agrees and not fails_later:
            return Judgement(Verdict.PASSED, Reason.AGREES)
        if ending.verdict is Verdict.PASSED:
            return Judgement(Verdict.UNDECIDED, Reason.NOT_COMPARED)
        return ending

    def _agrees(self, key: Key, call: CompiledCall | None, error_class: str) -> bool:
        eager = self.control.calls.get(key)
        if not (call and eager) or call.difference_from(eager, SMALLEST_FOR_A_FIX):
            return False
        # If eager code has a new error too, as when an API is removed, the call no longer gets to the defect.
        return eager.error_class == error_class if eager.error else call.was_compiled
