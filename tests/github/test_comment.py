import re

import cmarkgfm
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.github.markdown import as_inert, shortened
from app.github.rendering import render_comment
from app.store.tables.queue import JobKind, JobRow, queue_job
from app.verdicts.assess import Assessment
from app.verdicts.conclusions.findings import Conclusion, Fact, Status
from tests.support.commands import run_command
from tests.support.github import BOT, Delivery
from tests.support.pages import Page
from tests.support.reports import PASSES, POOLING_ERROR, TOPK, body, issue, path


@pytest.fixture
def site(make_site):
    return make_site(github_comment=True, public_url="https://crashes.test")


def ours(repo, number=1):
    """The text of our one comment."""
    [comment] = [found for found in repo.comments_on(number) if found["user"]["login"] == BOT]
    return comment["body"].partition("\n")[2]


def writes(github):
    return [request.method for request in github.asked(path="comments") if request.method != "GET"]


def test_it_is_off_by_default_and_previewed(make_site, repo, github):
    site = make_site()
    site.hear_and_run(repo.open(1, body(TOPK)))
    text = Page(site.visitor().get(path(1))).text
    assert "Commenting on GitHub is off. crashgrid: still broken." in text
    assert github.requests == []

    site = make_site(github_comment=True)
    site.hear_and_run(repo.edit(1, body=body(PASSES)))
    assert github.requests == []
    assert "Only issues opened while commenting is on" in Page(site.visitor().get(path(1))).text


def test_it_has_the_conclusion_the_matrix_duplicates_and_a_link(make_site, repo, github):
    site = make_site(github_comment=True, public_url="https://crashes.test", builds="1.5.1-cpu 1.8.0-cpu")
    site.hear(repo.open(1, body()), repo.open(2, body(TOPK)))
    while claim := site.claim():
        assert repo.comments_on(2) == []
        site.finish(claim)
        site.do_jobs()
    assert ours(repo, 2) == (
        "**crashgrid: fixed.** Fixed between 1.5.1 and 1.8.0. It passes on 1.8.0-cpu. "
        "2.0.0b1 is newer, and was not judged.\n\n"
        "We ran the script from this report. The results on 2 builds:\n\n"
        "|  | CPU |\n| --- | --- |\n| 1.5.1 | ❌ reproduced |\n| 1.8.0 | ✅ passed |\n\n"
        "Likely the same crash: #1\n\n"
        "[The script, runs and logs](https://crashes.test/issues/acme/nets/2)"
    )


def test_it_is_edited_only_when_its_text_changes(site, repo, github):
    opened = repo.open(1, body(TOPK))
    site.hear_and_run(opened)
    asked = len(github.requests)
    site.http.post(f"{path(1)}/runs", data={"build": "1.5.1-cpu"})
    site.hear_and_run(repo.comment(1, "Any news?"), repo.label(1, "bug"), Delivery("issues", opened.payload))
    assert len(github.requests) == asked

    site.hear_and_run(repo.edit(1, body=body(PASSES)))
    assert writes(github) == ["POST", "PATCH"]
    assert "not reproduced" in ours(repo)


@pytest.mark.parametrize("kind", [502, "drop", "hang"])
@pytest.mark.parametrize("arrived", [True, False])
def test_a_lost_answer_never_makes_a_second_comment(make_site, repo, github, monkeypatch, kind, arrived):
    if kind == "hang":
        monkeypatch.setattr("app.github.client.TIMEOUT_SECONDS", 1)
    site = make_site(github_comment=True)
    opened = repo.open(1, body())
    for _ in range(101):  # ours will be on the second page
        repo.comment(1, "+1")
    github.fail(kind, "POST", after=arrived)
    site.hear(opened)
    site.skip_pauses()
    assert "no script.** A failure is reported" in ours(repo)
    assert writes(github) == ["POST"] * (1 if arrived else 2)
    assert site.rows(JobRow) == []


def test_no_other_job_cuts_the_pause_after_a_lost_answer_short(site, repo, github):
    github.fail(502, "POST")
    site.hear(repo.open(1, body()))
    with site.service.write() as session:  # as if it was queued while the first one ran
        [first] = session.query(JobRow)
        first.state = "running"
        queue_job(session, JobKind.COMMENT, first.priority, first.subject, first.repository_id)
        first.state = "waiting"
    site.do_jobs()
    assert writes(github) == ["POST"]


