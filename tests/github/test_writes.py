"""What a maintainer writes to GitHub through crashgrid."""

import html
import re

import pytest

from app.agent.answers import describe_issue
from tests.support.github import BOT
from tests.support.pages import Page
from tests.support.reports import NEEDS_GPU, TOPK, body, issue, path


def draft(site, number, **query):
    page = Page(site.http.get(f"{path(number)}/github", params=query))
    return html.unescape(re.search(r"(?s)<textarea id=\"comment\".*?>(.*?)</textarea>", page.html)[1])


def send(site, kind, status=303, number=1, http=None, **form):
    return Page((http or site.http).post(f"{path(number)}/github", data={"kind": kind} | form), status)


def writes(github):
    return [
        f"{r.method} {r.path.rpartition('/')[2]}"
        for r in github.requests
        if r.method != "GET" and "/repos" in r.path
    ]


@pytest.mark.both_databases
def test_closing_as_fixed_posts_the_edited_draft_once(make_site, github, repo):
    site = make_site(builds="1.5.1-cpu 1.6.0-cpu")
    site.hear_and_run(repo.open(1, body(TOPK)))
    text = draft(site, 1)
    assert "Fixed between 1.5.1 and 1.6.0." in text
    assert "| 1.6.0 | ✅ passed |" in text
    assert writes(github) == []

    for _ in range(2):  # a double click, and then the Back button
        send(site, "close_fixed", comment=f"{text}\r\n\r\nThanks!")
        send(site, "close_fixed", comment=f"{text}\r\n\r\nThanks!")
        site.do_jobs()
    assert writes(github) == ["POST comments", "PATCH 1"]
    assert repo.comments_on(1)[0]["body"].endswith(f"{text}\n\nThanks!")
    assert (repo.issues[1]["state"], repo.issues[1]["state_reason"]) == ("closed", "completed")
    assert (site.issue(1).state, site.issue(1).decision) == ("closed", "done")

    send(site, "reopen", after=1)
    site.do_jobs()
    assert (repo.issues[1]["state"], site.issue(1).state, site.issue(1).decision) == (
        "open",
        "open",
        "confirmed",
    )


@pytest.mark.parametrize(("script", "suggests_reopening"), [(TOPK, True), (None, False)])
def test_reopening_is_suggested_only_for_what_is_still_broken(site, repo, script, suggests_reopening):
    site.hear_and_run(repo.open(1, body(script)))
    site.hear(repo.close(1))
    assert ("We are reopening" in draft(site, 1)) == suggests_reopening


def test_a_draft_is_not_sent_once_the_conclusion_has_changed(make_site, github, repo):
    site = make_site(builds="1.5.1-cpu 1.6.0-cpu")
    site.hear_and_run(repo.open(1, body(TOPK)))
    seen_at = Page(site.http.get(f"{path(1)}/github")).field("seen_at")
    site.hear_and_run(repo.edit(1, body=body()))
    refused = send(site, "close_fixed", 409, comment="Fixed in 1.6.0.", seen_at=seen_at)
    site.do_jobs()
    assert (writes(github), "Fixed in 1.6.0." in refused.text) == ([], True)
    assert "do not show that this is fixed" in refused.text
    send(site, "close_fixed", comment="We fixed it.", seen_at=refused.field("seen_at"))


def test_a_draft_cites_no_fix_that_was_not_shown_and_keeps_the_issues_text_inert(site, repo):
    site.hear_and_run(
        repo.open(1, body(TOPK)),
        repo.open(2, "It crashes.\n```python\nimport mxnet as mx\nmx.nd.at_everyone()\n```"),
    )
    assert "Still broken" not in (text := draft(site, 1, kind="close_fixed"))
    assert "We ran" not in text
    assert "do not show that this is fixed" in Page(site.http.get(f"{path(1)}/github?kind=close_fixed")).text
    assert "at_everyone" not in re.sub("`.*?`", "", draft(site, 2, kind="ask"))
    assert "planted" not in draft(site, 1, kind="ask", comment="planted")


def test_asking_names_what_is_missing_and_the_answer_brings_the_issue_back(site, repo):
    site.hear(repo.open(1, body()))
    text = draft(site, 1)
    assert "- a complete script that shows it\n- your version of MXNet" in text
    send(site, "ask", comment=text)
    site.do_jobs()
    site.hear(
        repo.edit_comment(max(repo.comments), f"{repo.comments_on(1)[0]['body']}\n```python\n{TOPK}```")
    )
    assert site.issue(1).decision == "waiting"
    site.hear(repo.comment(1, f"Here:\n```python\n{TOPK}```"))
    assert (site.issue(1).decision, site.issue(1).return_cause) == (None, "new_script")


