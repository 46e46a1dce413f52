"""The schema, and databases that cannot be used."""

import os
import subprocess
import sys

import pytest
from sqlalchemy import event, text

from app.errors import HostError
from app.resources import MIGRATIONS
from tests.support.commands import environment
from tests.support.pages import Page
from tests.support.reports import body
from tests.support.store import Store


def execute(store, statement):
    with store.service.write() as session:
        session.execute(text(statement))


@pytest.mark.both_databases
def test_the_migrations_match_the_models(store, home):
    result = subprocess.run(
        [sys.executable, "-m", "alembic", "check"],
        cwd=MIGRATIONS.parent,
        env=environment(home),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr


def test_a_damaged_database_is_named_and_left_alone(home, crashgrid):
    home.mkdir()
    (home / "crashgrid.db").write_bytes(junk := os.urandom(8192))
    result = crashgrid("recompute", "--dry-run")
    assert (
        result.stderr == f"crashgrid: cannot use the database {home}/crashgrid.db: file is not a database\n"
    )
    with pytest.raises(HostError, match="not a database"):
        Store(home)
    assert (home / "crashgrid.db").read_bytes() == junk


def test_a_full_database_is_explained(store):
    engine = store.service.database.engine
    event.listen(engine, "checkout", lambda connection, *_: connection.execute("PRAGMA max_page_count = 1"))
    page = Page(store.http.post("/new", data={"body": body() + "More words. " * 2000}), 503)
    assert "disk is full" in page.text
    assert page.text.count("More words.") == 2000


def test_health_names_a_database_that_does_not_answer(store):
    assert store.http.get("/healthz").json()["database"]
    execute(store, "DROP TABLE issues")
    response = store.http.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (503, False)
