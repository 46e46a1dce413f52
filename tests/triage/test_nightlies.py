"""The service follows nightlies and searches commits. The outcomes are made up, and the clone is real."""

import re
from dataclasses import replace

import pytest

from app.github.comment_text import comment_text
from app.github.results import Results
from app.github.writes.drafts import draft_write
from app.libraries.record import LibraryRecord, LibrarySettings, Release
from app.libraries.registry import RECORDS, RELEASES
from app.reports.issue import Issue
from app.store.queries.build_comparison import compared_issues
from app.store.tables.activity import EventRow
from app.store.tables.github import BotCommentRow, WriteKind
from app.store.tables.issues import CellRow, load_issue
from app.store.tables.libraries import store_record, stored_record
from app.store.tables.runs import RunRow
from app.triage.actions.bulk_rerun import plan_cancel
from app.triage.libraries import _store_and_follow, add_library
from app.triage.queue import claims
from tests.support.outcomes import made_up_outcome
from tests.support.scripted import ERRORS, PASS, A, raised
from tests.support.store import Store

pytestmark = pytest.mark.both_databases

FAILS = raised(ERRORS["a"], "/opt/site-packages/tally/sums.py", library="tally")
PASSES = replace(PASS, library="tally")
REPORT = Issue(
    "It fails",
    f"On tally 1.0:\n```python\nimport tally\ntally.total([])\n```\n{A}",
    repository="acme/nets",
    number=1,
    state="open",
)


def nightly(day):
    return Release(f"2.0.dev{day}", python="3.13", dependencies=(), file_url=f"http://localhost/{day}.whl")


class Followed(Store):
    """`outcomes` are by version, or by the first 12 digits of a commit."""

    def __init__(self, home, releases, clone=None):
        super().__init__(home, "", narrow=True)
        self.outcomes = dict(releases)
        settings = LibrarySettings("tally", ("acme/nets",), clone=clone and str(clone))
        known = tuple(Release(version, python="3.13", dependencies=()) for version in releases)
        add_library(self.service, LibraryRecord(settings, known))
        self.add(REPORT)
        self.settle()

    def outcome(self, claim):
        outcome = self.outcomes[claim.build.commit or claim.build.version]
        return outcome, None if outcome.error or outcome.lacks else "a fingerprint"

    def publish(self, day, outcome):
        self.outcomes[nightly(day).version] = outcome
        with self.service.write() as session:
            record = stored_record(session, "tally").with_releases([nightly(day)])
            _store_and_follow(session, record, self.settings)

    def night(self, day, outcome):
        self.publish(day, outcome)
        self.settle()

    def post_comment(self):
        """Return whether its text has changed."""
        with self.service.write() as session:
            issue = load_issue(session, self.issue(1).id)
            row = session.get(BotCommentRow, issue.id) or BotCommentRow(issue_id=issue.id, nonce="nonce")
            before = row.text
            row.text = comment_text(session, issue, self.settings, is_posted=bool(before))
            session.add(row)
            return row.text != before

    def draft(self):
        with self.service.read() as session:
            results = Results.load(session, load_issue(session, self.issue(1).id), self.settings)
            return draft_write(session, results, WriteKind.CLOSE_FIXED, None, self.settings)


def history(clone, *outcomes):
    """The first commit is release 1.0."""
    shas = [clone.commit("Add sums", ["tally/sums.py"])]
    clone.tag("v1.0")
    shas += [clone.commit(f"Step (#{n})", ["tally/sums.py"]) for n in range(1, len(outcomes))]
    return {sha[:12]: outcome for sha, outcome in zip(shas, outcomes, strict=True)}


@pytest.mark.parametrize(("first", "second"), [(FAILS, PASSES), (PASSES, FAILS)])
def test_a_nightly_keeps_its_result_if_it_vanishes_before_its_repeats(home, first, second):
    store = Followed(home, {"1.0": FAILS, "1.1": first})
    store.night(1, first)
    before = store.verdicts(1)
    store.outcomes["2.0.dev1"] = made_up_outcome(lacks="its wheel, which the index no longer has")
    store.night(2, second)
    store.night(3, second)
    assert store.verdicts(1).items() >= before.items()
    assert not store.issue(1).flaky
    assert "between 2.0.dev1 and 2.0.dev2" in store.issue(1).summary


@pytest.mark.parametrize(
    ("outcome", "status", "state"),
    [(FAILS, "still_broken", "open"), (PASSES, "fixed", "open"), (PASSES, "fixed", "closed")],
)
def test_a_conclusion_stays_while_a_new_nightly_repeats_it(home, outcome, status, state):
    store = Followed(home, {"1.0": FAILS, "1.1": outcome})
    store.add(replace(REPORT, state=state))
    for day in (1, 2):
        summary = store.issue(1).summary
        store.publish(day, outcome)
        store.do_jobs()
        assert (store.issue(1).status, store.issue(1).summary) == (status, summary)
        assert store.verdicts(1)[f"tally-2.0.dev{day}-cpu"] == "queued"
        assert "queued" in store.http.get(store.issue(1).path).raise_for_status().text
        while claim := store.claim():
            store.finish(claim)
            assert store.issue(1).status == status


