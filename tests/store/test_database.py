"""The schema, and databases that cannot be used."""

import os
import subprocess
import sys

import pytest
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from sqlalchemy import event, text
from sqlalchemy.exc import IntegrityError

from app.errors import HostError
from app.resources import MIGRATIONS
from app.store.tables.runs import MinimizationRow
from tests.support.commands import environment
from tests.support.pages import Page
from tests.support.reports import PASSES, TOPK, body, issue, path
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


def test_a_table_can_be_made_anew_without_losing_the_rows_that_refer_to_it(store):
    store.add(issue(1, TOPK))
    store.settle()
    store.http.post(f"{path(1)}/minimize")
    with store.service.database.changing_schema() as connection:
        operations = Operations(MigrationContext.configure(connection))
        for table in ("runs", "issues"):
            with operations.batch_alter_table(table) as batch:
                batch.alter_column("priority", nullable=True)
    assert len(store.rows(MinimizationRow)) == 1
    with (
        pytest.raises(HostError, match="would break a reference"),
        store.service.database.changing_schema() as connection,
    ):
        connection.execute(text("DELETE FROM issues"))
    with pytest.raises(IntegrityError):
        execute(store, "DELETE FROM issues")


@pytest.mark.both_databases
def test_a_withdrawn_runs_id_is_not_given_out_again(store):
    store.add(issue(1, TOPK))
    [withdrawn] = store.runs()
    store.add(issue(1, PASSES))
    assert [run.id for run in store.runs()] == [withdrawn.id + 1]
