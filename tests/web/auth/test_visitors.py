"""With no setting changed, a visitor sees only what GitHub or a maintainer has made public."""

import json
import re
import stat
from datetime import UTC, datetime

import httpx2
import pytest

from app.errors import InputError
from app.github.client import Client
from app.github.sync import stages
from app.reports.issue import Comment
from app.store.tables.issues import IssueRow
from tests.support.pages import Page
from tests.support.reports import PASSES, POOLING_ERROR, TOPK, body, issue, path
from tests.support.reports import github as as_json

SECRET = "hunter2zebra"
LATER = datetime(2099, 1, 1, tzinfo=UTC)
PASTED = "/issues/local/reports/1"
LISTS = [
    "/?view=all",
    "/clusters",
    "/overview",
    "/issues.csv",
    "/clusters.csv",
    "/api/issues",
    "/api/clusters",
]


def all_that_is_shown(http, *more):
    return "".join(http.get(address).text for address in [*LISTS, *more])


def test_serve_makes_a_token_and_its_link_signs_in(serve, home):
    server = serve("--demo", "--no-workers", api_token="")
    link = re.search(r"http://\S+", server.greeting)[0]
    assert stat.S_IMODE((home / "api-token").stat().st_mode) == 0o600
    with httpx2.Client(base_url=server.url, headers={"Origin": server.url}, trust_env=False) as http:
        assert (len(http.get("/api/issues").json()["issues"]), http.get("/new").status_code) == (8, 401)
        assert "Remove the samples" in http.get(link, follow_redirects=True).text
        http.post("/samples/remove")
        assert http.get("/api/issues?view=all").json()["total"] == 0
    server.stop()
    server.start()
    assert link.partition("?")[2] in server.greeting


def test_a_paste_is_hidden_until_it_is_published_and_can_be_deleted(site):
    site.http.post("/new", data={"title": SECRET, "body": body(TOPK)})
    site.settle()
    visitor = site.visitor()
    for public, is_shown in [(None, False), ("true", True), ("false", False)]:
        if public:
            site.http.post(f"{PASTED}/publish", data={"public": public})
        assert (SECRET in all_that_is_shown(visitor, PASTED)) == is_shown
        assert bool(visitor.get("/api/runs").json()["runs"]) == is_shown
    assert "This cannot be undone" in Page(site.http.post(f"{PASTED}/delete")).text
    assert site.rows(IssueRow)[0].title == SECRET
    for _ in range(2):
        Page(site.http.post(f"{PASTED}/delete", data={"confirmed": True}), 303)
    site.do_jobs()
    assert (site.runs(), site.rows(IssueRow)[0].title, site.http.get(PASTED).status_code) == ([], "", 404)


@pytest.mark.parametrize("flags", [[], ["--public"]])
def test_an_import_is_hidden_without_the_flag_even_in_a_public_repository(
    site, repo, crashgrid, tmp_path, flags
):
    site.hear(repo.open(1, "Public."))
    (file := tmp_path / "issue.json").write_text(json.dumps(as_json(2, title=SECRET, labels=[SECRET])))
    assert crashgrid("import", file, *flags).returncode == 0
    assert (SECRET in all_that_is_shown(site.visitor(), path(2))) == bool(flags)
    assert SECRET in all_that_is_shown(site.visitor("maintainer"))


def test_the_name_of_an_imported_repository_is_hidden_too(site, repo):
    site.hear(repo.open(1, body()))
    site.add(issue(1, repository=f"acme/{SECRET}"))
    assert SECRET not in all_that_is_shown(site.visitor())


def test_only_maintainers_see_what_was_edited_out(site, repo):
    site.hear(repo.open(1, body(f"import mxnet as mx\nmx.nd.load('{SECRET}')\n")))
    site.hear_and_run(repo.edit(1, body=body(f"{PASSES}print('{SECRET}')\n")))
    site.hear_and_run(repo.edit(1, body=body(PASSES)))
    pages = [f"{path(1)}{page}" for page in ("", "/revisions", "/runs/1/log", "/compare?a=1&b=2")] + [
        "/api/runs/1"
    ]
    assert [SECRET in site.visitor().get(page).text for page in pages] == [False] * 5
    assert [SECRET in site.visitor("maintainer").get(page).text for page in pages] == [True] * 5
    assert [run["id"] for run in site.visitor().get("/api/runs").json()["runs"]] == [2]


