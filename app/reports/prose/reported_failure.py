"""Chooses the reported failure among those that an issue shows."""

import re
from dataclasses import replace

from app.failures.failure import Failure, Kind
from app.failures.matching import is_same_failure
from app.failures.parse.error_lines import SIGNAL_WORDS
from app.failures.parse.traces import FoundFailure, find_failures
from app.libraries.library import Library

# Typing mistakes in a session, and the Ctrl-C that ends a hang.
_SLIPS = {"NameError", "SyntaxError", "IndentationError", "ImportError", "ModuleNotFoundError"}
_INTERRUPT = "KeyboardInterrupt"
# A line of code that has a failure's words in a string.
_IN_A_STRING = re.compile(
    r"(?m)^[ \t]*+(?![\w.]*(?:Error|Exception)\()[\w.]++ ?(?:\(|= ?)[rf]?[\"'].*?(?:Error|Check failed|fault).*"
)
_HANG = (
    r"\bhang(?:s|ing|ed)?\b(?! on,| out)|\bhung\b|dead-?\s?lock|(?:gets?|got|getting|is|be) stuck\b(?! (?:with|on how))"
    r"|\bstucks\b|\bfreezes\b(?! (?:the|all|some|a)\b)|\bfroze\b|(?:infinite|endless) loop|stops? responding"
    r"|never (?:returns?|finish\w*|ends?|exits?|completes?|terminates?|comes? back)\b"
    r"|(?<!takes )(?<!take )(?<!took )\b(?:forever|indefinitely)|just sits|\b0 ?% CPU"
    r"|(?:not|n't) (?:terminate|exit|finish)\b"
    r"|hängt|ハング|卡住|卡死|死锁|挂起|зависает"
)
_TOLD = re.compile(
    "|".join(f"(?P<{name}>{words})" for name, words in [*SIGNAL_WORDS.items(), ("hang", _HANG)]), re.I
)
_DENIED = re.compile(
    r"(?:\bno|\bnot|n't|\bwithout|\bavoid\w*|\bprevent\w*|no longer|compiler error:) (?:\w+ )?$", re.I
)


def reported_failure(title: str, posts: list[str], prose: str, library: Library) -> Failure | None:
    """The description outranks the comments, and a pasted trace outranks a sentence."""
    sightings = [
        [s for s in _sightings(post, library) if s.failure.exception != _INTERRUPT] for post in posts
    ]
    printed = [[sighting.failure for sighting in post if sighting.printed] for post in sightings]
    quoted = [sighting.failure for sighting in [*sightings[0], *find_failures(title, library)]]
    told = described_failure(f"{title}\n{prose}", library)
    own = sorted(printed[0], key=_may_be_a_slip)
    later = [failure for post in printed[1:] for failure in post]
    chosen = next(iter(own or quoted), None) or told or next(iter(later), None)
    if chosen is None:
        was_interrupted = re.search(rf"(?m)^{_INTERRUPT}\b", posts[0])
        return Failure(Kind.HANG, _INTERRUPT, library=library.name) if was_interrupted else None
    # Often the description has one line, and a comment the whole trace.
    fuller = (
        other for other in [*own, *later] if (other.frames or other.calls) and is_same_failure(chosen, other)
    )
    if not (chosen.frames or chosen.calls) and (other := next(fuller, None)):
        return replace(chosen, frames=other.frames, calls=other.calls, file=chosen.file or other.file)
    return chosen


def _sightings(post: str, library: Library) -> list[FoundFailure]:
    """What a script would print counts only if nothing else is shown."""
    without_code, removed = _IN_A_STRING.subn("", post)
    return (find_failures(without_code, library) if removed else []) or find_failures(post, library)


def mentions_abort(text: str) -> bool:
    return bool(re.search(SIGNAL_WORDS["SIGABRT"], text, re.I | re.M))


def _may_be_a_slip(failure: Failure) -> bool:
    at_the_prompt = len(failure.calls) == 1 and failure.calls[0].file.startswith(
        ("<stdin>", "<ipython", "Cell")
    )
    return failure.exception in _SLIPS or (failure.exception is not None and at_the_prompt)


def described_failure(prose: str, library: Library) -> Failure | None:
    for match in _TOLD.finditer(prose):
        if not _DENIED.search(prose[max(0, match.start() - 30) : match.start()]):
            if match.lastgroup == "hang":
                return Failure(Kind.HANG, match[0], library=library.name)
            return Failure(Kind.SIGNAL, match[0], signal=match.lastgroup, library=library.name)
    return None
