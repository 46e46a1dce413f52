"""Finds the failures in an outcome. The result is stored with the run, so that judging needs no log."""

import re
from dataclasses import dataclass, replace

from app.failures.failure import Failure, Kind
from app.failures.matching import is_same_failure
from app.failures.messages import NUMBER, message_words
from app.failures.parse.traces import find_failures, read_failures
from app.libraries.registry import library_of
from app.reports.script import SCRIPT_FILE
from app.runs.native_frames import read_native_frames
from app.runs.outcome import Outcome
from app.runs.signs import find_gpu_need, find_gpu_shortage, find_shortage


@dataclass(frozen=True)
class Observation:
    outcome: Outcome
    failures: tuple[Failure, ...] = ()  # the failures in the log, and last the signal that ended the run
    hidden: tuple[Failure, ...] = ()  # caught or only logged; these count only if they match the report
    staged: tuple[Failure, ...] = ()  # those of the above that the script raised with a message from its code
    shortage: str | None = None  # the words that say that the host ran out of something
    gpu_need: str | None = None  # what the card or its driver lacks; this counts only on a GPU build
    wants_arguments: bool = False  # the script ended with a usage error, as argparse does
    native_frames: tuple[str, ...] = ()  # only a debugger run prints them

    def without_log(self) -> "Observation":
        return replace(self, outcome=replace(self.outcome, output="", raised=()))


def observe(outcome: Outcome, code: str = "") -> Observation:
    """A script can print any error text. So text from `code` counts only if the harness saw that failure happen."""
    library = library_of(outcome)
    raised = [failure for text in outcome.raised for failure in read_failures(text, library)[-1:]]
    script_words = set(re.findall(r"\w+", re.sub(r"\\[nt]", " ", code))) | {NUMBER, "PATH"}

    def is_text_in_script(failure: Failure) -> bool:
        words = re.findall(r"\w+", " ".join(message_words(failure)))
        if not words:
            return failure.headline in code
        return all(word in script_words or word in code for word in words)

    def is_real(failure: Failure) -> bool:
        if not is_text_in_script(failure) or any(is_same_failure(failure, other) for other in raised):
            return True
        if failure.kind is Kind.SIGNAL:
            return bool(outcome.signal or outcome.crashed)
        # The harness cannot watch the library's threads, which print an error or abort with it.
        has_traceback = any(call.file == SCRIPT_FILE for call in failure.calls) and SCRIPT_FILE not in code
        return has_traceback or (outcome.signal == "SIGABRT" and "terminate called" in outcome.output)

    in_log = [found for found in find_failures(outcome.output, library) if is_real(found.failure)]
    printed = [found.failure for found in in_log if found.is_printed]
    caught_and_printed = [failure for failure in raised if _is_message_printed(failure, outcome.output, code)]
    failures = [_with_code(each, code) for each in _add_fatal_signal(printed or caught_and_printed, outcome)]
    logged = [found.failure for found in in_log if found.failure.file or found.failure.calls]
    hidden = [failure for failure in dict.fromkeys(raised + logged) if failure not in failures]
    # After a signal, search the end of the log, because the cause of an abort is printed before it.
    ending = failures[-1].headline if failures and not outcome.signal else outcome.output[-3000:]
    shortage = find_shortage(ending, library) if failures or not outcome.finished else None
    # A script that catches a GPU's error has not done its work, even if it prints nothing.
    messages = "\n".join([*outcome.raised, *(failure.message for failure in printed)])
    return Observation(
        outcome,
        tuple(failures),
        tuple(hidden),
        staged=tuple(f for f in failures + hidden if _is_raised_by_script(f) and is_text_in_script(f)),
        shortage=shortage or find_gpu_shortage(messages),
        gpu_need=find_gpu_need(f"{outcome.output}\n{messages}", library),
        wants_arguments=outcome.exit_code == 2 and bool(re.search(r"^\S+: error: ", outcome.output, re.M)),
        native_frames=read_native_frames(outcome.output),
    )


def _is_message_printed(failure: Failure, output: str, code: str) -> bool:
    """A script that catches an error and calls `print(error)` leaves the message, but no traceback."""
    start = max(re.split(r"['\"]", failure.message.partition("\n")[0]), key=len)[:60]
    is_optional_import = failure.exception in ("ImportError", "ModuleNotFoundError")
    return not is_optional_import and len(start) > 10 and start in output and start not in code


def _is_raised_by_script(failure: Failure) -> bool:
    if failure.kind is Kind.SIGNAL or not (failure.calls and failure.calls[0].in_script):
        return False
    return failure.kind is Kind.CHECK or not failure.comes_from_library


def _with_code(failure: Failure, code: str) -> Failure:
    """The frames of a signal have only the numbers of their lines."""
    lines = dict(enumerate(code.split("\n"), 1)) if failure.kind is Kind.SIGNAL else {}
    calls = (
        replace(call, code=call.code or lines.get(call.line, "").strip()[:300])
        if call.file == SCRIPT_FILE
        else call
        for call in failure.calls
    )
    return replace(failure, calls=tuple(calls))


def _add_fatal_signal(failures: list[Failure], outcome: Outcome) -> list[Failure]:
    if not outcome.signal:
        return failures
    printed = [failure for failure in failures if failure.kind is Kind.SIGNAL]
    errors = [failure for failure in failures if failure.kind is not Kind.SIGNAL]
    fatal = printed[-1] if printed else Failure(Kind.SIGNAL, library=outcome.library)
    if fatal.message.startswith("Fatal Python error"):  # the harness printed this, not the library
        fatal = replace(fatal, message="")
    return [*errors, replace(fatal, signal=outcome.signal)]


def shorten_log(outcome: Outcome) -> Outcome:
    """Shorten the log but keep every failure, so that no verdict changes even if the expected failure is edited."""
    lengths = [length for length in (2_000, 8_000, 32_000, 128_000) if length < len(outcome.output)]
    original = observe(outcome).without_log() if lengths else None
    for length in lengths:
        shorter = replace(outcome, output=outcome.output[-length:].partition("\n")[2])
        if observe(shorter).without_log() == original:
            return shorter
    return outcome
