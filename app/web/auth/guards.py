"""Checks the host, origin and token of a request, and adds security headers to each response."""

import ipaddress
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.settings import Settings
from app.web.auth.viewer import AGENT_LIMITS, BEARER_CHALLENGE, CurrentViewer, has_bearer_token

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class KnownHosts:
    """Refuses an unknown Host header, which comes from a stranger's domain that points at this address.

    A service on a non-loopback address is reached by name, so it accepts any Host unless some are listed.
    """

    def __init__(self, app: ASGIApp, settings: Settings, host: str) -> None:
        listed = settings.allowed_hosts if settings.allowed_hosts or _is_loopback(host) else ["*"]
        local = ["localhost", "127.0.0.1", "[::1]", f"[{host}]" if ":" in host else host]
        public = [urlsplit(settings.public_url).hostname or ""] if settings.public_url else []
        self._app = app
        self._guarded = TrustedHostMiddleware(app, [*local, *public, *listed], www_redirect=False)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_webhook = scope.get("path") == "/webhooks/github"  # a delivery is signed, and may use any tunnel
        await (self._app if is_webhook else self._guarded)(scope, receive, send)


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def is_same_origin(request: Request) -> bool:
    """The browser sets these headers, and a page cannot change them."""
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin", "")
    return site == "same-origin" if site else origin.partition("://")[2] == request.headers.get("Host")


def guard_page(request: Request, viewer: CurrentViewer) -> None:
    """Every page and form passes this check, so that no route can forget it."""
    # A maintainer's page must not update itself to a visitor's, which has no place for what is being typed.
    if "Signed-In" in request.headers and not viewer.name:
        raise HTTPException(401, "Your sign-in has ended. Sign in again in another tab, and go on here.")
    may_write = request.method != "GET" and request.scope["path"] != "/search"
    if may_write and not is_same_origin(request):
        raise HTTPException(403, "Forms are accepted only from crashgrid's own pages. Programs use the API.")


def require_api_token(request: Request) -> None:
    settings: Settings = request.app.state.service.settings
    if has_bearer_token(request, settings.agent_token):
        raise HTTPException(403, AGENT_LIMITS)
    if settings.api_token is None:
        raise HTTPException(401, "API writes are off: set CRASHGRID_API_TOKEN.", BEARER_CHALLENGE)
    if not has_bearer_token(request, settings.api_token):
        raise HTTPException(401, "Send `Authorization: Bearer` with the API token.", BEARER_CHALLENGE)


class SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                # The Back button would show a cached page even after its reader has signed out.
                caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"
                MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": caching})
            await send(message)

        await self._app(scope, receive, send_with_headers)
