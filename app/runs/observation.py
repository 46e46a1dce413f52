"""What an outcome's log and tracebacks show. It is all that judging needs, and it is stored beside the run."""

import re
from dataclasses import dataclass, replace

from app.failures.failure import Failure, Kind
from app.failures.matching import is_same_failure
from app.failures.messages import NUMBER, message_words
from app.failures.parse.traces import find_failures, read_failures
from app.libraries.registry import library_of
from app.reports.script import SCRIPT_FILE
from app.runs.outcome import Outcome
from app.runs.signs import find_shortage


@dataclass(frozen=True)
class Observation:
    outcome: Outcome
    failures: tuple[Failure, ...] = ()  # in the log, ending with the signal that the harness saw
    hidden: tuple[Failure, ...] = ()  # caught, or only logged: just the reported one counts
    staged: tuple[Failure, ...] = ()  # those of the above that the script raised itself, in its own words
    shortage: str | None = None  # the words that say that the host ran out of something
    wants_arguments: bool = False

    def without_log(self) -> "Observation":
        return replace(self, outcome=replace(self.outcome, output="", raised=()))


def observe(outcome: Outcome, code: str = "") -> Observation:
    """Text that stands in the script is no evidence, unless the harness saw that failure happen."""
    library = library_of(outcome)
    raised = [failure for text in outcome.raised for failure in read_failures(text, library)[-1:]]
    words = set(re.findall(r"\w+", re.sub(r"\\[nt]", " ", code))) | {NUMBER, "PATH"}

    def stands_in_script(failure: Failure) -> bool:
        own = re.findall(r"\w+", " ".join(message_words(failure)))
        return all(word in words or word in code for word in own) and bool(own or failure.headline in code)

    def is_real(failure: Failure) -> bool:
        if not stands_in_script(failure) or any(is_same_failure(failure, other) for other in raised):
            return True
        if failure.kind is Kind.SIGNAL:
            return bool(outcome.signal or outcome.crashed)
        # The harness cannot watch the library's own threads, which print an error or abort with it.
        has_our_frames = any(call.file == SCRIPT_FILE for call in failure.calls) and SCRIPT_FILE not in code
        return has_our_frames or (outcome.signal == "SIGABRT" and "terminate called" in outcome.output)

    sightings = [seen for seen in find_failures(outcome.output, library) if is_real(seen.failure)]
    printed = [seen.failure for seen in sightings if seen.printed]
    # `print(error)` gives no traceback.
    told = [f for f in raised if _is_quoted(f, outcome.output, code)]
    failures = _with_signal(printed or told, outcome)
    logged = [seen.failure for seen in sightings if seen.failure.file]
    hidden = [failure for failure in dict.fromkeys(raised + logged) if failure not in failures]
    # An abort's cause stands in the lines before it.
    ending = failures[-1].headline if failures and not outcome.signal else outcome.output[-3000:]
    return Observation(
        outcome,
        tuple(failures),
        tuple(hidden),
        staged=tuple(f for f in failures + hidden if _is_raised_by_script(f) and stands_in_script(f)),
        shortage=find_shortage(ending, library),
        wants_arguments=outcome.exit_code == 2 and bool(re.search(r"^\S+: error: ", outcome.output, re.M)),
    )


def _is_quoted(failure: Failure, output: str, code: str) -> bool:
    opening = re.split(r"['\"\n]", failure.message)[0][:60]
    is_optional = failure.exception in ("ImportError", "ModuleNotFoundError")
    return not is_optional and len(opening) > 10 and opening in output and opening not in code


def _is_raised_by_script(failure: Failure) -> bool:
    return failure.kind is not Kind.SIGNAL and bool(failure.calls) and failure.calls[0].in_script


def _with_signal(failures: list[Failure], outcome: Outcome) -> list[Failure]:
    if not outcome.signal:
        return failures
    printed = [failure for failure in failures if failure.kind is Kind.SIGNAL]
    errors = [failure for failure in failures if failure.kind is not Kind.SIGNAL]
    fatal = replace(
        printed[-1] if printed else Failure(Kind.SIGNAL, library=outcome.library), signal=outcome.signal
    )
    if fatal.message.startswith("Fatal Python error"):  # the harness's words, not the library's
        fatal = replace(fatal, message="")
    return [*errors, fatal]


def pruned(outcome: Outcome) -> Outcome:
    """Every failure in it stays, so that its verdict holds against any expected failure, even a later one."""
    lengths = [length for length in (2_000, 8_000, 32_000, 128_000) if length < len(outcome.output)]
    whole = observe(outcome).without_log() if lengths else None
    for length in lengths:
        shorter = replace(outcome, output=outcome.output[-length:].partition("\n")[2])
        if observe(shorter).without_log() == whole:
            return shorter
    return outcome
