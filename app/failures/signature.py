"""Computes a failure's signature, which stays the same across versions, platforms, wrappers and line numbers."""

import re
from dataclasses import dataclass
from itertools import takewhile

from app.failures.failure import FAILED_TEST, Failure, Kind, statement_of
from app.failures.matching import is_memory_damage
from app.failures.messages import NUMBER, QUOTES, message_words, stable_text
from app.failures.parse.error_lines import HEAP_DAMAGE
from app.libraries.library import Library, Traces
from app.libraries.registry import library_of

# These frames belong to C++, the C library, OpenMP or Python, and appear in the traces of every library.
_SYSTEM_FRAMES = re.compile(
    r"""
      ^std:: | ^__gnu_cxx | ^__cxa | ^_Unwind | ^gsignal | ^raise$ | ^abort$ | ^_?_(?:GI|libc|pthread|posix)_
    | ^(?:c?free|[mc]alloc|realloc|malloc_\w+|_int_\w+|_mid_\w+|unlink_chunk|operator\ (?:new|delete).*)$
    | ^_?sigtramp | ^start_thread | ^clone3?$ | ^_?start$ | ^main$ | ^execute_native | ^GOMP_ | ^gomp_ | ^__kmp
    | ^_?ffi_ | ^_?ctypes | ^_?Py | ^call_function | ^run_mod | ^__pyx
    """,
    re.X,
)
_STANDARD_PYTHON_MESSAGES = re.compile(
    r"object (?:is|has|cannot|does)|unsupported operand|out of (?:range|bounds)|division|argument|values to unpack"
    r"|not defined|No module named|cannot import|invalid literal|[Nn]ot (?:almost )?equal|No such file"
    r"|not aligned|(?:dimensions|shapes?) (?:must|do(?:es)? not) match|maximum recursion depth"
)
_UNSPECIFIC_EXCEPTIONS = (FAILED_TEST, "NameError", "ImportError", "ModuleNotFoundError")
TEST_HELPERS = re.compile(r"test_utils|/testing/|/unittest/")


@dataclass(frozen=True)
class Signature:
    text: str  # shown to people
    key: str | None  # equal for the same failure; None if the failure is too generic to match any other
    operator: str | None = None
    is_vague: bool = False  # the message comes from a macro, and the failing operator is unknown
    code_key: str | None = None  # a second key, made of the error's id and of the names that it quotes


def signature_of(failure: Failure) -> Signature:
    library, operator = library_of(failure), operator_of(failure)
    by_kind = {Kind.CHECK: _describe_check, Kind.EXCEPTION: _describe_error, Kind.SIGNAL: _describe_signal}
    describe = by_kind.get(failure.kind)
    text, key = describe(failure, operator, library) if describe else (failure.headline, None)
    is_vague = not operator and bool(library.traces.macro_messages.search(failure.message))
    canonical = library.operators.canonical_name(operator) if operator else None
    text, limits = text[:300] or "Failed check", library.traces.limit_messages
    if not key or failure.is_wrapper or (limits and limits.search(statement_of(failure.message))):
        return Signature(text, None, canonical, is_vague)
    prefix = library.releases.prefix  # It keeps a cluster from spanning two libraries.
    if subject := stable_text(failure.subject, library):
        key, text = f"{key} {subject}", f"{text[:200]} · {subject[:100]}"
    names = " ".join([*(word for word in message_words(failure) if word[0] in QUOTES), subject]).strip()
    code_key = f"{prefix}{failure.code} {names}" if failure.code and names else None
    return Signature(text, prefix + key, canonical, is_vague, code_key)


def is_specific(failure: Failure) -> bool:
    """Would a script that is not the reporter's be unlikely to fail in this way by chance?"""
    if failure.kind in (Kind.SIGNAL, Kind.HANG) or failure.exception in _UNSPECIFIC_EXCEPTIONS:
        return failure.signal == "SIGFPE"
    library = library_of(failure)
    if failure.is_wrapper or library.traces.generic_messages.search(failure.message):
        return False
    message = stable_text(failure.message, library)
    if failure.kind is Kind.EXCEPTION and re.search(r"'(?!NoneType|int'|float'|list'|tuple')\w+'", message):
        return True  # it names an attribute, a key or a class
    content = set(re.findall(r"\w+", message)) - {*library.traces.check_prefix.split(), NUMBER}
    return len(content) >= 2 and not (failure.exception and _STANDARD_PYTHON_MESSAGES.search(message))


