import pytest
from playwright.sync_api import expect

from tests.support.commands import until
from tests.support.github import GitHub, deliver
from tests.support.reports import TOPK, body, path

pytestmark = pytest.mark.long


def test_a_maintainer_signs_in_approves_and_signs_out(visitor_page, serve):
    page = visitor_page
    with GitHub() as github:
        repo = github.repository()
        repo.roles["ada"] = "triage"
        # By another name it is another site, so the cookies have to survive the way back.
        elsewhere = {"github_url": github.url.replace("127.0.0.1", "localhost")}
        server = serve(**github.oauth_variables | elsewhere, require_approval=True)
        github.visitor, github.callback = "ada", f"{server.url}/sign-in/callback"
        deliver(server.http, repo.open(1, body(TOPK)))
        until(lambda: "Waiting for approval" in server.http.get(path(1)).text)

        page.goto(server.url + path(1))
        expect(page.get_by_role("button")).to_have_count(0)
        page.get_by_role("link", name="Sign in").click()
        page.get_by_role("button", name="Approve and run").click()
        expect(page.locator("#conclusion")).to_contain_text("Still broken on 1.5.1-cpu")
        expect(page.locator("#crash")).to_contain_text("ada approved its script")
        expect(page.locator("#approval")).to_have_count(0)

        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_role("link", name="Sign in")).to_be_visible()
