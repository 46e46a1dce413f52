"""The shortest end of a log that says all that the whole one says."""

from dataclasses import replace

from app.verdicts.observation import observe
from app.verdicts.outcome import Outcome

_LENGTHS = (2_000, 8_000, 32_000, 128_000)


def pruned(outcome: Outcome) -> Outcome:
    """Every failure in it stays, so that its verdict holds against any expected failure, even a later one."""
    lengths = [length for length in _LENGTHS if length < len(outcome.output)]
    whole = observe(outcome).without_log() if lengths else None
    for length in lengths:
        shorter = replace(outcome, output=outcome.output[-length:].partition("\n")[2])
        if observe(shorter).without_log() == whole:
            return shorter
    return outcome
