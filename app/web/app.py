"""Creates the web app from its routers, and turns errors into responses."""

from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from sqlalchemy.exc import DataError, DBAPIError
from starlette.exceptions import HTTPException

from app.errors import Conflict, CrashgridError, HostError, InputError
from app.github.client import Client
from app.github.rights import RightsCache
from app.github.webhook.receiving import DeliveryWriter
from app.store.database.connection import is_outage
from app.store.database.health import Health
from app.triage.actions.trials import TooManyTries
from app.triage.service import Service
from app.web import activity
from app.web.api import builds as api_builds
from app.web.api import decisions as api_decisions
from app.web.api import docs, monitoring, report, runs, webhook
from app.web.api import issues as api_issues
from app.web.api import trials as api_trials
from app.web.auth import sign_in
from app.web.auth.guards import KnownHosts, SecurityHeaders
from app.web.auth.viewer import identify_viewer
from app.web.builds import pages as build_pages
from app.web.clusters import corrections
from app.web.clusters import pages as cluster_pages
from app.web.issues import (
    compare_runs,
    decisions,
    downloads,
    editor,
    github_writes,
    paste,
    publishing,
    regression_test,
    run_controls,
    trials,
)
from app.web.issues import page as issue_page
from app.web.lists import bulk_rerun, csv_files, overview
from app.web.lists import decisions as list_decisions
from app.web.lists import page as list_page
from app.web.polling import PollLimiter
from app.web.rendering.templating import render

MAX_REQUEST_BYTES = 1024 * 1024  # form encoding can make the longest body three times as large

_STATUS_CODES = {InputError: 422, Conflict: 409, TooManyTries: 429, HostError: 503}
API_MODULES = (api_issues, report, api_decisions, api_trials, runs, api_builds, monitoring, webhook)
PAGE_MODULES = (
    list_page, list_decisions, bulk_rerun, csv_files, overview,
    paste, issue_page, run_controls, decisions, github_writes, trials, publishing, editor,
    compare_runs, regression_test, downloads,
    cluster_pages, corrections, build_pages, activity, sign_in, docs,
)  # fmt: skip


def create_app(service: Service, host: str = "127.0.0.1") -> FastAPI:
    app = FastAPI(
        title="crashgrid",
        version=version("crashgrid"),
        docs_url=None,
        redoc_url=None,
        openapi_url="/api/openapi.json",
        max_body_size=MAX_REQUEST_BYTES,
    )
    app.state.service = service
    app.state.health = Health(service.database)
    app.state.rights = RightsCache(Client(service.settings))
    app.state.poll_limiter = PollLimiter()
    app.state.delivery_writer = DeliveryWriter(service.database)
    app.add_middleware(KnownHosts, service.settings, host)
    app.add_middleware(SecurityHeaders)
    for module in API_MODULES:
        app.include_router(module.router)
    for module in PAGE_MODULES:
        app.include_router(module.router, dependencies=[Depends(identify_viewer)], include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for error in (HTTPException, RequestValidationError, DBAPIError, *_STATUS_CODES):
        app.add_exception_handler(error, _error_response)
    return app


def _error_response(request: Request, error: Exception) -> Response:
    status, detail, headers = 422, str(error), None
    if isinstance(error, HTTPException):
        status, detail, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, CrashgridError):
        status = next(code for kind, code in _STATUS_CODES.items() if isinstance(error, kind))
    elif isinstance(error, DBAPIError):
        if not (is_outage(error) or isinstance(error, DataError)):
            raise error
        request.state.viewer = None  # otherwise the page's header would query the database again
        if is_outage(error):
            status, detail = 503, "The database does not answer."
        else:
            detail = "The database cannot accept that value."
    elif isinstance(error, RequestValidationError):
        problem = error.errors()[0]
        detail = f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}"
        if problem["loc"][0] == "path":
            status, detail = 404, "Not Found"
    if request.url.path.startswith(("/api/", "/webhooks/")) or "HX-Request" in request.headers:
        return JSONResponse({"detail": detail}, status, headers)
    if headers and "Location" in headers:
        return Response(status_code=status, headers=headers)
    return render(request, "error.html", status, status=status, detail=detail)
