"""Leaves a run's error out of a sentence that visitors may read."""

from dataclasses import replace

from app.failures.failure import Failure, Kind
from app.verdicts.cells.reasons import Judgement


def withheld(failure: Failure) -> Failure:
    if failure.signal:
        return Failure(Kind.SIGNAL, signal=failure.signal)
    return Failure(Kind.CHECK, "(the error's text is not public)")


def without_error_text(judgement: Judgement) -> Judgement:
    observed = judgement.observed and withheld(judgement.observed)
    return replace(judgement, observed=observed, lines=(), difference=None)
