"""The ways in which a request to GitHub fails."""

from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from app.errors import HostError

NOT_GITHUB = "the answer does not look like GitHub's: check CRASHGRID_GITHUB_API_URL"
Shape = TypeVar("Shape")


class RequestRefused(HostError):
    """GitHub understood the request and refused it. Sending it again will not help."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(f"GitHub answered {status}: {message}")
        self.status, self.message = status, message


class GitHubOverloaded(HostError):
    """GitHub failed, or took too long. A smaller request may succeed."""


def read_answer(shape: type[Shape], answer: object) -> Shape:
    try:
        return TypeAdapter(shape).validate_python(answer)
    except ValidationError:
        raise HostError(NOT_GITHUB) from None
