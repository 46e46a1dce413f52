"""The search: tries smaller scripts, and goes on from each one that still fails."""

import contextlib
import itertools
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial

from app.minimize.edits import expressions, numbers, removal, unwrapping
from app.minimize.edits.tree import Pass, blocks, parse, render, size
from app.reports import syntax
from app.reports.script import Script

_FINE_PASSES: tuple[Pass, ...] = (
    removal.single_statements,
    removal.unused_definitions,
    unwrapping.bodies,
    unwrapping.functions,
    expressions.steps,
    numbers.equal_numbers,
    expressions.variables,
    expressions.arguments,
    numbers.sums,
    numbers.single_numbers,
    expressions.temporaries,
)


def reduce(
    script: Script,
    holds: Callable[[Script], bool],
    is_over: Callable[[], bool] = lambda: False,
    blamed: Collection[int] = (),
    is_flaky: bool = False,
) -> Iterator[Script]:
    """Yields each smaller script that `holds`, until no edit helps or the search `is_over`.

    `blamed` are the lines that the failure's trace names. They only make the search quicker.
    """
    best = script
    for _ in range(2 if is_flaky else 1):  # an edit that was lost to bad luck gets a second chance
        for smaller in _Search(best, holds, is_over).run(blamed if best is script else ()):
            yield (best := smaller)


class _Search:
    def __init__(self, script: Script, holds: Callable[[Script], bool], is_over: Callable[[], bool]) -> None:
        self._best, self._holds, self._is_over = script, holds, is_over
        self._tried = {script.hash}

    def run(self, blamed: Collection[int]) -> Iterator[Script]:
        before = None
        while before is not self._best and not self._is_over():
            before = self._best
            # Code that this Python cannot read, or that nests too deeply to write back, stays as it is.
            with contextlib.suppress(RecursionError):
                if syntax.compiles(before.code):
                    if blamed:  # the lines move with the first edit that is taken
                        yield from itertools.islice(self._edit(partial(removal.all_but, blamed)), 1)
                    for edits in self._passes():
                        yield from self._edit(edits)
            blamed = ()
            yield from self._drop_settings()

    def _passes(self) -> list[Pass]:
        longest = max(map(len, blocks(parse(self._best.code))), default=1)
        lengths = [2**power for power in range((longest - 1).bit_length() - 1, 0, -1)]
        coarse: list[Pass] = [removal.unused_definitions, numbers.large_numbers]
        for length in lengths:
            coarse += [partial(removal.stretches, length), removal.all_but_the_end]
        return [*coarse, *_FINE_PASSES]

    def _edit(self, edits: Pass) -> Iterator[Script]:
        index = 0
        while not self._is_over():
            code = self._best.code
            tree = parse(code)
            before, edit = size(tree), next(itertools.islice(edits(tree), index, None), None)
            if edit is None:
                return
            edit()
            edited = render(tree, code)
            is_sound = syntax.compiles(edited) and syntax.missing(edited) <= syntax.missing(code)
            if is_sound and size(parse(edited)) < before and self._takes(replace(self._best, code=edited)):
                yield self._best  # the next edit has moved up into this one's place
            else:
                index += 1

    def _drop_settings(self) -> Iterator[Script]:
        for name in list(self._best.env):
            env = {other: value for other, value in self._best.env.items() if other != name}
            if self._takes(replace(self._best, env=env)):
                yield self._best
        for length in (len(self._best.args), 2, 1):  # two are a flag and its value
            for index in reversed(range(len(self._best.args) - length + 1)):
                args = self._best.args
                if self._takes(replace(self._best, args=args[:index] + args[index + length :])):
                    yield self._best

    def _takes(self, script: Script) -> bool:
        if script.hash in self._tried or self._is_over():
            return False
        self._tried.add(script.hash)
        if taken := self._holds(script):
            self._best = script
        return taken
