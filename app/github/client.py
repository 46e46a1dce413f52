"""A client for GitHub's REST API that respects its rate limits."""

import copy
import functools
from collections import defaultdict
from typing import Any
from urllib.parse import urlencode

import httpx2

from app.errors import HostError, RetryLater
from app.github.errors import GitHubOverloaded, RequestRefused, read_answer
from app.github.installations import Credential, Installations
from app.github.rate_limit import RateLimit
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
        token = settings.github_token
        self._token = Credential(token.get_secret_value(), "token") if token else None
        has_app = settings.github_app_id or settings.github_app_key
        self.installations = Installations(settings, self._send_as_app) if has_app else None
        self._http = httpx2.Client(
            base_url=settings.github_api_url, headers=headers, timeout=TIMEOUT_SECONDS, verify=_tls_context()
        )
        # GitHub limits each credential by itself. All tokens of one installation share a limit.
        self._limits: defaultdict[int | str, RateLimit] = defaultdict(RateLimit)
        self._leaves_reserve = False
        hint = "" if settings.has_github_access else ", which CRASHGRID_GITHUB_TOKEN raises"
        self._limit_name = f"GitHub's rate limit{hint}"

    def for_sync(self) -> "Client":
        """Return a client that leaves a part of each limit for maintainers. Anonymous requests serve none."""
        client = copy.copy(self)
        client._leaves_reserve = True
        return client

    def has_credential_for(self, repository: str) -> bool:
        return bool(self._token or (self.installations and self.installations.credential_for(repository)))

    def get_all(self, repository: str, url: str, per_page: int = 100) -> list[dict[str, Any]]:
        """Return the items of all pages."""
        page, next_url = self.get(repository, url, per_page=per_page)
        items = read_answer(list[dict[str, Any]], page)
        while next_url:
            page, next_url = self.get(repository, next_url)
            items += read_answer(list[dict[str, Any]], page)
        return items

    def get(self, repository: str | None, url: str, **params: str | int) -> tuple[Any, str | None]:
        """Return the JSON of the response, and the URL of the next page if there is one."""
        response = self._send_about(repository, "GET", f"{url}?{urlencode(params)}" if params else url)
        next_url = response.links.get("next", {}).get("url")
        return _read_json(response), next_url and str(response.url.join(next_url))

    def write(self, repository: str, method: str, url: str, body: dict[str, Any]) -> Any:
        return _read_json(self._send_about(repository, method, url, body))

    def _send_about(
        self, repository: str | None, method: str, url: str, body: object = None
    ) -> httpx2.Response:
        if not (repository and self.installations):
            return self._send(method, url, self._token, body)
        token = self.installations.credential_for(repository)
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
        return self._send(method, url, self.installations.credential_for(repository) or self._token, body)

    def _send_as_app(self, method: str, path: str, token: str) -> Any:
        return _read_json(self._send(method, path, Credential(token, "app")))

    def _send(
        self, method: str, path: str, credential: Credential | None, body: object = None
    ) -> httpx2.Response:
        url = self._http.build_request(method, path).url
        headers = {"Authorization": f"Bearer {credential.token}"} if credential else {}
        limit = self._limits[credential.owner if credential else "anonymous"]
        if wait := limit.seconds_to_wait(leaves_reserve=self._leaves_reserve and bool(credential)):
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
                return self._check_response(response, limit)
            url = url.join(response.headers["Location"])
        raise RequestRefused(302, "too many redirects")

    def _check_response(self, response: httpx2.Response, limit: RateLimit) -> httpx2.Response:
        status = response.status_code
        limit.update(response)
        if response.is_success:
            return response
        if status >= 500:
            raise GitHubOverloaded(f"GitHub answered {status}")
        message = _error_message(response)
        names_limit = "retry-after" in response.headers or "rate limit" in message.lower()
        if status == 429 or (status == 403 and names_limit):
            limit.pause(response)
            raise RetryLater(limit.seconds_to_wait(), self._limit_name)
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