def test_the_name_of_a_private_cluster_stays_private_when_a_public_issue_joins(site, repo, github):
    site.hear(github.repository("acme/secret", private=True).open(1, body(None, POOLING_ERROR)))
    site.http.post("/clusters/1/rename", data={"name": SECRET})
    site.hear(repo.open(1, body(None, POOLING_ERROR)))
    pages = path(1), "/clusters/1", "/api/clusters/1"
    assert SECRET not in all_that_is_shown(site.visitor(), *pages)
    assert all(SECRET in site.http.get(page).text for page in pages)
    site.http.post("/clusters/1/rename", data={"name": SECRET})  # now with the public one in view
    assert all(SECRET in site.visitor().get(page).text for page in pages)


def test_a_regression_test_is_offered_once_a_maintainer_has_approved_its_script(site, repo):
    site.hear_and_run(repo.open(1, body(TOPK)))
    download = f"{path(1)}/test.py"
    assert site.http.get(download).status_code == 403
    page = Page(site.http.get(f"{path(1)}/test"))
    assert all(words in page.text for words in ("mx.nd.topk(x, k=2)", "The script has passed on no build"))
    site.http.post(f"{path(1)}/test", data={"script": page.values("input", "value")[0]})
    assert "# Warning: The script has passed on no build" in site.visitor().get(download).text
    site.hear(repo.edit(1, body=body(f"{TOPK}import os\n")))
    assert site.http.get(download).status_code == 403


def test_new_text_is_not_published_by_joining_a_public_report(site, repo):
    site.hear(repo.open(1, body(TOPK)))
    with pytest.raises(InputError, match="comes from GitHub"):
        site.add(issue(1, title=SECRET, updated_at=LATER))
    site.add(issue(2))
    site.http.post(f"{path(2)}/publish")
    site.add(issue(2, title=SECRET))
    site.add(issue(3, title=SECRET, comments=(Comment(SECRET),), updated_at=LATER))
    site.hear(repo.open(3, body(TOPK)))
    assert SECRET not in all_that_is_shown(site.visitor(), path(1), path(2), path(3))
    assert site.visitor().get(path(3)).status_code == 200


def test_a_late_delivery_does_not_show_again_what_a_sync_has_hidden(site, repo, github):
    secret = github.repository("acme/secret", private=True)
    secret.roles.clear()
    site.hear(repo.open(1, body(TOPK), SECRET))
    late = repo.comment(1, "Me too")
    repo.transfer(1, secret, 1)
    repository_id = stages.begin_sync(site.service, client := Client(site.settings), "acme/nets")
    while stages.run_sync_step(site.service, client, repository_id):
        pass
    site.hear(late)
    assert SECRET not in all_that_is_shown(site.visitor(), path(1))


def test_a_secret_that_is_edited_out_also_leaves_a_maintainers_edit(site, repo):
    code = f"key = {SECRET!r}\n{TOPK}"
    site.hear(repo.open(1, body(code)))
    site.http.post(f"{path(1)}/edit", data={"code": f"{code}print(1)\n", "base": site.issue(1).revision_id})
    site.hear(repo.edit(1, body=body(TOPK)))
    pages = [path(1), f"/api{path(1)}", *(f"{path(1)}/{end}" for end in ("revisions", "script.py", "test"))]
    assert SECRET not in all_that_is_shown(site.visitor(), *pages)
    assert "print(1)" in site.http.get(f"{path(1)}/revisions").text


def test_text_that_arrived_after_the_page_is_not_published_with_it(site):
    site.add(issue(1, title="Harmless"))
    shown = {"digest": Page(site.http.get(path(1))).field("digest")}
    site.add(issue(1, title=SECRET))
    assert "has changed" in Page(site.http.post(f"{path(1)}/publish", data=shown), 409).text
    assert SECRET not in all_that_is_shown(site.visitor(), path(1))
    Page(
        site.http.post(f"{path(1)}/publish", data={"digest": Page(site.http.get(path(1))).field("digest")}),
        303,
    )
