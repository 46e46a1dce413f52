"""Slows the polls of open pages, so that many pages put no more load on the host than a few pages do."""

import math
import time

from fastapi import Request

SECONDS_PER_POLL, BURST_SECONDS, MAX_INTERVAL_SECONDS = 0.6, 12, 60
WAITING_SECONDS = 4  # a page with waiting runs still polls, because someone else may end the wait


class PollLimiter:
    """Each poll reserves time on one shared schedule. The fuller the schedule is, the longer a page waits."""

    def __init__(self) -> None:
        self._reserved_until = 0.0

    def interval(self, request: Request, seconds: int) -> str:
        """Return the time until the next poll in htmx's format, such as "2s"."""
        now = time.monotonic()
        if "HX-Request" in request.headers:
            latest = now + BURST_SECONDS + MAX_INTERVAL_SECONDS
            self._reserved_until = min(latest, max(now, self._reserved_until) + SECONDS_PER_POLL)
        return f"{max(seconds, math.ceil(self._reserved_until - now - BURST_SECONDS))}s"


def poll_interval(request: Request, seconds: int) -> str:
    poll_limiter: PollLimiter = request.app.state.poll_limiter
    return poll_limiter.interval(request, seconds)
