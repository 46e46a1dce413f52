"""`crashgrid compare` and `export-reports`, on real builds."""

import json
import socket
import xml.etree.ElementTree as ElementTree

import pytest

from app.reports.files import MAX_BYTES, digest_of
from app.triage.shared_settings import publish_shared_settings
from tests.support.commands import PATIENCE, environment, start_command
from tests.support.hooked import Hooked
from tests.support.pages import Page
from tests.support.reports import (
    DOT,
    DOT_ERROR,
    NEEDS_GPU,
    PASSES,
    RELU,
    TOPK,
    TOPK_ERROR,
    also,
    body,
    issue,
    path,
)

# 1.6.0 stands for the old release here, so that TOPK "breaks".
BREAKS = ["compare", "1.5.1-cpu", "--against", "1.6.0-cpu"]


def titles(done):
    return {group: [item["title"] for item in items] for group, items in json.loads(done.stdout).items()}


def test_a_folder_is_compared_with_no_database(crashgrid, home, tmp_path, write):
    (tmp_path / "reports/more").mkdir(parents=True)
    write("reports/more/topk.md", f"# topk <\x1b&> fails\n\n{body(TOPK)}")
    write("reports/sum.py", PASSES)
    write("reports/words.md", f"# No script\n\n{body()}")
    write("reports/README.md", "Our reports.")
    done = crashgrid(*BREAKS, tmp_path / "reports", "--json", "--junit", tmp_path / "junit.xml")
    assert done.returncode == 3, done.stderr
    assert titles(done) == {
        "broke": ["topk <\x1b&> fails"],
        "fixed": [],
        "unchanged": ["sum.py"],
        "unknown": ["No script"],
    }
    broke = json.loads(done.stdout)["broke"][0]
    assert (broke["before"], broke["after"]) == ("passed", "reproduced")
    assert "5 of 5 runs on 1.5.1-cpu, and in 0 of 5 on 1.6.0-cpu" in broke["reason"]
    cases = ElementTree.parse(tmp_path / "junit.xml").iter("testcase")
    assert [[child.tag for child in case] for case in cases] == [["failure"], [], ["skipped"]]
    assert not home.exists()


@pytest.mark.parametrize(
    ("build", "text", "status", "message"),
    [
        ("1.5.1-cpu", body(TOPK), 0, ""),
        ("1.8.0-cpu", body(), 1, "nothing could be compared"),
        ("1.9.1-gpu", body(TOPK), 1, "1.9.1-gpu needs"),
        ("torch-2.14.1-cpu", body(TOPK), 1, "is PyTorch and 1.5.1-cpu is MXNet"),
        ("no/such.whl", body(TOPK), 1, "is not a file"),
    ],
    ids=["itself", "no script", "cannot run", "another library", "no wheel"],
)
def test_the_exit_status(crashgrid, write, build, text, status, message):
    done = crashgrid("compare", build, "--against", "1.5.1-cpu", write("report.md", text))
    assert (done.returncode, message in done.stderr) == (status, True), done.stderr


def test_a_report_that_cannot_be_read_does_not_pass_the_gate(crashgrid, write, tmp_path):
    files = write("a.py", PASSES), write("b.json", "{")
    done = crashgrid(
        "compare", "1.5.1-cpu", "--against", "1.5.1-cpu", *files, "--junit", tmp_path / "junit.xml"
    )
    suite = ElementTree.parse(tmp_path / "junit.xml").find("testsuite")
    assert (suite.get("errors"), [[child.tag for child in case] for case in suite]) == ("1", [[], ["error"]])
    assert (done.returncode, "b.json: broken JSON" in done.stderr, "1 unchanged" in done.stdout) == (
        1,
        True,
        True,
    )


@pytest.mark.long
def test_stored_issues_are_compared_and_exported_alike(home, github, repo, crashgrid, tmp_path):
    store = Hooked(home, github, builds="1.6.0-cpu", require_approval=True)
    publish_shared_settings(store.service)
    store.add(issue(1, TOPK, state="closed"), run=False)
    store.add(issue(2, None))
    reads_its_file = (
        f"{PASSES}import os, sys\nassert open('in.txt').read() + os.environ['A'] + sys.argv[1] == 'xyz'\n"
    )
    edit = {"code": reads_its_file, "env": "A=y", "args": "z", "base": 0}
    Page(store.http.post(f"{path(2)}/edit", data=edit, files={"uploads": ("in.txt", b"x")}))
    store.take(repo.open(3, body(f"{TOPK}# from a stranger\n")))
    store.settle()
    before = store.http.get("/api/issues?view=all").json(), len(store.runs())

    done = crashgrid(*BREAKS, "--json")
    expected = {"broke": ["Crash 1"], "fixed": [], "unchanged": ["Crash 2"], "unknown": ["Crash 3"]}
    assert (done.returncode, titles(done)) == (3, expected)
    assert "approval" in json.loads(done.stdout)["unknown"][0]["reason"]
    assert json.loads(done.stdout)["unchanged"][0]["after"] == "passed"
    assert (store.http.get("/api/issues?view=all").json(), len(store.runs())) == before
    page = Page(store.http.get("/builds/1.5.1-cpu"))
    assert json.loads(done.stdout)["broke"][0]["reason"] in page.text
    assert "Crash 1" not in store.anonymous.get("/builds/1.5.1-cpu").text

    exported = crashgrid("export-reports", tmp_path / "reports", "--hidden")
    assert ("Wrote 2 reports" in exported.stdout, "#3 is left out" in exported.stderr) == (True, True)
    from_folder = crashgrid(*BREAKS, tmp_path / "reports", "--json")
    assert titles(from_folder) == expected | {"unknown": []}
    assert json.loads(from_folder.stdout)["unchanged"][0]["after"] == "passed"
    assert "is not empty" in crashgrid("export-reports", tmp_path / "reports").stderr


