"""A change is narrowed over releases, nightlies and commits, which come from an index and a clone of the test's own."""

import re

import pytest

from tests.support.commands import until
from tests.support.index import Index
from tests.support.project import BROKEN, MENDED, REPORT
from tests.support.server import Server, verdicts

pytestmark = pytest.mark.long


@pytest.fixture
def nightlies(project, cache):
    with Index(cache, has_dates=False) as index:
        project.settings.write_text(f'{project.settings.read_text()}nightly_index = "{index.url}"\n')
        index.add = lambda version, code: index.publish(project.name, version, None, project.files(code))
        yield index


def commit(clone, project, subject, code):
    return clone.commit(subject, project.files(f"{code}# {subject}\n"))


def release(clone, project, version, code):
    clone.tag(f"v{version}")
    project.publish(version, "2025-02-01", code)


def merge(clone, project, number, title, code):
    """The first commit of the pull request does not import, so a search that entered it would stumble."""
    clone.git("checkout", "-q", "-b", f"pull-{number}")
    commit(clone, project, "Begin", "def total(:\n")
    commit(clone, project, "Finish", code)
    clone.git("checkout", "-q", "main")
    clone.git(
        "merge", "--no-ff", "-m", f"Merge pull request #{number} from ada/fix\n\n{title}", f"pull-{number}"
    )
    return clone.git("rev-parse", "HEAD")


def test_the_first_bad_of_sixty_nightlies_takes_at_most_ten_installs(project, nightlies):
    project.publish("1.0", "2025-02-01", MENDED)
    for day in range(1, 61):
        code = "raise ImportError" if day == 30 else BROKEN if day >= 38 else MENDED
        files = {"tally/__init__.py": code} if day == 30 else project.files(code)
        nightlies.publish(project.name, f"1.1.dev{day}", None, files)
    report = project.check("--bisect")
    turn = report["conclusion"]["introduced"]
    assert (turn["after"], turn["by"], turn["commit"]) == (
        project.id("1.1.dev37"),
        project.id("1.1.dev38"),
        None,
    )
    assert verdicts(report)[project.id("1.1.dev30")] == "skipped"
    assert len(report["matrix"]) <= 10
    comment = project.run(
        "check", project.report, "--library", project.settings, "--bisect", "--markdown"
    ).stdout
    assert re.findall(r"(?m)^\| (1\S+)", comment) == ["1.0", "1.1.dev37", "1.1.dev38", "1.1.dev60"]


def test_a_name_always_means_the_same_wheel(project, nightlies):
    project.publish("1.0", "2025-02-01", BROKEN)
    nightlies.add("1.1.dev0", BROKEN)
    assert verdicts(project.check())[project.id("1.1.dev0")] == "reproduced"
    nightlies.add("1.1.dev0", MENDED)
    report = project.check(release_minutes=1e-9)
    assert verdicts(report) == {project.id("1.0"): "reproduced", project.id("1.1.dev0.2"): "passed"}
    assert report["conclusion"]["summary"].startswith("Fixed on main, and not yet released")
    [cell] = project.check("--build", project.id("1.1.dev0"))["matrix"].values()
    assert cell["reason"] == "It needs its wheel, which the index no longer has."


def test_the_pull_request_is_named_although_the_release_had_it_as_a_backport(project, clone):
    commit(clone, project, "Add sums", BROKEN)
    release(clone, project, "1.0", BROKEN)
    clone.git("branch", "maintenance")
    for number in range(7):  # The middle ones cannot be imported.
        clone.commit(
            f"Step {number}", {"tally/__init__.py": f"def ({number}" if number in (3, 4) else f"# {number}"}
        )
    fix = merge(clone, project, 12, "Sum an empty list", MENDED)
    commit(clone, project, "Later", MENDED)
    clone.git("checkout", "-q", "maintenance")
    commit(clone, project, "Backport", MENDED)
    release(clone, project, "1.0.1", MENDED)
    clone.git("checkout", "-q", "main")
    conclusion = project.check("--bisect", "--clone", clone.path)["conclusion"]
    assert conclusion["resolved"] == {
        "after": project.id("1.0"), "by": project.id("1.0.1"), "commit": fix, "subject": "Sum an empty list", "pull_request": 12,
    }  # fmt: skip
    assert f"`{fix[:10]}`, from pull request #12: `Sum an empty list`" in conclusion["summary"]


def test_no_commit_is_named_if_its_parent_cannot_judge(project, clone):
    first = commit(clone, project, "Add sums", BROKEN)
    release(clone, project, "1.0", BROKEN)
    clone.commit("Rewrite", {"tally/__init__.py": "def ("})
    last = commit(clone, project, "Mend it (#7)", MENDED)
    release(clone, project, "1.1", MENDED)
    conclusion = project.check("--bisect", "--clone", clone.path)["conclusion"]
    assert conclusion["resolved"]["commit"] is None
    assert f"one of the 2 commits in `{first[:10]}..{last[:10]}`" in conclusion["summary"]


def test_a_build_command_runs_in_the_sandbox(project, clone, tmp_path):
    (secret := tmp_path / "secret").write_text("token")
    command = f'test ! -r {secret} && test -z \\"$GITHUB_TOKEN\\" && cpp -P sums.in > tally/sums.py'
    project.settings.write_text(f'{project.settings.read_text()}build = "{command}"\n')
    shas = []
    for code, version in (BROKEN, "1.0"), (MENDED, None), (MENDED, "1.1"):
        shas.append(clone.commit("Change", {"tally/__init__.py": f"# {version}", "sums.in": code}))
        if version:
            release(clone, project, version, code)
    report = project.check("--bisect", "--clone", clone.path, GITHUB_TOKEN="token")
    assert report["conclusion"]["resolved"]["commit"] == shas[1]


def test_the_service_traces_issues_and_a_closed_one_returns_when_it_fails_again(
    project, nightlies, clone, tmp_path
):
    commit(clone, project, "Add sums", BROKEN)
    release(clone, project, "1.0", BROKEN)
    commit(clone, project, "Tidy", BROKEN)
    fix = merge(clone, project, 12, "Sum an <b>empty</b> list", MENDED)
    release(clone, project, "1.1", MENDED)
    nightlies.add("1.2.dev1", MENDED)
    assert project.run("libraries", "add", project.settings, "--clone", clone.path).returncode == 0
    with Server(project.home, release_minutes=0.02, narrow=True) as server:
        first, second = project.import_issues(REPORT, REPORT.replace("total([])", "total(())"))
        for path in first, second:
            until(
                lambda path=path: (server.report(path)["conclusion"]["resolved"] or {}).get("commit") == fix
            )
        page = server.http.get(first).text
        assert "Sum an &lt;b&gt;empty&lt;/b&gt; list" in page
        assert f'It also resolved <a href="{second}"' in page

        project.import_issues(REPORT, state="closed")
        nightlies.add("1.2.dev2", BROKEN)
        until(
            lambda: "came back between 1.2.dev1 and 1.2.dev2" in server.report(first)["conclusion"]["summary"]
        )
        until(lambda: "It came back because" in server.http.get("/?view=inbox").text)
        assert server.report(first)["conclusion"]["status"] == "still_broken"
