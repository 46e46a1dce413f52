"""The API's lists, and its documentation."""

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.pages import Page
from tests.support.reports import GPU_ERROR, NEEDS_GPU, PASSES, POOLING_ERROR, TOPK, issue, path

pytestmark = pytest.mark.both_databases


def walk(store, url, name):
    items = []
    while url:
        answer = store.http.get(url).raise_for_status().json()
        items, url = items + answer[name], answer["next"]
    return items


def test_paging_gives_everything_once(store):
    store.add(issue(1, TOPK))
    store.add(issue(2, PASSES, POOLING_ERROR))
    store.add(issue(3, error=POOLING_ERROR))
    store.settle()
    issues = walk(store, "/api/issues?per_page=2&sort=oldest", "issues")
    assert [(i["number"], i["matrix"]) for i in issues] == [
        (1, {"1.5.1-cpu": "reproduced"}),
        (2, {"1.5.1-cpu": "passed"}),
        (3, {}),
    ]
    clusters = walk(store, "/api/clusters?per_page=1", "clusters")
    assert [cluster["size"] for cluster in clusters] == [2, 1]
    assert store.http.get(f"/api/clusters/{clusters[1]['id']}").json() == clusters[1]
    assert store.http.get(f"/api/issues?cluster={clusters[0]['id']}").json()["total"] == 2
    assert [run["id"] for run in walk(store, "/api/runs?per_page=1&state=done", "runs")] == [
        run.id for run in reversed(store.runs())
    ]
    [run] = walk(store, f"/api{path(2)}/runs", "runs")
    assert (run["build"], run["outcome"]["exit_code"]) == ("1.5.1-cpu", 0)
    assert store.http.get(f"/api/runs/{run['id']}").json()["log"] == "the sum is 3.0\n"
    assert store.http.get(f"{path(1)}/runs/{run['id']}/log").status_code == 404
    builds = {build["id"]: build for build in store.http.get("/api/builds").json()["builds"]}
    assert (builds["1.5.1-cpu"]["reproduced"], builds["1.5.1-cpu"]["default"]) == (1, True)
    assert store.http.get("/api/issues?view=nothing").status_code == 422


def test_the_docs_have_every_route_and_field_of_the_schema(store):
    document, page = store.http.get("/api/openapi.json").json(), Page(store.http.get("/api/docs"))
    assert len(document["paths"]) >= 10
    assert all(route in page.text for route in document["paths"])
    assert all(field in page.text for field in document["components"]["schemas"]["Report"]["properties"])
    assert "//" not in "".join(page.values("script", "src") + page.values("link", "href"))


def test_health_builds_and_metrics_tell_what_waits_and_who_is_missing(store):
    store.add(issue(1, PASSES))
    assert store.http.get("/healthz").json()["missing_workers"] == ["cpu", "triage"]
    store.announce(["cpu", "triage"])
    store.add(issue(2, NEEDS_GPU, GPU_ERROR))
    assert store.http.get("/healthz").json()["missing_workers"] == ["gpu"]
    page = Page(store.http.get("/builds")).text
    assert "No gpu worker is connected" in page
    assert "cpu020just now" in page  # The GPU script is also tried, adapted to the CPU.
    families = text_string_to_metric_families(store.http.get("/metrics").text)
    samples = {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}
    assert samples["crashgrid_queue_depth", "cpu", "queued"] == 2
    assert samples["crashgrid_queue_depth", "gpu", "waiting"] == 1
    assert (samples["crashgrid_workers", "cpu"], samples["crashgrid_workers", "gpu"]) == (1, 0)
    assert (
        samples["crashgrid_oldest_wait_seconds", "cpu"]
        > samples["crashgrid_oldest_wait_seconds", "mkldnn"]
        == 0
    )


@pytest.mark.long
def test_many_open_pages_are_told_to_ask_less_often(store):
    store.add(issue(1, PASSES))

    def interval(**headers):
        return int(
            Page(store.http.get(f"{path(1)}/live", headers=headers)).values("span", "hx-trigger")[0][6:-1]
        )

    assert interval() == 1
    assert [interval(**{"HX-Request": "true"}) for _ in range(60)][-1] > 5
