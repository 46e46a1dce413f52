"""Chooses the reporter's failures from all the failures that an issue shows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from app.caseless import CaselessPattern
from app.failures.failure import FAILED_TEST, UNNAMED_ERROR, Failure, Kind
from app.failures.matching import is_same_failure, shows_any
from app.failures.parse.error_lines import HEAP_DAMAGE, SIGNAL_WORDS
from app.failures.parse.traces import FoundFailure, find_failures
from app.libraries.library import Library

MAX_FAILURES = 10

_TYPO_ERRORS = {"NameError", "SyntaxError", "IndentationError", "ImportError", "ModuleNotFoundError"}
_INTERRUPT = "KeyboardInterrupt"  # Reporters press Ctrl-C to end a hang.
# This matches a line of code with an error message inside a string.
_IN_A_STRING = re.compile(
    r"(?m)^[ \t]*+(?![\w.]*(?:Error|Exception)\()[\w.]++ ?(?:\(|= ?)[rf]?[\"'].*?(?:Error|Check failed|fault).*"
)
_HANG = (
    r"\bhang(?:s|ing|ed)?\b(?! on,| out)|\bhung\b|dead-?\s?lock|(?:gets?|got|getting|is|be) stuck\b"
    r"(?! (?:with|on how|at (?:around |about )?\d))"
    r"|\bstucks\b|\bfreezes\b(?! (?:the|all|some|a)\b)|\bfroze\b|(?:infinite|endless) loop|stop(?:s|ped)? respon\w+"
    r"|never (?:returns?|finish\w*|ends?|exits?|completes?|terminates?|comes? back)\b"
    r"|(?<!takes )(?<!take )(?<!took )\b(?:forever|indefinitely)|just sits|\b0 ?% CPU"
    r"|(?:not|n't) (?:terminate|exit|finish)s?\b|unresponsive"
    r"|\bblock(?:s|ed) (?:at|here|there)\b|\bsuspend(?:s|ed)? (?:on|at|in)\b|no response|seems (?:to )?stop"
    r"|hängt|ハング|卡住|卡死|死锁|挂起|зависает"
)
_DEATH = (
    r"kernel (?:\w+ ){0,3}(?:die[sd]|dead|restart\w*)|dead kernel|(?:session|python kernel) (?:aborted|crash\w*)"
    r"|\.exe\W? (?:has )?stop\w* working|quit unexpectedly"
    r"|(?:just|silently) (?:quits|exits|disappears)|core[ -]?dump\w*"
)
_FAILURE_WORDS = {**SIGNAL_WORDS, "hang": _HANG, "death": _DEATH}
_SIGNAL_OR_HANG = CaselessPattern("|".join(f"(?P<{name}>{words})" for name, words in _FAILURE_WORDS.items()))
_DIES, _ABORT = CaselessPattern(_DEATH), CaselessPattern(SIGNAL_WORDS["SIGABRT"], re.M)
_NEGATION = re.compile(
    r"(?:\bno|\bnot|n't|\bwithout|\bavoid\w*|\bprevent\w*|no longer|compiler error:) (?:\w+ )?$", re.I
)
_FAILED_TEST = re.compile(
    r"(?m)^(?:(?:FAIL|FAILED|ERROR):? +\S*test\S*|\S*test.* \.\.\. (?:FAIL|ERROR)"  # Python's runners
    r"|\[ +FAILED +\] \S+|\S+:\d+: Failure\n"  # Google Test
    r"|.{0,200}\*\*\* (?:\d+ TESTS? )?FAILED \*\*\*"  # ScalaTest
    r"|(?:\S+\.R:\d+: (?:error|failure)|[^\w\n]{1,4} \d+\. (?:Error|Failure)): .*\n).*"  # R's testthat
)
# These errors only pass on the failure of another process.
_SECOND_HAND = ("CalledProcessError", "BrokenPipeError")
_QUOTED_MESSAGE = CaselessPattern(
    r"(?:\b(?:error|exception|problem|message|says|saying|fails with)"
    r"(?: is| like)?[\s:,]{0,3}[\"'`]|^(?:error|fatal): )"
    r"((?:[^\s\"`]+ ){3,40}?[^\s\"`]+?)(?:[\"`]|'(?!\w)|$)",
    re.M,
)
_INTRODUCED_MESSAGE = re.compile(
    r"(?im)\b(?:error|exception)\b.{0,30}\n\s{0,4}```\w*\s{0,8}"
    r"(?=.{0,200}\b(?:error|fail\w*|terminat\w+|cannot|could not|unable|invalid|unknown)\b)(.{15,300})"
)
# A program that catches an error may print it without its class, and then say where it happened.
_MESSAGE_ABOVE_CALL = re.compile(
    r'(?m)^```\w*\n([A-Z][a-z]+ .{10,300})\n\n(?:.{1,80}:\n)? +File ".+", line \d'
)


class Reported(NamedTuple):
    failure: Failure | None = None
    is_pasted: bool = False  # The title or the description has its text, and does not only describe it.
    is_from_comment: bool = False
    others: tuple[Failure, ...] = ()


def reported_failure(
    title: str,
    description: str,
    prose: str,
    library: Library,
    replies: Sequence[str] = (),
    comments: Sequence[str] = (),
    right_errors: Sequence[Failure] = (),
) -> Reported:
    """Prefer the description to the `replies`, and a pasted trace to a sentence. They are among the `comments`."""
    found = _find_in_post(description, library)
    found = [each for each in found if not shows_any(right_errors, [each.failure])]
    minor = [each.failure for each in found if each.is_minor or each.failure.exception in _SECOND_HAND]
    printed = [each.failure for each in found if each.is_printed and each.failure not in minor]
    printed.sort(key=_may_be_typo)
    quoted = [each.failure for each in [*found, *find_failures(title, library)] if each.failure not in minor]
    by_comment = {text: _printed_in(text, library) for text in comments}
    in_replies = [failure for text in replies for failure in by_comment[text]]
    in_comments = [failure for failures in by_comment.values() for failure in failures]
    pasted = next(iter(printed + quoted), None)
    chosen = pasted or next(_weaker_failures(f"{title}\n{prose}", description, minor, library), None)
    if not chosen:
        first = next(iter(in_replies), None)
        others = _distinct_from(first, in_comments) if first else ()
        return Reported(first, is_from_comment=True, others=others)
    chosen = _with_whole_trace(chosen, printed + in_replies + minor)
    further = printed[1:]
    if re.search(_HANG, title, re.I) and pasted:
        further.append(Failure(Kind.HANG, library=library.name))
    return Reported(chosen, bool(pasted), others=_distinct_from(chosen, further + in_comments))


def _printed_in(comment: str, library: Library) -> list[Failure]:
    found = _find_in_post(comment, library)
    return [each.failure for each in found if each.is_printed and not each.failure.is_wrapper]


def _with_whole_trace(failure: Failure, others: list[Failure]) -> Failure:
    """Often the description has only one line of the failure, and a comment has the whole trace."""
    traces = (each for each in others if (each.frames or each.calls) and is_same_failure(failure, each))
    if failure.frames or failure.calls or not (whole := next(traces, None)):
        return failure
    # An error that is quoted in a sentence takes the rest of the sentence with it.
    if whole.message and failure.message.startswith(whole.message):
        failure = replace(failure, message=whole.message)
    return replace(failure, frames=whole.frames, calls=whole.calls, file=failure.file or whole.file)


def _weaker_failures(
    prose: str, description: str, minor: list[Failure], library: Library
) -> Iterator[Failure]:
    """Yield what a report with no error line still says of its failure, the most telling first."""
    for match in _SIGNAL_OR_HANG.finditer(prose):
        if not _NEGATION.search(prose[max(0, match.start() - 30) : match.start()]):
            kind = Kind.HANG if match.lastgroup == "hang" else Kind.SIGNAL
            signal = match.lastgroup if match.lastgroup in SIGNAL_WORDS else None
            yield Failure(kind, match[0], signal=signal, library=library.name)
    if death := _DIES.search(description):
        yield Failure(Kind.SIGNAL, death[0], library=library.name)
    if re.search(rf"(?m)^{_INTERRUPT}\b", description):
        yield Failure(Kind.HANG, _INTERRUPT, library=library.name)
    if test := _FAILED_TEST.search(description):
        yield Failure(Kind.EXCEPTION, test[0].strip()[:300], exception=FAILED_TEST, library=library.name)
    yield from minor
    message = _QUOTED_MESSAGE.search(f"{prose}\n{description}") or _INTRODUCED_MESSAGE.search(description)
    if message := message or _MESSAGE_ABOVE_CALL.search(description):
        yield Failure(Kind.EXCEPTION, message[1].strip(), exception=UNNAMED_ERROR, library=library.name)


def _distinct_from(chosen: Failure, failures: list[Failure]) -> tuple[Failure, ...]:
    kept = [chosen]
    for failure in failures:
        # An abort only follows the real failure.
        only_follows = failure.signal == "SIGABRT" and not HEAP_DAMAGE.search(failure.message)
        is_no_claim = only_follows or _may_be_typo(failure)
        if len(kept) < MAX_FAILURES and not is_no_claim and not shows_any(kept, [failure]):
            kept.append(failure)
    return tuple(kept[1:])


def _find_in_post(post: str, library: Library) -> list[FoundFailure]:
    """An error message inside a script's string counts only if the post shows no other failure."""
    without_code, removed = _IN_A_STRING.subn("", post)
    failures = (find_failures(without_code, library) if removed else []) or find_failures(post, library)
    return [found for found in failures if found.failure.exception != _INTERRUPT]


def mentions_abort(text: str) -> bool:
    return bool(_ABORT.search(text))


def _may_be_typo(failure: Failure) -> bool:
    at_prompt = len(failure.calls) == 1 and failure.calls[0].file.startswith(("<stdin>", "<ipython", "Cell"))
    return failure.exception in _TYPO_ERRORS or (failure.exception is not None and at_prompt)
