"""How alike two failures are. Likeness ranks the similar issues, and never joins a cluster."""

import hashlib
import math
from collections.abc import Callable
from dataclasses import dataclass

from app.failures.failure import Failure, Kind
from app.failures.messages import NUMBER, message_words
from app.failures.signature import signature_of, significant_frames
from app.libraries.registry import library_of

SIMILAR = 0.4
MAX_TERMS = 12  # of each sort
# FaST's three: how fast weight falls with depth, with a frame's share of all traces, and with a shift.
ALPHA, BETA, GAMMA = 0.7, 8.0, 0.3

Share = Callable[[str], float]  # of all failures, those that have this term


@dataclass(frozen=True)
class Similarity:
    score: float
    reasons: tuple[str, ...]


def key_term(key: str) -> str:
    return "=" + hashlib.sha256(key.encode()).hexdigest()[:24]


def terms(failure: Failure) -> set[str]:
    return {
        *_frames(failure),
        *_words(failure),
        *(f"{sort} {name}" for sort, name in _places(failure).items()),
    }


def similarity(a: Failure, b: Failure, share: Share) -> Similarity:
    """An average of what both failures have. What one of them lacks counts neither way."""
    parts: list[tuple[float, float, str]] = []  # weight, score, reason
    if (ours := _words(a)) and (theirs := _words(b)):
        weigh = {word: _rarity(share(word)) for word in {*ours, *theirs}}
        score = sum(weigh[word] for word in {*ours} & {*theirs}) / sum(weigh.values())
        parts.append((3, score, "the same message" if score > 0.999 else "a similar message"))
    if (ours := _frames(a)) and (theirs := _frames(b)):
        parts.append((3, _aligned(ours, theirs, share), "frames in common"))
    their_places = _places(b)
    for sort, name in _places(a).items():
        if sort in their_places:
            parts.append(
                (2 if sort == "operator" else 1, name == their_places[sort], f"the same {sort}, `{name}`")
            )
    # Two is what an operator weighs: a file alone is too little, and so is nothing at all.
    total = max(2.6, sum(weight for weight, _, _ in parts)) + (a.kind is not b.kind)
    return Similarity(
        sum(weight * score for weight, score, _ in parts) / total,
        tuple(reason for _, score, reason in parts if score >= 0.3),
    )


def _aligned(ours: list[str], theirs: list[str], share: Share) -> float:
    """FaST (Rodrigues, Aloise and Fernandes, 2022), scaled to 0 to 1: shallow, rare frames weigh most."""

    def weights(frames: list[str]) -> dict[str, tuple[int, float]]:
        return {
            frame: (depth, depth**-ALPHA * _rarity(share(frame))) for depth, frame in enumerate(frames, 1)
        }

    a, b = weights(ours), weights(theirs)
    matched = sum(
        (a[f][1] + b[f][1]) * math.exp(-GAMMA * abs(a[f][0] - b[f][0])) for f in a.keys() & b.keys()
    )
    unmatched = sum((a.get(frame) or b[frame])[1] for frame in a.keys() ^ b.keys())
    total = sum(weight for _, weight in [*a.values(), *b.values()])
    return ((matched - unmatched) / total + 1) / 2


def _rarity(share: float) -> float:
    return math.exp(-BETA * share)


def _frames(failure: Failure) -> list[str]:
    return [f"frame {frame[:150]}" for frame in significant_frames(failure)[:MAX_TERMS]]


def _words(failure: Failure) -> list[str]:
    words = (
        message_words(failure)
        if not failure.signal and (failure.exception or failure.kind is Kind.CHECK)
        else []
    )
    ignored = {*library_of(failure).traces.check_prefix.split(), NUMBER}
    kept = (word.lower() for word in words if word not in ignored and len(word) > 1)
    return [f"word {word[:60]}" for word in dict.fromkeys(kept)][:MAX_TERMS]


def _places(failure: Failure) -> dict[str, str]:
    named = {"file": failure.file, "operator": signature_of(failure).operator}
    return {sort: name[:100] for sort, name in named.items() if name}
