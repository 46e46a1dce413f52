"""Lists a report's claims. Each offered script, each pasted failure and each other failing case is one."""

import hashlib
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import replace

from app.failures.failure import Failure
from app.failures.matching import shows_any
from app.failures.parse.traces import read_failures
from app.libraries.library import Library
from app.reports.extract.candidates import Choice
from app.reports.extract.snippet import Snippet
from app.reports.notes import first_line_of
from app.reports.origin import DESCRIPTION
from app.reports.report import Claim


def new_claim(text: str, post: int = DESCRIPTION, identity: str = "") -> Claim:
    """`identity` is the rest of what it rests on. If that changes, a dismissal no longer applies."""
    key = hashlib.sha256(f"{text.strip()}\n{identity}".encode()).hexdigest()[:12]
    return Claim(key, textwrap.shorten(text[:1000], 200, placeholder="…"), post)


def list_claims(
    title: str, failures: Sequence[Failure], posts: Mapping[int, str], choice: Choice, library: Library
) -> list[Claim]:
    """A script and the failure below it are one claim. The main one of the `failures` comes first."""
    offered = [each for each in choice.candidates if not each.is_guess]
    parts = dict.fromkeys(each.part for each in sorted(offered, key=lambda each: each.is_commenters))
    below = {part: _failures_below(choice.chains[part].last, library) for part in parts}
    attached: dict[int, Failure] = {}
    without_script = []
    for index, failure in enumerate(failures):
        free = [part for part in parts if part not in attached]
        above = [part for part in free if shows_any([failure], below[part])]
        if index == 0:  # The reporter's own script keeps the main failure, wherever else that is pasted.
            is_own = {each.part for each in offered if not each.is_commenters}
            above = [part for part in above if part in is_own] or free
        if above:
            attached[above[0]] = failure
        else:
            post = next((post for post, text in posts.items() if failure.message[:40] in text), DESCRIPTION)
            without_script.append(replace(new_claim(failure.headline, post), failure=failure))
    claims: list[Claim] = []
    for part in dict.fromkeys([*list(attached)[:1], *parts]):
        chain, pasted = choice.chains[part], attached.get(part)
        words = title if title and not claims else first_line_of(chain.last.code)
        claim = new_claim(pasted.headline if pasted else words, chain.last.post, " ".join(chain.code.split()))
        ways = tuple(each for each in choice.candidates if each.part == part)
        claims.append(replace(claim, candidates=ways, failure=pasted))
    unrun = [replace(new_claim(note.first_line, note.post), is_unread=True) for note in choice.unrun]
    return [*([*claims, *without_script] or [new_claim(title)]), *unrun]


def _failures_below(snippet: Snippet, library: Library) -> list[Failure]:
    return read_failures("\n".join(block.text for block in snippet.below)[:20_000], library)
