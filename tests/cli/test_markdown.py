"""`crashgrid check --markdown` prints the comment that the service would post."""

import re

import pytest

from tests.support.reports import PASSES, TOPK, body, github

RAISES = "import mxnet as mx\nmx.nd.ones(1).asnumpy()\nraise RuntimeError('a private' + ' word')\n"


@pytest.mark.parametrize("text", [body(TOPK), body()], ids=["a script", "no script"])
def test_an_events_file_gives_the_services_comment(crashgrid, make_site, write, repo, home, text):
    opened = repo.open(1, text)
    result = crashgrid("check", write("event.json", opened.payload), "--library", "mxnet", "--markdown")
    assert (result.returncode, result.stderr, home.exists()) == (0, "", False)

    make_site(github_comment=True).hear_and_run(opened)
    [posted] = repo.comments_on(1)
    assert result.stdout == posted["body"].partition("\n")[2] + "\n"


def test_it_has_no_link_and_tells_of_comments_that_the_file_lacks(crashgrid, write):
    file = write("issue.json", github(1, PASSES, comments=3))
    comment = crashgrid("check", file, "--markdown", public_url="https://crashes.test").stdout
    assert comment.endswith("| 1.5.1 | ✅ passed |\n\nThe comments on this issue were not read.\n")


def test_a_question_and_a_bots_issue_get_none_and_other_reports_get_their_titles(crashgrid, write):
    issues = [
        github(1, title="A question", body="How do I load a model?"),
        github(2, user={"login": "nightly[bot]"}),
        github(3, title="`@ada` <b>"),
    ]
    result = crashgrid("check", write("issues.json", issues), "--markdown")
    assert result.stdout.startswith("## `'@ada' <b>`\n\n**crashgrid: no script.**")
    assert result.stdout.count("**crashgrid") == 1
    assert re.findall(r"gets no comment\. (\w+ \w+)", result.stderr) == ["It reads", "A bot"]
    assert result.returncode == 0


def test_it_quotes_no_run_of_a_script_with_attached_files(crashgrid, write):
    file = write("issue.md", body(RAISES))
    assert "a private word" in crashgrid("check", file, "--markdown", public_landlock_logs=True).stdout
    comment = crashgrid("check", file, "--markdown", "--attach", write("data.txt", "1")).stdout
    assert "We ran a script that a maintainer wrote or edited." in comment
    assert "a private word" not in comment


@pytest.mark.parametrize("flag", ["--json", "--logs"])
def test_it_is_refused_with_another_output(crashgrid, write, flag):
    result = crashgrid("check", write("issue.md", body(TOPK)), "--markdown", flag)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == f"crashgrid: --markdown cannot be used with {flag}\n"
