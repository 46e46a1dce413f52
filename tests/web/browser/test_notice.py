"""In Chromium, a request that fails says so and leaves the page as it was."""

from playwright.sync_api import expect


def test_a_refusal_shows_the_servers_words(server, crash, page, console):
    page.goto(server.url + crash)
    rerun = page.get_by_role("button", name="rerun 1.5.1-cpu")
    rerun.evaluate("button => button.value = '0.1-cpu'")
    rerun.click()
    expect(page.locator("#notice")).to_contain_text("unknown build '0.1-cpu'")
    expect(page.locator("#conclusion")).to_contain_text("Still broken")
    assert "422" in console.pop()


def test_a_lost_connection_shows_until_a_request_succeeds(server, crash, page, console):
    page.goto(server.url + crash)
    link = page.get_by_role("link", name="1.5.1-cpu: reproduced")
    page.context.set_offline(True)
    link.click()
    expect(page.locator("#notice")).to_have_text("The server cannot be reached.")
    page.context.set_offline(False)
    link.click()
    expect(page.locator("#panel")).to_be_visible()
    expect(page.locator("#notice")).to_be_hidden()
    console.clear()
