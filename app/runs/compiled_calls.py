"""What a compiled call gave in one run, and whether two runs agree on it."""

import math
from dataclasses import dataclass

MAX_SHOWN = 6  # numbers


@dataclass(frozen=True)
class Value:
    name: str  # such as "the result"
    form: str  # its type, shape and strides
    numbers: tuple[
        int | float | str, ...
    ] = ()  # all of a small array, or some for each piece; NaN is a string
    tolerance: float = 0

    def first_other_number(self, right: "Value") -> int | None:
        """Rounding errors grow with the numbers that were added, so the tolerance is relative to the largest."""
        largest = max((abs(each) for each in right.numbers if isinstance(each, float)), default=0)
        margin = right.tolerance * max(largest, 0.1)
        for index, (one, other) in enumerate(zip(self.numbers, right.numbers, strict=False)):
            is_close = (
                isinstance(one, float) and isinstance(other, float) and math.fabs(one - other) <= margin
            )
            if one != other and not is_close:
                return index
        return None

    def describe(self, start: int) -> str:
        shown = [f"{each:.7g}" if isinstance(each, float) else str(each) for each in self.numbers]
        numbers = [
            *["…"] * bool(start),
            *shown[start : start + MAX_SHOWN],
            *["…"] * bool(shown[start + MAX_SHOWN :]),
        ]
        return f"{self.name}: {self.form}" + (f", with {', '.join(numbers)}" if shown else "")


@dataclass(frozen=True)
class CompiledCall:
    place: tuple[int, ...]  # the script's line that made it, followed by the lines that called that
    error: str = ""  # empty if it returned
    values: tuple[Value, ...] = ()
    was_compiled: bool = False

    def difference_from(self, right: "CompiledCall") -> tuple[str, str] | None:
        """Return what this call gave and what the other one gave, unless they agree. Any two errors agree."""
        if self.error or right.error:
            return None if self.error and right.error else (self._summary(), right._summary())
        for one, other in zip(self.values, right.values, strict=False):
            index = one.first_other_number(other)
            if index is not None or (one.name, one.form) != (other.name, other.form):
                start = max(0, (index or 0) - 2)
                return one.describe(start), other.describe(start)
        return None if len(self.values) == len(right.values) else (self._summary(), right._summary())

    def _summary(self) -> str:
        return self.error or "\n".join(value.describe(0) for value in self.values[:3])
