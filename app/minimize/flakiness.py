"""How often a script fails, and so how many runs it takes to judge a smaller one."""

import math
from collections.abc import Callable
from dataclasses import dataclass

MOST_RUNS = 16
_MISSED = 0.1  # the share of good edits that may be lost to bad luck


@dataclass(frozen=True)
class FailureCount:
    runs: int = 0
    hits: int = 0

    @property
    def is_flaky(self) -> bool:
        return 0 < self.hits < self.runs

    @property
    def rate(self) -> float:
        return self.hits / self.runs if self.runs else 0

    @property
    def tries(self) -> int:
        """After this many misses in a row, a script has most likely lost the failure."""
        if not self.is_flaky:
            return 1
        return min(MOST_RUNS, 1 + math.ceil(math.log(_MISSED) / math.log(1 - self.rate)))

    def fails_as_often_as(self, original: "FailureCount") -> bool:
        """Few runs give a rough rate, so only a clear fall counts."""
        return self.hits > 0 and self.rate >= original.rate / (4 if original.is_flaky else 2)


def sample(
    attempt: Callable[[], bool],
    least: int,
    most: int,
    is_over: Callable[[], bool],
    so_far: FailureCount | None = None,
) -> FailureCount:
    """`least` runs settle it if every one hits. One miss, and it takes `most` to learn the rate."""
    tally = so_far or FailureCount()
    while tally.runs < (least if tally.hits == tally.runs else most) and not is_over():
        tally = FailureCount(tally.runs + 1, tally.hits + attempt())
    return tally


def shows_again(attempt: Callable[[], bool], known: FailureCount, hits: int) -> bool:
    """Asking for a second hit keeps a search from drifting to a script that fails once in a blue moon."""
    needed = max(hits, 2) if known.is_flaky else hits
    return all(any(attempt() for _ in range(known.tries)) for _ in range(needed))
