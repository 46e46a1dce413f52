"""Reads the query of the issue list from a request, and writes it into a URL."""

import math
import re
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Query, Request, Response
from pydantic import Field

from app.failures.failure import Failure, Kind
from app.failures.messages import NUMBER, stable_words
from app.failures.signature import signature_of, significant_frames
from app.failures.similarity import key_term
from app.libraries.registry import LIBRARIES, library_in, library_of
from app.reports.cleaning import clean_text
from app.reports.edits import read_failure
from app.store.queries.issue_list import IssueQuery
from app.store.tables.base import now

MAX_WORDS_LENGTH = 300
VISIT_COOKIE = "crashgrid_visit"
PAUSE = timedelta(hours=1)  # a new visit begins after a pause of this length
Ids = Annotated[list[Annotated[int, Field(ge=1, lt=2**31)]], Field(default_factory=list, max_length=500)]


def normalize_search(query: Annotated[IssueQuery, Query()]) -> IssueQuery:
    """Replace a pasted trace with the key of its crash and a few words that every trace of that crash has."""
    text = clean_text(query.q or "").strip()
    is_trace = "\n" in text or len(text) > MAX_WORDS_LENGTH or re.search(r"\.\w+:\d+: ", text)
    if is_trace and (failure := read_failure(text, LIBRARIES.get(query.library or "") or library_in(text))):
        key = signature_of(failure).key
        return query.model_copy(update={"q": _search_words(failure), "crash": key and key_term(key)})
    return query.model_copy(update={"q": " ".join(text.split())[:MAX_WORDS_LENGTH] or None})


def list_url(query: IssueQuery, path: str = "/", **changes: Any) -> str:
    """Return the URL of the query with these changes. It leads to page 1 unless `changes` names a page."""
    fields = query.model_copy(update={"page": 1} | changes).model_dump(mode="json", exclude_defaults=True)
    return f"{path}?{urlencode(fields)}" if fields else path


def since_last_visit(query: IssueQuery, request: Request) -> IssueQuery:
    return query if query.since else query.model_copy(update={"since": _previous_visit(request)})


def _search_words(failure: Failure) -> str:
    if failure.kind is Kind.SIGNAL:
        places = significant_frames(failure)[:2] or [signature_of(failure).operator or ""]
        return " ".join([failure.signal or "", *places]).strip()[:MAX_WORDS_LENGTH]
    words = stable_words(failure.headline, library_of(failure))
    searchable = [word for word in words if word not in (NUMBER, "PATH")]
    return " ".join(searchable[:14])[:MAX_WORDS_LENGTH]


CurrentQuery = Annotated[IssueQuery, Depends(normalize_search)]


class ListForm(IssueQuery):
    """A form on the list, which also sends the list's query."""

    @property
    def query(self) -> IssueQuery:
        return normalize_search(IssueQuery.model_validate(self.model_dump(exclude_none=True)))


def _previous_visit(request: Request) -> datetime:
    """Return the end of this browser's previous visit, or the start of this visit if it is the first."""
    stamps = re.fullmatch(r"([0-9]{9,10})-([0-9]{9,10})", request.cookies.get(VISIT_COOKIE, ""))
    if not stamps:
        return now()
    previous, seen = (datetime.fromtimestamp(int(stamp), UTC) for stamp in stamps.groups())
    return seen if now() - seen > PAUSE else previous


def remember_visit(request: Request, response: Response) -> None:
    """A cookie stores it, so that it works without signing in."""
    stamps = f"{math.ceil(_previous_visit(request).timestamp())}-{math.ceil(now().timestamp())}"
    response.set_cookie(VISIT_COOKIE, stamps, 365 * 86_400, httponly=True, samesite="lax")
