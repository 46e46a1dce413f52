"""How often something happens in runs, and whether other runs could differ from that by luck."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Rate:
    hits: int = 0
    runs: int = 0

    @property
    def is_flaky(self) -> bool:
        return 0 < self.hits < self.runs

    @property
    def share(self) -> float:
        return self.hits / self.runs if self.runs else 0

    def chance_of(self, other: "Rate") -> float:
        """Return the chance of as few hits as `other` has, if it happened there as often as here.

        The true rate is unknown, so this applies Laplace's rule of succession once for each of its runs.
        """
        misses = self.runs - self.hits
        ways = sum(
            math.comb(self.hits + hits, hits) * math.comb(misses + other.runs - hits, misses)
            for hits in range(other.hits + 1)
        )
        return ways / math.comb(self.runs + other.runs + 1, other.runs)

    def runs_to_see(self, chance_to_miss: float, limit: int) -> int:
        """Return how many runs it takes until no hit at all is this unlikely."""
        enough = (runs for runs in range(1, limit) if self.chance_of(Rate(0, runs)) <= chance_to_miss)
        return next(enough, limit)
