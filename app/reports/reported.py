"""Chooses the reported failure among those that an issue shows."""

import re
from dataclasses import replace

from app.failures.errors import SIGNAL_WORDS
from app.failures.failure import Failure, Kind
from app.failures.matching import is_same_failure
from app.failures.told import told_failure
from app.failures.traces import Sighting, read_sightings

# Typing mistakes in a session, and the Ctrl-C that ends a hang.
_SLIPS = {"NameError", "SyntaxError", "IndentationError", "ImportError", "ModuleNotFoundError"}
_INTERRUPT = "KeyboardInterrupt"
# A line of code that has a failure's words in a string.
_IN_A_STRING = re.compile(
    r"(?m)^[ \t]*+(?![\w.]*(?:Error|Exception)\()[\w.]++ ?(?:\(|= ?)[rf]?[\"'].*?(?:Error|Check failed|fault).*"
)


def reported_failure(title: str, posts: list[str], prose: str) -> Failure | None:
    """The description outranks the comments, and a pasted trace outranks a sentence."""
    sightings = [[s for s in _sightings(post) if s.failure.exception != _INTERRUPT] for post in posts]
    printed = [[sighting.failure for sighting in post if sighting.printed] for post in sightings]
    quoted = [sighting.failure for sighting in [*sightings[0], *read_sightings(title)]]
    told = told_failure(f"{title}\n{prose}")
    own = sorted(printed[0], key=_may_be_a_slip)
    later = [failure for post in printed[1:] for failure in post]
    chosen = next(iter(own or quoted), None) or told or next(iter(later), None)
    if chosen is None:
        return Failure(Kind.HANG, _INTERRUPT) if re.search(rf"(?m)^{_INTERRUPT}\b", posts[0]) else None
    # Often the description has one line, and a comment the whole trace.
    fuller = (
        other for other in [*own, *later] if (other.frames or other.calls) and is_same_failure(chosen, other)
    )
    if not (chosen.frames or chosen.calls) and (other := next(fuller, None)):
        return replace(chosen, frames=other.frames, calls=other.calls, file=chosen.file or other.file)
    return chosen


def _sightings(post: str) -> list[Sighting]:
    """What a script would print counts only if nothing else is shown."""
    without_code, removed = _IN_A_STRING.subn("", post)
    return (read_sightings(without_code) if removed else []) or read_sightings(post)


def tells_of_an_abort(text: str) -> bool:
    return bool(re.search(SIGNAL_WORDS["SIGABRT"], text, re.I | re.M))


def _may_be_a_slip(failure: Failure) -> bool:
    at_the_prompt = len(failure.calls) == 1 and failure.calls[0].file.startswith(
        ("<stdin>", "<ipython", "Cell")
    )
    return failure.exception in _SLIPS or (failure.exception is not None and at_the_prompt)