def test_an_edit_whose_answer_was_lost_is_not_forgotten(site, repo, github):
    site.hear_and_run(repo.open(1, body(TOPK)))
    github.fail(502, "PATCH", after=True)
    site.hear_and_run(repo.edit(1, body=body(PASSES)))
    assert "not reproduced" in ours(repo)
    site.hear_and_run(repo.edit(1, body=body(TOPK)))
    site.skip_pauses()
    assert "still broken" in ours(repo)


def test_it_is_never_read_back(site, repo, github):
    site.hear(repo.open(1, body()))
    [comment] = repo.comments_on(1)
    # Even if it held a script, and came back both in a delivery and with the next comment.
    site.hear(
        repo.edit_comment(comment["id"], f"{comment['body']}\n\n{body(TOPK)}"), repo.comment(1, "Hello")
    )
    assert len(site.issue(1).comments) == 2
    assert (site.runs(), writes(github)) == ([], ["POST"])
    assert f"by {BOT}" not in Page(site.visitor().get(path(1))).text


def test_a_backfill_posts_nothing(site, repo, github, home):
    repo.open(1, body(TOPK))
    repo.open(2, body())
    done = run_command(home, "sync", "acme/nets", **github.variables, github_comment=True)
    assert done.returncode == 0, done.stderr
    site.hear_and_run(repo.comment(1, "Any news?"))
    assert site.issue(1).status == "still_broken"
    assert writes(github) == []


def test_a_report_of_no_crash_and_a_script_that_waits_get_none(make_site, repo, github):
    site = make_site(github_comment=True, require_approval=True)
    site.hear(repo.open(1, "Please add an operator.", "A request"), repo.open(2, body(TOPK)))
    assert writes(github) == []


_MARKUP = [
    "@ada",
    "`",
    " ",
    "\n",
    "\\",
    "<img src=x>",
    "[a](b)",
    "https://a.test",
    "www.",
    "#1",
    "GH-1",
    "*",
    "_",
    "a",
    "1",
    ".",
]


@given(st.lists(st.sampled_from(_MARKUP), max_size=8).map("".join))
def test_an_issues_words_cannot_mention_or_mark_up(words):
    html = cmarkgfm.github_flavored_markdown_to_html(as_inert(f"The script needs {words} to run."))
    outside_code = re.sub("<code>[^<]*</code>", "", html)
    assert re.fullmatch(r"<p>The script needs [\w .]*to run\.</p>\n", outside_code)
    assert not re.search(r"www\.\w|_", outside_code)


def test_a_cut_at_any_place_leaves_no_code_span_open():
    text = as_inert("It fails with `é @ada @bob` and (`@eve x`), as @ann said.")
    for limit in range(5, len(text.encode())):
        short = shortened(text, limit)
        assert len(short.encode()) <= limit
        assert "@" not in re.sub("<code>[^<]*</code>", "", cmarkgfm.github_flavored_markdown_to_html(short))
    assert shortened(text, len(text.encode())) == text


def test_it_fits_githubs_limit_and_a_long_summary_leaves_room_for_the_matrix():
    assessment = Assessment(None, Conclusion.of(Status.BLOCKED, Fact.NEEDS, text="a file " * 10_000))
    assert render_comment(assessment, "| a matrix |", None, []).endswith(" …\n\n| a matrix |")
    assert 60_000 < len(render_comment(assessment, "| a row |\n" * 10_000, None, [])) < 65_400


def test_a_file_name_from_the_script_is_quoted_as_code(site, repo):
    site.hear(repo.open(1, body("import mxnet as mx\nprint(mx.nd.load('@ada.params'))\n")))
    assert "@ada" in ours(repo)
    assert "@ada" not in re.sub("`[^`]*`", "", ours(repo))


