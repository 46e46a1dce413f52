"""Commands behave where the terminal, the pipe or the host does not."""

import subprocess

import pytest

from app.store.tables.issues import IssueRow
from tests.support.commands import PATIENCE, environment, press_ctrl_c, start_command, until
from tests.support.reports import PASSES, github


def test_a_title_that_the_terminal_cannot_show(home, write):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": 0, "PYTHONCOERCECLOCALE": 0}
    arguments = ["check", write("a.json", github(1, title="Zoë"))]
    process = start_command(arguments, environment(home, **ascii_only), stdout=subprocess.PIPE)
    assert ("Zo?" in process.communicate(timeout=PATIENCE)[0], process.returncode) == (True, 0)


@pytest.mark.long
@pytest.mark.parametrize(
    "command", [["import", "FILE"], ["check", "--json", "FILE"], ["recompute", "--dry-run"]]
)
def test_a_closed_pipe_is_no_error(home, write, command):
    arguments = [write("a.json", github(1)) if word == "FILE" else word for word in command]
    with start_command(
        arguments, environment(home), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == ""


def test_ctrl_c_during_an_import_says_what_was_stored(store, home, write):
    file = write("many.json", [github(number) for number in range(1, 3000)])
    process = start_command(["import", file], environment(home), stderr=subprocess.PIPE)
    until(lambda: store.rows(IssueRow))
    press_ctrl_c(process)
    assert "issues stored so far" in process.communicate(timeout=PATIENCE)[1]


def test_check_fails_if_no_build_can_be_installed(crashgrid, write, stalled_install):
    variables = stalled_install[0] | {"UV_OFFLINE": 1}
    done = crashgrid("check", write("a.json", github(1, PASSES)), **variables)
    assert (done.returncode, "error" in done.stdout, "there is no result" in done.stderr) == (1, True, True)
