"""Scores how similar two failures are. The score ranks similar issues, and never puts them in one cluster."""

import hashlib
import math
from collections.abc import Callable
from dataclasses import dataclass

from app.failures.clusters import Evidence
from app.failures.failure import Failure, Kind
from app.failures.messages import NUMBER, message_words
from app.failures.signature import signature_of, significant_frames
from app.libraries.library import plain_spelling
from app.libraries.registry import library_of

MIN_SIMILARITY = 0.4  # the lowest score that counts as similar
MAX_TERMS = 12  # at most this many frames, and this many words
# These are alpha, beta and gamma of the FaST method. A frame weighs less the deeper and the more common it is,
# and the more its depth differs between the two traces.
DEPTH_DECAY, FREQUENCY_DECAY, SHIFT_DECAY = 0.7, 8.0, 0.3

Share = Callable[[str], float]  # returns the fraction of all failures that have a term


@dataclass(frozen=True)
class Similarity:
    score: float
    reasons: tuple[str, ...]


def key_term(key: str) -> str:
    return "=" + hashlib.sha256(key.encode()).hexdigest()[:24]


def wrong_result_terms(evidence: Evidence) -> set[str]:
    return {f"wrong {evidence.stage} {plain_spelling(operator)[:100]}" for operator in evidence.wrong_in}


def index_terms(failure: Failure) -> set[str]:
    """Return the index terms by which similar failures are found."""
    places = (f"{kind} {name}" for kind, name in _places(failure).items())
    return {*_frame_terms(failure), *_word_terms(failure), *places}


def similarity(a: Failure, b: Failure, share: Share) -> Similarity:
    """Average the scores of the message, frames, file and operator, leaving out any that one failure lacks."""
    parts: list[tuple[float, float, str]] = []  # weight, score, reason
    if (a_words := set(_word_terms(a))) and (b_words := set(_word_terms(b))):
        weights = {word: _rarity(share(word)) for word in a_words | b_words}
        score = sum(weights[word] for word in a_words & b_words) / sum(weights.values())
        parts.append((3, score, "the same message" if score > 0.999 else "a similar message"))
    if (a_frames := _frame_terms(a)) and (b_frames := _frame_terms(b)):
        parts.append((3, _score_frames(a_frames, b_frames, share), "frames in common"))
    b_places = _places(b)
    for kind, name in _places(a).items():
        if kind in b_places:
            weight = 2 if kind == "operator" else 1
            parts.append((weight, name == b_places[kind], f"the same {kind}, `{name}`"))
    # With a total of at least 2.6, the same operator alone reaches `MIN_SIMILARITY`, but the same file alone does not.
    total = max(2.6, sum(weight for weight, _, _ in parts)) + (a.kind is not b.kind)
    reasons = tuple(reason for _, score, reason in parts if score >= 0.3)
    return Similarity(sum(weight * score for weight, score, _ in parts) / total, reasons)


def _score_frames(a_frames: list[str], b_frames: list[str], share: Share) -> float:
    """This is the FaST method (Rodrigues, Aloise and Fernandes, 2022), scaled to lie between 0 and 1."""

    def weigh(frame: str, depths: dict[str, int]) -> float:
        return math.pow(depths[frame], -DEPTH_DECAY) * _rarity(share(frame))

    a = {frame: depth for depth, frame in enumerate(a_frames, 1)}
    b = {frame: depth for depth, frame in enumerate(b_frames, 1)}
    shifts = {frame: abs(a[frame] - b[frame]) for frame in a.keys() & b.keys()}
    matched = sum((weigh(f, a) + weigh(f, b)) * math.exp(-SHIFT_DECAY * shift) for f, shift in shifts.items())
    unmatched = sum(weigh(frame, a if frame in a else b) for frame in a.keys() ^ b.keys())
    total = sum(weigh(frame, depths) for depths in (a, b) for frame in depths)
    return ((matched - unmatched) / total + 1) / 2


def _rarity(share: float) -> float:
    return math.exp(-FREQUENCY_DECAY * share)


def _frame_terms(failure: Failure) -> list[str]:
    return [f"frame {frame[:150]}" for frame in significant_frames(failure)[:MAX_TERMS]]


def _word_terms(failure: Failure) -> list[str]:
    if failure.signal or failure.is_wrapper or not (failure.exception or failure.kind is Kind.CHECK):
        return []
    ignored = {*library_of(failure).traces.check_prefix.split(), NUMBER}
    kept = (word.lower() for word in message_words(failure) if word not in ignored and len(word) > 1)
    return [f"word {word[:60]}" for word in dict.fromkeys(kept)][:MAX_TERMS]


def _places(failure: Failure) -> dict[str, str]:
    places = {"file": failure.file, "operator": signature_of(failure).operator}
    return {kind: name[:100] for kind, name in places.items() if name}
