"""Decides which printed lines show a wrong result, from what all the runs of one script printed."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from packaging.version import Version

from app.builds.build import Build
from app.libraries.library import Library
from app.reports.report import Candidate, Claim, Quote, Side
from app.reports.values import is_close, read_values
from app.runs.observation import Observation
from app.runs.run import Run
from app.runs.signs import asks_about_the_build
from app.verdicts.oracles.output_search import (
    Key,
    Pasted,
    find_lines,
    is_paste_of,
    is_same_statement,
    paired_lines,
    pasted_lines,
    printed_lines,
)
from app.verdicts.oracles.prints import Prints, Result


class Sample(NamedTuple):
    build: Build
    run: Run
    seen: Observation


class Transcripts:
    def __init__(
        self,
        claim: Claim,
        candidate: Candidate,
        quotes: tuple[Quote, ...],
        samples: Sequence[Sample],
        library: Library,
    ) -> None:
        """`samples` go from old builds to new ones."""
        self._claim, self._candidate, self._library = claim, candidate, library
        typed_sides = {quote.side is Side.RIGHT for quote in claim.typed}
        # What is typed on one side may have been read as the other.
        typed_texts = {quote.text for quote in claim.typed}
        kept = (q for q in quotes if (q.side is Side.RIGHT) not in typed_sides and q.text not in typed_texts)
        self._quotes = (*claim.typed, *kept)
        self._pasted = pasted_lines(self._quotes)
        self._rights = [each.text for each in self._pasted if each.side is Side.RIGHT]
        self._lines: dict[Build, dict[Key, str]] = {}
        self._finished: set[Build] = set()
        self._varying: set[Key] = set()
        first_by_conditions: dict[object, dict[Key, str]] = {}
        for build, run, seen in (each for each in samples if each.seen.outcome.printed is not None):
            lines = self._without_build_facts(printed_lines(seen.outcome.printed or ()))
            if seen.outcome.finished:
                first = first_by_conditions.setdefault((build, run.mode, run.pins), lines)
                self._varying |= self._differences(first, lines)
                self._finished.add(build)
            if seen.outcome.imported and len(lines) >= len(self._lines.get(build, ())):
                self._lines[build] = lines
        self._found = {
            build: {key: pasted for key, pasted in self._find(lines).items() if key not in self._varying}
            for build, lines in self._lines.items()
        }
        # All that the builds which ended well print for each line, so that no two builds need to be compared.
        finished = [self._lines.get(build, {}) for build in self._finished]
        keys = {key for lines in self._lines.values() for key in lines}
        self._texts = {key: {lines.get(key, "") for lines in finished} for key in keys}

    def changing_result(self) -> Prints | None:
        """Return the oracle for the pasted lines that some builds print, and others do not."""
        if paired := self._paired_result():
            return paired
        changing = {build: found for build in self._lines if (found := self._find_changing(build))}
        if len(changing) > 1:  # A line that every build prints somewhere is the reference, and no result.
            pasted = {each for found in changing.values() for each in found.values()}
            common = set(filter(self._is_on_every_build, pasted))
            changing = {build: found for build, found in changing.items() if set(found.values()) - common}
        if not (build := self._bad_build(changing)):
            return None
        # Count in the report too, because a smaller script may no longer print the other values.
        quotes = {pasted.quote for pasted in changing[build].values()}
        beside = [each for each in self._pasted if each.quote in quotes]
        count = max(map(self._count_results, (beside, self._found[build].values())))
        return Prints(self._results(changing[build], build), is_partial=count > len(changing[build]))

    def steady_result(self) -> Prints | None:
        """Return the oracle for a transcript that no build contradicts, or else for a result that is called right."""
        for build, found in self._found.items():
            lines = self._lines[build]
            wrong = {key: pasted for key, pasted in found.items() if not self._is_right(lines[key])}
            with_values = {key: pasted for key, pasted in wrong.items() if self._has_values(pasted.text)}
            has_result = with_values or (wrong == found)
            if has_result and not self._find_changing(build) and self._is_whole_transcript(build, found):
                return Prints(self._results(with_values or wrong, build))
        if any(self._found.values()):
            return Prints()
        for lines in self._lines.values():
            for key, text in list(lines.items())[-1:]:  # An earlier line may be only a contrast.
                rights = tuple(right for right in self._rights if is_paste_of(right, text, self._library))
                if rights and key not in self._varying:
                    return Prints((Result(key, "", rights),))
        return Prints() if any(map(self._find, self._lines.values())) else None

    def _paired_result(self) -> Prints | None:
        """If a report has the whole output twice, as it is and as it should be, the lines that differ are wrong."""
        for pairs in paired_lines(self._quotes, self._library):
            for found in self._found.values():
                wrong = {key: each for key, each in found.items() if each in pairs}
                if len(wrong) == len(pairs) and self._is_enough(found.values()):
                    results = (Result(key, each.text, (pairs[each],)) for key, each in wrong.items())
                    return Prints(tuple(results), is_paired=True)
        return None

    def _without_build_facts(self, lines: dict[Key, str]) -> dict[Key, str]:
        code = dict(enumerate(self._candidate.script.code.split("\n"), 1))
        return {
            key: text
            for key, text in lines.items()
            if not any(asks_about_the_build(code.get(line, ""), self._library) for line in key.place[:1])
        }

    def _find(self, lines: dict[Key, str]) -> dict[Key, Pasted]:
        return find_lines(tuple(lines.items()), self._quotes, self._library) if lines else {}

    def _has_values(self, text: str) -> bool:
        return bool(read_values(text, self._library).values)

    def _count_results(self, pasted: Iterable[Pasted]) -> int:
        return sum(self._has_values(each.text) and not self._is_right(each.text) for each in pasted)

    def _differences(self, one: dict[Key, str], other: dict[Key, str]) -> set[Key]:
        """Digits beyond those that were pasted may vary."""
        if one == other:
            return set()
        same_paste = dict(self._find(one).items() & self._find(other).items())
        return {key for key in one | other if one.get(key) != other.get(key) and key not in same_paste}

    def _find_changing(self, build: Build) -> dict[Key, Pasted]:
        steady = {key: text for key, text in self._lines[build].items() if key not in self._varying}
        different = {key: text for key, text in steady.items() if self._texts[key] - {text}}
        return {
            key: pasted
            for key, pasted in self._find(different).items()
            if any(self._is_another_result(pasted, steady[key], other) for other in self._texts[key])
        }

    def _is_another_result(self, pasted: Pasted, printed: str, other: str) -> bool:
        is_far = not is_close(printed, other, self._library) or self._is_right(other)
        return is_far and not is_paste_of(pasted.text, other, self._library)

    def _is_on_every_build(self, pasted: Pasted) -> bool:
        texts = (lines.values() for lines in self._lines.values())
        return all(any(is_paste_of(pasted.text, text, self._library) for text in each) for each in texts)

    def _is_right(self, printed: str) -> bool:
        return any(is_paste_of(right, printed, self._library) for right in self._rights)

    def _bad_build(self, changing: dict[Build, dict[Key, Pasted]]) -> Build | None:
        """A report may paste the right output too, with no word that says so. The reporter's version tells which."""
        builds = [build for build in changing if self._is_enough(self._found[build].values())]
        if not builds:
            return None
        for build in builds:
            if any(each.side is Side.WRONG for each in changing[build].values()):
                return build
        series = Version(self._claim.version or "0").release[:2]
        oldest, is_contrast = builds[0], self._candidate.is_contrast
        reporters = [build for build in builds if build.release.release[:2] == series]
        earlier = [build for build in self._finished if build.release < oldest.release]
        if reporters and not (earlier and is_contrast):
            return reporters[0]
        if earlier:  # An output that the reporter's version does not give may be the one that was wished for.
            is_pasted = all(each.side is Side.SHOWN for each in changing[oldest].values())
            is_wish = is_contrast or any(build.release.release[:2] == series for build in earlier)
            return oldest if is_pasted and not is_wish else None
        has_one_output = len({frozenset(changing[build].values()) for build in builds}) == 1
        return oldest if has_one_output or series < oldest.release.release[:2] else None

    def _is_enough(self, found: Iterable[Pasted]) -> bool:
        """Would a guess be unlikely to print these lines by chance?"""
        values = read_values("\n".join(each.text for each in found), self._library)
        return not self._candidate.needs_specific_match or values.is_specific or len(set(values.words)) >= 4

    def _is_whole_transcript(self, build: Build, found: dict[Key, Pasted]) -> bool:
        if not (found and self._is_enough(found.values())):
            return False
        is_called_wrong = any(each.side is Side.WRONG for each in found.values())
        calls_any_wrong = any(each.side is Side.WRONG for each in self._pasted)
        if not is_called_wrong and (self._candidate.is_contrast or calls_any_wrong):
            return False
        # The wrong value may also be printed as an input, so the result is the last line, unless the text names it.
        lines = self._lines[build]
        last = found.get(list(lines)[-1])
        is_typed = any(each.side is Side.WRONG for each in self._claim.typed)
        named = "\n".join(each.text for each in found.values() if each.side is Side.WRONG)
        is_named = named and (is_typed or read_values(named, self._library).is_specific)
        if not (is_named or (last and last.side is not Side.UNCLEAR and build in self._finished)):
            return False
        # If the report has another output of the same statement, nothing says which of them is the wrong one.
        others = [
            each.text
            for each in self._pasted
            if each.side in (Side.WRONG, Side.SHOWN)
            and not any(is_paste_of(each.text, text, self._library) for text in lines.values())
        ]
        doubted = [text for key, text in lines.items() if key not in found and key not in self._varying]
        is_same = partial(is_same_statement, library=self._library)
        if any(is_same(other, text) for text in doubted for other in others):
            return False
        if not last or named or self._varying:
            return True
        return not any(is_same(other, last.text) and is_same(last.text, other) for other in others)

    def _results(self, found: dict[Key, Pasted], build: Build) -> tuple[Result, ...]:
        """A right output with an ellipsis hides values, which may still be wrong."""
        results = []
        for key, pasted in found.items():
            printed = self._lines[build][key]
            others = {lines.get(key, "") for lines in self._lines.values()}
            rights = (
                right
                for right in self._rights
                if is_same_statement(right, printed, self._library)
                or any(is_paste_of(right, text, self._library) for text in others)
            )
            different = (right for right in rights if right != pasted.text and "..." not in right)
            results.append(Result(key, pasted.text, tuple(different)))
        return tuple(results)
