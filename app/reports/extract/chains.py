"""Joins snippets into chains, and ranks them. A chain is the snippets that together make one script."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

from app.failures.failure import Failure
from app.reports.code import syntax
from app.reports.extract.snippet import Snippet, without_spaces
from app.reports.extract.statements import left_out_notes
from app.reports.origin import DESCRIPTION, Origin, OriginKind
from app.reports.prose import hints
from app.reports.repairs.entry_point import does_work
from app.reports.report import Adaptation

REPRO_HEADING = re.compile(r"reproduc|example|code|script")
OFF_TOPIC_HEADING = re.compile(r"tried|workaround|solution|expected")


@dataclass(frozen=True)
class Chain:
    snippets: tuple[Snippet, ...]
    skipped: tuple[Snippet, ...] = ()  # the unused snippets between these, in the same post
    is_beginning: bool = False  # A later snippet that may fail continues it.

    @property
    def last(self) -> Snippet:
        return self.snippets[-1]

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
        skipped = left_out_notes((each.code for each in self.skipped), "a block that the others do not use")
        return joined + skipped + [note for snippet in self.snippets for note in snippet.repairs]

    @property
    def broken_line(self) -> str | None:
        return next(filter(None, (snippet.broken_line for snippet in self.snippets)), None)

    @property
    def adaptations(self) -> tuple[Adaptation, ...]:
        return tuple(each for snippet in self.snippets for each in snippet.adaptations)

    def traced_share(self, reported: Sequence[Failure]) -> float | None:
        """Return the largest share of a traceback's script lines that this code has, or None if none is quoted."""
        lines = {line for snippet in self.snippets for line in snippet.lines_without_spaces}
        shares = []
        for failure in reported:
            traced = [without_spaces(call.code) for call in failure.calls if call.in_script and call.code]
            if traced:
                shares.append(fmean(line in lines or f"print(repr({line}))" in lines for line in traced))
        return max(shares, default=None)


def rank_chains(snippets: list[Snippet], reported: Sequence[Failure]) -> list[Chain]:
    chains = [_chain_ending_at(snippets, index) for index in range(len(snippets))]
    # A comment may go on from the description, although a comment between them defines the same names.
    for last in [chain.last for chain in chains if chain.origin.posts[1:]]:
        nearer = [snippet for snippet in snippets if snippet.post in (DESCRIPTION, last.post)]
        if (chain := _chain_ending_at(nearer, nearer.index(last))) not in chains and chain.snippets[1:]:
            chains.append(chain)
    may_fail = [chain for chain in chains if chain.last.hint != hints.WORKS and not chain.last.is_excerpt]
    continued = {id(part) for chain in may_fail for part in chain.snippets[:-1] if not part.ends_in_failure}
    chains = [replace(chain, is_beginning=id(chain.last) in continued) for chain in chains]
    return sorted(chains, key=lambda chain: -_score(chain, reported))


def _chain_ending_at(snippets: list[Snippet], index: int) -> Chain:
    """Put before this snippet the snippets that define its missing names, or work on the same objects."""
    last = snippets[index]
    parts, needed = [last], last.needed_names
    skipped, passed_over = list[Snippet](), list[Snippet]()
    for earlier in reversed(snippets[:index]):
        if not needed:
            break
        if earlier.is_excerpt:
            continue
        prepares = earlier.needed_names & needed and earlier.hint != hints.WORKS and earlier.post == last.post
        if earlier.defined_names & needed or (prepares and not earlier.ends_in_failure):
            parts.insert(0, earlier)
            needed = (needed - earlier.defined_names) | earlier.needed_names
            skipped, passed_over = passed_over + skipped, []
        elif earlier.post == last.post:
            passed_over.insert(0, earlier)
    for later in snippets[index + 1 :]:  # A definition may come later, as in "where Net is …".
        if later.defined_names & needed and not later.needed_names and not later.is_excerpt:
            parts.insert(0, later)
            needed -= later.defined_names
    first = next(number for number, snippet in enumerate(snippets) if any(snippet is part for part in parts))
    before = snippets[first - 1]
    if first and before.post == last.post and not last.is_excerpt and _only_sets_up(before):
        parts.insert(0, before)
    return Chain(tuple(parts), tuple(skipped))


def _only_sets_up(snippet: Snippet) -> bool:
    """Such a snippet defines no name that the next snippet needs, but it changes how that snippet runs."""
    tree = syntax.parse(snippet.code)
    is_off_topic = snippet.hint == hints.WORKS or OFF_TOPIC_HEADING.search(snippet.heading)
    if not tree or is_off_topic or does_work(tree) or syntax.only_imports(snippet.code):
        return False
    return not snippet.needed_names and not re.search(r"\b(?:def|class|print)\b", snippet.code)


def _score(chain: Chain, reported: Sequence[Failure]) -> float:
    last = chain.last
    return (
        4 * (chain.traced_share(reported) or 0)
        + 2 * last.ends_in_failure
        + {hints.FAILS: 1.5, hints.NEUTRAL: 0, hints.WORKS: -3}[last.hint]
        + bool(REPRO_HEADING.search(last.heading))
        - 2 * bool(OFF_TOPIC_HEADING.search(last.heading))
        + (last.library.package in chain.code)
        + 2 * (last.post == DESCRIPTION)
        - 3 * chain.is_beginning
        - 5 * last.is_excerpt
    )
