"""Decides whether an observed failure is the reported one."""

import re
from difflib import SequenceMatcher

from app.failures.failure import Failure, Kind
from app.failures.messages import message_words, stable_words
from app.failures.parse.error_lines import HEAP_DAMAGE
from app.libraries.library import Library
from app.libraries.registry import library_of

ALIKE = 0.8  # share of words in common; releases reword a message slightly
ENOUGH_WORDS = 4


def is_same_failure(reported: Failure, observed: Failure) -> bool:
    if reported.exception == "FloatingPointError" and observed.signal == "SIGFPE":
        return True  # 2.0 raises this for the signal, unless the harness has taken the signal back
    if reported.kind is Kind.HANG or observed.kind is Kind.HANG:
        return reported.kind is observed.kind
    if reported.kind is Kind.SIGNAL or observed.kind is Kind.SIGNAL:
        if damages_memory(reported):
            return damages_memory(observed)
        return reported.signal == observed.signal
    ours, theirs = message_words(reported), message_words(observed)
    if reported.exception != observed.exception and min(len(ours), len(theirs)) < ENOUGH_WORDS:
        return False
    if not ours:
        return _same_place(reported, observed)
    library = library_of(reported)
    if library.traces.macro_messages.search(reported.message) and not _same_file(reported, observed):
        return False
    return _same_words(ours, theirs, library)


def damages_memory(failure: Failure) -> bool:
    """A stray write ends in a segfault or in one of glibc's aborts, by chance."""
    return failure.signal in ("SIGSEGV", "SIGBUS") or bool(
        failure.signal and HEAP_DAMAGE.search(failure.message)
    )


def _same_words(ours: list[str], theirs: list[str], library: Library) -> bool:
    if ours == theirs:
        return True
    shorter, longer = sorted((ours, theirs), key=len)
    own_words = [word for word in shorter if word not in library.traces.check_prefix.split()]
    # One side was cut short, or ran on into the reporter's next sentence, or lacks the condition.
    opening = " ".join(shorter) + (" " if len(shorter) < 6 else "")  # a long one may end within a word
    enough = 1 if len(own_words) < len(shorter) else 3
    if " ".join(longer).startswith(opening) and len(own_words) >= enough:
        return True
    if len(own_words) >= ENOUGH_WORDS and f" {' '.join(shorter)} " in f" {' '.join(longer)} ":
        return True
    matcher = SequenceMatcher(None, ours, theirs, autojunk=False)
    for change, start, end, their_start, their_end in matcher.get_opcodes():
        sides = (ours, range(start, end)), (theirs, range(their_start, their_end))
        if change == "replace" and any(_is_subject(words, i, library) for words, span in sides for i in span):
            return False
    same_ending = len(shorter) > 8 and ours[-6:] == theirs[-6:] and len({*ours[-6:]}) == 6
    return same_ending or (len(own_words) > 5 and matcher.ratio() >= ALIKE)


def _is_subject(words: list[str], index: int, library: Library) -> bool:
    """A word that names a type, an operator or an argument is what the error is about."""
    return bool(
        words[index].startswith("'")
        or library.operators.dtype.fullmatch(words[index])
        or (index > 0 and words[index - 1].lower() in ("operator", "op", "argument", "parameter", "for"))
        or (index == 0 and not words[0].islower())
    )


def _same_file(reported: Failure, observed: Failure) -> bool:
    if not (reported.file and observed.file):
        return True
    ours, theirs = (
        {*re.split(r"[_.-]", file)} - {"inl", "h", "cc", "cu", "op", "np"}
        for file in (reported.file, observed.file)
    )
    return ours <= theirs or theirs <= ours


def _same_place(reported: Failure, observed: Failure) -> bool:
    """With no message, as after a bare `assert`, only the script's line tells two errors apart."""
    ours, theirs = (
        [call.code for call in side.calls if call.in_script and call.code] for side in (reported, observed)
    )
    lines = [" ".join(stable_words(side[0], library_of(reported))) for side in (ours, theirs) if side]
    return len(lines) < 2 or lines[0] in lines[1]
