import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.commands import PATIENCE
from tests.support.reports import SIGFPE, SIGFPE_ERROR
from tests.support.server import Server
from tests.support.store import BEARER


@pytest.fixture(scope="session")
def server(tmp_path_factory, installed):
    """Shared, so each test brings its own issues."""
    with Server(tmp_path_factory.mktemp("home")) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(scope="session")
def crash(server):
    """The path of an issue that has reproduced. Tests only read it."""
    path = server.paste(SIGFPE, SIGFPE_ERROR, "LeakyReLU dies on mxnet 1.5.1")
    server.settled(path)
    return path


@pytest.fixture(scope="session")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        give_up = pytest.fail if "CI" in os.environ else pytest.skip
        give_up("there is no `chromium` on PATH: install it, with `apt install chromium` for example")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def console():
    """The page's errors. A test that expects some takes them out."""
    return []


@pytest.fixture
def visitor_page(browser, console, serve):
    """It asks for `serve` so as to be closed first: a page that outlives its server logs a failed poll."""
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and console.append(message.text))
        page.on("pageerror", lambda error: console.append(str(error)))
        yield page
    assert console == []


@pytest.fixture
def page(visitor_page):
    """A maintainer's."""
    visitor_page.context.set_extra_http_headers(BEARER)
    return visitor_page
