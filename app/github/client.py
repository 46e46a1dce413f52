"""GitHub's REST API."""

import time
from typing import Any

import httpx2

from app.errors import HostError, RetryLater
from app.settings import Settings

TIMEOUT_SECONDS, MAX_REDIRECTS = 10, 5
NOT_GITHUB = "that is not GitHub's answer: check CRASHGRID_GITHUB_API_URL"


class RequestRefused(HostError):
    """GitHub understood, and said no. Asking again will not help."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(f"GitHub answered {status}: {message}")
        self.status, self.message = status, message


class GitHubOverloaded(HostError):
    """GitHub failed, or took too long. A smaller request may succeed."""


class Client:
    """Never sends a request twice by itself, since a repeated POST would be a second comment."""

    def __init__(self, settings: Settings) -> None:
        headers = {
            "Accept": "application/vnd.github+json",
            "X-GitHub-Api-Version": "2022-11-28",
            "User-Agent": "crashgrid",
        }
        if settings.github_token:
            headers["Authorization"] = f"Bearer {settings.github_token.get_secret_value()}"
        self._http = httpx2.Client(base_url=settings.github_api_url, headers=headers, timeout=TIMEOUT_SECONDS)
        self._quiet_until, self._limited = 0.0, 0
        self._limit = "GitHub's rate limit" + (
            "" if settings.github_token else ", which CRASHGRID_GITHUB_TOKEN raises"
        )

    def get(self, url: str, **params: str | int) -> tuple[Any, str | None]:
        """The answer, and the address of its next page."""
        response = self._send("GET", self._http.build_request("GET", url, params=params or None).url, None)
        following = response.links.get("next", {}).get("url")
        return _json(response), following and str(response.url.join(following))

    def write(self, method: str, url: str, body: dict[str, str]) -> Any:
        return _json(self._send(method, self._http.build_request(method, url).url, body))

    def _send(self, method: str, url: httpx2.URL, body: dict[str, str] | None) -> httpx2.Response:
        if (wait := self._quiet_until - time.time()) > 0:
            raise RetryLater(wait, self._limit)
        # Followed here, because httpx turns a redirected POST into a GET, which then seems to succeed.
        for _ in range(MAX_REDIRECTS):
            if (url.scheme, url.netloc) != (self._http.base_url.scheme, self._http.base_url.netloc):
                raise RequestRefused(302, f"it points to {url.host}, which must not get the token")
            try:
                response = self._http.request(method, url, json=body)
            except httpx2.HTTPError as error:
                kind = GitHubOverloaded if isinstance(error, httpx2.ReadTimeout) else HostError
                raise kind(
                    f"cannot reach GitHub at {self._http.base_url}: {str(error) or type(error).__name__}"
                ) from error
            if not response.has_redirect_location:
                return self._checked(response)
            url = url.join(response.headers["Location"])
        raise RequestRefused(302, "too many redirects")

    def _checked(self, response: httpx2.Response) -> httpx2.Response:
        headers, status = response.headers, response.status_code
        reset = headers.get("x-ratelimit-reset", "") if headers.get("x-ratelimit-remaining") == "0" else ""
        if reset.isdigit():
            self._quiet_until = max(int(reset), time.time()) + 1
        if response.is_success:
            self._limited = 0
            return response
        if status >= 500:
            raise GitHubOverloaded(f"GitHub answered {status}")
        message = _message(response)
        after = headers.get("retry-after", "")
        if status == 429 or (status == 403 and (after or "rate limit" in message.lower())):
            if after.isdigit() or not reset.isdigit():
                self._quiet_until = time.time() + (
                    max(int(after), 1) if after.isdigit() else 60 * 2 ** min(self._limited, 4)
                )
            self._limited += 1
            raise RetryLater(max(self._quiet_until - time.time(), 0), self._limit)
        raise RequestRefused(status, message)


def _json(response: httpx2.Response) -> Any:
    try:
        return response.json()
    except (ValueError, RecursionError):
        raise HostError(
            f"{response.url.host} did not answer with JSON: check CRASHGRID_GITHUB_API_URL"
        ) from None


def _message(response: httpx2.Response) -> str:
    try:
        return " ".join(str(response.json()["message"]).split())[:200]
    except (ValueError, LookupError, TypeError):
        return response.reason_phrase
