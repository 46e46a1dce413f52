"""Leaves a run's error out of a sentence that visitors may read."""

from dataclasses import replace

from app.failures.failure import Failure, Kind
from app.verdicts.cells.reasons import Judgement, Reason

_NOT_PUBLIC = "the error's text is not public"
# For these reasons, the detail is a piece of the run's own text.
_PUBLIC_DETAILS = {
    Reason.SHORTAGE: _NOT_PUBLIC,
    Reason.OUT_OF_MEMORY: _NOT_PUBLIC,
    Reason.NEEDS_BUILD_OPTION: "another option",
}


def withheld(failure: Failure) -> Failure:
    if failure.signal:
        return Failure(Kind.SIGNAL, signal=failure.signal)
    return Failure(Kind.CHECK, f"({_NOT_PUBLIC})")


def without_error_text(judgement: Judgement) -> Judgement:
    observed = judgement.observed and withheld(judgement.observed)
    detail = _PUBLIC_DETAILS.get(judgement.reason, judgement.detail)
    return replace(judgement, observed=observed, detail=detail, lines=(), difference=None)