def test_a_new_issue_waits_for_the_nightly(home):
    store = Followed(home, {"1.0": FAILS, "1.1": PASSES})
    store.night(1, FAILS)
    store.add(replace(REPORT, number=2, body=REPORT.body.replace("total([])", "total(())")))
    nightly_runs = []
    while claim := store.claim():
        if claim.build.is_nightly:
            nightly_runs.append(claim)
        else:
            store.finish(claim)
    assert nightly_runs
    assert store.issue(2).status == "pending"


def test_a_nightly_that_is_listed_again_can_be_installed_again():
    known = LibraryRecord(LibrarySettings("tally"), (nightly(1),))
    gone = known.with_found(known.with_nightlies([]))
    assert gone.releases[0].lacks
    [back] = gone.with_found(gone.with_nightlies([nightly(1)])).releases
    assert (back.version, back.lacks, back.dependencies) == ("2.0.dev1", None, None)


def test_a_yanked_release_leaves_the_usual_builds_and_keeps_its_results(home):
    store = Followed(home, {"1.0": FAILS, "1.1": PASSES})
    with store.service.write() as session:
        record = stored_record(session, "tally")
        _store_and_follow(
            session, record.with_found(record.with_listing(record.releases[:1])), store.settings
        )
    store.settle()
    assert store.issue(1).build_ids == ("tally-1.0-cpu",)
    assert store.verdicts(1)["tally-1.1-cpu"] == "passed"


def test_the_same_result_on_a_newer_nightly_is_no_event(home):
    store = Followed(home, {"1.0": FAILS})
    store.night(1, FAILS)
    count = len(store.rows(EventRow))
    store.night(2, FAILS)
    assert "2.0.dev2" in store.issue(1).summary
    assert len(store.rows(EventRow)) == count


@pytest.mark.parametrize(
    ("release", "usual", "other"), [(FAILS, FAILS, PASSES), (FAILS, PASSES, FAILS), (PASSES, PASSES, FAILS)]
)
def test_the_comment_is_edited_for_a_new_result_and_not_for_a_new_nightly(home, release, usual, other):
    store = Followed(home, {"1.0": release})
    for day in 1, 2:
        store.night(day, usual)
        store.post_comment()
    for day in 3, 20:
        store.night(day, usual)
        assert not store.post_comment()
    store.night(21, other)
    assert store.post_comment()
    assert "2.0.dev21" in store.rows(BotCommentRow)[0].text


@pytest.mark.parametrize(
    "bad",
    [
        made_up_outcome(error="no answer"),
        raised(ERRORS["b"], "/opt/site-packages/tally/sums.py", library="tally"),
    ],
)
def test_a_closed_issue_is_followed_past_a_bad_nightly_and_comes_back(home, bad):
    store = Followed(home, {"1.0": FAILS, "1.1": PASSES})
    store.add(replace(REPORT, state="closed"))
    store.night(1, bad)
    assert (store.issue(1).status.is_gone, store.issue(1).return_cause) == (False, None)
    store.night(2, FAILS)
    assert (store.issue(1).status, store.issue(1).return_cause) == ("still_broken", "worse")
    assert store.issue(1).asked_builds == ("tally-2.0.dev2-cpu",)


def test_a_fix_is_traced_although_the_nightly_has_no_date(home, clone):
    commits = history(clone, FAILS, FAILS, PASSES, PASSES)
    store = Followed(home, {"1.0": FAILS}, clone.path)
    store.outcomes |= commits
    store.publish(1, PASSES)
    while not (claim := store.claim() or store.do_jobs() or store.claim()).build.commit:
        store.finish(claim)
    claims.return_to_queue(store.service, claim)
    assert "searched for" not in store.draft().text
    assert "still searching" in store.draft().warnings[-1]
    with store.service.read() as session:
        assert plan_cancel(session, []) == [(store.issue(1).id, None)]
    store.settle()
    assert f"`{list(commits)[2][:10]}`, from pull request `#2`" in store.draft().text
    assert store.draft().text.endswith("if it still happens on the latest nightly.")

    # The same commits would now lead to the first fix, and not to the second.
    store.night(2, FAILS)
    store.night(3, PASSES)
    assert store.issue(1).resolved_by is None
    assert "changes more than once" in store.issue(1).summary


def test_a_commit_after_a_release_of_the_main_branch_is_not_its_fix(home, clone):
    commits = history(clone, FAILS, FAILS, PASSES)
    clone.git("tag", "v1.1", "HEAD^")
    store = Followed(home, {"1.0": FAILS}, clone.path)
    store.outcomes |= {**commits, "1.1": PASSES}
    with store.service.write() as session:
        record = stored_record(session, "tally").with_releases(
            [Release("1.1", python="3.13", dependencies=())]
        )
        _store_and_follow(session, record, store.settings)
    store.settle()
    assert store.issue(1).resolved_by is None
    assert "do not show the change" in store.issue(1).summary


