"""Creates the web app from its routers, and turns errors into responses."""

import secrets
from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI
from fastapi.staticfiles import StaticFiles
from pydantic import SecretStr

from app.github.client import Client
from app.github.rights import RightsCache
from app.github.webhook.receiving import DeliveryWriter
from app.store.database.health import Health
from app.triage.service import Service
from app.web import activity, build_pages, decision_buttons, drafts, paste
from app.web.api import builds, claims, decisions, docs, issues, monitoring, report, runs, webhook
from app.web.api import trials as api_trials
from app.web.auth import sign_in
from app.web.auth.guards import KnownHosts, SecurityHeaders, guard_page
from app.web.clusters import corrections
from app.web.clusters import pages as cluster_pages
from app.web.error_pages import HANDLED_ERRORS, error_response
from app.web.issues import compare_runs, downloads, editor, github_writes, publishing, run_controls, trials
from app.web.issues import page as issue_page
from app.web.lists import bulk_rerun, csv_files, overview
from app.web.lists import page as list_page

MAX_REQUEST_BYTES = 1024 * 1024  # form encoding can make the longest body three times as large

API_MODULES = (issues, report, claims, decisions, api_trials, runs, builds, monitoring, webhook)
_LIST_PAGES = (list_page, decision_buttons, bulk_rerun, drafts, csv_files, overview)
_ISSUE_PAGES = (issue_page, run_controls, github_writes, trials, publishing, editor, compare_runs, downloads)
_OTHER_PAGES = (paste, cluster_pages, corrections, build_pages, activity, sign_in, docs)
PAGE_MODULES = (*_LIST_PAGES, *_ISSUE_PAGES, *_OTHER_PAGES)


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
    app.state.model_token = SecretStr(secrets.token_urlsafe(32))  # It never leaves this process.
    app.state.health = Health(service.database)
    app.state.rights = RightsCache(Client(service.settings))
    app.state.polls_reserved_until = 0.0
    app.state.delivery_writer = DeliveryWriter(service.database)
    app.add_middleware(KnownHosts, service.settings, host)
    app.add_middleware(SecurityHeaders)
    for module in API_MODULES:
        app.include_router(module.router)
    for module in PAGE_MODULES:
        app.include_router(module.router, dependencies=[Depends(guard_page)], include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for error in HANDLED_ERRORS:
        app.add_exception_handler(error, error_response)
    return app