@pytest.mark.parametrize("reason", ["it is not approved", "it is dismissed"])
def test_the_script_of_another_claim_may_be_kept_from_running(
    home, github, repo, crashgrid, tmp_path, reason
):
    """That script would break the gate, but the maintainer's own does not."""
    store = Hooked(home, github, require_approval=reason == "it is not approved")
    publish_shared_settings(store.service)
    store.take(repo.open(1, body(DOT, DOT_ERROR)), repo.comment(1, also(TOPK, TOPK_ERROR)))
    edit = {"code": f"{DOT}# mine\n", "base": store.issue(1).revision_id}
    Page(store.http.post(f"{path(1)}/edit", data=edit))
    if reason == "it is dismissed":
        assert crashgrid(*BREAKS).returncode == 3
        Page(store.http.post(f"{path(1)}/dismissal", data={"key": store.issue(1).report.claims[1].key}))
    store.settle()
    crashgrid("export-reports", tmp_path / "reports")
    for files in ([], [tmp_path / "reports"]):
        done = crashgrid(*BREAKS, *files, "--json")
        assert (done.returncode, titles(done)["unchanged"]) == (0, ["Crash 1"])


def test_an_export_has_only_what_visitors_see_and_the_largest_files_run(store, crashgrid, tmp_path):
    for number in (1, 2, 3):
        store.add(issue(number, TOPK), run=False)
    edit = {"code": f"{PASSES}assert len(open('big', 'rb').read()) == {MAX_BYTES}\n", "base": 3}
    Page(store.http.post(f"{path(3)}/edit", data=edit, files={"uploads": ("big", bytes(MAX_BYTES))}))
    for number in (2, 3):
        store.http.post(f"{path(number)}/publish")

    def export(name):
        done = crashgrid("export-reports", tmp_path / name)
        return sorted(
            file.name.split("+")[2][0] for file in (tmp_path / name).iterdir()
        ), done.stdout + done.stderr

    numbers, said = export("first")
    assert (numbers, "lacks 2 reports" in said, "files are not published" in said) == (["2"], True, True)
    store.http.post(f"{path(3)}/publish-file", data={"digest": digest_of(bytes(MAX_BYTES))})
    assert export("second")[0] == ["2", "3"]
    done = crashgrid("compare", "1.5.1-cpu", "--against", "1.5.1-cpu", tmp_path / "second", "--json")
    assert [item["after"] for item in json.loads(done.stdout)["unchanged"]] == ["reproduced", "passed"]


@pytest.mark.long
def test_a_rare_new_signal_fails_the_gate(crashgrid, write):
    code = f"{PASSES}import os, random\nif mx.__version__ < '1.6' and random.random() < 0.7:\n    os.kill(os.getpid(), 11)\n"
    done = crashgrid(*BREAKS, write("rare.py", code), "--repeats", "20")
    assert (done.returncode, "died of a signal" in done.stdout) == (3, True)
    assert (
        "gets 20 runs there (--repeats). With a chance of 95%, that catches a crash that comes in 14% of runs"
        in done.stdout
    )


@pytest.mark.long
def test_a_wrong_result_that_comes_back_fails_the_gate(crashgrid, write):
    report = write("relu.md", f"# A wrong result\n{RELU}.")
    done = crashgrid("compare", "1.3.0-cpu", "--against", "1.8.0-cpu", report, "--json")
    [broke] = json.loads(done.stdout)["broke"]
    assert (done.returncode, broke["before"], broke["after"]) == (3, "undecided", "reproduced")


def test_the_gate_does_not_pass_if_it_compared_too_little(crashgrid, write):
    files = [
        write("a.py", PASSES),
        write("b.py", NEEDS_GPU),
        write("c.py", NEEDS_GPU + "# too"),
        write("d.md", body()),
    ]
    done = crashgrid("compare", "1.5.1-cpu", "--against", "1.5.1-cpu", *files)
    assert (done.returncode, "only 1 of the 3 reports that have a script" in done.stderr) == (1, True)


def test_a_cancelled_job_leaves_no_copy_of_its_wheel(home, installed, tmp_path, write):
    (folder := tmp_path / "temporary").mkdir()
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/mxnet-1.9.2-py3-none-linux_x86_64.whl"
        arguments = ["compare", url, "--against", "1.5.1-cpu", write("a.py", PASSES)]
        process = start_command(arguments, environment(home, TMPDIR=folder, NO_PROXY="127.0.0.1"))
        server.settimeout(PATIENCE)
        with server.accept()[0]:
            assert list(folder.iterdir())
            process.terminate()
            assert process.wait(PATIENCE) != 0
    assert list(folder.iterdir()) == []
