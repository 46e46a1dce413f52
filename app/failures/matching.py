"""Decides whether an observed failure is the reported one."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from app.failures.failure import FAILED_TEST, Failure, Kind
from app.failures.messages import QUOTES, message_words, stable_words
from app.failures.parse.error_lines import HEAP_DAMAGE, UNCAUGHT_TEXT
from app.libraries.library import Library
from app.libraries.registry import library_of

MIN_WORD_OVERLAP = 0.8  # a fraction below 1, because releases reword their messages slightly
MIN_LETTER_OVERLAP = 0.8  # between two spellings of one word
ENOUGH_WORDS = 4  # a message with fewer words does not identify a failure by itself


def is_same_failure(reported: Failure, observed: Failure) -> bool:
    if reported.is_wrapper or observed.is_wrapper:
        return False
    if reported.exception == "FloatingPointError" and observed.signal == "SIGFPE":
        return True  # a library's signal handler may raise this, but the harness removes that handler
    if reported.kind is Kind.HANG or observed.kind is Kind.HANG:
        return reported.kind is observed.kind
    if reported.kind is Kind.SIGNAL or observed.kind is Kind.SIGNAL:
        return reported.kind is observed.kind and _is_same_signal(reported, observed)
    if reported.exception == FAILED_TEST:
        return observed.exception in ("AssertionError", FAILED_TEST)
    library = library_of(reported)
    if library.traces.native_errors and reported.kind is Kind.CHECK and observed.kind is Kind.EXCEPTION:
        return False  # The same words in an ordinary exception reject the input.
    reported_words, observed_words = message_words(reported), message_words(observed)
    is_short = min(len(reported_words), len(observed_words)) < ENOUGH_WORDS
    if reported.exception != observed.exception and is_short:
        return False
    if not reported_words:
        return _is_same_script_line(reported, observed)
    is_same_message = _is_same_message(reported_words, observed_words, library)
    return is_same_message and not is_from_other_file(reported, observed)


def shows_any(reported: Sequence[Failure], observed: Sequence[Failure]) -> bool:
    return any(is_same_failure(one, other) for one in reported for other in observed)


def _is_same_signal(reported: Failure, observed: Failure) -> bool:
    if is_memory_damage(reported):
        return is_memory_damage(observed)
    library = library_of(reported)
    texts = [stable_words(each.message.partition(UNCAUGHT_TEXT)[2], library) for each in (reported, observed)]
    if all(texts):
        return _is_same_message(texts[0], texts[1], library)
    return reported.signal in (None, observed.signal)


def is_memory_damage(failure: Failure) -> bool:
    """A write to the wrong address ends in a segfault or in one of glibc's aborts, and chance decides which."""
    is_heap_abort = bool(failure.signal and HEAP_DAMAGE.search(failure.message))
    return failure.signal in ("SIGSEGV", "SIGBUS") or is_heap_abort


def _is_same_message(reported: list[str], observed: list[str], library: Library) -> bool:
    if reported == observed:
        return True
    shorter, longer = sorted((reported, observed), key=len)
    content = [word for word in shorter if word not in library.traces.check_prefix.split()]
    # A pasted message may be cut short, run on into the reporter's next sentence, or omit a check's condition.
    beginning = " ".join(shorter) + (" " if len(shorter) < 6 else "")  # a long one may be cut within a word
    has_check_prefix = len(content) < len(shorter)
    if " ".join(longer).startswith(beginning) and len(content) >= (1 if has_check_prefix else 3):
        return True
    if len(content) >= ENOUGH_WORDS and f" {' '.join(shorter)} " in f" {' '.join(longer)} ":
        return True
    matcher = SequenceMatcher(None, reported, observed, autojunk=False)
    if not all(_is_rewording(*difference) for difference in _differences(reported, observed, matcher)):
        return False
    has_same_ending = len(shorter) > 8 and reported[-6:] == observed[-6:] and len(set(reported[-6:])) == 6
    return has_same_ending or (len(content) > 5 and matcher.ratio() >= MIN_WORD_OVERLAP)


def _differences(
    reported: list[str], observed: list[str], matcher: SequenceMatcher[str]
) -> list[tuple[str, str, bool]]:
    """For each place where the messages differ, return the text of both sides, and whether they end there."""
    places: list[tuple[str, str, bool]] = []
    goes_on = False
    for change, start, end, observed_start, observed_end in matcher.get_opcodes():
        if change == "equal":
            # Otherwise `Half, Float` and `Float, Double` would differ by one deletion and one insertion.
            goes_on = bool(places) and end - start == 1
            continue
        reported_part, observed_part, _ = places.pop() if goes_on else ("", "", False)
        reported_part += "".join(reported[start:end])
        observed_part += "".join(observed[observed_start:observed_end])
        places.append((reported_part, observed_part, (end, observed_end) == (len(reported), len(observed))))
    return places


def _is_rewording(one: str, other: str, is_at_end: bool) -> bool:
    """Words may be added, removed, respelled or cut off. A word swapped for an unlike one is another subject."""
    shorter, longer = sorted((one.lower(), other.lower()), key=len)
    if not shorter or shorter.strip(QUOTES) == longer.strip(QUOTES):
        return True
    if is_at_end and longer.startswith(shorter):
        return True
    # In a name that has quotes, digits or underscores, every character counts.
    if not (shorter + longer).isalpha() or shorter[0] != longer[0]:
        return False
    if len(shorter) > 3 and longer.startswith(shorter) and longer[len(shorter) :] in ("es", "ed", "ing"):
        return True
    overlap = SequenceMatcher(None, shorter, longer, autojunk=False).ratio()
    return len(shorter) > 3 and len(longer) - len(shorter) <= 1 and overlap >= MIN_LETTER_OVERLAP


def is_from_other_file(reported: Failure, observed: Failure) -> bool:
    """A macro gives the same message in many places, so only the file tells those failures apart."""
    macro_messages = library_of(reported).traces.macro_messages
    is_from_macro = any(macro_messages.search(each.message) for each in (reported, observed))
    if not (is_from_macro and reported.file and observed.file):
        return False
    ignored = {"inl", "h", "cc", "cu", "op", "np"}
    a, b = (set(re.split(r"[_.-]", file)) - ignored for file in (reported.file, observed.file))
    return not (a <= b or b <= a)


def _is_same_script_line(reported: Failure, observed: Failure) -> bool:
    """Errors with no message, as from a bare `assert`, differ only in the line of the script that raised them."""
    lines = []
    for failure in (reported, observed):
        if code := next((call.code for call in failure.calls if call.in_script and call.code), None):
            lines.append(" ".join(stable_words(code, library_of(reported))))
    return len(lines) < 2 or lines[0] in lines[1]
