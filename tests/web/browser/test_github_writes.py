import pytest
from playwright.sync_api import expect

from tests.support.commands import until
from tests.support.github import deliver
from tests.support.reports import body, path

pytestmark = pytest.mark.long


@pytest.mark.thorough
def test_a_refused_write_keeps_what_was_typed_and_is_then_sent(page, console, serve, github, repo):
    server = serve(**github.variables)
    deliver(server.http, repo.open(1, body()))
    until(lambda: "no script" in server.http.get(path(1)).text)

    page.goto(f"{server.url}{path(1)}/github?kind=label")
    page.locator("#names").fill("needs traige")
    page.locator("#comment").fill("My own words")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean “needs triage”?")
    expect(page.locator("#names")).to_have_value("needs traige")
    expect(page.locator("#comment")).to_have_value("My own words")

    page.on("dialog", lambda dialog: dialog.accept())  # leaving loses the refused text
    page.goto(f"{server.url}{path(1)}/github?kind=ask")
    page.locator("#comment").fill("Which version?")
    deliver(server.http, repo.comment(1, "It is version 1.5.1."))
    until(lambda: "It is version" in server.http.get(path(1)).text)
    until(lambda: 'id="unread"' not in server.http.get(path(1)).text)
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("has changed since you opened")
    expect(page.locator("#comment")).to_have_value("Which version?")
    expect(page.locator("#new-draft")).to_contain_text("a complete script")

    page.locator("#comment").fill("A script, please?")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#written")).to_contain_text("reached GitHub")
    assert repo.comments_on(1)[-1]["body"].endswith("A script, please?")
    assert ["status of 4" in message for message in console] == [True, True]
    console.clear()
