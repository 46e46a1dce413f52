"""Finds the error that a report asks for, when its complaint is that the library raises none."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from app.caseless import CaselessPattern
from app.failures.failure import UNNAMED_ERROR, Failure, Kind
from app.failures.parse.traces import read_failures
from app.libraries.library import Library
from app.reports.extract.blocks import Block
from app.reports.outputs import stated
from app.reports.prose import hints
from app.reports.report import Side

_RAISE = r"(?:raise|throw|reject|refuse|error out|complain)"
_ERROR = r"(?:(?P<name>\b[A-Z]\w{1,40}(?:Error|Exception))|(?i:error|exception))"
_ASKS_FOR_ERROR = re.compile(
    rf"(?i:\b(?:should|must|ought to|supposed to|expect\w*(?: \S+){{0,3}} to) (?:\w+ly |have |be )?{_RAISE}\w*"
    rf"|\bexpect\w*(?= an? ))(?: (?:\w+ ){{0,2}}`?(?:\w+\.)*{_ERROR})?"
)
_RAISES_NOTHING = CaselessPattern(
    rf"(?:not|n't|no longer|never|fails to) (?:{_RAISE}|check|validate)|\bsilently\b|\baccept(?:s|ed)\b"
    r"|\b(?:no|without(?: an?y?| raising an?y?)?) (?:error|exception|complain)|\bsame (?:check|error|exception)"
    r"|\b(?:carries|goes) on\b|\bsucceeds\b|\bmissing (?:\w+ )?(?:check|validation)"
)
_TELLS_OF_A_CRASH = re.compile(r"(?i)crash|seg\w* ?fault|abort|core dump|\bdie[sd]\b|\bhang|\bkill")


class WantedError(NamedTuple):
    failure: Failure
    words: str  # the words that ask for it
    pasted: tuple[Block, ...] = ()  # the blocks that show it, which are no failures of the library


def find_wanted_error(
    title: str, blocks: Sequence[Block], prose: str, library: Library
) -> WantedError | None:
    text = f"{title}\n{prose[:6000]}"
    request = next(
        (m for m in _ASKS_FOR_ERROR.finditer(text) if re.search(f"(?i){_RAISE}|error|exception", m[0])), None
    )
    complaint = _RAISES_NOTHING.search(text)
    if not (sign := request or complaint):
        return None
    pasted = {
        index: failures[-1]
        for index, block in enumerate(blocks[:40])
        if block.fenced
        and (failures := read_failures(block.text, library))
        and failures[-1].kind in (Kind.CHECK, Kind.EXCEPTION)
        and _is_wanted(block, blocks[index - 1] if index else block, library)
    }
    if pasted:
        return WantedError(next(iter(pasted.values())), sign[0], tuple(blocks[index] for index in pasted))
    # "It should raise an error" is also said of a crash, and of an error with a poor message.
    if not (request and complaint) or _TELLS_OF_A_CRASH.search(text):
        return None
    name = request["name"] or UNNAMED_ERROR
    return WantedError(Failure(Kind.EXCEPTION, exception=name, library=library.name), request[0])


def _is_wanted(block: Block, above: Block, library: Library) -> bool:
    before = "" if above.fenced else above.text[-300:]
    intro = "".join(hints.clauses(before)[-1:])
    is_reference = re.search(r"\bimport numpy\b", block.text) or stated.names_a_reference(intro, library)
    if is_reference:
        return not library.scripts.used_by.search(block.text) and library.traces.error_class not in block.text
    says_right = re.search(r"(?i)should|expect|correctly|rightly", intro)
    return bool(says_right) and stated.side_of(before, library) is Side.RIGHT
