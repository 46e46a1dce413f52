"""The query of a list as a request gives it, and as a URL holds it."""

import math
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Query, Request, Response

from app.failures.failure import Failure, Kind
from app.failures.messages import NUMBER, stable_words
from app.failures.signature import signature_of, significant_frames
from app.failures.similarity import key_term
from app.libraries.registry import DEFAULT_LIBRARY, library_of
from app.reports.cleaning import clean
from app.reports.edits import read_failure
from app.store.queries.issue_list import IssueQuery
from app.store.tables.base import now

MAX_WORDS_LENGTH = 300
COOKIE, PAUSE = "crashgrid_visit", timedelta(hours=1)  # after such a pause, a new visit begins


def with_trace_as_key(query: IssueQuery) -> IssueQuery:
    """A pasted trace becomes its crash's key, and the few words that every trace of that crash has."""
    text = clean(query.q or "").strip()
    is_trace = "\n" in text or len(text) > MAX_WORDS_LENGTH or re.search(r"\.\w+:\d+: ", text)
    if is_trace and (failure := read_failure(text, DEFAULT_LIBRARY)):
        key = signature_of(failure).key
        return query.model_copy(update={"q": _telling_words(failure), "crash": key and key_term(key)})
    return query.model_copy(update={"q": " ".join(text.split())[:MAX_WORDS_LENGTH] or None})


def address(query: IssueQuery, path: str = "/", **changes: Any) -> str:
    """Any change but of the page starts at the first one."""
    fields = query.model_copy(update={"page": 1} | changes).model_dump(mode="json", exclude_defaults=True)
    return f"{path}?{urlencode(fields)}" if fields else path


def since_last_visit(query: IssueQuery, request: Request) -> IssueQuery:
    return query if query.since else query.model_copy(update={"since": Visit.of(request).previous})


def _telling_words(failure: Failure) -> str:
    if failure.kind is Kind.SIGNAL:
        places = significant_frames(failure)[:2] or [signature_of(failure).operator or ""]
        return " ".join([str(failure.signal), *places]).strip()[:MAX_WORDS_LENGTH]
    words = [
        word for word in stable_words(failure.headline, library_of(failure)) if word not in (NUMBER, "PATH")
    ]
    return " ".join(words[:14])[:MAX_WORDS_LENGTH]


def _read(query: Annotated[IssueQuery, Query()]) -> IssueQuery:
    return with_trace_as_key(query)


CurrentQuery = Annotated[IssueQuery, Depends(_read)]


@dataclass(frozen=True)
class Visit:
    """When this browser was last here. It is kept in a cookie, so that it works without signing in."""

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
