"""What a release stored opens whole in every later one, and an older program leaves a newer database alone."""

import contextlib
import io
import sqlite3
import zipfile

import pytest
from sqlalchemy import Text, select, text, type_coerce

from app.reports.origin import describe_origin
from app.store.database.connection import SCHEMA_VERSIONS
from app.store.database.wheels import fetch_wheel
from app.store.tables.activity import EventRow
from app.store.tables.base import Base, Json
from app.store.tables.builds import catalogue_of
from app.store.tables.runs import RequestRow, RunRow
from app.store.tables.scripts import CandidateRow, RevisionRow
from app.triage.maintenance.erasing import erase_old_copies
from app.triage.refresh import refresh_soon
from tests.release.dumping import BUILDS, DUMPS, WHEEL, dump
from tests.support.commands import DATABASES
from tests.support.pages import Page
from tests.support.reports import PASSES, TOPK, body, issue, path
from tests.support.store import Store

pytestmark = pytest.mark.both_databases


def load_dump(request, home, version, more_sql=""):
    if home in DATABASES:
        DATABASES[home] = url = request.getfixturevalue("postgres_url")  # without the newest schema
        sql = (DUMPS / f"{version}.postgresql.sql").read_text()
        request.getfixturevalue("postgres").execute(f"{sql}SET search_path TO public;{more_sql}", url)
    else:
        home.mkdir()
        with contextlib.closing(sqlite3.connect(home / "crashgrid.db")) as connection:
            connection.executescript((DUMPS / f"{version}.sqlite.sql").read_text() + more_sql)


def open_dump(request, home, version, more_sql=""):
    """Opening it migrates it."""
    load_dump(request, home, version, more_sql)
    return Store(home, BUILDS)


@pytest.fixture(params=SCHEMA_VERSIONS)
def released(request, home):
    return open_dump(request, home, request.param)


def assert_is_whole(store, tmp_path):
    first = store.issue(1)
    assert (first.title, first.author, first.body) == ("Zebra é", "ann", body(TOPK))
    assert [(c.author, c.body) for c in first.comments] == [("bob", "It's the same here; 100%.")]
    assert [found["number"] for found in store.http.get("/api/issues?q=zebra").json()["issues"]] == [1]

    report = store.http.get(f"/api{path(1)}").json()
    cells = {build: (cell["reproductions"], cell["runs"]) for build, cell in report["matrix"].items()}
    assert cells == {"1.5.1-cpu": (3, 3), "1.6.0-cpu": (0, 5)}
    assert "does not support float16" in store.http.get(f"{path(1)}?build=1.5.1-cpu").text

    edited = store.http.get(f"/api{path(2)}").json()
    assert [edited["script"][part] for part in ("code", "env", "args")] == [
        PASSES,
        {"OMP_NUM_THREADS": "1"},
        ["-v"],
    ]
    assert "a first try" in store.http.get(f"{path(2)}/revisions").text
    assert edited["conclusion"]["status"] == "not_a_crash"
    assert "The kernel is too wide" in edited["conclusion"]["summary"]
    for address in (path(2), f"/api{path(2)}", "/?view=all", "/api/issues?view=all"):
        shown = store.anonymous.get(address).text
        assert ("Crash 2" in shown, "The kernel is too wide" in shown) == (True, False)

    cluster = Page(store.http.get(f"/clusters/{first.cluster_id}"))
    assert (sorted(cluster.issues), "Half floats" in cluster.text) == ([1, 2, 3], True)
    assert store.issue(4).cluster_id not in (None, first.cluster_id)

    activity = Page(store.http.get("/activity")).text
    assert "issue_comment" in activity
    assert "renamed cluster" in activity
    with store.service.read() as session:
        fetch_wheel(store.service.database, catalogue_of(session).find("my-fix"), tmp_path / "wheel")
    assert (tmp_path / "wheel").read_bytes() == WHEEL