def _describe_check(failure: Failure, operator: str | None, library: Library) -> tuple[str, str | None]:
    """Return the signature's text and key."""
    message, words = stable_text(failure.message, library), _key_words(failure)
    stem = re.sub(r"(?:-inl)?\.\w+$", "", failure.file or "").replace("mkldnn", "dnnl")
    key: str | None = f"check {stem} {words}"
    place = operator
    if _is_generic_check(failure, words, library.traces):
        place = operator or next(iter(significant_frames(failure)), "").removeprefix(library.traces.namespace)
        key = f"{key} {library.operators.canonical_name(place)}" if place and words else None
    parts = [failure.file, message, place if place and place not in message else None]
    return " · ".join(filter(None, parts)), key


def _describe_error(failure: Failure, operator: str | None, library: Library) -> tuple[str, str | None]:
    message, words = stable_text(failure.message, library), _key_words(failure)
    text = f"{failure.exception}: {message}".rstrip(": ")
    is_generic = _STANDARD_PYTHON_MESSAGES.search(message) or library.traces.generic_messages.search(message)
    identifies_bug = len(words.split()) >= 3 and not is_generic and failure.exception != FAILED_TEST
    key = f"{failure.exception} {words}" if identifies_bug else None
    if not failure.calls:
        return text, key
    raiser = failure.calls[0]
    if not failure.comes_from_library or TEST_HELPERS.search(raiser.file):
        return text, None  # This identifies no bug in the library.
    if raiser.in_script:
        return " · ".join(filter(None, [text, operator])), key
    if raiser.function in library.traces.reraising_calls:
        return text, key
    if not key and library.package in re.split("-packages/|/lib/python", raiser.file)[-1].split("/"):
        # One function may have several assertions without a message.
        place = raiser.function if words else f"{raiser.function} {stable_text(raiser.code, library)}"
        key = f"{failure.exception} {words} {place}"
    return f"{text} · {raiser.function}", key


def _describe_signal(failure: Failure, operator: str | None, library: Library) -> tuple[str, str | None]:
    name = failure.signal or "Fatal signal"
    family = "memory" if is_memory_damage(failure) else name
    frames = significant_frames(failure)
    if operator:
        return f"{name} in {operator}", f"{family} {library.operators.canonical_name(operator)}"
    if not frames or HEAP_DAMAGE.search(failure.message):  # malloc finds the damage long after its cause
        return name, None
    key = f"{family} {' '.join(frames[:3])}" if len(frames) > 1 else None
    return f"{name} in {frames[0].removeprefix(library.traces.namespace)}", key


def _key_words(failure: Failure) -> str:
    return " ".join(message_words(failure)).lower()


def operator_of(failure: Failure) -> str | None:
    """Return the failing operator, if the message names it or the trace ends inside it."""
    traces = library_of(failure).traces
    if named := traces.operator_in_message.search(failure.message[:300]):
        return named[1]
    is_from_python = failure.kind is Kind.EXCEPTION and failure.exception not in traces.native_errors
    if is_from_python or failure.appeared_late:
        return None
    calls = [call for call in failure.calls if call.function not in traces.wrapper_calls]
    if traces.native_errors and calls and not traces.operator_files.search(calls[0].file):
        return _operator_in_code(calls[0].code, library_of(failure)) if calls[0].in_script else None
    inside = list(takewhile(lambda call: traces.operator_files.search(call.file), calls))
    if not inside:
        return None
    generated = [call for call in inside if call.file == "<string>" and call.function != "<module>"]
    name = generated[0].function if generated else inside[-1].function
    return None if name in traces.graph_calls or name == "<module>" else name


def _operator_in_code(line: str, library: Library) -> str | None:
    """A native function has no frame. It is known only if the line calls no other that could have failed."""
    code = re.sub(r"#.*|'[^']*'|\"[^\"]*\"", "", line)
    called = re.findall(r"\.(\w+)(?:\.(?:default|Tensor|out))?\(", code)
    names = set(called) - library.operators.common_calls
    return names.pop() if len(names) == 1 and not names & library.traces.graph_calls else None


def is_noise(frame: str, library: Library) -> bool:
    return bool(_SYSTEM_FRAMES.search(frame) or library.traces.noise_frames.search(frame))


def significant_frames(failure: Failure) -> list[str]:
    kept = (frame for frame in failure.frames if not is_noise(frame, library_of(failure)))
    return list(dict.fromkeys(frame.replace("MKLDNN", "DNNL") for frame in kept))


def _is_generic_check(failure: Failure, words: str, traces: Traces) -> bool:
    content = set(words.split()) - {*traces.check_prefix.lower().split(), NUMBER.lower()}
    if not content or traces.generic_messages.search(failure.message):
        return True
    return not failure.file and (len(content) < 4 or bool(traces.macro_messages.search(failure.message)))