def test_it_names_no_issue_that_its_readers_may_not_see(site, repo, github):
    public, secret = github.repository("acme/public"), github.repository("acme/secret", private=True)
    site.add(issue(1, None, POOLING_ERROR, repository="acme/imported"))
    site.http.post("/new", data={"body": body(None, POOLING_ERROR)})
    for where, number in [(secret, 1), (public, 1), (secret, 2), (repo, 1)]:
        site.hear(where.open(number, body(None, POOLING_ERROR)))
    assert "the same crash: acme/public#1\n" in ours(repo)
    assert "the same crash: #1, acme/public#1, acme/nets#1\n" in ours(secret, 2)


def test_a_split_takes_the_duplicate_out(site, repo):
    site.hear(repo.open(1, body(None, POOLING_ERROR)), repo.open(2, body(None, POOLING_ERROR)))
    assert "the same crash: #1" in ours(repo, 2)
    site.http.post("/clusters/1/split", data={"issue": site.issue(2).id})
    site.do_jobs()
    assert "the same crash" not in ours(repo, 2)


@pytest.mark.parametrize("why", ["archived", "locked"])
def test_a_refusal_is_noted_once(site, repo, github, why):
    repo.archived = why == "archived"
    site.hear(repo.open(1, body(), locked=why == "locked"))
    site.hear_and_run(repo.edit(1, body=body(TOPK)))
    site.skip_pauses()
    assert (writes(github), site.rows(JobRow)) == (["POST"], [])
    assert re.search(
        f"will not try again automatically: .*GitHub answered 403: .*{why}", Page(site.http.get(path(1))).text
    )


def test_a_comment_that_was_deleted_stays_deleted(site, repo):
    site.hear(repo.open(1, body()))
    site.hear_and_run(repo.delete_comment(repo.comments_on(1)[0]["id"]), repo.edit(1, body=body(TOPK)))
    assert (repo.comments_on(1), site.rows(JobRow)) == ([], [])


def test_a_rate_limit_is_no_refusal(make_site, site, repo, github):
    github.slow_down(retry_after=60, method="POST")
    site.hear(repo.open(1, body()))
    site.skip_pauses()
    assert writes(github) == ["POST"]
    make_site(github_comment=True).skip_pauses()
    assert "no script" in ours(repo)


def panel(site, number=1):
    return Page(site.http.get(path(number))).text.partition("Overrule the conclusion")[2]


def test_each_comment_follows_its_duplicates_and_loses_a_verdict_that_is_gone(site, repo):
    site.hear_and_run(repo.open(1, body(TOPK)), repo.open(2, body(TOPK)), repo.open(3, body(TOPK)))
    assert "the same crash: #2, #3" in ours(repo)
    site.hear_and_run(repo.edit(2, title="Withdrawn", body="Never mind."))
    assert ("not a crash" in ours(repo, 2), "the same crash: #3" in ours(repo)) == (True, True)


def test_the_panel_shows_what_github_has(site, repo):
    site.hear(repo.open(1, body()))
    [comment] = repo.comments_on(1)
    site.hear(repo.edit_comment(comment["id"], f"{comment['body']} Added by hand."))
    assert "Added by hand." in panel(site)
    site.hear(repo.delete_comment(comment["id"]))
    assert "The comment was deleted on GitHub" in panel(site)


@pytest.mark.parametrize(("status", "times"), [(500, 3), (403, 1)])
def test_a_post_that_failed_is_shown_and_can_be_retried(site, repo, github, status, times):
    github.fail(status, "POST", times=times)
    site.hear(repo.open(1, body()))
    for _ in range(3):
        site.skip_pauses()
    assert re.search(f"The comment could not be posted .*GitHub answered {status}", panel(site))
    for _ in range(2):
        site.http.post(f"{path(1)}/retry-comment")
        site.do_jobs()
    assert ("no script" in ours(repo), "The comment on GitHub" in panel(site), site.rows(JobRow)) == (
        True,
        True,
        [],
    )


def test_a_replay_of_an_opening_from_before_commenting_posts_nothing(make_site, repo, github):
    make_site().hear(opened := repo.open(1, body()))
    site = make_site(github_comment=True)
    site.http.post("/deliveries/1/replay")
    site.hear(Delivery("issues", opened.payload))
    assert writes(github) == []
