"""What identifies a failure across versions, platforms, wrappers and line numbers."""

import re
from dataclasses import dataclass

from app.failures.errors import HEAP_DAMAGE
from app.failures.failure import Failure, Kind
from app.failures.matching import damages_memory
from app.failures.words import NUMBER, stable_text, stable_words
from app.mxnet import traces
from app.mxnet.operators import plain

_NAMED_OPERATOR = re.compile(r"(?:^Operator|[Ii]n operator(?= \S+\()|for operator) [`'\"]?(\w+)")
_PYTHONS_OWN = re.compile(
    r"object (?:is|has|cannot|does)|unsupported operand|out of (?:range|bounds)|division|argument|values to unpack"
    r"|not defined|No module named|cannot import|invalid literal|[Nn]ot (?:almost )?equal|No such file"
)
TEST_HELPERS = re.compile(r"test_utils|/testing/|/unittest/")


@dataclass(frozen=True)
class Signature:
    text: str  # for people
    key: str | None  # equal for the same failure; None where the evidence is too generic to say so
    operator: str | None = None
    is_vague: bool = False  # several operators in one file could have said it


def sign(failure: Failure) -> Signature:
    operator = operator_of(failure)
    signer = {Kind.CHECK: _sign_check, Kind.EXCEPTION: _sign_exception, Kind.SIGNAL: _sign_signal}.get(
        failure.kind
    )
    text, key = signer(failure, operator) if signer else (failure.headline, None)
    is_vague = not operator and bool(traces.MACRO_MESSAGES.search(failure.message))
    return Signature(text[:300] or "Failed check", key, plain(operator) if operator else None, is_vague)


def _sign_check(failure: Failure, operator: str | None) -> tuple[str, str | None]:
    message, words = stable_text(failure.message), _key_words(failure)
    stem = re.sub(r"(?:-inl)?\.\w+$", "", failure.file or "").replace("mkldnn", "dnnl")
    key: str | None = f"check {stem} {words}"
    place = operator
    if _is_generic(failure, words):
        place = operator or next(iter(trusted_frames(failure)), "").removeprefix("mxnet::")
        key = f"{key} {plain(place)}" if place and words else None
    return " · ".join(
        filter(None, [failure.file, message, place if place and place not in message else None])
    ), key


def _sign_exception(failure: Failure, operator: str | None) -> tuple[str, str | None]:
    """What a script or a test helper raises says nothing about MXNet."""
    message, words = stable_text(failure.message), _key_words(failure)
    text = f"{failure.exception}: {message}".rstrip(": ")
    is_specific = (
        len(words.split()) >= 3
        and not _PYTHONS_OWN.search(message)
        and not traces.GENERIC_MESSAGES.search(message)
    )
    key = f"{failure.exception} {words}"
    if not failure.calls:
        return text, key if is_specific else None
    raiser = failure.calls[0]
    if raiser.in_script or TEST_HELPERS.search(raiser.file):
        return text, None
    by_place = f"{key} {raiser.function}" if "mxnet" in raiser.file else None
    return f"{text} · {raiser.function}", key if is_specific else by_place


def _sign_signal(failure: Failure, operator: str | None) -> tuple[str, str | None]:
    family, frames = "memory" if damages_memory(failure) else failure.signal, trusted_frames(failure)
    if operator:
        return f"{failure.signal} in {operator}", f"{family} {plain(operator)}"
    if not frames or HEAP_DAMAGE.search(failure.message):  # malloc notices the damage long after it is done
        return str(failure.signal), None
    key = f"{family} {' '.join(frames[:3])}" if len(frames) > 1 else None
    return f"{failure.signal} in {frames[0].removeprefix('mxnet::')}", key


def _key_words(failure: Failure) -> str:
    return " ".join(stable_words(failure.message)).lower()


def operator_of(failure: Failure) -> str | None:
    if named := _NAMED_OPERATOR.search(failure.message[:300]):
        return named[1]
    if failure.kind is Kind.EXCEPTION or failure.surfaced_late:
        return None
    inside = []
    for call in failure.calls:
        if not traces.OPERATOR_FILES.search(call.file) and call.function not in traces.PLUMBING_CALLS:
            break
        inside += [call] if call.function not in traces.PLUMBING_CALLS else []
    generated = [call for call in inside if call.file == "<string>" and call.function != "<module>"]
    name = generated[0].function if generated else inside[-1].function if inside else None
    return None if name in traces.GRAPH_CALLS or name == "<module>" else name


def trusted_frames(failure: Failure) -> list[str]:
    kept = (
        frame.replace("MKLDNN", "DNNL") for frame in failure.frames if not traces.NOISE_FRAMES.search(frame)
    )
    return list(dict.fromkeys(kept))


def _is_generic(failure: Failure, words: str) -> bool:
    own = set(words.split()) - {"check", "failed", NUMBER.lower()}
    is_macro = traces.MACRO_MESSAGES.search(failure.message)
    return bool(
        traces.GENERIC_MESSAGES.search(failure.message)
        or not own
        or (not failure.file and (is_macro or len(own) < 4))
    )
