"""In Chromium, the forms work, with or without JavaScript."""

import pytest
from playwright.sync_api import expect

from tests.support.reports import LOADER_ERROR, PASSES, POOLING_ERROR, body, issue, path
from tests.support.store import TOKEN

pytestmark = pytest.mark.long


def test_pasting_and_rerunning_need_no_javascript(server, browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{server.url}/sign-in?token={TOKEN}&back=/new")
        page.get_by_label("Report").fill(body(f"{PASSES}print('with no JavaScript')\n"))
        page.get_by_role("button", name="Read and run").click()
        page.wait_for_url("**/issues/**")
        pasted = page.url.removeprefix(server.url)
        server.settled(pasted)
        page.reload()
        page.get_by_role("button", name="rerun 1.5.1-cpu").click()
        expect(page.locator("#panel")).to_contain_text("2 runs")
        page.get_by_role("link", name="Close").click()
        expect(page.locator("#panel")).to_have_count(0)
    server.settled(pasted)


@pytest.mark.thorough
def test_a_merge_and_a_split_survive_a_recomputation_and_a_restart(store, serve, crashgrid, page):
    for number, error in enumerate([POOLING_ERROR, POOLING_ERROR, LOADER_ERROR], 1):
        store.add(issue(number, error=error))
    store.do_jobs()
    server, members = serve(), page.locator("#members h3 > a")
    page.goto(f"{server.url}/clusters/1")
    page.get_by_label("Select acme/nets#2").check()
    page.get_by_role("button", name="Split off the selected").click()
    expect(members).to_have_text(["Crash 1"])
    page.get_by_label("Issue to merge in").fill("3")
    page.get_by_role("button", name="Merge in").click()
    expect(members).to_have_text(["Crash 1", "Crash 3"])

    assert crashgrid("recompute").stdout == "3 issues; 0 changes made.\n"
    server.stop()
    server.start()
    page.goto(f"{server.url}/clusters/2")
    expect(members).to_have_text(["Crash 1", "Crash 3"])
    page.goto(server.url + path(2))
    page.locator('#crash a[href^="/clusters/"]').click()
    expect(members).to_have_text(["Crash 2"])
