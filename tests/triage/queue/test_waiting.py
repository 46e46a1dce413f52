"""A cell that no worker can run waits, and says why."""

import pytest

from app.triage.queue.recovery import sweep
from tests.support.pages import Page
from tests.support.reports import GPU_ERROR, NEEDS_GPU, PASSES, issue, path

pytestmark = pytest.mark.both_databases


def test_a_gpu_script_waits_until_a_gpu_worker_announces_itself(store):
    store.add(issue(1, NEEDS_GPU))
    sweep(store.service)
    report = store.http.get(f"/api{path(1)}").json()
    assert store.verdicts(1) == {"1.5.1-cpu": "skipped", "1.9.1-gpu": "waiting"}
    assert report["matrix"]["1.9.1-gpu"]["reason"] == "No GPU worker is connected."
    assert (report["needs"], report["conclusion"]["status"]) == (["gpu"], "blocked")
    assert store.claim(["cpu", "mkldnn", "gpu"]) is None

    store.announce(["gpu"])
    sweep(store.service)
    assert store.verdicts(1) == {"1.5.1-cpu": "skipped", "1.9.1-gpu": "queued"}
    assert store.claim(["gpu"]).build.id == "1.9.1-gpu"


def test_a_gpu_script_cannot_be_forced_onto_a_cpu(store):
    store.add(issue(1, NEEDS_GPU, GPU_ERROR))
    refusal = Page(store.http.post(f"{path(1)}/runs", data={"build": "1.5.1-cpu"}), 422)
    assert "needs a GPU" in refusal.text
    assert all("gpu(" not in claim.script.code for claim in iter(store.claim, None))  # It may be adapted.


def test_runs_wait_once_their_worker_has_gone_but_not_while_it_is_starting(store):
    store.add(issue(1, PASSES))
    store.announce(["cpu"], seconds=-1)
    sweep(store.service, workers_are_up=False)
    assert store.verdicts(1) == {"1.5.1-cpu": "queued"}
    sweep(store.service)
    assert store.verdicts(1) == {"1.5.1-cpu": "waiting"}
    assert "No CPU worker is connected." in store.issue(1).summary
