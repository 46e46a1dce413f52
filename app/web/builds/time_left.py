"""Keeps the estimate of a long queue for a short time, so that a page does not have to count its runs."""

import time

from fastapi import Request
from sqlalchemy.orm import Session

from app.store.queries.time_left import TimeLeft, estimate_time_left

MIN_KEPT_RUNS, KEPT_SECONDS = 1000, 10


def current_time_left(request: Request, session: Session) -> TimeLeft:
    estimate, made_at = getattr(request.app.state, "time_left", (TimeLeft(), 0))
    if estimate.all_runs < MIN_KEPT_RUNS or time.monotonic() > made_at + KEPT_SECONDS:
        estimate = estimate_time_left(session)
        request.app.state.time_left = estimate, time.monotonic()
    return estimate
