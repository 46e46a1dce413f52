"""Tracks what is left of one credential's rate limit, and how long its next request must wait."""

import time

import httpx2

RESERVED_SHARE = 0.1  # of each hour's requests; checking rights and writing to issues need far fewer


class RateLimit:
    def __init__(self) -> None:
        self._size, self._remaining, self._reset_at = 0, 0, 0.0  # the primary limit
        self._paused_until = 0.0  # the secondary limit
        self._times_limited = 0  # since the last success

    def seconds_to_wait(self, *, leaves_reserve: bool = False) -> float:
        is_spent = self._remaining <= (self._size * RESERVED_SHARE if leaves_reserve else 0)
        until = max(self._paused_until, self._reset_at if is_spent else 0)
        return max(until - time.time(), 0)

    def update(self, response: httpx2.Response) -> None:
        """Each answer gives the state of the primary limit, which other processes use too."""
        remaining, reset = _number(response, "x-ratelimit-remaining"), _number(response, "x-ratelimit-reset")
        if remaining is not None and reset is not None:
            self._size = max(_number(response, "x-ratelimit-limit") or self._size, remaining)
            self._remaining, self._reset_at = remaining, max(reset, time.time()) + 1
        if response.is_success:
            self._times_limited = 0

    def pause(self, refusal: httpx2.Response) -> None:
        """If the refusal names no time, GitHub asks for a minute's pause, which grows while it keeps refusing."""
        if (seconds := _number(refusal, "retry-after")) is not None:
            self._paused_until = time.time() + max(seconds, 1)
        elif not self.seconds_to_wait():
            self._paused_until = time.time() + 60 * 2 ** min(self._times_limited, 4)
        self._times_limited += 1


def _number(response: httpx2.Response, header: str) -> int | None:
    text = response.headers.get(header, "")
    return int(text) if text.isdecimal() else None
