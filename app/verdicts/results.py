"""Finds the statement that prints each output that a report states, and compares the two."""

import functools
from collections import Counter, deque
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from app.libraries.library import Library
from app.reports.outputs.values import is_same_output, read_values
from app.reports.report import Side, StatedOutput
from app.runs.outcome import Place, Printed

MAX_COMPARED_RUNS = 12  # those with different output; more would only show again that it varies


class Match(Enum):
    WRONG = auto()
    RIGHT = auto()
    NEITHER = auto()
    UNCLEAR = auto()  # it fits both sides, varies, or was not printed


@dataclass(frozen=True)
class Result:
    """A stated output, or the part of one that a single statement prints."""

    text: str
    side: Side
    places: frozenset[Place] = frozenset()  # empty if no run has shown which statement prints it
    is_comparable: bool = True  # False if its statement prints nothing, or another value in each run

    def printed_in(self, printed: Printed) -> str:
        return "".join(text for place, text in printed if place in self.places)


class Sample(NamedTuple):
    """What one run printed."""

    conditions: Hashable  # Runs with equal conditions should print the same.
    printed: Printed
    is_complete: bool


Alignment = tuple[Result, ...]  # one way to divide a stated output among the statements


@functools.lru_cache(maxsize=256)
def locate(
    outputs: tuple[StatedOutput, ...], samples: tuple[Sample, ...], library: Library
) -> tuple[Result, ...]:
    locator = _Locator(samples, library)
    stated_rights = [output for output in outputs if output.side is Side.RIGHT]
    wrongs = [
        part for each in outputs if each not in stated_rights for part in locator.find(each, stated_rights)
    ]
    wrongs.sort(key=lambda result: max((place[::-1] for place in result.places), default=()))
    rights = [part for output in stated_rights for part in locator.find_right(output, wrongs)]
    results = (*wrongs, *rights)
    return tuple(
        replace(each, is_comparable=False) if locator.varies(each, results) else each for each in results
    )


class _Locator:
    def __init__(self, samples: Sequence[Sample], library: Library) -> None:
        self._library = library
        self._samples = [sample for sample in samples if sample.is_complete]
        self._runs = list(dict.fromkeys(sample.printed for sample in samples))[:MAX_COMPARED_RUNS]

    def find(self, output: StatedOutput, rights: Sequence[StatedOutput] = ()) -> Alignment:
        """The wrong value may also be printed as an input. So a part of a run's output counts only if it is the
        last part, or if it differs between builds.
        """
        if output.lines:
            places = {place for run in self._runs for place, _ in run if set(place) & set(output.lines)}
            return (Result(output.text, output.side, frozenset(places), is_comparable=bool(places)),)
        ways = self._alignments(output)
        matching = [way for way in ways if any(self._matches(way, run) for run in self._runs)]
        whole = [way for way in [*matching, *ways] if any(_covers(way, run) for run in self._runs)]
        varying = [
            way for way in matching if not all(self._matches(way, each.printed) for each in self._samples)
        ]
        last = [way for way in matching if self._is_last(way) and not self._is_printed_apart(rights, way)]
        best = [way for way in whole if way in matching] or varying[::-1] or last or whole
        return best[0] if best else (Result(output.text, output.side),)

    def find_right(self, output: StatedOutput, wrongs: Sequence[Result]) -> Sequence[Result]:
        """It must replace a wrong output. Where both are equal, they are an input or a value from a reference."""
        wrong_places = list(dict.fromkeys(wrong.places for wrong in wrongs if wrong.places))
        if output.lines or not wrong_places:
            parts = list(self.find(output))
        else:
            ways = [
                way for way in self._alignments(output) if all(part.places in wrong_places for part in way)
            ]
            whole = [way for way in ways if any(_covers(way, run) for run in self._runs)]
            ways += [(Result(output.text, output.side, places),) for places in wrong_places]
            matching = [way for way in ways if any(self._matches(way, run) for run in self._runs)]
            parts = list(dict.fromkeys(part for way in matching or whole[:1] for part in way))
        if len(wrongs) > 1:
            parts = [part for part in parts if not any(self._is_equal(part, wrong) for wrong in wrongs)]
            if output.lines and not parts:
                return []
        return parts or [Result(output.text, output.side)]

    def varies(self, result: Result, results: Sequence[Result]) -> bool:
        """Digits beyond those that were pasted may vary."""
        overlapping = [other for other in results if other.places & result.places]
        seen: dict[Hashable, set[Hashable]] = {}
        for conditions, printed, _ in self._samples:
            matched = tuple(self._matches([other], printed) for other in overlapping)
            values = matched if any(matched) else read_values(result.printed_in(printed), self._library)
            seen.setdefault(conditions, set()).add(values)
        return any(len(values) > 1 for values in seen.values())

    def _matches(self, way: Sequence[Result], run: Printed) -> bool:
        return all(is_same_output(part.text, part.printed_in(run), self._library) for part in way)

    def _is_equal(self, one: Result, other: Result) -> bool:
        pairs = (one.text, other.text), (other.text, one.text)
        return one.places == other.places and all(is_same_output(*pair, self._library) for pair in pairs)

    def _is_last(self, way: Alignment) -> bool:
        runs = (sample.printed for sample in self._samples if sample.printed)
        return any(way[-1].places & _group(run, self._library)[-1].places for run in runs)

    def _is_printed_apart(self, rights: Sequence[StatedOutput], way: Alignment) -> bool:
        """If a run prints the right value too, either of the two may be the result."""
        others = (
            other
            for right in rights
            for other in self._alignments(right)
            if not _places(other) & _places(way)
        )
        return any(self._matches((*way, *other), run) for other in others for run in self._runs)

    def _alignments(self, output: StatedOutput) -> list[Alignment]:
        ways: list[Alignment] = []
        for run in filter(None, self._runs):
            if read_values(output.text, self._library).values:
                groups = _group(run, self._library)
                ways += filter(
                    None, (_divide(output, groups[start:], self._library) for start in range(len(groups)))
                )
            else:
                ways += [(Result(output.text, output.side, frozenset([place])),) for place, _ in run]
            everything = (Result(output.text, output.side, frozenset(place for place, _ in run)),)
            ways += [everything] if self._matches(everything, run) else []
        return list(dict.fromkeys(ways))


