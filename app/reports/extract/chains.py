"""Joins the snippets that make one script, and ranks the results."""

import re
from dataclasses import dataclass
from functools import cached_property

from app.failures.failure import Failure
from app.reports.extract.snippet import Snippet, without_spaces
from app.reports.extract.statements import left_out
from app.reports.origin import DESCRIPTION, Origin, OriginKind
from app.reports.prose import hints

_REPRO_HEADING = re.compile(r"reproduc|example|code|script")
_ASIDE_HEADING = re.compile(r"tried|workaround|solution|environment|build info|expected")
_SETTING = re.compile(r"os\.environ\[|[\w.]*\.(?:set_\w+|seed)\(")


@dataclass(frozen=True)
class Chain:
    snippets: tuple[Snippet, ...]
    skipped: tuple[Snippet, ...] = ()  # they stand between its blocks, in the same post

    @cached_property
    def code(self) -> str:
        return "\n".join(snippet.code for snippet in self.snippets)

    @property
    def origin(self) -> Origin:
        kind = OriginKind.JOINED if len(self.snippets) > 1 else self.snippets[0].kind
        return Origin(kind, tuple(dict.fromkeys(snippet.post for snippet in self.snippets)))

    @property
    def repairs(self) -> list[str]:
        joined = [f"joined {len(self.snippets)} blocks"] if len(self.snippets) > 1 else []
        joined += [left_out(snippet.code, "a block that the others do not use") for snippet in self.skipped]
        return joined + [note for snippet in self.snippets for note in snippet.repairs]

    def share_of_traced_lines(self, reported: Failure | None) -> float:
        """Of the script's lines that the reported traceback quotes, the share that this code has."""
        blamed = [
            without_spaces(call.code)
            for call in (reported.calls if reported else ())
            if call.in_script and call.code
        ]
        lines = set[str]().union(*(snippet.lines_without_spaces for snippet in self.snippets if blamed))
        return sum(line in lines or f"print(repr({line}))" in lines for line in blamed) / max(1, len(blamed))


def ranked_chains(snippets: list[Snippet], reported: Failure | None) -> list[Chain]:
    chains = [_chain(snippets, index) for index in range(len(snippets))]
    # A block that a later one builds on is only a beginning.
    beginnings = {
        id(part) for chain in chains for part in chain.snippets[:-1] if chain.snippets[-1].hint >= 0
    }
    return sorted(chains, key=lambda chain: -_score(chain, reported, id(chain.snippets[-1]) in beginnings))


def _chain(snippets: list[Snippet], index: int) -> Chain:
    """The snippet, after those that define what it lacks and those that work on the same objects."""
    last = snippets[index]
    parts, lacking = [last], last.lacks
    skipped, passed_over = list[Snippet](), list[Snippet]()
    for earlier in reversed(snippets[:index]):
        if not lacking:
            break
        prepares = earlier.lacks & lacking and earlier.hint != hints.WORKS and earlier.post == last.post
        if earlier.defines & lacking or (prepares and not earlier.ends_in_failure):
            parts.insert(0, earlier)
            lacking = (lacking - earlier.defines) | earlier.lacks
            skipped, passed_over = passed_over + skipped, []
        elif earlier.post == last.post:
            passed_over.insert(0, earlier)
    for later in snippets[index + 1 :]:  # "where Net is …"
        if later.defines & lacking and not later.lacks:
            parts.insert(0, later)
            lacking -= later.defines
    first = next(number for number, snippet in enumerate(snippets) if any(snippet is part for part in parts))
    if first and _only_sets_up(before := snippets[first - 1]) and before.post == last.post:
        parts.insert(0, before)
    return Chain(tuple(parts), tuple(skipped))


def _only_sets_up(snippet: Snippet) -> bool:
    """Such a block defines no name that the next one needs, and yet changes what it does."""
    lines = [line for line in snippet.code.splitlines() if not re.match(r"\s*(?:$|#|import |from )", line)]
    is_aside = snippet.hint == hints.WORKS or _ASIDE_HEADING.search(snippet.heading)
    return bool(lines) and all(map(_SETTING.match, lines)) and not is_aside


def _score(chain: Chain, reported: Failure | None, is_beginning: bool) -> float:
    last = chain.snippets[-1]
    return (
        4 * chain.share_of_traced_lines(reported)
        + 2 * last.ends_in_failure
        + {hints.FAILS: 1.5, hints.NEUTRAL: 0, hints.WORKS: -3}[last.hint]
        + bool(_REPRO_HEADING.search(last.heading))
        - 2 * bool(_ASIDE_HEADING.search(last.heading))
        + (last.library.package in chain.code)
        + 2 * (last.post == DESCRIPTION)
        - 3 * (is_beginning and not last.ends_in_failure)
        - 5 * (last.kind in (OriginKind.TRACEBACK, OriginKind.SENTENCE))
    )
