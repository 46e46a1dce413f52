"""Tests install real builds into the user's cache (CRASHGRID_CACHE), so only the first run downloads."""

import contextlib
import functools
import gc
import json
import os
import shutil
import socket
import sys
import tempfile
import zlib

import pytest
from hypothesis import settings as hypothesis

from app.libraries.registry import RECORDS, RELEASES, unregister
from app.reports.script import Script
from app.settings import load_settings
from tests.support.clone import Repository
from tests.support.commands import DATABASES, PATIENCE, run_command
from tests.support.databases import share_compiled_statements
from tests.support.github import GitHub
from tests.support.hooked import Hooked
from tests.support.postgres import Postgres
from tests.support.recorded import FOLDER_VARIABLE, run_recorded
from tests.support.server import Server
from tests.support.site import Site
from tests.support.store import Store
from workers.builds.install import ensure_build
from workers.builds.tools import ensure_redis
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

pytest_plugins = [
    "tests.support.failures",
    "tests.support.installs",
    "tests.support.project",
    "tests.support.triage",
]

# Slow files start first, so that no process works alone at the end. The first ones need no PyTorch, whose install is slow.
SLOW_FIRST = (
    "deployment/",
    "workers/sandbox/",
    "workers/",
    "web/browser/",
    "libraries/",
    "benchmarks/",
    "cli/",
    "release/",
    "export/",
    "verdicts/",
)

# CI runs these on both databases, and any other test on one of them.
ABOUT_STORAGE = ("tests/store/", "tests/release/", "tests/triage/queue/", "tests/web/lists/")

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
hypothesis.load_profile("seeded")
share_compiled_statements()


def pytest_configure(config):
    # With no bytecode, each process that the tests start takes seconds longer.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    os.environ["CRASHGRID_RELEASE_MINUTES"] = "0"  # A release that comes out must not change a test.
    if FOLDER_VARIABLE not in os.environ:  # xdist's workers inherit it
        folder = tempfile.TemporaryDirectory()
        config.add_cleanup(folder.cleanup)
        os.environ[FOLDER_VARIABLE] = folder.name


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def place(item):
        starts = (n for n, start in enumerate(SLOW_FIRST) if item.nodeid.startswith(f"tests/{start}"))
        return next(starts, len(SLOW_FIRST))

    items.sort(key=place)


def pytest_collection_finish():
    """Otherwise each full garbage collection would walk all the imported modules and collected tests."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _forget_libraries():
    """A process knows the libraries of the database that it last used."""
    yield
    for name in list(RECORDS):
        unregister(name)


@pytest.fixture(scope="session")
def cache():
    return load_settings().cache


@pytest.fixture(scope="session")
def run(cache):
    """Runs code in the sandbox on a real build, and returns the Outcome."""

    def run(code, build="1.8.0-cpu", env=None, args=None, is_recorded=False, **limits):
        environment = ensure_build(cache, RELEASES.find(build))
        return (run_recorded if is_recorded else run_script)(
            environment, Script(code, env or {}, args or []), Limits(**limits)
        )

    return run


@pytest.fixture(scope="session")
def installed(cache):
    """So that no test spends its patience on a first download."""
    ensure_redis(cache)
    for build in ("1.5.1-cpu", "1.8.0-cpu"):
        ensure_build(cache, RELEASES.find(build))


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    url = postgres.create()
    yield url
    postgres.drop(url)


@pytest.fixture
def home(request, tmp_path):
    if getattr(request, "param", "sqlite") == "sqlite":
        yield tmp_path / "home"
        return
    postgres = request.getfixturevalue("postgres")
    DATABASES[tmp_path / "home"] = url = postgres.create(migrated=True)
    yield tmp_path / "home"
    postgres.drop(url)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases") and "home" in metafunc.fixturenames:
        # Each such test has one database in the quick set. Which one follows from its name, so that both are there.
        quick = "postgresql" if zlib.crc32(metafunc.function.__name__.encode()) % 3 == 0 else "sqlite"
        marks = [pytest.mark.long]
        if not metafunc.definition.nodeid.startswith(ABOUT_STORAGE):
            marks.append(pytest.mark.thorough)
        homes = [
            pytest.param(name, marks=[] if name == quick else marks) for name in ("sqlite", "postgresql")
        ]
        metafunc.parametrize("home", homes, indirect=True)


@pytest.fixture
def store(home):
    return Store(home)


@pytest.fixture
def crashgrid(home, installed):
    """Runs a command to its end."""
    return functools.partial(run_command, home)


@pytest.fixture
def serve(home, installed):
    """Starts a service that lasts as long as the test."""
    with contextlib.ExitStack() as servers:
        yield lambda *arguments, home=home, **variables: servers.enter_context(
            Server(home, *arguments, **variables)
        )


@pytest.fixture
def stalled_install(cache, installed, tmp_path):
    """The variables under which a download never ends, and a function that waits until one has begun."""
    own = tmp_path / "cache"
    (own / "tools").mkdir(parents=True)
    for tool in (cache / "tools").iterdir():
        if tool.is_dir() and tool.name.startswith("bubblewrap"):  # a root's sandbox cannot follow a link
            shutil.copytree(tool, own / "tools" / tool.name, symlinks=True)
        else:
            (own / "tools" / tool.name).symlink_to(tool)
    with socket.create_server(("127.0.0.1", 0)) as index, contextlib.ExitStack() as connections:
        index.settimeout(PATIENCE)
        variables = {
            "cache": own,
            "UV_INDEX": f"http://127.0.0.1:{index.getsockname()[1]}/simple",  # asked before any other
            "UV_HTTP_TIMEOUT": 10 * PATIENCE,
            "NO_PROXY": "127.0.0.1",
        }
        yield variables, lambda: connections.enter_context(index.accept()[0])


@pytest.fixture
def write(tmp_path):
    """Makes a file of text or bytes; anything else is written as JSON."""

    def write(name, content):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / name

    return write


@pytest.fixture
def clone(tmp_path):
    return Repository(tmp_path / "mxnet")


@pytest.fixture
def github():
    with GitHub() as github:
        yield github


@pytest.fixture
def repo(github):
    repo = github.repository("acme/nets")
    repo.roles["maintainer"] = "triage"
    return repo


@pytest.fixture
def hooked(home, github):
    return Hooked(home, github)


@pytest.fixture
def make_site(home, github, installed):
    """A second site of one test is the same service, restarted with other settings."""
    return functools.partial(Site, home, github)


@pytest.fixture
def site(make_site):
    return make_site()
