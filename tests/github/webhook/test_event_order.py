"""In whatever order its deliveries arrive, an issue ends as GitHub has it."""

import itertools
import json
import uuid

import pytest

from app.github.webhook.deliveries import handle_delivery
from app.github.webhook.receiving import read_delivery
from app.store.tables.issues import DELETED
from tests.support.reports import PASSES, TOPK, body


def edited_labelled_and_closed(repo, n):
    return [repo.open(n, body(PASSES)), repo.edit(n, body=body(TOPK)), repo.label(n, "Bug"), repo.close(n)]


def edited_in_turns(repo, n):
    return [repo.open(n, "a"), repo.edit(n, title="Other"), repo.edit(n, body="b")]


def edited_thrice(repo, n):
    repo.open(n, None)
    return [repo.edit(n, body=text) for text in "abc"]


def relabelled(repo, n):
    repo.open(n, "a", labels=[{"name": "New"}])
    return [repo.label(n, "Bug"), repo.unlabel(n, "New"), repo.label(n, "Crash")]


def comment_edited_twice(repo, n):
    repo.open(n, "a")
    created = repo.comment(n, "one")
    return [
        created,
        *(repo.edit_comment(created.payload["comment"]["id"], text) for text in ("two", "three")),
    ]


def comment_deleted(repo, n):
    repo.open(n, "a")
    first, second = repo.comment(n, "one"), repo.comment(n, "two")
    return [first, second, repo.delete_comment(first.payload["comment"]["id"])]


def deleted(repo, n):
    return [repo.open(n, "a"), repo.comment(n, "one"), repo.delete(n)]


HISTORIES = {
    edited_labelled_and_closed: 4,
    edited_in_turns: 3,
    edited_thrice: 3,
    relabelled: 3,
    comment_edited_twice: 3,
    comment_deleted: 3,
    deleted: 3,
}


def apply(hooked, delivery):
    """As the webhook and its job do, without the cost of a request."""
    row = read_delivery(
        json.dumps(delivery.payload).encode(), "application/json", delivery.event, str(uuid.uuid4())
    )
    with hooked.service.write() as session:
        session.add(row)
    handle_delivery(hooked.service, hooked.client, row.id)


@pytest.mark.long
@pytest.mark.parametrize("seconds_apart", [1, 0])
@pytest.mark.parametrize("history", HISTORIES)
def test_every_order_ends_in_the_same_state(hooked, github, repo, history, seconds_apart):
    github.step = seconds_apart
    for number, order in enumerate(itertools.permutations(range(HISTORIES[history])), 1):
        deliveries = history(repo, number)
        for position in (*order, order[0]):  # the first comes again
            apply(hooked, deliveries[position])
        row, truth = hooked.issue(number), repo.issues.get(number)
        labels = {label["name"] for label in truth["labels"]} if truth else set()
        expected = (truth["title"], truth["body"], truth["state"]) if truth else ("", None, DELETED)
        assert (row.title, row.body, row.state, set(row.labels)) == (*expected, labels), order
        assert hooked.comments(number) == [comment["body"] for comment in repo.comments_on(number)], order
        assert [c.script.code for c in row.report.candidates] == [TOPK] * (TOPK in (row.body or "")), order


def test_a_change_undone_within_its_second_is_put_right_by_the_sync(hooked, github, repo):
    hooked.take(repo.open(1, "a"))
    github.step = 0
    hooked.take(*reversed([repo.close(1), repo.reopen(1)]))
    hooked.sync()
    assert hooked.issue(1).state == "open"
