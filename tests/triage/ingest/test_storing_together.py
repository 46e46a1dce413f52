"""New issues are stored in batches, and get the same rows as when they are stored one by one."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest
from sqlalchemy import select

from app.reports.issue import Comment
from app.store.tables.base import Base
from app.store.tables.queue import Priority
from app.triage.ingest.storing import ingest, ingest_new
from tests.support.reports import PASSES, TOPK, issue
from tests.support.store import Store

OPTIONS = {"run": True, "priority": Priority.BACKLOG, "public": True}
DATE = datetime(2020, 1, 2, tzinfo=UTC)
COMMENTS = Comment("Me too.", "bob", 7, DATE), Comment("Spam", None, 8, is_hidden=True)
ISSUES = [
    replace(issue(5, TOPK), comments=COMMENTS, labels=("Bug",), created_at=DATE, state="closed"),
    replace(issue(3, PASSES), created_at=DATE),
    replace(issue(4), body=None, comments=COMMENTS[:1], created_at=DATE),
]


def stored_rows(store):
    with store.service.read() as session:
        issues, comments = (Base.metadata.tables[name] for name in ("issues", "comments"))
        columns = [column for column in issues.c if column.name != "changed_at"]
        return session.execute(select(*columns)).all(), session.execute(select(comments)).all()


def test_the_rows_are_the_same(store, tmp_path):
    other = Store(tmp_path / "other")
    with store.service.write() as session:
        assert [row.number for row in ingest_new(session, ISSUES, store.settings, **OPTIONS)] == [5, 3, 4]
    with other.service.write() as session:
        for each in ISSUES:
            ingest(session, each, other.settings, **OPTIONS)
    assert stored_rows(store) == stored_rows(other)


@pytest.mark.parametrize(
    "changes", [{"number": 1}, {"number": 3}, {"number": None}, {"repository": "acme/other"}], ids=str
)
def test_nothing_is_stored_unless_all_are_new_to_one_repository(store, changes):
    store.add(issue(1))
    with store.service.write() as session:
        assert ingest_new(session, [*ISSUES, replace(issue(9), **changes)], store.settings, **OPTIONS) == []
    assert store.issue(5) is None
