"""A cluster's name stays with its bug through any order of merge, split, rename and undo."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from app.store.queries.cluster_list import HAS_ALL_RIGHTS
from app.store.tables.clusters import ClusterRow, CorrectionRow
from app.store.tables.issues import IssueRow
from app.triage.clusters import corrections
from app.triage.clusters.membership import cluster_choices
from tests.support.pages import Page
from tests.support.reports import LOADER_ERROR, POOLING_ERROR, TOPK_ERROR, issue, path

BUGS = {1: POOLING_ERROR, 2: POOLING_ERROR, 3: LOADER_ERROR, 4: LOADER_ERROR, 5: LOADER_ERROR, 6: TOPK_ERROR}
numbers = st.sampled_from(list(BUGS))
steps = st.lists(
    st.tuples(st.sampled_from(["merge", "split", "rename", "undo"]), numbers, numbers), max_size=10
)


@pytest.fixture(autouse=True)
def three_bugs(store):
    for number, error in BUGS.items():
        store.add(issue(number, error=error))
        store.do_jobs()


class Clusters:
    def __init__(self, session):
        self.session = session

    def of(self, number):
        self.session.flush()
        return self.session.get(
            ClusterRow, self.session.scalar(select(IssueRow.cluster_id).filter_by(id=number))
        )

    def members(self, number):
        return {other for other in BUGS if self.of(other) is self.of(number)}

    def names(self):
        return {number: self.of(number).name for number in BUGS}

    def in_force(self):
        return self.session.scalars(
            select(CorrectionRow).filter_by(undone_at=None).order_by(CorrectionRow.id)
        ).all()


@pytest.mark.long
@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(steps)
def test_in_any_order(store, steps):
    with store.service.write() as session, session.begin_nested() as everything:
        clusters, given_to = Clusters(session), {}
        for place, (step, first, second) in enumerate(steps):
            before, members = clusters.names(), clusters.members(first)
            if step == "merge" and second not in members:
                session.expire_all()
                corrections.merge(session, session.get(IssueRow, first), session.get(IssueRow, second), "ann")
                assert clusters.of(first).name or not (before[first] or before[second])
                latest = clusters.in_force()[-1]
                with session.begin_nested() as trial:
                    corrections.undo(session, latest)
                    assert clusters.names() == before
                    trial.rollback()
            elif step == "split" and len(members) > 1:
                corrections.split(session, clusters.of(first), [first], "ann")
            elif step == "rename":
                corrections.rename(session, clusters.of(first), name := f"name {place}", "ann")
                assert clusters.of(first).name == name
                given_to[name] = given_to.get(before[first], set()) | members
            elif step == "undo" and (made := clusters.in_force()):
                corrections.undo(session, made[first % len(made)])
            shown = {cluster for number in BUGS if (cluster := clusters.of(number)).name}
            assert len({cluster.name for cluster in shown}) == len(shown)
            assert all(clusters.members(n) & given_to[name] for n, name in clusters.names().items() if name)
            session.info[HAS_ALL_RIGHTS] = True
            listed = {
                choice for number in BUGS for choice in cluster_choices(session, clusters.of(number).id)
            }
            assert listed == set(clusters.in_force())
        everything.rollback()


def name_of(store, number):
    return store.http.get(f"/api/clusters/{store.issue(number).cluster_id}").json()["name"]


def do(store, number, action, **form):
    return Page(store.http.post(f"/clusters/{store.issue(number).cluster_id}/{action}", data=form))


def undo(store, kind):
    choice = [row for row in store.rows(CorrectionRow) if row.kind == kind][-1]
    return Page(store.http.post(f"/choices/{choice.id}/undo"))


def test_an_undone_split_gives_the_first_name_back(store):
    do(store, 3, "rename", name="Loader")
    do(store, 3, "split", issue=5)
    do(store, 5, "rename", name="Other")
    assert "Renamed it “Other”" in undo(store, "split").text
    assert name_of(store, 5) == "Loader"


@pytest.mark.parametrize(("into", "other"), [(1, 3), (3, 1)])
def test_a_name_that_was_given_after_a_merge_stays_with_the_larger_bug(store, into, other):
    do(store, 1, "rename", name="Pooling")
    store.http.post(f"{path(into)}/merge", data={"other": other})
    do(store, into, "rename", name="Both")
    undo(store, "merge")
    assert (name_of(store, 3), name_of(store, 1)) == ("Both", "Pooling")


def test_a_rename_stays_listed_after_a_merge_with_an_older_cluster(store):
    do(store, 3, "rename", name="Loader")
    assert "Renamed it “Loader”" in Page(store.http.post(f"{path(3)}/merge", data={"other": 1})).text
    undo(store, "rename")
    assert name_of(store, 1) is None


def test_a_name_outlasts_the_reports_that_it_was_given_for(store):
    do(store, 1, "rename", name="Pooling")
    for number, error in [*((n, POOLING_ERROR) for n in (7, 8, 9)), (1, LOADER_ERROR), (2, LOADER_ERROR)]:
        store.add(issue(number, error=error))
        store.do_jobs()
    assert (name_of(store, 7), name_of(store, 1)) == ("Pooling", None)
