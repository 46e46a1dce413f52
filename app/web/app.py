"""Puts the web app together."""

from pathlib import Path

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from app.errors import HostError, InputError
from app.github.client import Client
from app.github.rights import Rights
from app.triage.service import Service
from app.web import (
    activity_page,
    api,
    build_pages,
    cluster_controls,
    cluster_pages,
    issue_page,
    list_page,
    paste_page,
    run_controls,
    sign_in,
    webhook,
)
from app.web.guards import KnownHosts, SecurityHeaders
from app.web.templating import render
from app.web.viewer import identify, is_loopback

MAX_REQUEST_BYTES = 1024 * 1024  # a form encodes the longest body in three times its size


def create_app(service: Service, host: str = "127.0.0.1") -> FastAPI:
    app = FastAPI(
        title="crashgrid", docs_url=None, redoc_url=None, openapi_url=None, max_body_size=MAX_REQUEST_BYTES
    )
    app.state.service, app.state.on_loopback = service, is_loopback(host)
    app.state.rights = Rights(Client(service.settings))
    app.add_middleware(KnownHosts, service.settings, host)
    app.add_middleware(SecurityHeaders)
    for module in (api, webhook):
        app.include_router(module.router)
    pages = (
        list_page,
        issue_page,
        run_controls,
        paste_page,
        cluster_pages,
        cluster_controls,
        build_pages,
        activity_page,
        sign_in,
    )
    for module in pages:
        app.include_router(module.router, dependencies=[Depends(identify)])
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for error in (HTTPException, HostError, InputError, RequestValidationError):
        app.add_exception_handler(error, _explain)
    return app


def _explain(request: Request, error: Exception) -> Response:
    status, detail, headers = 422, str(error), None
    if isinstance(error, HTTPException):
        status, detail, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, HostError):
        status = 503
    elif isinstance(error, RequestValidationError):
        problem = error.errors()[0]
        detail = f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}"
        if problem["loc"][0] == "path":
            status, detail = 404, "Not Found"
    if request.url.path.startswith(("/api/", "/webhooks/")) or "HX-Request" in request.headers:
        return JSONResponse({"detail": detail}, status, headers)
    if headers and "Location" in headers:
        return Response(status_code=status, headers=headers)
    return render(request, "error.html", status_code=status, status=status, detail=detail)
