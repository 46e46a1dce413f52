"""Joins snippets into chains, and ranks them. A chain is the snippets that together make one script."""

import re
from dataclasses import dataclass
from functools import cached_property

from app.failures.failure import Failure
from app.reports.extract.snippet import Snippet, without_spaces
from app.reports.extract.statements import left_out_note
from app.reports.origin import DESCRIPTION, Origin, OriginKind
from app.reports.prose import hints

_REPRO_HEADING = re.compile(r"reproduc|example|code|script")
_OFF_TOPIC_HEADING = re.compile(r"tried|workaround|solution|environment|build info|expected")
_SETTING = re.compile(r"os\.environ\[|[\w.]*\.(?:set_\w+|seed)\(")


@dataclass(frozen=True)
class Chain:
    snippets: tuple[Snippet, ...]
    skipped: tuple[Snippet, ...] = ()  # the unused snippets between these, in the same post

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
        skipped = [left_out_note(each.code, "a block that the others do not use") for each in self.skipped]
        return joined + skipped + [note for snippet in self.snippets for note in snippet.repairs]

    @property
    def broken_line(self) -> str | None:
        return next(filter(None, (snippet.broken_line for snippet in self.snippets)), None)

    def traced_share(self, reported: Failure | None) -> float:
        """Return the share of the script lines in the reported traceback that this code contains."""
        calls = reported.calls if reported else ()
        traced = [without_spaces(call.code) for call in calls if call.in_script and call.code]
        lines = {line for snippet in self.snippets if traced for line in snippet.lines_without_spaces}
        return sum(line in lines or f"print(repr({line}))" in lines for line in traced) / max(1, len(traced))


def rank_chains(snippets: list[Snippet], reported: Failure | None) -> list[Chain]:
    chains = [_chain_ending_at(snippets, index) for index in range(len(snippets))]
    # If a later snippet that may fail depends on a snippet, that snippet is only the beginning of a script.
    may_fail = [chain for chain in chains if chain.snippets[-1].hint != hints.WORKS]
    beginnings = {id(part) for chain in may_fail for part in chain.snippets[:-1]}
    return sorted(chains, key=lambda chain: -_score(chain, reported, id(chain.snippets[-1]) in beginnings))


def _chain_ending_at(snippets: list[Snippet], index: int) -> Chain:
    """Put before this snippet the snippets that define its missing names, or work on the same objects."""
    last = snippets[index]
    parts, needed = [last], last.needed_names
    skipped, passed_over = list[Snippet](), list[Snippet]()
    for earlier in reversed(snippets[:index]):
        if not needed:
            break
        prepares = earlier.needed_names & needed and earlier.hint != hints.WORKS and earlier.post == last.post
        if earlier.defined_names & needed or (prepares and not earlier.ends_in_failure):
            parts.insert(0, earlier)
            needed = (needed - earlier.defined_names) | earlier.needed_names
            skipped, passed_over = passed_over + skipped, []
        elif earlier.post == last.post:
            passed_over.insert(0, earlier)
    for later in snippets[index + 1 :]:  # A definition may come later, as in "where Net is …".
        if later.defined_names & needed and not later.needed_names:
            parts.insert(0, later)
            needed -= later.defined_names
    first = next(number for number, snippet in enumerate(snippets) if any(snippet is part for part in parts))
    if first and _only_sets_up(before := snippets[first - 1]) and before.post == last.post:
        parts.insert(0, before)
    return Chain(tuple(parts), tuple(skipped))


def _only_sets_up(snippet: Snippet) -> bool:
    """Such a snippet defines no name that the next snippet needs, but it changes how that snippet runs."""
    lines = [line for line in snippet.code.splitlines() if not re.match(r"\s*(?:$|#|import |from )", line)]
    is_off_topic = snippet.hint == hints.WORKS or _OFF_TOPIC_HEADING.search(snippet.heading)
    return bool(lines) and all(map(_SETTING.match, lines)) and not is_off_topic


def _score(chain: Chain, reported: Failure | None, is_beginning: bool) -> float:
    last = chain.snippets[-1]
    return (
        4 * chain.traced_share(reported)
        + 2 * last.ends_in_failure
        + {hints.FAILS: 1.5, hints.NEUTRAL: 0, hints.WORKS: -3}[last.hint]
        + bool(_REPRO_HEADING.search(last.heading))
        - 2 * bool(_OFF_TOPIC_HEADING.search(last.heading))
        + (last.library.package in chain.code)
        + 2 * (last.post == DESCRIPTION)
        - 3 * (is_beginning and not last.ends_in_failure)
        - 5 * (last.kind in (OriginKind.TRACEBACK, OriginKind.SENTENCE))
    )
