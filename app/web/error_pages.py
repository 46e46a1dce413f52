"""Turns an error into a response. The page for a refused form keeps all that was typed into it."""

from urllib.parse import urlsplit

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from sqlalchemy.exc import DataError, DBAPIError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from app.errors import Conflict, CrashgridError, HostError, InputError
from app.store.database.connection import is_outage
from app.triage.actions.trials import TooManyTries
from app.web.auth.guards import is_same_origin
from app.web.rendering.templating import render_text
from app.web.uploads import encode_upload, read_upload

_STATUS_CODES = {InputError: 422, Conflict: 409, TooManyTries: 429, HostError: 503}
HANDLED_ERRORS = (HTTPException, RequestValidationError, DBAPIError, *_STATUS_CODES)
# The fields that people type into, and their labels.
_TYPED = {
    "title": "Title", "body": "Report", "code": "Script", "env": "Environment", "args": "Arguments",
    "expected": "Expected failure", "wrong": "Wrong result", "right": "Right result", "comment": "Comment",
    "names": "Names", "note": "Note", "name": "Name",
}  # fmt: skip


async def error_response(request: Request, error: Exception) -> Response:
    status, detail, headers = _describe(request, error)
    if request.url.path.startswith(("/api/", "/webhooks/")) or "HX-Request" in request.headers:
        return JSONResponse({"detail": detail}, status, headers)
    if "Location" in headers:
        return Response(status_code=status, headers=headers)
    fields = await _sent_fields(request, status)
    page = await run_in_threadpool(
        render_text,
        "error.html",
        request=request,
        viewer=getattr(request.state, "viewer", None),  # It is None if no route matched the URL.
        status=status,
        detail=detail,
        fields=fields,
        typed=[(_TYPED[name], value) for name, value in fields if name in _TYPED and value.strip()],
        origin_page=urlsplit(request.headers.get("Referer", ""))._replace(scheme="", netloc="").geturl(),
    )
    return HTMLResponse(page, status)


def status_of(error: CrashgridError | None) -> int:
    return next((code for kind, code in _STATUS_CODES.items() if isinstance(error, kind)), 200)


def _describe(request: Request, error: Exception) -> tuple[int, str, dict[str, str]]:
    """Return the status, the message and the headers."""
    if isinstance(error, HTTPException):
        return error.status_code, error.detail, dict(error.headers or {})
    if isinstance(error, CrashgridError):
        return status_of(error), str(error), {}
    if isinstance(error, RequestValidationError):
        problem = error.errors()[0]
        if problem["loc"][0] == "path":
            return 404, "Not Found", {}
        return 422, f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}", {}
    if not (isinstance(error, DBAPIError) and (is_outage(error) or isinstance(error, DataError))):
        raise error
    request.state.viewer = None  # otherwise the page's header would query the database again
    if is_outage(error):
        return 503, "The database does not answer.", {}
    return 422, "The database cannot accept that value.", {}


async def _sent_fields(request: Request, status: int) -> list[tuple[str, str]]:
    """Another site's form is never offered again, because one click would then send it from our own page."""
    was_read = status not in (400, 405, 413) and "route" in request.scope
    is_form = request.method == "POST" and request.url.path != "/sign-in"
    if not (is_form and was_read and is_same_origin(request)):
        return []
    form = await request.form()
    return [
        (name, value if isinstance(value, str) else encode_upload(*read_upload(value)))
        for name, value in form.multi_items()
    ]