def test_a_duplicate_is_closed_and_merged_and_a_private_original_is_never_named(site, github, repo):
    secret = github.repository("acme/secret", private=True)
    site.hear(repo.open(1, body()), repo.open(2, "It segfaults."), secret.open(1, body()))
    refused = send(site, "close_duplicate", 422, 2, original="acme/secret#1", comment="Mine")
    assert "must not name it" in refused.text
    assert ">Mine</textarea>" in refused.html
    text = draft(site, 2, kind="close_duplicate", original="1")
    assert text.startswith("Duplicate of #1\n")
    send(site, "close_duplicate", number=2, original="1", comment=text)
    site.do_jobs()
    assert repo.issues[2]["state_reason"] == "duplicate"
    assert github.asked("PATCH")[0].body["duplicate_issue_id"] == repo.issues[1]["id"]
    assert (site.issue(2).decision, site.issue(2).cluster_id) == ("duplicate", site.issue(1).cluster_id)


def test_labelling_and_assigning_and_a_login_that_github_ignores(site, repo):
    site.hear(repo.open(1, body()))
    send(site, "label", names="Bug, needs triage,")
    site.do_jobs()
    assert (site.issue(1).labels, site.issue(1).decision) == (("Bug", "needs triage"), None)
    assert "not a GitHub login" in send(site, "assign", 422, names="a b", after=1).text
    send(site, "assign", names="@maintainer, nobody", after=1)
    site.do_jobs()
    assert [user["login"] for user in repo.issues[1]["assignees"]] == ["maintainer"]
    assert "GitHub did not assign nobody" in Page(site.http.get(path(1))).text


@pytest.mark.parametrize("method", ["POST", "PATCH"])
@pytest.mark.parametrize("fault", [502, "drop"])
def test_a_write_whose_answer_is_lost_is_not_repeated(site, github, repo, method, fault):
    site.hear(repo.open(1, body()))
    github.fail(fault, method, after=True)
    send(site, "close_fixed", comment="Done.")
    site.do_jobs()
    assert "will try again" in Page(site.http.get(path(1))).text
    site.http.post(f"{path(1)}/writes/1/retry")
    site.skip_pauses()
    assert writes(github) == ["POST comments", "PATCH 1"]
    assert site.issue(1).state == "closed"


def test_a_refusal_is_shown_and_a_retry_does_only_the_rest(site, github, repo):
    site.hear(repo.open(1, body()))
    repo.roles[BOT] = "read"
    send(site, "close_fixed", comment="Done.")
    site.do_jobs()
    page = Page(site.http.get(path(1)))
    assert "failed: GitHub answered 403: Must have admin rights" in page.text
    assert (site.issue(1).decision, "Must have" in site.visitor().get(path(1)).text) == (None, False)
    assert "Retry or discard that one first" in send(site, "ask", 409, comment="Why?", after=1).text
    repo.roles[BOT] = "write"
    site.http.post(f"{path(1)}/writes/1/retry")
    site.do_jobs()
    assert (len(repo.comments), repo.issues[1]["state"]) == (1, "closed")


def test_a_refused_write_can_be_copied_and_discarded(site, repo):
    site.hear(repo.open(1, body()))
    repo.archived = True
    send(site, "ask", comment="Which version?")
    site.do_jobs()
    assert "Which version?" in Page(site.http.get(path(1))).text
    Page(site.http.post(f"{path(1)}/writes/1/discard"), 303)
    assert ("Which version?" in site.http.get(path(1)).text, repo.comments) == (False, {})


def test_a_posted_comment_is_not_repeated_after_a_discard(site, repo):
    site.hear(repo.open(1, body()))
    for role in ("read", "write"):
        repo.roles[BOT] = role
        send(site, "close_fixed", comment="Done.")
        site.do_jobs()
        site.http.post(f"{path(1)}/writes/1/discard")
    assert (len(repo.comments), repo.issues[1]["state"]) == (1, "closed")


@pytest.mark.parametrize("first_try", ["refused", "posted with no answer"])
def test_the_same_text_is_posted_again_when_it_is_sent_again_later(site, github, repo, first_try):
    site.hear(repo.open(1, body()))
    github.fail(403, "POST", after=first_try != "refused")
    send(site, "ask", comment="Which version?")
    site.do_jobs()
    site.http.post(f"{path(1)}/writes/1/discard")
    for after, count in [(0, 1), (2, 2)]:
        send(site, "ask", comment="Which version?", after=after)
        site.do_jobs()
        assert len(repo.comments) == count


