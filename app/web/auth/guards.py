"""Who may ask, and what a page may do."""

import ipaddress
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.settings import Settings
from app.web.auth.viewer import has_bearer_token

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class KnownHosts:
    """Any other Host is a stranger's domain that was pointed at this address.

    Off loopback, the service is meant to be reached by name, so any Host will do unless some are listed.
    """

    def __init__(self, app: ASGIApp, settings: Settings, host: str) -> None:
        named = settings.allowed_hosts if settings.allowed_hosts or _is_loopback(host) else ["*"]
        own = ["localhost", "127.0.0.1", "[::1]", f"[{host}]" if ":" in host else host]
        public = [urlsplit(settings.public_url).hostname or ""] if settings.public_url else []
        self._app = app
        self._guarded = TrustedHostMiddleware(app, [*own, *public, *named], www_redirect=False)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_signed = scope.get("path") == "/webhooks/github"  # it may come through any tunnel
        await (self._app if is_signed else self._guarded)(scope, receive, send)


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def same_origin(request: Request) -> None:
    """Browsers say where a form was sent from, and a page cannot make them lie."""
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin", "")
    if not (site == "same-origin" if site else origin.partition("://")[2] == request.headers.get("Host")):
        raise HTTPException(403, "Forms are taken only from crashgrid's own pages. Programs use the API.")


def bearer_token(request: Request) -> None:
    token = request.app.state.service.settings.api_token
    if token is None:
        raise HTTPException(
            401, "API writes are off: set CRASHGRID_API_TOKEN.", {"WWW-Authenticate": "Bearer"}
        )
    if not has_bearer_token(request):
        raise HTTPException(
            401, "Send `Authorization: Bearer` with the API token.", {"WWW-Authenticate": "Bearer"}
        )


class SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                # A page that is stored would come back with Back, after its reader has signed out.
                caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"
                MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": caching})
            await send(message)

        await self._app(scope, receive, send_with_headers)
