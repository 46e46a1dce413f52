"""What a compiled call gave in one run, and whether two runs agree on it."""

import statistics
from dataclasses import dataclass

MAX_SHOWN = 6  # numbers
# A number near zero may be all rounding, so it gets the tolerance of a number of this size.
SMALLEST_FOR_A_DEFECT, SMALLEST_FOR_A_FIX = 0.1, 0.001
# A large array is cut into parts, and has these numbers for each.
SUMMARY = ("first", "least", "greatest", "mean", "checksum")


@dataclass(frozen=True)
class Value:
    name: str  # such as "the result"
    form: str  # its type, shape and strides
    numbers: tuple[int | float | str, ...] = ()  # NaN and the infinities are strings
    tolerance: float = 0
    is_summary: bool = False

    def first_other_number(self, right: "Value", smallest: float = SMALLEST_FOR_A_DEFECT) -> int | None:
        """A small number may be a sum of larger ones, so it gets the tolerance of the array's usual number."""
        sizes = [abs(each) for each in right.numbers if isinstance(each, float) and each]
        usual = max(statistics.median_low(sizes or [0]), smallest)
        for index, (one, other) in enumerate(zip(self.numbers, right.numbers, strict=False)):
            if isinstance(one, float) and isinstance(other, float):
                if abs(one - other) > right.tolerance * max(abs(other), usual):
                    return index
            elif one != other:
                return index
        return None

    def describe(self, index: int | None = None) -> str:
        """Show the numbers around the one at `index`."""
        text = f"{self.name}: {self.form}"
        shown = [f"{each:.7g}" if isinstance(each, float) else str(each) for each in self.numbers]
        if self.is_summary and index is not None:
            part = index // len(SUMMARY)
            named = map(" ".join, zip(SUMMARY, shown[part * len(SUMMARY) :], strict=False))
            return f"{text}\npart {part + 1} of {len(shown) // len(SUMMARY)}: {', '.join(named)}"
        if self.is_summary or not shown:
            return text
        start = max(0, (index or 0) - 2)
        before, after = ["…"] * bool(start), ["…"] * bool(shown[start + MAX_SHOWN :])
        return f"{text}\n{', '.join([*before, *shown[start : start + MAX_SHOWN], *after])}"


@dataclass(frozen=True)
class Difference:
    line: int  # of the script
    compiled: str
    eager: str


@dataclass(frozen=True)
class CompiledCall:
    place: tuple[int, ...]  # the script's line that made it, followed by the lines that called that
    error: str = ""  # empty if it returned
    values: tuple[Value, ...] = ()
    was_compiled: bool = False

    @property
    def error_class(self) -> str:
        return self.error.partition(":")[0]

    @property
    def has_numbers(self) -> bool:
        return any(value.numbers for value in self.values)

    def difference_from(
        self, eager: "CompiledCall", smallest: float = SMALLEST_FOR_A_DEFECT
    ) -> Difference | None:
        """Any two errors agree."""
        line = next(iter(self.place), 0)
        if self.error and eager.error:
            return None
        for one, other in zip(self.values, eager.values, strict=False):
            index = one.first_other_number(other, smallest)
            if index is not None or (one.name, one.form) != (other.name, other.form):
                return Difference(line, one.describe(index), other.describe(index))
        if self.error or eager.error or len(self.values) != len(eager.values):
            return Difference(line, self._describe(), eager._describe())
        return None

    def is_repeated_by(self, other: "CompiledCall") -> bool:
        """A plain float may be a time, and two times can be within the tolerance by chance."""
        floats = [[each for each in call.values if each.form == "float"] for call in (self, other)]
        return floats[0] == floats[1] and not self.difference_from(other)

    def _describe(self) -> str:
        return self.error or "\n".join(value.describe() for value in self.values[:3])
