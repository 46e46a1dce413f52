"""`crashgrid check` answers with no server and no database."""

import json
import re
import subprocess

from tests.support.commands import (
    PATIENCE,
    are_gone,
    descendants,
    environment,
    freeze_script,
    press_ctrl_c,
    start_command,
    until,
)
from tests.support.reports import (
    DOT,
    DOT_ERROR,
    PASSES,
    SIGFPE,
    SIGFPE_ERROR,
    TOPK,
    also,
    body,
    github,
    sleeps,
)


def test_json_has_the_interfaces_shape_and_stands_alone(crashgrid, write, home):
    file = write("issue.json", github(101, body=f"On mxnet 1.3.0.\n\n{body(TOPK)}"))
    result = crashgrid("check", file, "--build", "1.8.0-cpu", "--build", "1.5.1-cpu", "--json")
    (report,) = json.loads(result.stdout)["reports"]
    expected = {
        "sources": [str(file)],
        "number": 101,
        "title": "Crash 101",
        "reported_version": "1.3.0",
        "needs": [],
        "failure": {"kind": "check", "message": "This operation does not support float16", "signal": None},
    }
    assert {name: report[name] for name in expected} == expected
    assert report["script"].items() >= {"code": TOPK, "env": {}, "args": [], "repairs": []}.items()
    assert isinstance(report["cluster"], str)
    old, new = report["matrix"]["1.5.1-cpu"], report["matrix"]["1.8.0-cpu"]
    assert (old["verdict"], old["reproductions"]) == ("reproduced", old["runs"])
    assert (new["verdict"], new["reproductions"]) == ("passed", 0)
    assert "float16" in old["reason"]
    assert report["conclusion"]["status"] == "fixed"
    assert report["conclusion"]["summary"].startswith("Fixed between 1.5.1 and 1.8.0")
    assert (result.returncode, home.exists()) == (0, False)


def test_the_table_lists_the_claims_only_if_there_are_several(crashgrid, write):
    assert "claim" not in crashgrid("check", write("one.json", github(1, TOPK))).stdout
    ann = {"login": "ann"}
    two = write("two.json", github(1, TOPK, user=ann, comments=[{"body": also(DOT, DOT_ERROR), "user": ann}]))
    table = crashgrid("check", two, "--build", "1.5.1-cpu", "--build", "1.6.0-cpu").stdout
    assert re.search("gone +This operation does not support float16 *\nshown +", table)


def test_the_table_shows_the_matrix_and_a_title_cannot_steer_the_terminal(crashgrid, write):
    result = crashgrid(
        "check", write("issue.json", github(5, SIGFPE, SIGFPE_ERROR, title="\x1b[2J[/bold] Dies"))
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert "\x1b" not in result.stdout
    assert "[/bold] Dies\nstill broken: Still broken on 1.5.1-cpu" in result.stdout
    assert re.search(r"1\.5\.1-cpu +reproduced +1 of 1", result.stdout)


def test_a_script_that_passes_is_not_shown_as_a_crash(crashgrid, write):
    printed = crashgrid("check", write("fine.py", PASSES)).stdout
    assert ("not a crash: " in printed, "kind" in printed) == (True, False)


def test_the_timeout_ends_a_run(crashgrid, write):
    result = crashgrid("check", write("slow.py", sleeps(600)), "--timeout", "0.5", "--json", timeout=600)
    assert json.loads(result.stdout)["reports"][0]["matrix"]["1.5.1-cpu"]["verdict"] == "timed_out"


def assert_ctrl_c_is_clean(file, env, wait):
    process = start_command(["check", file, "--json"], env, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    try:
        wait(process)
        family = descendants(process)
        press_ctrl_c(process)
        stdout, stderr = process.communicate(timeout=PATIENCE)
    finally:
        if process.poll() is None:
            process.kill()
    assert (process.returncode, stdout) == (130, "")
    assert "Traceback" not in stderr
    until(lambda: are_gone(family))


def test_ctrl_c_during_a_run(write, home, installed):
    assert_ctrl_c_is_clean(write("slow.py", sleeps(600)), environment(home, timeout=600), freeze_script)


def test_ctrl_c_during_an_install(write, home, stalled_install):
    variables, wait_for_download = stalled_install
    assert_ctrl_c_is_clean(
        write("a.py", PASSES), environment(home, **variables), lambda _: wait_for_download()
    )


def test_explain_goes_to_standard_error_and_cannot_steer_the_terminal(crashgrid, write):
    file = write(
        "issue.json", github(7, title="sum is slow", body=f"```python\n{PASSES}```\n```\n\x1b[2J 3 s\n```")
    )
    result = crashgrid("check", file, "--json", "--explain")
    assert json.loads(result.stdout)["reports"][0]["kind"] == "performance"
    for words in (
        "The title says “slow”",
        "print('the sum is'",
        "It is the issue's script",
        "Dropped, because",
    ):
        assert words in result.stderr
    assert "\x1b" not in result.stderr


def test_the_service_and_check_fork_the_repeats_of_an_edge_alike(crashgrid, serve, write):
    builds = "1.5.1-cpu,1.8.0-cpu"
    server = serve(builds=builds)
    address = server.paste(TOPK)
    served = server.settled(address)
    runs = server.http.get(f"/api{address}/runs").json()["runs"]
    forked = sorted(run["build"] for run in runs if run["outcome"]["forked"])
    assert forked == ["1.5.1-cpu"] * 2 + ["1.8.0-cpu"] * 4
    [checked] = json.loads(crashgrid("check", write("a.md", body(TOPK)), "--json", builds=builds).stdout)[
        "reports"
    ]
    assert (checked["matrix"], served["conclusion"]["status"]) == (served["matrix"], "fixed")