def test_commits_that_could_not_be_built_run_again_when_the_library_is_added_again(home, clone):
    commits = history(clone, FAILS, PASSES)
    store = Followed(home, {"1.0": FAILS}, clone.path)
    store.outcomes |= dict.fromkeys(commits, made_up_outcome(error="the clone cannot be read"))
    store.night(1, PASSES)
    assert "cannot be searched" in store.issue(1).summary
    store.outcomes |= commits
    add_library(store.service, RECORDS["tally"])
    store.read()
    store.settle()
    assert store.issue(1).resolved_by[:12] == list(commits)[1]


def test_a_clone_that_is_gone_ends_the_search_and_its_path_stays_private(home, tmp_path):
    store = Followed(home, {"1.0": FAILS, "1.1": PASSES}, tmp_path / "gone")
    assert store.issue(1).summary.endswith("because the clone cannot be read.")
    assert str(tmp_path / "gone") not in store.http.get(store.issue(1).path).text


def test_forms_offer_an_old_nightly_only_if_it_is_in_use(home):
    def offered(address):
        return {int(day) for day in re.findall(r"2\.0\.dev(\d+)", store.http.get(address).text)}

    store = Followed(home, {"1.0": FAILS})
    store.night(1, FAILS)
    with store.service.write() as session:
        record = stored_record(session, "tally").with_releases([nightly(day) for day in range(2, 7)])
        _store_and_follow(session, record, store.settings)
    assert offered("/rerun") == {5, 6}
    assert offered("/rerun?build=tally-2.0.dev3-cpu") == {3, 5, 6}
    assert offered("/issues/acme/nets/1/edit") == {1, 5, 6}


def test_old_nightlies_that_repeat_leave_the_matrix_and_keep_their_runs(home, monkeypatch):
    monkeypatch.setattr("app.triage.nightlies.KEPT_QUIET", 1)
    store = Followed(home, {"1.0": FAILS})
    for day in range(1, 10):
        store.night(day, FAILS if day < 5 else PASSES)
    assert list(store.verdicts(1)) == ["tally-1.0-cpu", *(f"tally-2.0.dev{day}-cpu" for day in (4, 5, 8, 9))]
    assert "between 2.0.dev4 and 2.0.dev5" in store.issue(1).summary
    assert len({run.build_id for run in store.rows(RunRow)}) == 10


def test_a_script_that_passes_on_one_more_nightly_is_no_event(home):
    store = Followed(home, {"1.0": PASSES})
    store.night(1, PASSES)
    store.night(2, PASSES)
    events = len(store.rows(EventRow))
    for day in range(3, 6):
        store.night(day, PASSES)
    assert (store.issue(1).status, len(store.rows(EventRow))) == ("not_reproduced", events)


def test_nightlies_within_an_edge_stay(home, monkeypatch):
    monkeypatch.setattr("app.triage.nightlies.KEPT_QUIET", 1)
    store = Followed(home, {"1.0": FAILS})
    other = raised(ERRORS["b"], "/opt/site-packages/tally/sums.py", library="tally")
    for day in range(1, 12):
        store.night(day, other if day < 6 else PASSES)
    days = (1, 2, 3, 4, 5, 6, 10, 11)
    assert set(store.verdicts(1)) == {"tally-1.0-cpu", *(f"tally-2.0.dev{day}-cpu" for day in days)}


def test_pages_show_few_of_many_nightlies(home):
    store = Followed(home, {"1.0": FAILS})
    with store.service.write() as session:
        store_record(session, stored_record(session, "tally").with_releases(map(nightly, range(1, 201))))
        issue, counts = load_issue(session, store.issue(1).id), {"runs": 1, "reproductions": 1}
        issue.cells += [
            CellRow(build_id=f"tally-2.0.dev{day}-cpu", verdict="reproduced", settled="reproduced", **counts)
            for day in range(1, 201)
        ]
    for address in ("/builds", "/overview", "/builds/tally-2.0.dev200-cpu"):
        text = store.http.get(address).raise_for_status().text
        assert ("2.0.dev199" in text, "2.0.dev100" in text) == (True, False), address
    assert 'value="2.0.dev100"' not in store.http.get("/").text


def test_a_nightly_is_compared_with_the_latest_build_that_judged_each_issue(home):
    store = Followed(home, {"1.0": FAILS})
    store.night(1, FAILS)
    store.night(2, FAILS)
    store.add(replace(REPORT, number=2, body=REPORT.body.replace("[]", "[2]")))
    store.settle()
    with store.service.read() as session:
        compared = compared_issues(session, RELEASES.find("tally-2.0.dev2-cpu"), lambda *_: False)
    baselines = [compared[store.issue(number).id].baseline_id for number in (1, 2)]
    assert baselines == ["tally-2.0.dev1-cpu", "tally-1.0-cpu"]
