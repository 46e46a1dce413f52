"""The JSON API."""

import pytest

from tests.support.reports import PASSES, SIGFPE
from tests.support.store import TOKEN

AUTHORISED = {"Authorization": f"Bearer {TOKEN}"}


def test_a_report_has_the_interfaces_shape(server, crash):
    report = server.report(crash)
    assert report["number"] == int(crash.rpartition("/")[2])
    assert (report["reported_version"], report["needs"], report["sources"]) == ("1.5.1", [], [])
    assert report["script"].items() >= {"code": SIGFPE, "env": {}, "args": [], "repairs": []}.items()
    assert (report["failure"]["kind"], report["failure"]["signal"]) == ("signal", "SIGFPE")
    assert report["matrix"]["1.5.1-cpu"].items() >= {"verdict": "reproduced", "runs": 1}.items()
    assert report["conclusion"]["status"] == "still_broken"
    assert server.http.get(f"/clusters/{report['cluster']}").status_code == 200


def test_a_rerun_is_accepted_and_done(server):
    path = server.paste(f"{PASSES}print('by the API')\n")
    server.settled(path)
    response = server.http.post(f"/api{path}/runs", json={"build": "1.5.1-cpu"}, headers=AUTHORISED)
    assert (response.status_code, response.json()["state"]) == (202, "queued")
    assert server.settled(path)["matrix"]["1.5.1-cpu"]["runs"] == 2


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"build": "1.5.1-cuda"}', "that version has 1.5.1-cpu"),
        ('{"build": "\\u0000\\ud800"}', "build"),
        ('{"build": 7}', "body.build"),
        ("{}", "body.build"),
        ("{", "JSON"),
    ],
)
def test_a_bad_wish_is_explained(server, crash, content, words):
    headers = AUTHORISED | {"Content-Type": "application/json"}
    response = server.http.post(f"/api{crash}/runs", content=content, headers=headers)
    assert response.status_code == 422
    assert words in response.json()["detail"]


def test_an_issue_with_no_script_cannot_be_run(server):
    response = server.http.post(f"/api{server.paste()}/runs", json={"build": "1.5.1-cpu"}, headers=AUTHORISED)
    assert (response.status_code, response.json()) == (422, {"detail": "This issue has no script to run."})
