"""Moving, saving, restoring and pruning what is stored."""

import subprocess

import pytest
from sqlalchemy import select

from app.store.database.copying import NOT_COPIED
from app.store.database.files import save_atomically, temporary_database
from app.store.tables.base import Base
from tests.support.commands import CRASHGRID, environment
from tests.support.pages import Page
from tests.support.postgres import free_port
from tests.support.reports import PASSES, POOLING_ERROR, SIGFPE, SIGFPE_ERROR, TOPK, issue, path
from tests.support.sandboxes import find_sandbox
from tests.support.store import Store

NOISE = "for n in range(3000):\n    print('epoch', n, flush=True)\n"


def work_in(store):
    store.add(issue(1, TOPK, title="Zebra é", labels=("Bug",)))
    store.add(issue(2, None, POOLING_ERROR))
    store.http.post(f"{path(2)}/edit", data={"code": PASSES})
    store.settle()
    store.http.post(f"{path(1)}/merge", data={"other": "2"})
    store.http.post(f"{path(2)}/overrule", data={"status": "fixed", "note": "I looked"})
    store.add(issue(3, SIGFPE, SIGFPE_ERROR))


def everything(store):
    with store.service.read() as session:
        tables = (table for table in Base.metadata.sorted_tables if table.name not in NOT_COPIED)
        return {
            t.name: sorted(session.execute(select(t)).all(), key=lambda row: repr(row[:2])) for t in tables
        }


def assert_goes_on(store):
    assert Page(store.http.get("/?q=zebra")).issues == [1]
    store.add(issue(4, PASSES + "print(4)\n"))
    store.settle()
    assert (store.issue(3).status, store.issue(4).status) == ("still_broken", "not_reproduced")


@pytest.mark.long
def test_an_embedded_installation_moves_to_postgresql_whole(store, crashgrid, postgres_url, tmp_path):
    work_in(store)
    assert "Copied 3 issues" in crashgrid("move", postgres_url).stdout
    moved = Store(tmp_path / "elsewhere", database_url=postgres_url)
    assert everything(moved) == everything(store)
    assert_goes_on(moved)
    assert "is not empty, so nothing was copied" in crashgrid("move", postgres_url).stderr


@pytest.mark.both_databases
def test_a_backup_is_restored_whole(store, crashgrid, tmp_path, postgres):
    work_in(store)
    file = tmp_path / "a backup"
    assert "Saved 3 issues" in crashgrid("backup", file).stdout
    assert "never overwrites" in crashgrid("backup", file).stderr
    url = postgres.create() if store.settings.database_url else f"sqlite:///{tmp_path}/new.db"
    assert "Restored 3 issues" in crashgrid("restore", file, database_url=url).stdout
    restored = Store(tmp_path / "elsewhere", database_url=url)
    assert everything(restored) == everything(store)
    assert_goes_on(restored)


def test_mistakes_get_one_line_that_shows_no_password(crashgrid, tmp_path):
    (tmp_path / "notes").write_text("These are no data. " * 20)
    (tmp_path / "empty").touch()
    causes = {
        ("backup", tmp_path / "new"): "there is no data in",
        ("restore", tmp_path / "notes"): "not a database",
        ("restore", tmp_path / "empty"): "is not a backup",
        ("restore", tmp_path / "none"): "No such file",
        ("worker", "--backend", "tpu"): "--backend takes",
        ("worker", "--backend", "cpu"): "set CRASHGRID_DATABASE_URL",
    }
    for arguments, cause in causes.items():
        result = crashgrid(*arguments)
        assert (result.returncode, cause in result.stderr, result.stderr.count("\n")) == (1, True, 1), (
            result.stderr
        )
    for url in (f"postgresql://me:hunter2@127.0.0.1:{free_port()}/db", "mysql://me:hunter2@host/db"):
        result = crashgrid("migrate", database_url=url)
        assert (result.returncode, "hunter2" in result.stderr, result.stderr.count("\n")) == (1, False, 1)


@pytest.mark.long
@pytest.mark.both_databases
def test_pruning_shortens_old_logs_and_changes_no_verdict(store, crashgrid):
    caught = f"import traceback\ntry:\n    exec({TOPK!r})\nexcept Exception:\n    traceback.print_exc()\n"
    for number, code in enumerate([NOISE + TOPK, NOISE + PASSES, f"import mxnet\n{caught}{NOISE}"], 1):
        store.add(issue(number, code))
    store.settle()
    before = [store.http.get(f"/api{path(number)}").json() for number in (1, 2, 3)]
    assert before[2]["conclusion"]["status"] == "still_broken"
    assert "Shortened 0 logs" in crashgrid("prune").stdout
    assert "deleted permanently" in crashgrid("prune", "--days", "0").stderr
    assert [len(run.outcome.output) < 8000 for run in store.runs()[:3]] == [False] * 3
    crashgrid("prune", "--days", "0", "--yes")
    assert [len(run.outcome.output) < 8000 for run in store.runs()[:3]] == [True, True, False]
    assert [store.http.get(f"/api{path(number)}").json() for number in (1, 2, 3)] == before
    assert "0 changes" in crashgrid("recompute", "--dry-run").stdout


def test_no_copy_of_the_data_ever_has_a_name(tmp_path):
    with temporary_database(tmp_path) as (connection, content):
        connection.execute("CREATE TABLE secrets (word)")
        assert list(tmp_path.iterdir()) == []
        save_atomically(content, tmp_path / "backup")
    assert [(file.name, file.stat().st_mode & 0o777) for file in tmp_path.iterdir()] == [("backup", 0o600)]


@pytest.mark.long
@pytest.mark.parametrize("is_in_use", [False, True])
def test_a_backup_from_a_read_only_file_system(store, home, cache, installed, tmp_path, is_in_use):
    store.add(issue(1))
    if not is_in_use:
        store.service.database.engine.dispose()
    read_only = [find_sandbox(cache, "bubblewrap").program, "--dev-bind", "/", "/", "--ro-bind", home, home]
    command = [*read_only, CRASHGRID, "backup", tmp_path / "backup"]
    done = subprocess.run(command, env=environment(home), capture_output=True, text=True)
    assert "Saved 1 issue" in done.stdout, done.stderr
