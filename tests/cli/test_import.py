"""`crashgrid import` stores reports and queues their runs."""

import pytest

from app.cli.commands.importing import ISSUES_PER_TRANSACTION
from app.store.tables.queue import Priority
from app.triage.shared_settings import publish_shared_settings
from tests.support.reports import PASSES, POOLING_ERROR, body, github, path, sleeps
from tests.support.server import verdicts
from tests.support.store import Store


@pytest.mark.long
def test_before_serve_starts_and_while_it_is_up(crashgrid, serve, write):
    result = crashgrid("import", write("1.json", github(1, PASSES)))
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.startswith(f"{path(1)}  Crash 1\nStored 1 issue.")
    server = serve()
    assert crashgrid("import", write("2.json", github(2, sleeps(0)))).returncode == 0
    assert [verdicts(server.settled(path(n))) for n in (1, 2)] == [{"1.5.1-cpu": "passed"}] * 2


def test_no_run_reads_and_clusters_and_a_later_import_runs(crashgrid, write, home):
    file = write("issues.json", [github(1, PASSES, POOLING_ERROR), github(2, error=POOLING_ERROR)])
    crashgrid("import", file, "--no-run")
    store = Store(home)
    assert (store.issue(1).status, store.runs()) == ("not_run", [])
    assert store.issue(1).cluster_id == store.issue(2).cluster_id is not None
    crashgrid("import", file)
    assert store.verdicts(1) == {"1.5.1-cpu": "queued"}


def test_repo_is_for_numbered_issues_that_name_none(crashgrid, write):
    files = write("issues.json", [github(1), github(2, html_url=None)]), write("note.md", body())
    lines = crashgrid("import", *files, "--repo", "acme/other").stdout.splitlines()
    assert [line.split()[0] for line in lines[:-1]] == [
        path(1),
        "/issues/acme/other/2",
        "/issues/local/reports/1",
    ]


def test_a_backlog_waits_behind_new_reports(crashgrid, write, store):
    result = crashgrid(
        "import", write("all.json", [github(n, sleeps(n)) for n in range(1, ISSUES_PER_TRANSACTION + 3)])
    )
    assert f"and 7 more\nStored {ISSUES_PER_TRANSACTION + 2} issues." in result.stdout
    assert [run.priority for run in store.runs()] == [Priority.BACKLOG] * (ISSUES_PER_TRANSACTION + 2)


def test_it_takes_the_services_builds_unless_it_is_given_its_own(crashgrid, write, home):
    publish_shared_settings((store := Store(home, "1.6.0-cpu")).service)
    crashgrid("import", write("1.json", github(1, PASSES)), builds="")
    crashgrid("import", write("2.json", github(2, sleeps(0))), builds="1.8.0-cpu")
    assert [list(store.verdicts(number)) for number in (1, 2)] == [["1.6.0-cpu"], ["1.8.0-cpu"]]


def test_a_number_that_is_taken_and_a_misspelt_setting_are_told(crashgrid, write):
    files = write("note.md", body()), write("1.json", github(1, PASSES, html_url=None))
    told = crashgrid("import", *files, bulds="1.6.0-cpu").stderr
    assert "#1 is already used, so this is #2" in told
    assert "CRASHGRID_BULDS is not a setting; did you mean CRASHGRID_BUILDS?" in told


def test_a_folder_stands_for_its_reports_and_an_empty_one_is_named(crashgrid, write, home, tmp_path):
    for folder in ("reports/old", "reports/.git", "empty"):
        (tmp_path / folder).mkdir(parents=True)
    for number, name in enumerate(["1.json", "old/2.json", ".git/3.json", "README.md"], 1):
        write(f"reports/{name}", github(number))
    result = crashgrid("import", tmp_path / "empty", tmp_path / "reports")
    assert (result.returncode, "Stored 2 issues." in result.stdout) == (1, True)
    assert result.stderr == f"crashgrid: {tmp_path / 'empty'}: this folder has no reports\n"
