"""Spaces out the polls of open pages, so that many of them take no more of the host than a few do."""

import math
import time

from fastapi import Request

SECONDS_FOR_EACH, BURST_SECONDS, LONGEST_SECONDS = 0.6, 12, 60
WAITING_SECONDS = 4  # between polls of a page whose runs wait, since someone else may end the wait


class PollLimiter:
    """Each poll books a place on one timeline. A page that finds it booked far ahead waits that much longer."""

    def __init__(self) -> None:
        self._booked_until = 0.0

    def interval(self, request: Request, seconds: int) -> str:
        """As htmx writes it."""
        moment = time.monotonic()
        if "HX-Request" in request.headers:
            latest = moment + BURST_SECONDS + LONGEST_SECONDS
            self._booked_until = min(latest, max(moment, self._booked_until) + SECONDS_FOR_EACH)
        return f"{max(seconds, math.ceil(self._booked_until - moment - BURST_SECONDS))}s"


def poll_interval(request: Request, seconds: int) -> str:
    poll_limiter: PollLimiter = request.app.state.poll_limiter
    return poll_limiter.interval(request, seconds)
