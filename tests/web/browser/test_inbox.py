"""A maintainer empties the inbox by keyboard alone."""

import pytest
from playwright.sync_api import expect

from tests.support.commands import until
from tests.support.github import APP_LOGIN, deliver
from tests.support.reports import LOADER_ERROR, POOLING_ERROR, TOPK, body, path


@pytest.mark.long
def test_from_a_full_inbox_to_an_empty_one(serve, page, console, github, repo):
    for number in range(1, 9):
        repo.open(number, body(None, f"ValueError: the mistake of kind {'abcdefghi'[number] * 5} happened"))
    repo.open(9, body(None, LOADER_ERROR))
    repo.open(10, body(None, POOLING_ERROR))
    installation, created = github.app.install(repo)
    server = serve(**{name: value for name, value in github.app_variables.items() if value is not None})
    deliver(server.http, created)
    until(lambda: server.http.get("/api/issues?view=needs-a-script").json()["total"] == 10)
    keys, rows = page.keyboard, page.locator("article.row")

    def decisions():
        listed = server.http.get("/api/issues?view=all").json()["issues"]
        return {each["number"]: each["decision"] for each in listed if each["decision"]}

    page.goto(server.url)
    with page.expect_navigation():
        keys.press("b")
    keys.type("jwcie")  # faster than the answers come
    expect(rows).to_have_count(6)
    assert decisions() == {10: "waiting", 9: "confirmed", 8: "ignored", 7: "done"}
    keys.press("u")
    expect(rows).to_have_count(7)
    expect(page.locator(":focus")).to_have_text("Crash 7")

    keys.press("n")
    keys.press("Escape")
    expect(page.locator(":focus")).to_have_text("Crash 7")
    expect(page.locator("input:checked")).to_have_count(0)
    keys.type("nAsk the team\n")
    expect(page.locator("#last-decision")).to_contain_text("left a note on acme/nets#7")
    keys.type("d99\n")
    expect(page.locator("#notice")).to_contain_text("There is no issue acme/nets#99")
    box = page.locator("#notice").bounding_box()
    assert (
        page.evaluate("([x, y]) => document.elementFromPoint(x + 9, y + 9).id", [box["x"], box["y"]])
        == "notice"
    )
    assert "422" in console.pop()
    keys.press("d")
    keys.press("Control+a")
    keys.type("9\n")
    expect(rows).to_have_count(6)
    assert decisions()[7] == "duplicate"

    with page.expect_navigation():
        keys.press("g")
    keys.press("Escape")
    with page.expect_navigation():
        keys.press("1")
    expect(page.locator("#comment")).to_be_focused()
    keys.type("Good news. ")
    with page.expect_navigation():
        keys.press("Control+Enter")
    expect(page.locator("#decisions")).to_contain_text("reached GitHub")
    [comment] = repo.comments_on(6)
    assert (repo.issues[6]["state"], comment["user"]["login"], "Good news." in comment["body"]) == (
        "closed",
        APP_LOGIN,
        True,
    )

    with page.expect_navigation():
        keys.press("b")
    keys.type("ai")
    expect(page.locator("#results")).to_contain_text("The inbox is empty.")

    deliver(server.http, installation.sends(repo.comment(10, f"Here:\n```python\n{TOPK}```")))
    until(lambda: 10 not in decisions())
    page.reload()
    expect(rows).to_contain_text(["It came back because a script was added."])
    page.goto(server.url + path(10))
    keys.type("d99\n")
    expect(page.locator("#notice")).to_contain_text("There is no issue acme/nets#99")
    assert "422" in console.pop()
    keys.press("Escape")
    keys.type("nSeen\n")
    expect(page.locator("#decisions")).to_contain_text("Seen")
    expect(page.locator("#decision-note")).to_have_value("")
    keys.press("c")
    expect(page.locator("#conclusion")).to_contain_text("confirmed")
