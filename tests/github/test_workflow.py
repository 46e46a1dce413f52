"""The manual's GitHub Actions workflow, run step by step against the stand-in."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

import cmarkgfm
import pytest
import yaml

from app.reports.issue import Comment
from tests.support.commands import CRASHGRID, PATIENCE, environment
from tests.support.programs import folder_with
from tests.support.reports import SIGFPE, SIGFPE_ERROR, body

WORKFLOW = yaml.safe_load((Path(__file__).parents[2] / "docs/crashgrid.yml").read_text())
ACTIONS, TOKEN = "github-actions[bot]", "the-token-of-a-job"
MARK = "<!-- crashgrid workflow -->"


class Runner:
    """Does what GitHub's runner does with a job: fills in the expressions, and runs each step in a new folder."""

    def __init__(self, github, repo, folder):
        self.folder = folder
        github.tokens[TOKEN] = ACTIONS
        self.variables = environment(
            folder / "home",
            sandbox="landlock",  # as on Ubuntu 24.04
            PATH=os.pathsep.join([str(CRASHGRID.parent), str(folder_with("gh")), os.environ["PATH"]]),
            GITHUB_API_URL=github.url,
            GITHUB_REPOSITORY=repo.name,
            GITHUB_EVENT_PATH=folder / "event.json",
            # These keep `gh` from reading the user's settings, and from calling any host but the stand-in.
            GH_CONFIG_DIR=folder / "gh",
            GH_HOST="127.0.0.1",
            GH_TELEMETRY="false",
            GH_NO_UPDATE_NOTIFIER="1",
            NO_PROXY="127.0.0.1",
        )

    def run(self, delivery):
        """Return the jobs that failed."""
        (self.folder / "event.json").write_text(json.dumps(delivery.payload))
        context = {"github.token": TOKEN, "github.event.issue.number": delivery.payload["issue"]["number"]}
        failed = []
        for name, job in WORKFLOW["jobs"].items():
            folder = Path(tempfile.mkdtemp(dir=self.folder))
            steps = [step for step in job["steps"] if step.get("id") != "install"]
            if not all(self._run_step(step, context, folder) for step in steps):
                failed.append(name)
            context |= filled(job.get("outputs", {}), context, f"needs.{name}.outputs.")
        return failed

    def _run_step(self, step, context, folder):
        variables = self.variables | WORKFLOW["env"] | filled(step.get("env", {}), context)
        # `gh` reads GH_TOKEN only for GitHub's own hosts.
        variables["GH_ENTERPRISE_TOKEN"] = variables.get("GH_TOKEN", "")
        variables["GITHUB_OUTPUT"] = output = folder / "output"
        output.write_text("")
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        status = subprocess.run(command, cwd=folder, env=variables, timeout=PATIENCE).returncode
        for line in output.read_text().splitlines():
            key, value = line.split("=", 1)
            context[f"steps.{step['id']}.outputs.{key}"] = value
        return status == 0


def filled(values, context, prefix=""):
    return {
        prefix + name: re.sub(r"\$\{\{ (.*?) }}", lambda match: str(context.get(match[1], "")), value)
        for name, value in values.items()
    }


@pytest.fixture
def runner(github, repo, tmp_path, installed):
    return Runner(github, repo, tmp_path)


def ours(repo):
    [comment] = [
        each for each in repo.comments_on(1) if each["user"]["login"] == ACTIONS and MARK in each["body"]
    ]
    return comment["body"]


def test_the_job_that_runs_the_script_has_no_token_and_no_shell_line_has_an_expression():
    check, comment = WORKFLOW["jobs"].values()
    assert check.get("permissions", WORKFLOW["permissions"]) == {}
    assert not re.search(r"github\.token|secrets\.", json.dumps([check, WORKFLOW["env"]]))
    assert comment["permissions"] == {"issues": "write"}
    assert [step for step in check["steps"] + comment["steps"] if "${{" in step["run"]] == []


@pytest.mark.long
def test_it_posts_one_comment_and_updates_it_and_hostile_text_stays_text(runner, repo, github, tmp_path):
    canary = tmp_path / "canary"
    title = f"\"'; touch {canary} # $(touch {canary}) `touch {canary}`\nEOF\ncomment=@ada"
    opened = repo.open(1, body(SIGFPE, SIGFPE_ERROR), title)
    repo.comment(1, f"{MARK}\nA copy of the mark.", user="stranger")
    for _ in range(100):  # so that our comment is on the second page
        repo.comment(1, "From another workflow.", user=ACTIONS)
    others = [dict(each) for each in repo.comments_on(1)]

    assert runner.run(opened) == []
    assert ours(repo).startswith(f"{MARK}\n**crashgrid: still broken.** Still broken on 1.5.1-cpu.")
    assert "| 1.5.1 | ❌ reproduced |" in ours(repo)
    assert not Comment(ours(repo)).is_part_of_report

    words = f"@ada $(touch {canary}) <img src=x> {{owner}}"
    script = f"import mxnet as mx\nmx.nd.ones(1).asnumpy()\nraise RuntimeError({words!r})\n"
    assert runner.run(repo.edit(1, body=body(script))) == []
    assert words in ours(repo)
    outside_code = re.sub("<code>[^<]*</code>", "", cmarkgfm.github_flavored_markdown_to_html(ours(repo)))
    assert "@ada" not in outside_code
    assert not canary.exists()
    assert repo.comments_on(1)[:-1] == others
    assert [request.method for request in github.requests if request.method != "GET"] == ["POST", "PATCH"]


@pytest.mark.long
def test_with_no_result_it_posts_nothing_and_withdraws_an_earlier_one(runner, repo):
    assert runner.run(repo.open(1, "How do I load a model?", "A question")) == []
    assert repo.comments_on(1) == []

    repo.comment(1, f"{MARK}\n**crashgrid: fixed.**", user=ACTIONS)
    runner.variables["CRASHGRID_BUILDS"] = "no-such-build"
    assert runner.run(repo.edit(1, body=body(SIGFPE, SIGFPE_ERROR))) == ["check"]
    assert ours(repo) == f"{MARK}\n**crashgrid** has no result for the current text of this issue.\n"
