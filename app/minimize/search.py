"""Searches for a smaller script: tries one edit at a time, and keeps each edit after which it still fails."""

import contextlib
import itertools
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial

from app.minimize.edits import expressions, numbers, removal, unwrapping
from app.minimize.edits.tree import Pass, blocks, parse, render, size
from app.reports.code import syntax
from app.reports.script import Script

_FINE_PASSES: tuple[Pass, ...] = (
    removal.remove_single_statements,
    removal.remove_unused_definitions,
    unwrapping.unwrap_blocks,
    unwrapping.inline_functions,
    expressions.skip_steps,
    numbers.shrink_equal_numbers,
    expressions.inline_variables,
    expressions.drop_items,
    numbers.fold_arithmetic,
    numbers.shrink_single_numbers,
    expressions.inline_temporaries,
)


def shrink_script(
    script: Script,
    still_fails: Callable[[Script], bool],
    is_over: Callable[[], bool] = lambda: False,
    blamed: Collection[int] = (),
    is_flaky: bool = False,
) -> Iterator[Script]:
    """Yield ever smaller scripts. `blamed` are the lines in the failure's trace; they only save time."""
    best = script
    for _ in range(2 if is_flaky else 1):  # an edit that was rejected by bad luck gets a second chance
        for smaller in _Search(best, still_fails, is_over).run(blamed if best is script else ()):
            best = smaller
            yield best


class _Search:
    def __init__(self, script: Script, fails: Callable[[Script], bool], is_over: Callable[[], bool]) -> None:
        self._best, self._still_fails, self._is_over = script, fails, is_over
        self._tried = {script.hash}

    def run(self, blamed: Collection[int]) -> Iterator[Script]:
        before = None
        while before is not self._best and not self._is_over():
            before = self._best
            # Code stays unchanged if this Python cannot parse it, or if it nests too deeply to write back.
            with contextlib.suppress(RecursionError):
                if syntax.compiles(before.code):
                    if blamed:  # the line numbers are valid only until the first edit is accepted
                        yield from itertools.islice(self._run_pass(partial(removal.keep_lines, blamed)), 1)
                    for edits in self._passes():
                        yield from self._run_pass(edits)
            blamed = ()
            yield from self._drop_env_and_args()

    def _passes(self) -> list[Pass]:
        longest = max(map(len, blocks(parse(self._best.code))), default=1)
        lengths = [2**power for power in range((longest - 1).bit_length() - 1, 0, -1)]
        coarse: list[Pass] = [removal.remove_unused_definitions, numbers.shrink_large_numbers]
        for length in lengths:
            coarse += [partial(removal.remove_chunks, length), removal.keep_last_statement]
        return [*coarse, *_FINE_PASSES]

    def _run_pass(self, edits: Pass) -> Iterator[Script]:
        index = 0
        while not self._is_over():
            code = self._best.code
            tree = parse(code)
            size_before = size(tree)
            edit = next(itertools.islice(edits(tree), index, None), None)
            if edit is None:
                return
            edit()
            edited = render(tree, code)
            is_valid = syntax.compiles(edited) and syntax.missing_names(edited) <= syntax.missing_names(code)
            if is_valid and size(parse(edited)) < size_before and self._try(replace(self._best, code=edited)):
                yield self._best  # in the new script, the next edit has this same index
            else:
                index += 1

    def _drop_env_and_args(self) -> Iterator[Script]:
        for name in list(self._best.env):
            env = {other: value for other, value in self._best.env.items() if other != name}
            if self._try(replace(self._best, env=env)):
                yield self._best
        for length in (len(self._best.args), 2, 1):  # two arguments may be a flag and its value
            for index in reversed(range(len(self._best.args) - length + 1)):
                args = self._best.args
                if self._try(replace(self._best, args=args[:index] + args[index + length :])):
                    yield self._best

    def _try(self, script: Script) -> bool:
        """Make this script the best one if it still fails."""
        if script.hash in self._tried or self._is_over():
            return False
        self._tried.add(script.hash)
        if is_accepted := self._still_fails(script):
            self._best = script
        return is_accepted
