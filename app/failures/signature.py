"""What identifies a failure across versions, platforms, wrappers and line numbers."""

import re
from dataclasses import dataclass

from app.failures.errors import HEAP_DAMAGE
from app.failures.failure import Failure, Kind
from app.failures.matching import damages_memory
from app.failures.words import NUMBER, stable_text, stable_words
from app.mxnet import traces

_NAMED_OPERATOR = re.compile(r"(?:^Operator|[Ii]n operator(?= \S+\()|for operator) [`'\"]?(\w+)")
_PYTHONS_OWN = re.compile(
    r"object (?:is|has|cannot|does)|unsupported operand|out of (?:range|bounds)|division|argument|values to unpack"
    r"|not defined|No module named|cannot import|invalid literal|[Nn]ot (?:almost )?equal|No such file"
)
_TEST_HELPERS = re.compile(r"test_utils|/testing/|/unittest/")


@dataclass(frozen=True)
class Signature:
    text: str  # for people
    key: str | None  # equal for the same failure; None where the evidence is too generic to say so
    operator: str | None = None
    is_vague: bool = False  # several operators in one file could have said it


def sign(failure: Failure) -> Signature:
    operator, frames = operator_of(failure), trusted_frames(failure)
    message, words = stable_text(failure.message), " ".join(stable_words(failure.message)).lower()
    place = operator or (frames[0].removeprefix("mxnet::") if frames else None)
    where = f" in {place}" if place else ""
    key, is_vague = None, not operator and bool(traces.MACRO_MESSAGES.search(failure.message))
    if failure.kind is Kind.CHECK:
        stem = re.sub(r"(?:-inl)?\.\w+$", "", failure.file or "").replace("mkldnn", "dnnl")
        text = " · ".join(
            filter(None, [failure.file, message + (where if operator and operator not in message else "")])
        )
        if not _is_generic(failure, words):
            key = f"check {stem} {words}"
        elif place and words:
            key, text = f"check {stem} {words} {_same(place)}", text if operator else text + where
    elif failure.kind is Kind.EXCEPTION:
        raiser = failure.calls[0] if failure.calls else None
        in_library = raiser and not raiser.in_script and not _TEST_HELPERS.search(raiser.file)
        text = f"{failure.exception}: {message}".rstrip(": ") + (
            f" in {raiser.function}" if raiser and in_library else ""
        )
        if raiser and in_library and (len(words.split()) < 3 or _PYTHONS_OWN.search(message)):
            key = f"{failure.exception} {words} {raiser.function}" if "mxnet" in raiser.file else None
        elif (in_library or not raiser) and len(words.split()) >= 3 and not _PYTHONS_OWN.search(message):
            key = (
                f"{failure.exception} {words}"
                if not traces.GENERIC_MESSAGES.search(failure.message)
                else None
            )
    elif failure.kind is Kind.SIGNAL:
        family = "memory" if damages_memory(failure) else failure.signal
        text = f"{failure.signal}{where}"
        if operator:
            key = f"{family} {_same(operator)}"
        elif len(frames) >= 2 and not HEAP_DAMAGE.search(failure.message):  # malloc notices the damage late
            key = f"{family} {' '.join(frames[:3])}"
    else:
        text = "Never finishes"
    return Signature(text[:300], key, _same(operator) if operator else None, is_vague)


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


def _same(operator: str) -> str:
    """One spelling for `nd.LeakyReLU`, `npx.leaky_relu` and `_npx_leaky_relu`."""
    return re.sub(r"^_*(?:np[ix]?_|contrib_)?|_", "", operator.lower())
