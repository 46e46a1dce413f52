"""Files that a maintainer attaches to a script."""

import io
import json
import zipfile

import pytest

from app.reports.files import MAX_BYTES, MAX_FILES
from app.store.tables.scripts import FileRow
from app.store.tables.trials import TrialRow
from tests.support.pages import Page
from tests.support.reports import body, issue, path
from tests.support.store import Store

READS = "import mxnet as mx\nx = mx.nd.array(eval(open('données.txt').read()), dtype='float16')\nprint(mx.nd.topk(x, k=2))\n"
DATA = b"[[1, 2, 3]]"


def save(store, *files, **form):
    form = {"code": READS, "base": store.issue(1).revision_id} | form
    uploads = [("uploads", file) for file in files]
    return store.http.post(f"{path(1)}/edit", data=form, files=uploads, follow_redirects=False)


@pytest.mark.both_databases
def test_a_file_reaches_the_run_the_download_and_a_backup(store, crashgrid, tmp_path):
    store.add(issue(1, READS))
    assert store.issue(1).status == "blocked"
    Page(save(store, ("données.txt", DATA), ("", b"")), 303)
    store.settle()
    assert store.issue(1).status == "still_broken"
    assert store.http.get(f"/api{path(1)}").json()["script"]["files"] == ["données.txt"]
    assert "--attach=données.txt" in Page(store.http.get(f"{path(1)}?build=1.5.1-cpu")).text

    assert crashgrid("backup", tmp_path / "backup").returncode == 0
    assert (
        crashgrid("restore", tmp_path / "backup", database_url=f"sqlite:///{tmp_path}/new.db").returncode == 0
    )
    restored = Store(tmp_path / "other", database_url=f"sqlite:///{tmp_path}/new.db")
    archive = zipfile.ZipFile(io.BytesIO(restored.http.get(f"{path(1)}/script.zip").content))
    assert {name: archive.read(name) for name in archive.namelist()} == {
        "données.txt": DATA,
        "issue_1.py": READS.encode(),
    }


def kept_uploads(page):
    return [
        found["value"] for _, found in page.elements if found.get("name") == "uploads" and "value" in found
    ]


def test_a_refused_form_keeps_its_good_files_without_storing_them_and_a_file_can_be_removed(store):
    store.add(issue(1, READS))
    refused = Page(save(store, ("script.py", b"bad"), ("données.txt", DATA)), 422)
    assert store.rows(FileRow) == []
    Page(save(store, uploads=kept_uploads(refused)), 303)
    assert [row.data for row in store.rows(FileRow)] == [DATA]
    assert list(store.issue(1).report.likeliest.script.files) == ["données.txt"]
    Page(save(store), 303)
    assert store.issue(1).report.likeliest.script.files == {}
    assert "# file: données.txt" in Page(store.http.get(f"{path(1)}/revisions")).text


@pytest.mark.parametrize("name", ["../x", "/etc/passwd", "a/b", "..", "script.py", "x" * 101])
def test_a_name_cannot_leave_the_folder(store, name):
    store.add(issue(1, READS))
    save(store, ("x", DATA))
    digest, edit_id = store.rows(FileRow)[0].digest, store.issue(1).edit_id
    for refusal in (save(store, (name, DATA)), save(store, attached=f"{digest}/{name}")):
        assert "file" in Page(refusal, 422).text.partition("Not saved")[2][:150]
    assert store.issue(1).edit_id == edit_id


def test_a_name_keeps_its_quotation_marks(store):
    store.add(issue(1, READS))
    save(store, ('the "first".txt', DATA))
    assert list(store.issue(1).report.likeliest.script.files) == ['the "first".txt']


def test_the_limits(store):
    store.add(issue(1, READS))
    for files in ([(f"{n}", DATA) for n in range(MAX_FILES + 1)], [("a", bytes(MAX_BYTES)), ("b", DATA)]):
        assert "up to 10 files, with 20 MB in all" in Page(save(store, *files), 422).text
    assert store.rows(FileRow) == []


def test_files_are_erased_with_their_issue(store):
    store.add(issue(1, READS))
    save(store, ("données.txt", DATA))
    store.do_jobs()
    assert len(store.rows(FileRow)) == 1
    store.http.post(f"{path(1)}/delete", data={"confirmed": True})
    store.do_jobs()
    assert store.rows(FileRow) == []


@pytest.mark.both_databases
def test_the_files_of_a_discarded_experiment_are_erased_unless_a_revision_has_them(store):
    store.add(issue(1, READS))
    save(store, ("kept", DATA))
    save(store, ("kept", DATA), ("other", b"other"), is_experiment=True, builds="1.5.1-cpu")
    store.settle()
    assert len(store.rows(FileRow)) == 2
    store.http.post(f"{path(1)}/trials/{store.rows(TrialRow)[0].id}/discard")
    store.do_jobs()
    assert [row.data for row in store.rows(FileRow)] == [DATA]


@pytest.mark.long
def test_the_regression_test_carries_the_files(store, run):
    store.add(issue(1, READS))
    save(store, ("données.txt", DATA))
    store.settle()
    assert "'données.txt': '...'" in Page(store.http.get(f"{path(1)}/test")).text
    test = store.http.get(f"{path(1)}/test.py").text.replace("import pytest\n", "")
    code = f"{test}\nimport pathlib, tempfile\ntest_crash_1(pathlib.Path(tempfile.mkdtemp()))\n"
    assert [run(code, build).exit_code for build in ("1.5.1-cpu", "1.8.0-cpu")] == [1, 0]


def test_check_attaches_a_file_and_prints_the_logs(crashgrid, write):
    report = write("report.md", body(READS))
    done = crashgrid("check", report, "--attach", write("données.txt", DATA), "--json", "--logs")
    [cell] = json.loads(done.stdout)["reports"][0]["matrix"].values()
    assert (cell["verdict"], "does not support float16" in cell["log"]) == ("reproduced", True)
    missing = crashgrid("check", report, "--attach", report.with_name("absent"))
    assert (missing.returncode, "absent: No such file" in missing.stderr) == (1, True)