def _places(way: Alignment) -> set[Place]:
    return {place for part in way for place in part.places}


def _covers(way: Alignment, run: Printed) -> bool:
    return _places(way) == {place for place, _ in run}


class _Group(NamedTuple):
    places: frozenset[Place]
    text: str


@functools.lru_cache(maxsize=256)
def _group(run: Printed, library: Library) -> tuple[_Group, ...]:
    """Join each text that has no number, such as a label, with its neighbour."""
    groups: list[_Group] = []
    for place, text in run:
        if groups and not all(read_values(each, library).values for each in (text, groups[-1].text)):
            groups[-1] = _Group(groups[-1].places | {place}, groups[-1].text + text)
        else:
            groups.append(_Group(frozenset([place]), text))
    return tuple(groups)


def _divide(output: StatedOutput, groups: Sequence[_Group], library: Library) -> Alignment:
    """Give each group, from the first on, the pasted lines that have as many numbers. Return () if that fails."""
    lines, parts = deque(output.text.split("\n")), list[Result]()
    left = sum(len(read_values(line, library).values) for line in lines)
    for group in groups:
        seen, taken = read_values(group.text, library), list[str]()
        room, words = len(seen.values), Counter(seen.words)
        left -= room
        while lines:
            line = read_values(lines[0], library)
            if not room and left and (line.values or Counter(line.words) - words):
                break
            room, words = room - len(line.values), words - Counter(line.words)
            taken.append(lines.popleft())
            if room < 0:
                return ()
        if room:
            return ()
        parts.append(Result("\n".join(taken), output.side, group.places))
        if not left:
            break
    if left:
        return ()
    if sum(len(part.places) for part in parts) > len(places := _places(tuple(parts))):  # a loop
        return (Result(output.text, output.side, frozenset(places)),)
    # Only some statements of a longer output are wrong, and the report does not say which.
    is_longer = len(parts) > 1 and output.side is Side.WRONG
    return tuple(replace(part, side=Side.SHOWN) if is_longer else part for part in parts)


def compare(results: Sequence[Result], printed: Printed, library: Library) -> Match:
    def matches(result: Result, text: str | None = None) -> bool:
        return is_same_output(text or result.text, result.printed_in(printed), library)

    rights = [result for result in results if result.side is Side.RIGHT]
    wrongs = [result for result in results if result.side is not Side.RIGHT]
    answered = [
        wrong for wrong in wrongs if any(wrong.places == right.places for right in rights if right.places)
    ]
    marked = [wrong for wrong in wrongs if wrong.side is Side.WRONG or wrong in answered]
    if any(matches(w) and matches(r) for w in answered for r in rights if w.places == r.places):
        return Match.UNCLEAR
    if any(matches(wrong) for wrong in marked if wrong.is_comparable):
        return Match.WRONG
    # If the report does not say which output is wrong, all must appear, and the last is the likeliest.
    for result in [*(marked or wrongs[-1:]), *rights]:
        if not result.is_comparable or (result.places and not result.printed_in(printed)):
            return Match.UNCLEAR
    if wrongs and not marked and all(matches(wrong) for wrong in wrongs if wrong.is_comparable):
        return Match.WRONG
    if not (rights and all(map(matches, rights))):
        return Match.NEITHER
    if not wrongs and not _group(printed, library)[-1].places & _places(tuple(rights)):
        return Match.UNCLEAR  # The right output may be only a contrast to the last one.
    # Another output that has not changed may show the same bug in a second function.
    for index, wrong in enumerate(wrongs):
        if matches(wrong) and not any(matches(wrong, right.text) for right in rights):
            is_later = any(earlier in answered for earlier in wrongs[:index])
            if wrong in marked or is_later or any(matches(wrong, other.text) for other in answered):
                return Match.NEITHER
    return Match.RIGHT


class Row(NamedTuple):
    line: int | None
    wrong: str
    right: str
    observed: str
    is_comparable: bool


def side_by_side(results: Sequence[Result], printed: Printed) -> list[Row]:
    """Return a row for each statement. An output whose statement is unknown stands beside all that was printed."""
    rows = []
    for places in dict.fromkeys(result.places for result in results):
        here = [result for result in results if result.places == places]
        wrong, right = (
            "\n".join(r.text for r in here if (r.side is Side.RIGHT) is side) for side in (False, True)
        )
        is_unknown = not places and here[0].is_comparable
        observed = "".join(text for place, text in printed if place in places or is_unknown)
        line = min((place[0] for place in places if place), default=None)
        rows.append(Row(line, wrong, right, observed.strip("\n"), here[0].is_comparable))
    return rows
