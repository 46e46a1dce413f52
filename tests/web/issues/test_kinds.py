"""An issue's kind on the list and on its page, and a maintainer's correction of it."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.support.pages import Page
from tests.support.reports import TOPK, issue, path

QUESTION = {"title": "How do I take the top values?", "body": f"```python\n{TOPK}```"}
MISLEADING = Path(__file__).parents[2] / "verdicts" / "misleading"


@pytest.mark.both_databases
def test_the_list_filters_by_kind(store):
    for number, title in enumerate(["It crashes", "How do I sum?", "sum is slow", "sum is wrong"], 1):
        store.add(issue(number, title=title, body=""))
    assert Page(store.http.get("/")).issues == [4, 1]
    for kind, number in {"crash": 1, "none": 2, "performance": 3, "wrong_result": 4}.items():
        assert Page(store.http.get(f"/?kind={kind}")).issues == [number]
        assert [each["kind"] for each in store.http.get(f"/api/issues?kind={kind}").json()["issues"]] == [
            kind
        ]
    assert "The title says “slow”" in Page(store.http.get(path(3))).text


def test_a_correction_starts_the_runs_and_outlives_new_text_until_it_is_withdrawn(store):
    store.add(issue(1, **QUESTION))
    store.settle()
    assert (store.issue(1).status, store.runs()) == ("not_a_crash", [])
    assert store.http.post(f"{path(1)}/kind", data={"kind": "mystery"}).status_code == 422
    store.http.post(f"{path(1)}/kind", data={"kind": "crash"})
    store.add(
        issue(1, **QUESTION | {"title": "[RFC] top values"}, updated_at=datetime(2030, 1, 1, tzinfo=UTC))
    )
    store.settle()
    assert (store.issue(1).kind, store.verdicts(1)["1.5.1-cpu"]) == ("crash", "reproduced")
    assert "marked it as a crash" in Page(store.http.get(path(1))).text
    store.http.post(f"{path(1)}/kind")
    assert (store.issue(1).kind, store.issue(1).status) == ("none", "not_a_crash")


def test_an_issue_that_is_set_aside_keeps_its_runs_and_says_why(store):
    store.add(issue(1, TOPK))
    store.settle()
    store.http.post(f"{path(1)}/kind", data={"kind": "none", "note": "float16 was never promised"})
    report = store.http.get(f"/api{path(1)}").json()
    assert (report["conclusion"]["status"], report["matrix"]["1.5.1-cpu"]["verdict"]) == (
        "not_a_crash",
        "reproduced",
    )
    assert report["conclusion"]["summary"].endswith("float16 was never promised")
    assert Page(store.http.get("/")).issues == []


def test_a_run_shows_its_packages_beside_the_reporters(store):
    title, _, body = (MISLEADING / "needs-newer-numpy.md").read_text().partition("\n")
    store.add(issue(1, title=title, body=body))
    store.settle()
    text = " ".join(Page(store.http.get(f"{path(1)}?build=1.5.1-cpu")).text.split())
    for row in (
        "python 3.11.7 3.7",
        "numpy blamed 2.4.6 1.18.5",
        "threads not stated MXNET_OMP_MAX_THREADS=2",
    ):
        assert row.replace(" ", "") in text.replace(" ", "")
