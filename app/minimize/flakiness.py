"""Measures how often a script shows its defect, and decides how many runs are needed to judge a smaller one."""

from collections.abc import Callable

from app.runs.rate import Rate

MAX_SAMPLE_RUNS = 16
_CHANCE_TO_MISS = 0.05  # A good edit needs two hits, so bad luck rejects about one in ten.
Check = Callable[[], bool]


def tries_needed(rate: Rate) -> int:
    """After this many runs in a row without a hit, a script has most likely lost the defect."""
    return rate.runs_to_see(_CHANCE_TO_MISS, MAX_SAMPLE_RUNS) if rate.is_flaky else 1


def is_as_frequent(rate: Rate, original: Rate) -> bool:
    """A flaky defect often comes less often by luck, so it takes stronger evidence to reject it."""
    return rate.hits > 0 and original.chance_of(rate) > (0.02 if original.is_flaky else 0.1)


def measure_rate(
    attempt: Check, min_runs: int, max_runs: int, is_over: Check, so_far: Rate | None = None
) -> Rate:
    """`min_runs` are enough if every run is a hit. Otherwise `max_runs` are needed to measure the rate."""
    rate = so_far or Rate()
    while rate.runs < (min_runs if rate.hits == rate.runs else max_runs) and not is_over():
        rate = Rate(rate.hits + attempt(), rate.runs + 1)
    return rate


def shows_again(attempt: Check, baseline: Rate, hits: int) -> bool:
    """A flaky defect must appear twice, or the search could end with a script that very rarely shows it."""
    needed = max(hits, 2) if baseline.is_flaky else hits
    return all(any(attempt() for _ in range(tries_needed(baseline))) for _ in range(needed))
