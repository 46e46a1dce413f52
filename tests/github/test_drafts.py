"""A draft and crashgrid's comment are true, and could be sent as they are."""

import re

import pytest

from app.reports.edits import Edit
from app.reports.origin import OriginKind
from app.reports.script import Script
from app.store.tables.issues import load_issue
from app.store.tables.scripts import ensure_file
from app.triage.actions.edits import save_edit
from tests.github.test_comment import ours
from tests.github.test_writes import draft, send
from tests.support.pages import Page
from tests.support.reports import DOT, DOT_ERROR, PASSES, POOLING_ERROR, TOPK, also, body, issue, path

OTHER = TOPK.replace("k=2", "k=1")
MISSPELT = "import mxnet as mx\nmx.nd.topkk()\n"


@pytest.fixture
def site(make_site):
    return make_site(builds="1.5.1-cpu 1.6.0-cpu", github_comment=True)


def save(site, code, kind=OriginKind.EDIT, files=None):
    with site.service.write() as session:
        row = load_issue(session, 1)
        digests = {name: ensure_file(session, data) for name, data in (files or {}).items()}
        edit = Edit(Script(code, files=digests))
        save_edit(
            session, row, edit, site.settings, author="maintainer", base=row.revision_id or 0, kind=kind
        )
    site.read()
    site.settle()


def warnings(site, kind="close_fixed", number=1):
    page = site.http.get(f"{path(number)}/github", params={"kind": kind}).text
    return " ".join(re.findall('<p class="problem">(.*?)</p>', page))


@pytest.mark.parametrize(
    ("author", "source"),
    [("reporter", "the script from the reporter's comment"), ("bob", "the script from a comment by `bob`")],
)
def test_a_script_from_a_comment_is_named(site, repo, author, source):
    site.hear_and_run(repo.open(1, body()), repo.comment(1, f"This reproduces it:\n\n{body(TOPK)}", author))
    assert f"We ran {source}." in draft(site, 1, kind="close_fixed")
    assert f"We ran {source}." in ours(repo)


def test_a_saved_script_is_named(site, repo):
    site.hear_and_run(repo.open(1, body(TOPK)))
    for code, kind, source in [
        (OTHER, OriginKind.MINIMIZED, "a minimised version of the script from this report"),
        (TOPK, OriginKind.EDIT, "a script that a maintainer wrote or edited"),
        (OTHER, OriginKind.PROPOSAL, "a script that an AI agent wrote and a maintainer accepted"),
        (TOPK, OriginKind.RESTORED, "an earlier version of the script from this report"),
    ]:
        save(site, code, kind)
        assert f"We ran {source}." in draft(site, 1, kind="close_fixed")
        assert f"We ran {source}." in ours(repo)


def test_the_script_of_another_claim_is_not_called_the_maintainers(site, repo):
    site.hear_and_run(repo.open(1, body(TOPK)), repo.comment(1, also(DOT, DOT_ERROR)))
    save(site, OTHER)
    assert "We ran the script from the reporter's comment." in draft(site, 1, kind="reply")


def test_closing_a_likely_fix_cites_the_runs_and_warns_of_what_is_unproved(site, repo):
    error = f"{POOLING_ERROR} @everyone see #1"
    site.hear_and_run(repo.open(1, body(TOPK)), repo.comment(1, also(PASSES, error)))
    assert re.match("The fix is not proved: no run has shown .*the kernel is wider", warnings(site))
    assert "We are closing this as likely fixed." in draft(site, 1)
    for text in (draft(site, 1), ours(repo)):
        assert all(words in text for words in ("✅ passed", "However, no run has shown", "@everyone"))
        assert "@everyone" not in re.sub("`.*?`", "", text)


def test_an_adaptation_is_named(site, repo):
    site.hear_and_run(repo.open(1, body(TOPK.replace("dtype=", "ctx=mx.gpu(0), dtype="))))
    for text in (draft(site, 1, kind="reply"), ours(repo)):
        assert "We ran an adapted version of the script from this report." in text
        assert "it runs on the CPU instead of the GPU" in text


def test_an_overruling_is_named_and_its_note_stays_private(site, repo):
    site.hear_and_run(repo.open(1, body(PASSES)))
    site.http.post(f"{path(1)}/overrule", data={"status": "fixed", "note": "Zebra Corp asked"})
    site.do_jobs()
    assert "is overruled by" in warnings(site)
    for text in (draft(site, 1), ours(repo)):
        assert ("A maintainer overruled" in text, "Zebra" in text) == (True, False)
    assert addresses_with_the_note(site) == []


