"""Signing in: with GitHub where OAuth is set up, else with the API token."""

import re
import secrets
from datetime import timedelta
from typing import Annotated
from urllib.parse import quote, unquote, urlencode, urlsplit

from fastapi import APIRouter, Depends, Form, HTTPException, Query, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import delete

from app.github import oauth
from app.store.tables.activity import SignInRow
from app.store.tables.base import now
from app.triage.service import Service
from app.web.auth.guards import same_origin
from app.web.auth.viewer import COOKIE, cookie_digest, is_api_token
from app.web.dependencies import CurrentService
from app.web.rendering.templating import render

router = APIRouter()
LIFETIME = timedelta(days=14)
_FLOW_COOKIE = "crashgrid_oauth"


@router.get("/sign-in")
def show_sign_in(
    request: Request,
    service: CurrentService,
    back: Annotated[str, Query(max_length=2500)] = "/",
    token: str = "",
    moved: bool = False,
) -> Response:
    """The link that `serve` prints has the `token`."""
    if not service.settings.github_client_id:
        return take_token(request, service, token, back) if token else _form(request, back)
    public = service.settings.public_url
    if public and urlsplit(public).netloc != request.url.netloc and not moved:
        # GitHub returns to the public address, and only a cookie that was set there is sent there.
        return RedirectResponse(f"{public}/sign-in?{urlencode({'back': back, 'moved': 1})}", 303)
    state, verifier = secrets.token_urlsafe(24), secrets.token_urlsafe(48)
    response = RedirectResponse(
        oauth.authorize_url(service.settings, state, verifier, _callback(request, service)), 303
    )
    _set_cookie(
        request, response, _FLOW_COOKIE, f"{state}.{verifier}.{quote(back, safe='')}", timedelta(minutes=10)
    )
    return response


@router.get("/sign-in/callback")
def return_from_github(
    request: Request, service: CurrentService, code: str = "", state: str = ""
) -> Response:
    expected, verifier, back = [*request.cookies.get(_FLOW_COOKIE, "").split(".", 2), "", ""][:3]
    if not (
        service.settings.github_client_id
        and expected
        and secrets.compare_digest(state.encode(), expected.encode())
    ):
        raise HTTPException(400, "This sign-in was not started here, or took too long. Try again.")
    if not code:
        raise HTTPException(400, "The sign-in was declined at GitHub.")
    response = _sign_in(
        request,
        service,
        unquote(back),
        *oauth.user_for(service.settings, code, verifier, _callback(request, service)),
    )
    response.delete_cookie(_FLOW_COOKIE)
    return response


@router.post("/sign-in", dependencies=[Depends(same_origin)])
def take_token(
    request: Request,
    service: CurrentService,
    token: Annotated[str, Form()] = "",
    back: Annotated[str, Form()] = "/",
) -> Response:
    if service.settings.github_client_id:
        raise HTTPException(403, "Sign in with GitHub.")
    if not is_api_token(service.settings, token.strip()):
        return _form(request, back, 401, "That is not the API token.")
    return _sign_in(request, service, back)


@router.post("/sign-out", dependencies=[Depends(same_origin)])
def sign_out(request: Request, service: CurrentService) -> Response:
    with service.write() as session:
        session.execute(
            delete(SignInRow).where(
                SignInRow.digest == cookie_digest(service.settings, request.cookies.get(COOKIE, ""))
            )
        )
    response = RedirectResponse("/", 303)
    response.delete_cookie(COOKIE)
    return response


def _form(request: Request, back: str, status_code: int = 200, problem: str | None = None) -> Response:
    return render(request, "sign_in.html", status_code=status_code, back=back, problem=problem)


def _callback(request: Request, service: Service) -> str:
    return f"{service.settings.public_url or str(request.base_url).rstrip('/')}/sign-in/callback"


def _sign_in(
    request: Request, service: Service, back: str, login: str | None = None, github_id: int | None = None
) -> Response:
    cookie = secrets.token_urlsafe(32)
    with service.write() as session:
        session.execute(delete(SignInRow).where(SignInRow.ends_at < now()))
        session.add(
            SignInRow(
                digest=cookie_digest(service.settings, cookie),
                login=login,
                github_id=github_id,
                ends_at=now() + LIFETIME,
            )
        )
    is_own_page = re.fullmatch(r"/(?![/\\]|sign-)[\w./?=&%+:,~*-]*", back, re.A)
    response = RedirectResponse(back if is_own_page else "/", 303)
    _set_cookie(request, response, COOKIE, cookie, LIFETIME)
    return response


def _set_cookie(request: Request, response: Response, name: str, value: str, lifetime: timedelta) -> None:
    public = request.app.state.service.settings.public_url or ""
    secure = request.url.scheme == "https" or public == f"https://{request.url.netloc}"
    response.set_cookie(
        name, value, int(lifetime.total_seconds()), httponly=True, samesite="lax", secure=secure
    )
