"""The oracle for a script that compiles: the same script with compiling turned off gives the right answer."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from app.runs.compiled_calls import CompiledCall
from app.runs.observation import Observation
from app.runs.outcome import Outcome, Place
from app.runs.run import Mode
from app.verdicts.oracles.oracle import Oracle
from app.verdicts.oracles.output_search import Key
from app.verdicts.reasons import ComparedLine, Judgement, Reason, Verdict

Calls = Mapping[Key, CompiledCall]


def calls_of(outcome: Outcome) -> Calls:
    calls, counts = {}, Counter[Place]()
    for call in outcome.calls:
        calls[Key(call.place, counts[call.place])] = call
        counts[call.place] += 1
    return calls


def steady_calls(controls: Sequence[Outcome]) -> Calls:
    """What differs between two control runs decides nothing."""
    first, *others = map(calls_of, controls)
    return {
        key: call
        for key, call in first.items()
        if all(key in other and not call.difference_from(other[key]) for other in others)
    }


def differences(
    outcome: Outcome, control: Calls, counts_new_error: bool
) -> Iterator[tuple[Key, ComparedLine]]:
    for key, call in calls_of(outcome).items():
        sides = call.difference_from(control[key]) if key in control else None
        if sides and (counts_new_error or not call.error):
            yield key, ComparedLine(next(iter(key.place), None), "", sides[1], sides[0])


@dataclass(frozen=True)
class Agrees(Oracle):
    mode: ClassVar[Mode] = Mode.COMPARED

    keys: frozenset[Key]  # the first call that differs on each build
    counts_new_error: bool  # If not, an error that only compiled code raises is another failure.
    otherwise: Oracle  # for a build that has no control run
    controls: Mapping[str, Calls] = field(hash=False)  # by the build's id
    control: Calls = field(default_factory=dict, hash=False)  # that of the build which is judged

    def on(self, build_id: str) -> Oracle:
        return replace(self, control=self.controls[build_id]) if build_id in self.controls else self.otherwise

    def judge(self, observation: Observation, ending: Judgement) -> Judgement:
        found = (line for _, line in differences(observation.outcome, self.control, self.counts_new_error))
        if line := next(found, None):
            calls_there = (call for call in observation.outcome.calls if call.place[:1] == (line.line,))
            errors = (*observation.failures, *observation.hidden) if any(c.error for c in calls_there) else ()
            return Judgement(
                Verdict.REPRODUCED,
                Reason.DIFFERS,
                next(iter(errors), None),
                number=line.line or 0,
                lines=(line,),
            )
        calls = calls_of(observation.outcome)
        pairs = [(calls[key], self.control[key]) for key in self.keys if key in calls and key in self.control]
        agreeing = [call for call, right in pairs if not call.difference_from(right)]
        has_crashed = observation.outcome.signal or observation.outcome.limit
        if (
            len(agreeing) == len(self.keys)
            and not has_crashed
            and all(c.was_compiled or c.error for c in agreeing)
        ):
            return Judgement(Verdict.PASSED, Reason.AGREES)
        return (
            Judgement(Verdict.UNDECIDED, Reason.NOT_COMPARED) if ending.verdict is Verdict.PASSED else ending
        )
