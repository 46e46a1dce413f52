"""Finds the error that a report asks for, when its complaint is that the library raises none."""

import re
from collections.abc import Sequence
from itertools import pairwise

from app.caseless import CaselessPattern
from app.failures.failure import UNNAMED_ERROR, Failure, Kind
from app.failures.parse.traces import read_failures
from app.libraries.library import Library
from app.reports.extract.blocks import Block
from app.reports.prose import sides
from app.reports.report import Side

RAISES_NOTHING = CaselessPattern(
    rf"(?:not|n't|no longer|never|fails to) (?:{sides.RAISE}|check|validate)|\bsilently\b|\baccept(?:s|ed)\b"
    r"|\b(?:no|without(?: an?y?| raising an?y?)?) (?:error|exception|complain)|\bsame (?:check|error|exception)"
    r"|\b(?:carries|goes) on\b|\bsucceeds\b|\bmissing (?:\w+ )?(?:check|validation)"
)
_TELLS_OF_A_CRASH = re.compile(r"(?i)crash|seg\w* ?fault|abort|core dump|\bdie[sd]\b|\bhang|\bkill")


def find_right_errors(blocks: Sequence[Block], prose: str, library: Library) -> list[Failure]:
    """Return the pasted errors that the report calls right. They are no failures of the library."""
    if not (sides.asks_for_error(prose) or RAISES_NOTHING.search(prose)):
        return []
    errors = []
    for above, block in pairwise([Block(fenced=False), *blocks[:40]]):
        intro = "" if above.fenced else above.text.strip()[-300:]
        is_right = sides.side_of_block(intro, "", library) is Side.RIGHT
        if block.fenced and (is_right or sides.is_reference(block.text, intro, library)):
            errors += read_failures(block.text, library)[-1:]
    return [error for error in errors if error.kind in (Kind.CHECK, Kind.EXCEPTION)]


def find_wanted_error(
    prose: str, right_errors: Sequence[Failure], reported: Failure | None, library: Library
) -> Failure | None:
    """If the report shows another failure too, that is the defect."""
    wanted = next(iter(right_errors), None)
    request = sides.asks_for_error(prose)
    # "It should raise an error" is also said of a crash, and of an error with a poor message.
    if not wanted and request and RAISES_NOTHING.search(prose) and not _TELLS_OF_A_CRASH.search(prose):
        wanted = Failure(Kind.EXCEPTION, exception=request["name"] or UNNAMED_ERROR, library=library.name)
    is_only_named = wanted and reported and reported.exception == wanted.exception and not reported.calls
    return wanted if not reported or is_only_named else None
