"""The service queues control runs, and every place that shows a result has the two sides and the stage."""

import pytest

from app.agent.answers import describe_issue
from app.github.comment_text import comment_text
from app.reports.issue import Issue
from app.store.tables.issues import load_issue
from tests.support.compiling import BUILDS, CODE, NEW, OLD, RIGHT, WRONG, body, by_build
from tests.support.store import Store

PATH = "/issues/pytorch/pytorch/1"


@pytest.fixture
def store(home):
    store, execute = Store(home, ",".join(BUILDS)), by_build((RIGHT, WRONG), first_bad="aot_eager")
    store.outcome = lambda claim: (execute(claim.script, claim.build.id), None)
    store.add(Issue("A wrong result", body(), repository="pytorch/pytorch", number=1))
    store.settle()
    return store


@pytest.mark.parametrize("home", ["sqlite", "postgres"], indirect=True)
def test_the_page_the_comment_and_the_agent_get_the_stage(store):
    report, page = store.http.get(f"/api{PATH}").json(), store.http.get(f"{PATH}?build={OLD}").text
    assert (report["conclusion"]["status"], report["stage"]) == ("fixed", "aot_autograd")
    assert all(
        text in page for text in ("<code>aot_autograd</code>", "1, 7</pre>", "1, 2</pre>", 'id="differing"')
    )
    assert 'id="sides"' not in store.http.get(f"{PATH}?build={NEW}").text
    answer = describe_issue(report, store.http.get(f"/api{PATH}/text").json())
    assert "Stage: aot_autograd" in answer
    assert "1, 7" in answer
    with store.service.read() as session:
        issue = load_issue(session, store.issue(1, "pytorch/pytorch").id)
        assert "`aot_autograd`" in comment_text(session, issue, store.settings)


def test_minimising_and_the_regression_test_ask_for_an_assertion(store):
    for response in store.http.post(f"{PATH}/minimize"), store.http.get(f"{PATH}/test"):
        assert (response.status_code, "make the script assert" in response.text) == (422, True)


@pytest.mark.parametrize(
    ("expected", "verdict"), [("", "reproduced"), ("ValueError: no such axis", "undecided")]
)
def test_a_trial_is_compared_too_unless_it_expects_something_else(store, expected, verdict):
    trial = store.http.post(
        f"/api{PATH}/trials", json={"code": f"{CODE}x += 1\n", "expected": expected}
    ).json()
    store.settle()
    assert store.http.get(f"/api{PATH}/trials/{trial['id']}").json()["matrix"][OLD]["verdict"] == verdict