@pytest.mark.long
@pytest.mark.parametrize("released", ["0001", "0003", "0006", SCHEMA_VERSIONS[-1]], indirect=True)
def test_all_is_found_before_and_after_a_recomputation_and_work_goes_on(released, crashgrid, tmp_path):
    stored = {run.id: run.outcome for run in released.runs() if run.outcome}
    assert len(stored) > 8
    assert_is_whole(released, tmp_path)
    assert crashgrid("recompute").returncode == 0
    assert_is_whole(released, tmp_path)
    released.settle()  # what an older harness ran is run again
    assert_is_whole(released, tmp_path)
    assert released.verdicts(1) == {"1.5.1-cpu": "reproduced", "1.6.0-cpu": "passed"}
    # The older dumps give it a recent date and no version, so 1.6.0 is older than the report.
    assert released.issue(1).status == (
        "fixed" if released.issue(1).created_at.year == 2019 else "likely_fixed"
    )
    assert stored.items() <= {run.id: run.outcome for run in released.runs()}.items()
    released.add(issue(6, None, title="Another zebra"))
    assert Page(released.http.get("/?q=zebra")).issues[-2:] == [6, 1]  # the index still follows its table
    released.settle()
    assert released.verdicts(5)["1.5.1-cpu"] == "reproduced"
    assert released.issue(6).cluster_id == released.issue(1).cluster_id


@pytest.mark.long
@pytest.mark.parametrize("version", ["0001", "0006", SCHEMA_VERSIONS[-1]])
def test_a_backup_is_restored_whole(home, version, crashgrid, tmp_path):
    """A backup is an SQLite file with the schema of the release that made it."""
    with contextlib.closing(sqlite3.connect(tmp_path / "backup")) as connection:
        connection.executescript((DUMPS / f"{version}.sqlite.sql").read_text())
    assert crashgrid("restore", tmp_path / "backup").returncode == 0
    assert_is_whole(Store(home, BUILDS), tmp_path)


def test_no_stored_value_reads_as_blank(released):
    """A derived value in an older shape would read as blank without an error, so decode each one strictly."""
    columns = [
        column for table in Base.metadata.sorted_tables for column in table.c if isinstance(column.type, Json)
    ]
    with released.service.read() as session:
        for column in columns:
            for stored in session.scalars(select(type_coerce(column, Text)).where(column.is_not(None))):
                Json.decode(column.type, stored)
        origins = session.scalars(select(RevisionRow.origin).order_by(RevisionRow.id)).all()
    assert [describe_origin(origin) for origin in origins[:3]] == [
        "a code block in the description",
        "an edit",
        "an edit",
    ]
    assert released.issue(1).report.likeliest.origin == origins[0]


@pytest.mark.parametrize("version", ["0006", SCHEMA_VERSIONS[-1]])
def test_decisions_proposals_files_and_both_libraries_open_whole(request, home, version):
    store, first = open_dump(request, home, version), "/issues/pytorch/pytorch/1"
    for _ in range(2):
        report = store.http.get(f"/api{first}").json()
        assert (report["library"], report["script"]["files"]) == ("pytorch", ["data.bin"])
        assert any("div_trunc_kernel" in frame for frame in report["native_stack"]["frames"])
        assert (
            zipfile.ZipFile(io.BytesIO(store.http.get(f"{first}/script.zip").content)).read("data.bin")
            == WHEEL
        )
        page = Page(store.http.get(first)).text
        assert all(
            words in page for words in ("Marked as confirmed", "For the next release", "“Label” (crash)")
        )
        second = Page(store.http.get("/issues/pytorch/pytorch/2")).text
        assert all(
            words in second for words in ("a duplicate of pytorch/pytorch#1", "It divides.", "# tried")
        )
        assert "It was compared." in store.http.get("/builds/1.5.1-cpu").text
        store.recompute()
        store.do_jobs()


def test_a_dismissal_opens_whole(request, home):
    store = open_dump(request, home, "0008")
    store.recompute()
    assert [claim["state"] for claim in store.http.get(f"/api{path(9)}").json()["claims"]] == ["dismissed"]


