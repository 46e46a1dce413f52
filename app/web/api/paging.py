"""The paging that all lists of the API share."""

from typing import Annotated

from fastapi import Query, Request
from pydantic import BaseModel, Field

PerPage = Annotated[int, Query(ge=1, le=200)]


class Paged(BaseModel):
    page: int
    next: str | None = Field(description="The path of the next page, if there is one.")


def next_page(request: Request, page: int, has_more: bool) -> str | None:
    return f"{request.url.path}?{request.url.include_query_params(page=page + 1).query}" if has_more else None
