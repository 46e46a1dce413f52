"""Measures how often a script fails, and decides how many runs are needed to judge a smaller one."""

import math
from collections.abc import Callable
from dataclasses import dataclass

MAX_SAMPLE_RUNS = 16
_ACCEPTED_LOSS = 0.1  # the share of good edits that may be rejected by bad luck


@dataclass(frozen=True)
class FailureCount:
    runs: int = 0
    hits: int = 0  # the runs that gave the wanted result

    @property
    def is_flaky(self) -> bool:
        return 0 < self.hits < self.runs

    @property
    def rate(self) -> float:
        return self.hits / self.runs if self.runs else 0

    @property
    def tries_needed(self) -> int:
        """After this many runs in a row without a hit, a script has most likely lost the failure."""
        if not self.is_flaky:
            return 1
        return min(MAX_SAMPLE_RUNS, 1 + math.ceil(math.log(_ACCEPTED_LOSS) / math.log(1 - self.rate)))

    def fails_as_often_as(self, original: "FailureCount") -> bool:
        """A few runs give only a rough rate, so only a much lower rate counts as less often."""
        return self.hits > 0 and self.rate >= original.rate / (4 if original.is_flaky else 2)


def count_failures(
    attempt: Callable[[], bool],
    min_runs: int,
    max_runs: int,
    is_over: Callable[[], bool],
    so_far: FailureCount | None = None,
) -> FailureCount:
    """`min_runs` are enough if every run is a hit. Otherwise `max_runs` are needed to measure the rate."""
    count = so_far or FailureCount()
    while count.runs < (min_runs if count.hits == count.runs else max_runs) and not is_over():
        count = FailureCount(count.runs + 1, count.hits + attempt())
    return count


def shows_again(attempt: Callable[[], bool], baseline: FailureCount, hits: int) -> bool:
    """A flaky failure must appear twice, or the search could end with a script that very rarely fails."""
    needed = max(hits, 2) if baseline.is_flaky else hits
    return all(any(attempt() for _ in range(baseline.tries_needed)) for _ in range(needed))