def test_a_correction_of_the_kind_keeps_its_note_private(site, repo):
    site.hear(repo.open(1, body()))
    site.http.post(f"{path(1)}/kind", data={"kind": "none", "note": "Zebra Corp asked"})
    site.do_jobs()
    assert ("not a crash" in ours(repo), "Zebra" in ours(repo)) == (True, False)
    assert addresses_with_the_note(site) == []


def addresses_with_the_note(site):
    assert "Zebra" in site.visitor("maintainer").get(path(1)).text
    addresses = [
        path(1),
        f"/api{path(1)}",
        f"{path(1)}/badge.svg",
        "/?view=all",
        "/api/issues?view=all",
        "/issues.csv?view=all",
    ]
    readers = [site.visitor(), site.visitor("stranger")]
    return [address for address in addresses for http in readers if "Zebra" in Page(http.get(address)).html]


def test_a_script_that_waits_for_approval_is_named(make_site, repo):
    site = make_site(builds="1.5.1-cpu 1.6.0-cpu", github_comment=True)
    site.hear_and_run(repo.open(1, body(TOPK)))
    assert warnings(site) == ""
    site = make_site(builds="1.5.1-cpu 1.6.0-cpu", github_comment=True, require_approval=True)
    site.hear_and_run(repo.comment(1, f"This reproduces it too:\n\n{body(OTHER)}"))
    assert "waits for a maintainer" in warnings(site)
    assert "waits for a maintainer's approval" in ours(repo)
    assert "We are closing" not in draft(site, 1)


@pytest.mark.parametrize("code", [TOPK, PASSES])
def test_a_question_does_not_ask_for_the_script_that_is_there(site, repo, code):
    site.hear_and_run(repo.open(1, body(code)))
    assert "script" not in draft(site, 1, kind="ask").partition("Could you please")[2]


def test_only_quoted_words_are_in_a_code_span_and_the_reporter_is_not_told_to_ask(site, repo):
    site.hear_and_run(
        repo.open(1, body(MISSPELT)), repo.open(2, body("import mxnet as mx\nmx.nd.load('a.params')\n"))
    )
    for number, quoted in [
        (1, "AttributeError: module 'mxnet.ndarray' has no attribute 'topkk'"),
        (2, "a.params"),
    ]:
        for text in (draft(site, number, kind="ask"), ours(repo, number)):
            assert (re.findall("`(.*?)`", text), "Ask the reporter" in text) == ([quoted], False)


@pytest.mark.parametrize("failure", ["raise ValueError(word)", "getattr(mx.nd, word)"])
def test_what_a_script_with_attached_files_printed_is_not_quoted(site, repo, failure):
    site.hear(repo.open(1, body()))
    code = f"import mxnet as mx\nmx.nd.ones(1).asnumpy()\nword = open('data.txt').read()\n{failure}\n"
    save(site, code, files={"data.txt": b"zebra"})
    assert "zebra" in site.http.get(f"{path(1)}?build=1.5.1-cpu").text
    assert "zebra" not in draft(site, 1, kind="ask") + ours(repo)


def test_a_draft_links_to_no_page_that_is_hidden(make_site):
    site = make_site(public_url="https://crashes.test")
    site.add(issue(1, TOPK))
    site.settle()
    assert ("We ran" in (text := draft(site, 1)), "crashes.test" in text) == (True, False)


def test_no_duplicate_of_itself_or_of_its_own_duplicate_is_drafted(site, repo):
    site.hear(repo.open(1, body()), repo.open(2, body()))
    site.http.post(f"{path(2)}/decisions", data={"mark": "duplicate", "original": "1"})
    assert site.issue(2).decision == "duplicate"
    for original, status in [("", 200), ("1", 422), ("2", 422)]:
        query = {"kind": "close_duplicate", "original": original}
        assert "Duplicate of #" not in Page(site.http.get(f"{path(1)}/github", params=query), status).text


def test_a_sent_comment_is_in_the_thread_and_supplies_no_script(site, repo):
    site.hear(repo.open(1, body(), user="crashgrid-bot"))
    send(site, "ask", comment=f"Is it this zebra?\n\n{body(TOPK)}")
    site.do_jobs()
    thread = Page(site.visitor().get(path(1))).text.rpartition("Report")[2]
    assert ("Is it this zebra?" in thread, "crashgrid: no script" in thread) == (True, False)
    site.recompute()
    assert (site.issue(1).report.candidates, site.issue(1).decision) == ((), "waiting")
