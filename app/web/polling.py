"""Makes the polls of open pages rare and cheap, so that many pages load the host no more than a few pages do."""

import math
import time

from fastapi import Request
from sqlalchemy.orm import Session

from app.store.queries.time_left import TimeLeft, estimate_time_left

SECONDS_PER_POLL, BURST_SECONDS, MAX_INTERVAL_SECONDS = 0.6, 12, 60
WAITING_SECONDS = 4  # a page with waiting runs still polls, because someone else may end the wait
MIN_KEPT_RUNS, KEPT_SECONDS = 1000, 10


def poll_interval(request: Request, seconds: int) -> str:
    """Return the time until the next poll in htmx's format, such as "2s".

    Each poll reserves time on one shared schedule. The fuller the schedule is, the longer a page waits.
    """
    state, now = request.app.state, time.monotonic()
    if "HX-Request" in request.headers:
        latest = now + BURST_SECONDS + MAX_INTERVAL_SECONDS
        state.polls_reserved_until = min(latest, max(now, state.polls_reserved_until) + SECONDS_PER_POLL)
    return f"{max(seconds, math.ceil(state.polls_reserved_until - now - BURST_SECONDS))}s"


def current_time_left(request: Request, session: Session) -> TimeLeft:
    """The estimate of a long queue is kept for a short time, so that a page does not have to count its runs."""
    estimate, made_at = getattr(request.app.state, "time_left", (TimeLeft(), 0))
    if estimate.all_runs < MIN_KEPT_RUNS or time.monotonic() > made_at + KEPT_SECONDS:
        estimate = estimate_time_left(session)
        request.app.state.time_left = estimate, time.monotonic()
    return estimate
