"""What the webhook accepts, and what it keeps of it."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import update

from app.github.jobs import run_periodic_tasks
from app.github.webhook.receiving import MAX_DELIVERY_BYTES
from app.store.tables.base import now
from app.store.tables.github import DeliveryRow
from app.store.tables.issues import IssueRow
from app.store.tables.queue import JobRow
from tests.support.github import Delivery, deliver, signed
from tests.support.hooked import Hooked
from tests.support.reports import TOPK, body

URL = "/webhooks/github"


@pytest.mark.parametrize("form", [False, True])
def test_a_delivery_is_stored_and_only_a_job_reads_it(hooked, repo, form):
    text = body(TOPK) + "a+b & 100% ü"
    assert deliver(hooked.http, repo.open(1, text), form=form).status_code == 202
    assert hooked.issue(1) is None
    hooked.do_jobs()
    assert (hooked.issue(1).body, hooked.verdicts(1)) == (text, {"1.5.1-cpu": "queued"})


def test_githubs_test_vector_passes_the_signature_check(home, github):
    http = Hooked(home, github, webhook_secret="It's a Secret to Everybody").http
    vector = {
        "X-Hub-Signature-256": "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"
    }
    assert http.post(URL, content=b"Hello, World!", headers=vector).status_code == 400  # it is no JSON
    assert http.post(URL, content=b"Hello, World?", headers=vector).status_code == 401


def test_a_refused_delivery_stores_nothing(hooked, repo):
    good = json.dumps(repo.open(1, "text").payload).encode()
    huge = good + b" " * MAX_DELIVERY_BYTES
    malformed = [b"", good[:-1], b"[]", b"\xff", b"payload=", b"payload=%7B", b"[" * 100_000]
    cases = [
        (good, {}, 401),
        (good, signed(good, "issues", secret="another"), 401),
        (good + b" ", signed(good, "issues"), 401),
        (good, {"X-Hub-Signature-256": b"sha256=\xfc"}, 401),
        *((content, signed(content, "issues"), 400) for content in malformed),
        (huge, signed(huge, "issues"), 413),
        (iter([huge]), signed(huge, "issues"), 413),  # chunked, so with no length
    ]
    statuses = [
        hooked.http.post(URL, content=content, headers=headers).status_code for content, headers, _ in cases
    ]
    assert statuses == [status for *_, status in cases]
    assert hooked.rows(DeliveryRow) == hooked.rows(JobRow) == []


def test_a_delivery_may_be_larger_than_a_form(hooked, repo):
    opened = repo.open(1, "text")
    hooked.take(Delivery("issues", opened.payload | {"padding": "x" * 3_000_000}))
    assert hooked.issue(1).body == "text"


@pytest.mark.parametrize("secret", ["", "anything"])
def test_without_a_secret_nothing_is_accepted(home, github, repo, secret):
    hooked = Hooked(home, github, webhook_secret=None)
    response = deliver(hooked.http, repo.open(1, "text"), secret=secret)
    assert (response.status_code, hooked.rows(DeliveryRow)) == (401, [])
    assert "CRASHGRID_WEBHOOK_SECRET" in response.text


def test_pings_pull_requests_and_unknown_events_are_only_acknowledged(hooked, repo):
    hooked.take(
        repo.ping(),
        Delivery("ping", {"zen": "No repository."}),
        repo.open(1, body(TOPK), pull=True),
        repo.comment(1, body(TOPK)),
        Delivery("star", {"action": "created"}),
        Delivery("issues", repo.open(2, "text").payload | {"action": "field_added"}),
    )
    assert len(hooked.rows(DeliveryRow)) == 6
    assert hooked.rows(IssueRow) == hooked.payloads() == []


def test_a_redelivery_is_stored_once(hooked, repo):
    opened = repo.open(1, body(TOPK))
    hooked.take(opened, opened)
    assert (len(hooked.rows(DeliveryRow)), len(hooked.runs())) == (1, 1)


def test_a_payload_of_the_wrong_shape_fails_its_job_alone_until_both_expire(hooked, repo):
    deliver(hooked.http, Delivery("issues", {"action": "opened", "repository": repo.json()}))
    deliver(hooked.http, Delivery("issues", {"action": "opened", "repository": 3}))
    deliver(hooked.http, repo.open(1, "text"))
    hooked.do_jobs()
    run_periodic_tasks(hooked.service)
    assert hooked.notes() == ["the payload has no issue", "the payload's `repository` is missing or wrong"]
    assert hooked.issue(1).body == "text"

    with hooked.service.write() as session:
        session.execute(update(DeliveryRow).values(received_at=now() - timedelta(days=31)))
    run_periodic_tasks(hooked.service)
    assert hooked.rows(DeliveryRow) == hooked.notes() == []


def test_a_burst_with_redeliveries_in_it_is_stored_once_each(hooked, repo):
    deliveries, http = [repo.open(number, "It crashes.") for number in range(1, 16)], hooked.http
    with ThreadPoolExecutor(10) as clients:
        answers = list(clients.map(lambda d: deliver(http, d).status_code, sorted(deliveries * 2, key=id)))
    assert answers == [202] * 30
    assert sorted(job.subject for job in hooked.rows(JobRow)) == [row.id for row in hooked.rows(DeliveryRow)]
    assert len(hooked.rows(DeliveryRow)) == 15
