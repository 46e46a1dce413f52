"""Chooses the reported failure from all the failures that an issue shows."""

import re
from dataclasses import replace

from app.failures.failure import Failure, Kind
from app.failures.matching import is_same_failure
from app.failures.parse.error_lines import SIGNAL_WORDS
from app.failures.parse.traces import FoundFailure, find_failures
from app.libraries.library import Library

_TYPO_ERRORS = {"NameError", "SyntaxError", "IndentationError", "ImportError", "ModuleNotFoundError"}
_INTERRUPT = "KeyboardInterrupt"  # Reporters press Ctrl-C to end a hang.
# This matches a line of code with an error message inside a string.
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
_FAILURE_WORDS = {**SIGNAL_WORDS, "hang": _HANG}
_SIGNAL_OR_HANG = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _FAILURE_WORDS.items()), re.I)
_NEGATION = re.compile(
    r"(?:\bno|\bnot|n't|\bwithout|\bavoid\w*|\bprevent\w*|no longer|compiler error:) (?:\w+ )?$", re.I
)


def reported_failure(title: str, posts: list[str], prose: str, library: Library) -> Failure | None:
    """Prefer the description to the comments, and a pasted trace to a sentence."""
    by_post = [_find_in_post(post, library) for post in posts]
    printed = [[found.failure for found in post if found.is_printed] for post in by_post]
    quoted = [found.failure for found in [*by_post[0], *find_failures(title, library)]]
    described = _described_failure(f"{title}\n{prose}", library)
    in_description = sorted(printed[0], key=_may_be_typo)
    in_comments = [failure for post in printed[1:] for failure in post]
    chosen = next(filter(None, [*in_description, *quoted, described, *in_comments]), None)
    if chosen is None:
        was_interrupted = re.search(rf"(?m)^{_INTERRUPT}\b", posts[0])
        return Failure(Kind.HANG, _INTERRUPT, library=library.name) if was_interrupted else None
    if not (chosen.frames or chosen.calls):
        # Often the description has only one line of the failure, and a comment has the whole trace.
        for other in in_description + in_comments:
            if (other.frames or other.calls) and is_same_failure(chosen, other):
                return replace(chosen, frames=other.frames, calls=other.calls, file=chosen.file or other.file)
    return chosen


def _find_in_post(post: str, library: Library) -> list[FoundFailure]:
    """An error message inside a script's string counts only if the post shows no other failure."""
    without_code, removed = _IN_A_STRING.subn("", post)
    failures = (find_failures(without_code, library) if removed else []) or find_failures(post, library)
    return [found for found in failures if found.failure.exception != _INTERRUPT]


def mentions_abort(text: str) -> bool:
    return bool(re.search(SIGNAL_WORDS["SIGABRT"], text, re.I | re.M))


def _may_be_typo(failure: Failure) -> bool:
    at_prompt = len(failure.calls) == 1 and failure.calls[0].file.startswith(("<stdin>", "<ipython", "Cell"))
    return failure.exception in _TYPO_ERRORS or (failure.exception is not None and at_prompt)


def _described_failure(prose: str, library: Library) -> Failure | None:
    for match in _SIGNAL_OR_HANG.finditer(prose):
        if not _NEGATION.search(prose[max(0, match.start() - 30) : match.start()]):
            if match.lastgroup == "hang":
                return Failure(Kind.HANG, match[0], library=library.name)
            return Failure(Kind.SIGNAL, match[0], signal=match.lastgroup, library=library.name)
    return None
