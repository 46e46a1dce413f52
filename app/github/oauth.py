"""Learns who a visitor is from GitHub. Their token is used once, and not kept."""

import base64
import hashlib
from urllib.parse import urlencode

import httpx2
from pydantic import SecretStr

from app.errors import HostError, InputError
from app.github.client import TIMEOUT_SECONDS, Client
from app.settings import Settings


def authorize_url(settings: Settings, state: str, verifier: str, callback: str) -> str:
    challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).rstrip(b"=")
    query = {
        "client_id": settings.github_client_id,
        "redirect_uri": callback,
        "state": state,
        "code_challenge": challenge,
        "code_challenge_method": "S256",
    }
    return f"{settings.github_url}/login/oauth/authorize?{urlencode(query)}"


def user_for(settings: Settings, code: str, verifier: str, callback: str) -> tuple[str, int]:
    """Their login and their id."""
    secret = settings.github_client_secret.get_secret_value() if settings.github_client_secret else ""
    form = {
        "client_id": settings.github_client_id,
        "client_secret": secret,
        "code": code,
        "redirect_uri": callback,
        "code_verifier": verifier,
    }
    try:
        response = httpx2.post(
            f"{settings.github_url}/login/oauth/access_token",
            data=form,
            headers={"Accept": "application/json"},
            timeout=TIMEOUT_SECONDS,
        )
        answer = response.raise_for_status().json()
    except (httpx2.HTTPError, ValueError) as error:
        raise HostError(f"GitHub could not be asked who you are: {error}") from error
    if "access_token" not in answer:  # errors come as 200
        raise InputError(
            f"GitHub refused the sign-in: {answer.get('error_description') or answer.get('error')}"
        )
    theirs = settings.model_copy(update={"github_token": SecretStr(answer["access_token"])})
    user, _ = Client(theirs).get("/user")
    return user["login"], user["id"]
