"""Identifies a visitor through GitHub's OAuth flow. The visitor's token is used once, and is not stored."""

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


def fetch_user(settings: Settings, code: str, verifier: str, callback: str) -> tuple[str, int]:
    """Return the visitor's login and GitHub id."""
    secret = settings.github_client_secret.get_secret_value() if settings.github_client_secret else ""
    form = {
        "client_id": settings.github_client_id,
        "client_secret": secret,
        "code": code,
        "redirect_uri": callback,
        "code_verifier": verifier,
    }
    url = f"{settings.github_url}/login/oauth/access_token"
    headers = {"Accept": "application/json"}
    try:
        response = httpx2.post(url, data=form, headers=headers, timeout=TIMEOUT_SECONDS)
        answer = response.raise_for_status().json()
    except (httpx2.HTTPError, ValueError) as error:
        raise HostError(f"GitHub could not be asked who you are: {error}") from error
    if "access_token" not in answer:  # GitHub sends these errors with status 200
        reason = answer.get("error_description") or answer.get("error")
        raise InputError(f"GitHub refused the sign-in: {reason}")
    visitor_settings = settings.model_copy(update={"github_token": SecretStr(answer["access_token"])})
    user, _ = Client(visitor_settings).get(None, "/user")
    return user["login"], user["id"]
