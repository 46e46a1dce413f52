"""In Chromium, pages keep what was typed, and stay where the maintainer was."""

import pytest
from playwright.sync_api import expect

from tests.support.reports import PASSES, TOPK, issue, path
from tests.support.store import TOKEN

pytestmark = pytest.mark.long


def sign_in(page):
    page.get_by_label("API token").fill(TOKEN)
    page.get_by_role("button", name="Sign in").click()


def test_signing_in_leads_back_and_an_ended_sign_in_loses_no_edit(server, visitor_page, console):
    page, address = visitor_page, server.paste(f"{PASSES}# signed out\n")
    page.goto(f"{server.url}{address}?build=1.5.1-cpu")
    page.get_by_role("link", name="Sign in", exact=True).click()
    sign_in(page)
    expect(page).to_have_url(f"{server.url}{address}?build=1.5.1-cpu")

    server.settled(address)
    page.goto(f"{server.url}{address}/edit")
    page.locator("#code").fill(f"{PASSES}# typed")
    page.locator("#uploads").set_input_files(
        {"name": 'a "b".txt', "mimeType": "text/plain", "buffer": b"\0\xff"}
    )
    page.context.clear_cookies()
    page.get_by_role("button", name="Save and run").click()
    expect(page.get_by_label("Script")).to_have_value(f"{PASSES}# typed")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open a new tab to sign in").click()
    sign_in(opened.value)
    expect(opened.value).to_have_url(f"{server.url}{address}/edit")
    page.get_by_role("button", name="Send it again").click()
    expect(page.locator("#script")).to_contain_text("# typed")
    assert server.settled(address)["script"]["files"] == ['a "b".txt']
    assert ["404" in message for message in console] == [True, True]
    console.clear()


def test_leaving_the_editor_after_a_refusal_asks_first(server, page, console):
    address = server.paste(f"{PASSES}# refused\n")
    page.goto(f"{server.url}{address}/edit")
    page.locator("#code").fill("x = (")
    page.get_by_role("button", name="Save and run").click()
    expect(page.locator(".problem")).to_contain_text("Not saved")
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("link", name="Cancel").click(no_wait_after=True)
    assert (asked.value.type, "422" in console.pop()) == ("beforeunload", True)
    expect(page.locator("#code")).to_have_value("x = (")


def test_an_update_after_the_sign_in_has_ended_keeps_a_typed_note(store, serve, visitor_page, console):
    store.add(issue(1, TOPK))
    store.http.post(f"{path(1)}/publish")
    server, page = serve("--no-workers"), visitor_page
    page.goto(f"{server.url}/sign-in?token={TOKEN}&back={path(1)}")
    page.get_by_label("Note", exact=True).fill("Half a thought")
    page.context.clear_cookies()
    expect(page.locator("#notice")).to_contain_text("Your sign-in has ended")
    expect(page.get_by_label("Note", exact=True)).to_have_value("Half a thought")
    page.close()
    assert all("401" in message for message in console)
    console.clear()


def test_a_decision_keeps_the_lists_query_and_its_keys(store, serve, page):
    for number in range(1, 54):
        store.add(issue(number, title=f"Zebra {number}"), run=False)
    server = serve("--no-workers")
    page.goto(f"{server.url}/?view=inbox&q=zebra")
    page.keyboard.type("jc")
    expect(page.locator("#last-decision")).to_contain_text("as confirmed")
    page.get_by_role("link", name="Next").click()
    expect(page).to_have_url(f"{server.url}/?view=inbox&q=zebra&page=2")

    page.goto(f"{server.url}/?view=inbox&q=%231")
    page.keyboard.type("jd2\n")
    expect(page.locator("article.row")).to_have_count(0)
    page.keyboard.press("u")
    expect(page.locator("article.row")).to_have_count(1)
