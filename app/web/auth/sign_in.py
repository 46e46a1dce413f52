"""The routes that sign a person in: with GitHub if OAuth is set up, and otherwise with the API token."""

import re
import secrets
from datetime import timedelta
from typing import Annotated
from urllib.parse import quote, unquote, urlencode, urlsplit

from fastapi import APIRouter, HTTPException, Query, Response
from sqlalchemy import delete

from app.github import oauth
from app.store.tables.activity import SignInRow
from app.store.tables.base import now
from app.web.auth.viewer import SIGN_IN_COOKIE, CurrentViewer, Viewer, cookie_digest, is_token
from app.web.dependencies import FormStr
from app.web.rendering.templating import redirect, render

router = APIRouter()
LIFETIME = timedelta(days=14)
_OAUTH_COOKIE = "crashgrid_oauth"
Back = Annotated[str, Query(max_length=2500)]


@router.get("/sign-in")
def show_sign_in(viewer: CurrentViewer, back: Back = "/", token: str = "", moved: bool = False) -> Response:
    """`token` comes from the link that `serve` prints. `moved` prevents a loop of redirects."""
    if not viewer.settings.github_client_id:
        if token:
            return sign_in_with_token(viewer, token, back)
        return render(viewer, "sign_in.html", back=back, problem=None)
    public_url = viewer.settings.public_url
    if public_url and urlsplit(public_url).netloc != viewer.request.url.netloc and not moved:
        # GitHub sends the browser back to the public address, so the cookie must be set at that address.
        return redirect(f"{public_url}/sign-in?{urlencode({'back': back, 'moved': 1})}")
    state, verifier = secrets.token_urlsafe(24), secrets.token_urlsafe(48)
    response = redirect(oauth.authorize_url(viewer.settings, state, verifier, _callback_url(viewer)))
    cookie = f"{state}.{verifier}.{quote(back, safe='')}"
    _set_cookie(viewer, response, _OAUTH_COOKIE, cookie, timedelta(minutes=10))
    return response


@router.get("/sign-in/callback")
def finish_sign_in(viewer: CurrentViewer, code: str = "", state: str = "") -> Response:
    cookie = viewer.request.cookies.get(_OAUTH_COOKIE, "")
    expected_state, verifier, back = [*cookie.split(".", 2), "", ""][:3]
    was_started_here = viewer.settings.github_client_id and expected_state
    if not (was_started_here and secrets.compare_digest(state.encode(), expected_state.encode())):
        raise HTTPException(400, "This sign-in was not started here, or took too long. Try again.")
    if not code:
        raise HTTPException(400, "The sign-in was declined at GitHub.")
    login, github_id = oauth.fetch_user(viewer.settings, code, verifier, _callback_url(viewer))
    response = _sign_in(viewer, unquote(back), login, github_id)
    response.delete_cookie(_OAUTH_COOKIE)
    return response


@router.post("/sign-in")
def sign_in_with_token(viewer: CurrentViewer, token: FormStr = "", back: FormStr = "/") -> Response:
    if viewer.settings.github_client_id:
        raise HTTPException(403, "Sign in with GitHub.")
    if not is_token(viewer.settings.api_token, token.strip()):
        return render(viewer, "sign_in.html", 401, back=back, problem="That is not the API token.")
    return _sign_in(viewer, back)


@router.post("/sign-out")
def sign_out(viewer: CurrentViewer) -> Response:
    digest = cookie_digest(viewer.settings, viewer.request.cookies.get(SIGN_IN_COOKIE, ""))
    with viewer.service.write() as session:
        session.execute(delete(SignInRow).where(SignInRow.digest == digest))
    response = redirect("/")
    response.delete_cookie(SIGN_IN_COOKIE)
    return response


def _callback_url(viewer: Viewer) -> str:
    return f"{viewer.settings.public_url or str(viewer.request.base_url).rstrip('/')}/sign-in/callback"


def _sign_in(viewer: Viewer, back: str, login: str | None = None, github_id: int | None = None) -> Response:
    cookie = secrets.token_urlsafe(32)
    digest = cookie_digest(viewer.settings, cookie)
    with viewer.service.write() as session:
        session.execute(delete(SignInRow).where(SignInRow.ends_at < now()))
        session.add(SignInRow(digest=digest, login=login, github_id=github_id, ends_at=now() + LIFETIME))
    is_local_path = re.fullmatch(r"/(?![/\\]|sign-)[!-~]*", back)
    response = redirect(back if is_local_path else "/")
    _set_cookie(viewer, response, SIGN_IN_COOKIE, cookie, LIFETIME)
    return response


def _set_cookie(viewer: Viewer, response: Response, name: str, value: str, lifetime: timedelta) -> None:
    url = viewer.request.url
    secure = url.scheme == "https" or viewer.settings.public_url == f"https://{url.netloc}"
    max_age = int(lifetime.total_seconds())
    response.set_cookie(name, value, max_age, httponly=True, samesite="lax", secure=secure)