def test_a_discarded_comment_that_was_answered_does_not_stand_for_a_new_one(site, github, repo):
    site.hear(repo.open(1, body()))
    github.fail(403, "PATCH")
    send(site, "close_fixed", comment="Done.")
    site.do_jobs()
    site.http.post(f"{path(1)}/writes/1/discard")
    site.hear(repo.comment(1, "It is not."))
    send(site, "close_fixed", comment="Done.")
    site.do_jobs()
    assert [comment["body"][-5:] for comment in repo.comments_on(1)] == ["Done.", " not.", "Done."]


def test_a_label_that_does_not_exist_is_refused_before_anything_is_written(site, github, repo):
    site.hear(repo.open(1, body()))
    repo.labels = [*(f"module: {number}" for number in range(120)), *repo.labels]
    page = send(site, "label", 422, names="bug, needs traige", comment="Sorted.")
    assert "has no label “needs traige”. Did you mean “needs triage”?" in page.text
    assert (page.field("names"), ">Sorted.</textarea>" in page.html) == ("bug, needs traige", True)

    send(site, "label", names="needs triage", comment="Sorted.")
    repo.labels.remove("needs triage")
    site.do_jobs()
    assert ("has no label" in Page(site.http.get(path(1))).text, writes(github)) == (True, [])


def test_a_failed_comment_is_not_tried_again_once_the_conclusion_has_changed(site, github, repo):
    site.hear(repo.open(1, body()))
    github.fail(403, "POST")
    send(site, "ask", comment="A script, please?")
    site.do_jobs()
    site.hear_and_run(repo.comment(1, body(TOPK)))
    assert "has changed since" in Page(site.http.post(f"{path(1)}/writes/1/retry"), 409).text


def test_an_issue_is_not_closed_if_it_breaks_while_the_write_waits(site, github, repo):
    site.hear(repo.open(1, body()))
    github.fail(502, path="/issues/1$")
    send(site, "close_fixed", comment="Done.")
    site.hear_and_run(repo.comment(1, body(TOPK)))
    site.skip_pauses()
    assert ("so it was not closed" in Page(site.http.get(path(1))).text, writes(github)) == (True, [])


def test_a_draft_is_given_back_when_someone_has_commented_meanwhile(site, repo):
    site.hear(repo.open(1, body()))
    version = Page(site.http.get(f"{path(1)}/github")).field("version")
    site.hear(repo.comment(1, "Never mind."))
    refused = send(site, "ask", 409, comment="My words", version=version)
    assert (">My words</textarea>" in refused.html, "would draft now" in refused.text) == (True, True)
    send(site, "ask", comment="My words", version=refused.field("version"))


def test_two_issues_are_never_closed_as_duplicates_of_each_other(site, repo):
    site.hear(repo.open(1, body()), repo.open(2, body()))
    for number, other in [(1, 2), (2, 1)]:
        send(site, "close_duplicate", number=number, original=other, comment=f"Duplicate of #{other}")
    site.do_jobs()
    assert (repo.issues[2]["state"], repo.comments_on(2)) == ("open", [])


def test_a_retry_overrides_nobody_and_hides_no_new_script(site, github, repo):
    site.hear(*(repo.open(number, body()) for number in (1, 2, 3)))
    github.fail(502, "PATCH", after=True)
    send(site, "close_fixed")
    site.do_jobs()
    github.fail(502, "POST", after=True)
    send(site, "ask", number=2, comment="A script, please?")
    site.hear(repo.reopen(1))
    site.hear(repo.comment(2, f"Here:\n```python\n{TOPK}```"))
    repo.close(3)
    send(site, "close_fixed", number=3, comment="Done.")
    site.skip_pauses()
    assert writes(github) == ["PATCH 1", "POST comments"]
    assert "has changed on GitHub since" in Page(site.http.get(path(1))).text
    assert site.issue(2).return_cause == "new_script"
    assert "already closed on GitHub" in Page(site.http.get(path(3))).text


def test_a_draft_from_before_another_maintainers_write_is_given_back(site, repo):
    site.hear(repo.open(1, body()))
    send(site, "ask", comment="Which version?", http=site.visitor("maintainer"))
    site.do_jobs()
    page = send(site, "ask", 409, comment="What version?", after=0)
    assert "maintainer has just written" in page.text
    assert ">What version?</textarea>" in page.html