def test_a_wrong_conclusion_corrects_itself_and_its_decided_issue_stays_decided(request, home, crashgrid):
    """With this text, the stored report of the confirmed PyTorch issue is one that the old rules misread."""
    misread = "UPDATE issues SET body = replace(body, 'Segmentation fault', 'Floating point exception');"
    store = open_dump(request, home, "0006", misread)
    preview = crashgrid("recompute", "--dry-run").stdout
    assert "acme/nets#1: conclusion fixed → likely_fixed" in preview
    assert "pytorch/pytorch#1: conclusion blocked → still_broken" in preview
    assert store.issue(1).status == "fixed"
    store.recompute()
    store.settle()
    decided = store.issue(1, "pytorch/pytorch")
    assert (store.issue(1).status, decided.status) == ("likely_fixed", "still_broken")
    assert (decided.decision, decided.return_cause) == ("confirmed", None)


def test_nothing_is_concluded_from_a_report_that_older_rules_read(request, home):
    store = open_dump(request, home, "0006")
    before = [len(store.rows(table)) for table in (EventRow, RevisionRow, RequestRow, CandidateRow)]
    assert "has not read this issue yet" in store.http.get(path(1)).text
    assert store.http.post(f"{path(1)}/dismissal", data={"key": "0"}).status_code == 409
    with store.service.write() as session:
        refresh_soon(session, [1, 2, 3], store.settings)
    erase_old_copies(store.service, 0)
    assert [len(store.rows(table)) for table in (EventRow, RevisionRow, RequestRow, CandidateRow)] == before
    assert store.issue(1).status == "fixed"
    store.do_jobs()
    assert store.issue(1).status == "likely_fixed"


def test_the_note_of_a_stored_overruling_becomes_private(request, home):
    overruled = """
        UPDATE issues SET overruling = '{"status":"fixed","note":"Ask: Okapi Corp","author":"ada"}',
        summary = 'Overruled by ada: Ask: Okapi Corp', last_conclusion = 'Overruled by ada: Ask: Okapi Corp' WHERE id = 1;
        UPDATE actions SET issue_id = 1, description = 'overruled it as fixed: “Ask: Okapi Corp”' WHERE id = 4;
    """
    store = open_dump(request, home, "0006", overruled)
    for address in (path(1), f"/api{path(1)}", "/?view=all", "/api/issues?view=all", "/issues.csv?view=all"):
        shown = store.anonymous.get(address).text
        assert ("Overruled by ada." in shown, "Okapi" in shown) == (True, False), address
    assert "overruled it as fixed: “Ask: Okapi Corp”" in Page(store.http.get(path(1))).text


def test_a_minimized_script_becomes_a_trial_with_its_runs(request, home):
    search = """
        UPDATE runs SET purpose = 'minimize' WHERE purpose = 'diagnose';
        INSERT INTO minimizations (run_id, issue_id, summary, result_hash)
        SELECT r.id, 1, 'It has 2 lines.', s.hash FROM runs r, scripts s
        WHERE r.purpose = 'minimize' AND s.args LIKE '%-v%';
    """
    store = open_dump(request, home, "0001", search)
    [trial] = store.http.get(f"/api{path(1)}/trials").json()["trials"]
    result = store.http.get(f"/api{path(1)}/trials/{trial['id']}").json()
    assert (result["kind"], result["code"], set(result["matrix"])) == ("minimized", PASSES, set(BUILDS[:2]))
    assert "It has 2 lines." in store.http.get(path(1)).text


def test_a_newer_database_is_refused_and_left_alone(store, crashgrid, tmp_path):
    store.add(issue(1, TOPK))
    with store.service.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    before, report = dump(store), tmp_path / "report.md"
    report.write_text(body(TOPK))
    for command in (["serve", "--port", "0"], ["import", report], ["builds", "remove", "mine"], ["prune"]):
        result = crashgrid(*command)
        assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
        assert "was written by a newer crashgrid: upgrade this one" in result.stderr
    assert dump(store) == before


def test_a_command_that_needs_no_server_works_before_the_upgrade(request, home, crashgrid, write):
    load_dump(request, home, "0006")
    done = crashgrid("check", write("words.md", body()))
    assert (done.returncode, done.stderr) == (0, "")


def test_an_outcome_of_the_first_release_gets_its_library(request, home):
    with open_dump(request, home, "0001").service.read() as session:
        assert {each.library for each in session.scalars(select(RunRow.outcome)) if each} == {"mxnet"}
