"""A cluster agrees with the decisions in force, through any order of deciding, correcting and undoing."""

import contextlib

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from sqlalchemy import Engine, event, select

from app.errors import InputError
from app.store.tables.clusters import ClusterRow, CorrectionRow
from app.store.tables.decisions import Decision, DecisionRow
from app.store.tables.issues import IssueRow, load_issue
from app.triage.actions import decisions
from app.triage.clusters import corrections
from app.triage.returns import latest_decision
from tests.support.pages import Page
from tests.support.reports import LOADER_ERROR, POOLING_ERROR, TOPK, TOPK_ERROR, issue, path

BUGS = {1: POOLING_ERROR, 2: POOLING_ERROR, 3: LOADER_ERROR, 4: TOPK_ERROR, 5: None}
numbers = st.sampled_from(list(BUGS))
actions = st.sampled_from(
    ["duplicate", "duplicate", "confirm", "undo", "merge", "split", "undo a correction"]
)


@pytest.fixture(autouse=True)
def bugs(store):
    for number, error in BUGS.items():
        store.add(issue(number, error=error))
    store.do_jobs()


def act(session, action, first, second):
    one, other = load_issue(session, first), load_issue(session, second)
    made = session.scalars(select(DecisionRow).filter_by(issue_id=first, undone_at=None)).all()
    corrected = session.scalars(select(CorrectionRow).filter_by(undone_at=None)).all()
    if action == "duplicate":
        decisions.decide(session, [one], Decision.DUPLICATE, "ann", original=other)
    elif action == "confirm":
        decisions.decide(session, [one], Decision.CONFIRMED, "ann")
    elif action == "undo" and made:
        decisions.undo(session, [made[-second % len(made)]], "ann")
    elif action == "merge":
        corrections.merge(session, one, other, "ann")
    elif action == "split" and one.cluster_id:
        corrections.split(session, session.get(ClusterRow, one.cluster_id), {first, second}, "ann")
    elif action == "undo a correction" and corrected:
        corrections.undo(session, corrected[first % len(corrected)])


def expected_groups(session):
    """The same rules, written plainly: signatures, then corrections in their order, then duplicates."""
    group = {number: {other for other in BUGS if BUGS[other] == BUGS[number]} for number in BUGS}

    def regroup(members):
        group.update({number: members if number in members else group[number] - members for number in BUGS})

    for choice in session.scalars(select(CorrectionRow).filter_by(undone_at=None).order_by(CorrectionRow.id)):
        moved = {row.issue_id for row in choice.chosen if row.moves}
        regroup(
            moved if choice.kind == "split" else set().union(*(group[row.issue_id] for row in choice.chosen))
        )
    for row in session.scalars(select(IssueRow).filter_by(decision=Decision.DUPLICATE)):
        regroup(group[row.id] | group[latest_decision(session, row).original_id])
    return group


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(actions, numbers, numbers), min_size=2, max_size=8))
@example([("duplicate", 3, 1), ("confirm", 3, 3), ("undo", 3, 1)])
@example([("duplicate", 3, 1), ("duplicate", 3, 4), ("undo", 3, 1), ("split", 3, 3)])
@example([("duplicate", 3, 4), ("confirm", 3, 3), ("duplicate", 4, 3), ("undo", 3, 1)])
@example([("duplicate", 3, 1), ("duplicate", 3, 2), ("undo", 3, 2), ("merge", 5, 3), ("confirm", 3, 3)])
def test_in_any_order(store, steps):
    with store.service.write() as session, session.begin_nested() as everything:
        for step in steps:
            with contextlib.suppress(InputError), session.begin_nested():
                act(session, *step)
            session.expire_all()
            cluster = {row.id: row.cluster_id or -row.id for row in session.scalars(select(IssueRow))}
            groups = {
                number: {other for other in BUGS if cluster[other] == cluster[number]} for number in BUGS
            }
            assert groups == expected_groups(session)
            marked = session.scalars(select(IssueRow).filter_by(decision=Decision.DUPLICATE)).all()
            assert all(groups[row.id] - {each.id for each in marked} for row in marked)  # There is no circle.
        everything.rollback()


def mark(store, original, *numbers):
    request = {
        "issues": [f"acme/nets#{n}" for n in numbers],
        "decision": "duplicate",
        "duplicate_of": str(original),
    }
    store.http.post("/api/decisions", json=request).raise_for_status()


@pytest.mark.both_databases
def test_the_clusters_page_undoes_the_decision_and_gives_the_old_clusters_back(store):
    before = [store.issue(number).cluster_id for number in BUGS]
    mark(store, 3, 1)
    cluster = f"/clusters/{store.issue(1).cluster_id}"
    assert (
        "is marked as a duplicate of #3"
        in Page(store.http.post(f"{cluster}/split", data={"issue": 3}), 422).text
    )
    [undo] = [
        action for action in Page(store.http.get(cluster)).values("form", "action") if action.endswith("undo")
    ]
    Page(store.http.post(undo))
    assert (store.issue(1).decision, [store.issue(number).cluster_id for number in BUGS]) == (None, before)


def test_a_duplicate_that_comes_back_leaves_the_cluster(store):
    mark(store, 3, 4)
    store.add(issue(4, TOPK))
    store.do_jobs()
    assert store.issue(4).return_cause == "new_script"
    assert store.issue(4).cluster_id != store.issue(3).cluster_id
    assert "Marked #4" not in Page(store.http.get(f"/clusters/{store.issue(3).cluster_id}")).text


def test_undoing_does_not_make_an_issue_the_duplicate_of_a_deleted_one(store):
    mark(store, 3, 4)
    store.http.post(f"{path(4)}/decisions", data={"mark": "confirmed"})
    store.http.post(f"{path(3)}/delete", data={"confirmed": True})
    store.http.delete(f"/api/decisions/{store.rows(DecisionRow)[-1].id}").raise_for_status()
    assert (store.issue(4).decision, store.issue(4).return_cause) == (None, "original_deleted")


def test_many_duplicates_are_clustered_once(store):
    statements = []
    event.listen(Engine, "before_cursor_execute", note := lambda *given: statements.append(given[2]))
    try:
        mark(store, 1, 3, 4, 5)
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert sum("issues.is_clustered, issues.created_at" in statement for statement in statements) == 1
    assert len({store.issue(number).cluster_id for number in BUGS}) == 1