def test_an_imported_report_is_written_to_only_if_it_is_that_issue(site, repo):
    repo.open(1, body(), "Something else")
    repo.open(2, body())
    for number in (1, 2):
        site.add(issue(number))
        send(site, "close_fixed", number=number, comment="Done.")
    site.do_jobs()
    assert [repo.issues[number]["state"] for number in (1, 2)] == ["open", "closed"]
    assert "on GitHub is not this report" in Page(site.http.get(path(1))).text
    assert (site.issue(2).state, site.issue(2).is_public, len(repo.comments)) == ("closed", False, 1)


def test_with_no_access_the_draft_can_only_be_copied(store):
    store.add(issue(1))
    page = Page(store.http.get(f"{path(1)}/github"))
    assert "a complete script" in page.text
    assert "comment" in page.values("button", "data-copies")
    assert "Ask the reporter on GitHub" not in page.text
    assert "cannot write to GitHub" in send(store, "ask", 422, comment="Why?").text


def test_only_someone_with_triage_rights_decides_or_writes(make_site, github, repo):
    site = make_site(agent_token="the agent's token")
    site.hear(repo.open(1, body()))
    made = site.http.post("/api/decisions", json={"issues": ["acme/nets#1"], "note": "A secret"}).json()[
        "decisions"
    ][0]
    agent = site.visitor(headers={"Authorization": "Bearer the agent's token"})
    form = {"mark": "done", "issue": site.issue(1).id, "made": made["id"]}
    for http, status in (site.visitor(), 401), (site.visitor("reader"), 403), (agent, 403):
        addresses = [
            "/decisions",
            "/decisions/undo",
            *(f"{path(1)}/{end}" for end in ("decisions", "decisions/1/undo", "github", "writes/1/retry")),
        ]
        assert {http.post(address, data=form).status_code for address in addresses} == {status}
        send(site, "close_fixed", status, http=http)
        assert http.get(f"{path(1)}/github").status_code == status
        api = [
            http.post("/api/decisions", json={"issues": ["acme/nets#1"], "decision": "done"}),
            http.delete("/api/decisions/1"),
            http.get(f"/api{path(1)}/decisions"),
        ]
        assert {response.status_code for response in api} <= {401, 403}
        assert "A secret" not in http.get(path(1)).text
    site.do_jobs()
    assert (site.issue(1).decision, writes(github)) == (None, [])
    assert "A secret" in site.http.get(path(1)).text


def test_a_complete_report_gets_a_reply_and_no_question(site, github, repo):
    site.hear_and_run(repo.open(1, body(TOPK)), repo.open(2, body(NEEDS_GPU)))
    assert draft(site, 2) == "Thank you for the report."
    text = draft(site, 1)
    assert "Still broken on 1.5.1-cpu" in text
    assert "Write the comment first" in send(site, "reply", 422, comment=" ").text
    send(site, "reply", comment=text)
    site.do_jobs()
    assert (writes(github), site.issue(1).decision) == (["POST comments"], None)


def test_suggested_labels_fill_the_draft_and_wait_for_a_click(site, github, repo):
    trace = 'File "/lib/site-packages/torch/_inductor/ir.py", line 2, in f\n    g()\nKeyError: 7'
    text = body(None, f"Traceback (most recent call last):\n  {trace}")
    repo.labels.append("module: inductor")
    site.hear_and_run(repo.open(1, f"{text}\nPyTorch version: 2.5.1"), repo.label(1, "Oncall: PT2"))
    reason = "The pasted failure comes from `torch._inductor`."
    report = site.http.get(f"/api{path(1)}").json()
    assert report["labels_suggested"] == [
        {"name": name, "reason": reason} for name in ("oncall: pt2", "module: inductor")
    ]
    assert f"- module: inductor. {reason}" in describe_issue(report, {"posts": [], "code": []})
    assert f"module: inductor {reason.replace('`', '')}" in Page(site.http.get(path(1))).text
    assert 'name="names" value="module: inductor"' in site.http.get(f"{path(1)}/github?kind=label").text
    assert f"{path(1)}/github?kind=label" in Page(site.http.get(path(1))).links
    assert 'name="names" value=""' in site.http.get(f"{path(1)}/github?kind=assign").text
    assert 'name="names" value="typed"' in send(site, "label", 422, names="typed").html
    site.settle()
    assert writes(github) == []
    send(site, "label", names="module: inductor")
    site.settle()
    assert "module: inductor" in site.issue(1).labels
