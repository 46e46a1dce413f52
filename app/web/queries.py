"""The query of a list as a request gives it, and as a URL holds it."""

import re
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Query, Request

from app.failures.failure import Failure, Kind
from app.failures.likeness import key_term
from app.failures.signature import sign, trusted_frames
from app.failures.words import NUMBER, stable_words
from app.reports.edits import read_failure
from app.reports.text import clean
from app.store.listing import IssueQuery
from app.web.visits import Visit

MAX_WORDS_LENGTH = 300


def condensed(query: IssueQuery) -> IssueQuery:
    """A pasted trace becomes its crash's key, and the few words that every trace of that crash has."""
    text = clean(query.q or "").strip()
    is_trace = "\n" in text or len(text) > MAX_WORDS_LENGTH or re.search(r"\.\w+:\d+: ", text)
    if is_trace and (failure := read_failure(text)):
        key = sign(failure).key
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
        places = trusted_frames(failure)[:2] or [sign(failure).operator or ""]
        return " ".join([str(failure.signal), *places]).strip()[:MAX_WORDS_LENGTH]
    words = [word for word in stable_words(failure.headline) if word not in (NUMBER, "PATH")]
    return " ".join(words[:14])[:MAX_WORDS_LENGTH]


def _read(query: Annotated[IssueQuery, Query()]) -> IssueQuery:
    return condensed(query)


TheQuery = Annotated[IssueQuery, Depends(_read)]
