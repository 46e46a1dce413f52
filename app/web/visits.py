"""When this browser was last here. A cookie keeps it, so that it works without signing in."""

import math
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from fastapi import Request, Response

from app.store.base import now

COOKIE = "crashgrid_visit"
PAUSE = timedelta(hours=1)  # after which a new visit begins


@dataclass(frozen=True)
class Visit:
    previous: datetime  # the end of the last one, or the start of the very first

    @classmethod
    def of(cls, request: Request) -> "Visit":
        if not (stamps := re.fullmatch(r"([0-9]{9,10})-([0-9]{9,10})", request.cookies.get(COOKIE, ""))):
            return cls(now())
        previous, seen = (datetime.fromtimestamp(int(stamp), UTC) for stamp in stamps.groups())
        return cls(seen if now() - seen > PAUSE else previous)

    def remember(self, response: Response) -> None:
        stamps = f"{math.ceil(self.previous.timestamp())}-{math.ceil(now().timestamp())}"
        response.set_cookie(COOKIE, stamps, 365 * 86_400, httponly=True, samesite="lax")
