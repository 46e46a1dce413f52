"""A client for GitHub's REST API that respects its rate limits."""

import functools
import time
from typing import Any

import httpx2

from app.errors import HostError, RetryLater
from app.github.errors import GitHubOverloaded, RequestRefused
from app.github.installations import Installations
from app.settings import Settings

TIMEOUT_SECONDS, MAX_REDIRECTS = 10, 5
_API_HEADERS = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
_tls_context = functools.cache(httpx2.create_ssl_context)  # loading the certificates takes 70 ms


class Client:
    """The client never repeats a request that may have had an effect, because that could post a comment twice.

    A request about a `repository` is made as the App if that is installed there, and otherwise with the token.
    """

    def __init__(self, settings: Settings) -> None:
        headers = {**_API_HEADERS, "User-Agent": "crashgrid"}
        self._token = settings.github_token.get_secret_value() if settings.github_token else None
        has_app = settings.github_app_id or settings.github_app_key
        self.installations = Installations(settings, self._send_as_app) if has_app else None
        self._http = httpx2.Client(
            base_url=settings.github_api_url, headers=headers, timeout=TIMEOUT_SECONDS, verify=_tls_context()
        )
        self._paused_until = 0.0
        self._times_limited = 0  # since the last success
        hint = "" if settings.has_github_access else ", which CRASHGRID_GITHUB_TOKEN raises"
        self._limit_name = f"GitHub's rate limit{hint}"

    def get(self, repository: str | None, url: str, **params: str | int) -> tuple[Any, str | None]:
        """Return the JSON of the response, and the URL of the next page if there is one."""
        response = self._send_about(
            repository, "GET", self._http.build_request("GET", url, params=params or None).url
        )
        next_url = response.links.get("next", {}).get("url")
        return _read_json(response), next_url and str(response.url.join(next_url))

    def write(self, repository: str, method: str, url: str, body: dict[str, Any]) -> Any:
        return _read_json(
            self._send_about(repository, method, self._http.build_request(method, url).url, body)
        )

    def _send_about(
        self, repository: str | None, method: str, url: httpx2.URL, body: dict[str, Any] | None = None
    ) -> httpx2.Response:
        if not (repository and self.installations):
            return self._send(method, url, self._token, body)
        token = self.installations.token_for(repository)
        try:
            return self._send(method, url, token or self._token, body)
        except RequestRefused as refusal:
            if not token and not self._token:
                cause = f"{refusal.message} (the App is not installed on {repository})"
                raise RequestRefused(refusal.status, cause) from None
            if token and refusal.status in (401, 403, 404):
                self.installations.forget(repository)
            if not token or refusal.status != 401:
                raise
        # The token was revoked, so the request had no effect.
        return self._send(method, url, self.installations.token_for(repository) or self._token, body)

    def _send_as_app(self, method: str, path: str, token: str) -> Any:
        return _read_json(self._send(method, self._http.build_request(method, path).url, token))

    def _send(
        self, method: str, url: httpx2.URL, token: str | None, body: dict[str, Any] | None = None
    ) -> httpx2.Response:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if (wait := self._paused_until - time.time()) > 0:
            raise RetryLater(wait, self._limit_name)
        # Follow redirects here, because httpx turns a redirected POST into a GET, which then seems to succeed.
        for _ in range(MAX_REDIRECTS):
            if (url.scheme, url.netloc) != (self._http.base_url.scheme, self._http.base_url.netloc):
                raise RequestRefused(302, f"it points to {url.host}, which must not get the token")
            try:
                response = self._http.request(method, url, json=body, headers=headers)
            except httpx2.HTTPError as error:
                error_class = GitHubOverloaded if isinstance(error, httpx2.ReadTimeout) else HostError
                cause = str(error) or type(error).__name__
                raise error_class(f"cannot reach GitHub at {self._http.base_url}: {cause}") from error
            if not response.has_redirect_location:
                return self._check_response(response)
            url = url.join(response.headers["Location"])
        raise RequestRefused(302, "too many redirects")

    def _check_response(self, response: httpx2.Response) -> httpx2.Response:
        headers, status = response.headers, response.status_code
        reset = headers.get("x-ratelimit-reset", "") if headers.get("x-ratelimit-remaining") == "0" else ""
        if reset.isdigit():
            self._paused_until = max(int(reset), time.time()) + 1
        if response.is_success:
            self._times_limited = 0
            return response
        if status >= 500:
            raise GitHubOverloaded(f"GitHub answered {status}")
        message = _error_message(response)
        retry_after = headers.get("retry-after", "")
        if status == 429 or (status == 403 and (retry_after or "rate limit" in message.lower())):
            if retry_after.isdigit():
                self._paused_until = time.time() + max(int(retry_after), 1)
            elif not reset.isdigit():
                self._paused_until = time.time() + 60 * 2 ** min(self._times_limited, 4)
            self._times_limited += 1
            raise RetryLater(max(self._paused_until - time.time(), 0), self._limit_name)
        raise RequestRefused(status, message)


def _read_json(response: httpx2.Response) -> Any:
    try:
        return response.json()
    except (ValueError, RecursionError):
        host = response.url.host
        raise HostError(f"{host} did not answer with JSON: check CRASHGRID_GITHUB_API_URL") from None


def _error_message(response: httpx2.Response) -> str:
    try:
        return " ".join(str(response.json()["message"]).split())[:200]
    except (ValueError, LookupError, TypeError):
        return response.reason_phrase
