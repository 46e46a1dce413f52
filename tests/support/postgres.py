"""A PostgreSQL of the tests' own: the host's programs, or else conda-forge's."""

import functools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from app.processes import spawn
from app.settings import load_settings
from tests.support.commands import PATIENCE, until
from tests.support.databases import migrate
from tests.support.logs import new_log
from workers.builds.tools import ensure_conda

NOBODY = 65534
# PostgreSQL refuses to run as root.
AS_USER = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.getuid() == 0 else {}


def programs():
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), *filter(None, [shutil.which("initdb")])]
    if found and not os.environ.get("TEST_CONDA_POSTGRES"):
        return Path(found[-1]).resolve().parent
    # Nobody cannot reach a cache in root's home.
    cache = Path("/var/tmp/crashgrid-tests") if AS_USER else load_settings().cache
    return ensure_conda(cache, "postgresql", ["postgresql>=15"]) / "bin"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self, durable=False):
        self._bin, self.port, self._durable = programs(), free_port(), durable
        self._log = new_log("postgresql")

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="crashgrid-postgres-"))
        if AS_USER:
            os.chown(self._folder, NOBODY, NOBODY)
        options = ["--auth=trust", "--username=crashgrid", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run(
            [self._bin / "initdb", *options, self._folder / "data"],
            cwd="/",
            check=True,
            stdout=subprocess.DEVNULL,
            **AS_USER,
        )
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = {
            "port": self.port,
            "listen_addresses": "127.0.0.1",
            "unix_socket_directories": "",
            "max_connections": 200,
            "fsync": self._durable,
        }
        with self._log.open("a") as log:
            command = [
                self._bin / "postgres",
                "-D",
                self._folder / "data",
                *(f"--{k}={v}" for k, v in options.items()),
            ]
            self._process = spawn(command, cwd="/", stderr=log, **AS_USER)
        self.pid = self._process.pid
        until(self._answers)

    def stop(self):
        """As in a crash: no checkpoint, and every connection is cut."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait(PATIENCE)

    def url(self, name):
        return f"postgresql://crashgrid@127.0.0.1:{self.port}/{name}"

    def create(self, migrated=False):
        """The URL of a new database, which is empty or has the newest schema."""
        name = f"test_{uuid.uuid4().hex}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {self._migrated if migrated else 'template1'}")
        return self.url(name)

    @functools.cached_property
    def _migrated(self):
        migrate(url := self.create())
        return url.rpartition("/")[2]

    def drop(self, url):
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def execute(self, statement, url=None):
        with psycopg.connect(url or self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _answers(self):
        assert self._process.poll() is None, self._log.read_text()
        try:
            self.execute("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True
