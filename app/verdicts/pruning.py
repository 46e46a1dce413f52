"""The shortest end of a log that says all that the whole one says."""

from dataclasses import replace

from app.failures.traces import read_sightings
from app.verdicts.judge import judge, observed_failures
from app.verdicts.outcome import Outcome

_LENGTHS = (2_000, 8_000, 32_000, 128_000)


def pruned(outcome: Outcome) -> Outcome:
    """Every failure in it stays, so that its verdict holds against any expected failure, even a later one."""
    lengths = [length for length in _LENGTHS if length < len(outcome.output)]
    whole = _evidence(outcome) if lengths else None
    for length in lengths:
        shorter = replace(outcome, output=outcome.output[-length:].partition("\n")[2])
        if _evidence(shorter) == whole:
            return shorter
    return outcome


def _evidence(outcome: Outcome) -> object:
    sighted = [seen.failure for seen in read_sightings(outcome.output) if seen.failure.file]
    return observed_failures(outcome), sighted, judge(outcome, None), judge(outcome, None, True)
