"""Calls the dashboard's API for the agent, and turns each refusal into a message that the agent can act on."""

import re
from typing import Any, Protocol

import httpx2
from mcp.server.mcpserver.exceptions import ToolError

from app.settings import ADDRESS_FILE, AGENT_TOKEN_FILE, Settings

ONLY_PUBLIC = (
    "You see a report only if a maintainer has published it, or has set CRASHGRID_AGENT_READS_HIDDEN."
)
_ISSUE = re.compile(
    r"(?:https?://[^/]+)?(?:/issues)?/?([A-Za-z0-9][\w.-]*/(?!\.+[/#])[\w.-]+)(?:#|/issues/|/)(\d{1,9})", re.A
)


class HourlyLimit(ToolError):
    """The same call will work later."""


class Api(Protocol):
    async def get(self, path: str, **params: str | int) -> Any: ...

    async def post(self, path: str, **body: Any) -> Any: ...


class Dashboard:
    def __init__(
        self, settings: Settings, url: str | None, transport: httpx2.AsyncBaseTransport | None = None
    ) -> None:
        self._settings, self._url = settings, url
        self._http = httpx2.AsyncClient(timeout=30, transport=transport)

    async def get(self, path: str, **params: str | int) -> Any:
        return await self._send("GET", path, params=params)

    async def post(self, path: str, **body: object) -> Any:
        return await self._send("POST", path, json=body)

    async def _send(self, method: str, path: str, **content: Any) -> Any:
        url, token = self._find_dashboard()
        try:
            response = await self._http.request(
                method, f"{url}/api{path}", headers={"Authorization": f"Bearer {token}"}, **content
            )
            answer = response.json()
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
            raise ToolError(f"No dashboard answers at {url} ({type(error).__name__}).") from None
        if response.status_code == 401:
            raise ToolError("The dashboard refuses the token. Give both the same CRASHGRID_AGENT_TOKEN.")
        if not response.is_success:
            detail = str(answer.get("detail"))[:500]
            if response.status_code == 429:
                raise HourlyLimit(detail)
            raise ToolError(f"{detail} {ONLY_PUBLIC}" if detail.startswith("There is no issue") else detail)
        return answer

    def _find_dashboard(self) -> tuple[str, str]:
        """This looks again for each call, because the agent may start before the dashboard, or outlive it."""
        settings = self._settings
        local_url = self._read_home_file(ADDRESS_FILE)
        if not (url := self._url or local_url or settings.public_url):
            raise ToolError(
                "No dashboard was found. Start `crashgrid serve`, or give `crashgrid mcp` a --url."
            )
        if settings.agent_token:
            return url.rstrip("/"), settings.agent_token.get_secret_value()
        if url.rstrip("/") == local_url and (token := self._read_home_file(AGENT_TOKEN_FILE)):
            return local_url, token  # The local token is never sent anywhere else.
        raise ToolError("Set CRASHGRID_AGENT_TOKEN to the dashboard's token for agents.")

    def _read_home_file(self, name: str) -> str:
        try:
            return (self._settings.home / name).read_text().strip()
        except OSError:
            return ""


def issue_path(issue: str) -> str:
    if not (match := _ISSUE.fullmatch(issue.strip())):
        raise ToolError("Name the issue as OWNER/NAME#NUMBER.")
    return f"/issues/{match[1]}/{match[2]}"
