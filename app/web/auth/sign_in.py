"""The routes that sign a person in: with GitHub if OAuth is set up, and otherwise with the API token."""

import re
import secrets
from datetime import timedelta
from typing import Annotated
from urllib.parse import quote, unquote, urlencode, urlsplit

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from sqlalchemy import delete

from app.github import oauth
from app.store.tables.activity import SignInRow
from app.store.tables.base import now
from app.triage.service import Service
from app.web.auth.guards import require_same_origin
from app.web.auth.viewer import SIGN_IN_COOKIE, cookie_digest, is_token
from app.web.dependencies import CurrentService, FormStr
from app.web.rendering.templating import redirect, render

router = APIRouter()
LIFETIME = timedelta(days=14)
_OAUTH_COOKIE = "crashgrid_oauth"


@router.get("/sign-in")
def show_sign_in(
    request: Request,
    service: CurrentService,
    back: Annotated[str, Query(max_length=2500)] = "/",
    token: str = "",
    moved: bool = False,
) -> Response:
    """`token` comes from the link that `serve` prints. `moved` prevents a loop of redirects."""
    if not service.settings.github_client_id:
        if token:
            return sign_in_with_token(request, service, token, back)
        return render(request, "sign_in.html", back=back, problem=None)
    public_url = service.settings.public_url
    if public_url and urlsplit(public_url).netloc != request.url.netloc and not moved:
        # GitHub sends the browser back to the public address, so the cookie must be set at that address.
        return redirect(f"{public_url}/sign-in?{urlencode({'back': back, 'moved': 1})}")
    state, verifier = secrets.token_urlsafe(24), secrets.token_urlsafe(48)
    github_url = oauth.authorize_url(service.settings, state, verifier, _callback_url(request, service))
    response = redirect(github_url)
    cookie = f"{state}.{verifier}.{quote(back, safe='')}"
    _set_cookie(request, response, _OAUTH_COOKIE, cookie, timedelta(minutes=10))
    return response


@router.get("/sign-in/callback")
def finish_sign_in(request: Request, service: CurrentService, code: str = "", state: str = "") -> Response:
    expected_state, verifier, back = [*request.cookies.get(_OAUTH_COOKIE, "").split(".", 2), "", ""][:3]
    was_started_here = service.settings.github_client_id and expected_state
    if not (was_started_here and secrets.compare_digest(state.encode(), expected_state.encode())):
        raise HTTPException(400, "This sign-in was not started here, or took too long. Try again.")
    if not code:
        raise HTTPException(400, "The sign-in was declined at GitHub.")
    login, github_id = oauth.fetch_user(service.settings, code, verifier, _callback_url(request, service))
    response = _sign_in(request, service, unquote(back), login, github_id)
    response.delete_cookie(_OAUTH_COOKIE)
    return response


@router.post("/sign-in", dependencies=[Depends(require_same_origin)])
def sign_in_with_token(
    request: Request, service: CurrentService, token: FormStr = "", back: FormStr = "/"
) -> Response:
    if service.settings.github_client_id:
        raise HTTPException(403, "Sign in with GitHub.")
    if not is_token(service.settings.api_token, token.strip()):
        return render(request, "sign_in.html", 401, back=back, problem="That is not the API token.")
    return _sign_in(request, service, back)


@router.post("/sign-out", dependencies=[Depends(require_same_origin)])
def sign_out(request: Request, service: CurrentService) -> Response:
    digest = cookie_digest(service.settings, request.cookies.get(SIGN_IN_COOKIE, ""))
    with service.write() as session:
        session.execute(delete(SignInRow).where(SignInRow.digest == digest))
    response = redirect("/")
    response.delete_cookie(SIGN_IN_COOKIE)
    return response


def _callback_url(request: Request, service: Service) -> str:
    return f"{service.settings.public_url or str(request.base_url).rstrip('/')}/sign-in/callback"


def _sign_in(
    request: Request, service: Service, back: str, login: str | None = None, github_id: int | None = None
) -> Response:
    cookie = secrets.token_urlsafe(32)
    digest = cookie_digest(service.settings, cookie)
    with service.write() as session:
        session.execute(delete(SignInRow).where(SignInRow.ends_at < now()))
        session.add(SignInRow(digest=digest, login=login, github_id=github_id, ends_at=now() + LIFETIME))
    is_local_path = re.fullmatch(r"/(?![/\\]|sign-)[!-~]*", back)
    response = redirect(back if is_local_path else "/")
    _set_cookie(request, response, SIGN_IN_COOKIE, cookie, LIFETIME)
    return response


def _set_cookie(request: Request, response: Response, name: str, value: str, lifetime: timedelta) -> None:
    public_url = request.app.state.service.settings.public_url or ""
    secure = request.url.scheme == "https" or public_url == f"https://{request.url.netloc}"
    max_age = int(lifetime.total_seconds())
    response.set_cookie(name, value, max_age, httponly=True, samesite="lax", secure=secure)
