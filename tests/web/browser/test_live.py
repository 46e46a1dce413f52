"""In Chromium, an issue's page follows its runs with no reload."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.support.commands import descendants, freeze_script, until
from tests.support.reports import PASSES, sleeps

WATCH_CELL = """() => {
  window.seen = [];
  new MutationObserver(() => seen.push(document.getElementById("cell-1.5.1-cpu").dataset.verdict))
    .observe(document.body, {subtree: true, attributeFilter: ["data-verdict"]});
}"""


def cell(page, build):
    return page.locator(f'[id="cell-{build}"]')


def test_a_rerun_goes_through_queued_and_running_and_then_the_page_stops_asking(server, page):
    path = server.paste(sleeps(1.5))
    server.settled(path)
    page.clock.install()
    page.goto(server.url + path)
    page.evaluate(WATCH_CELL)
    page.get_by_role("button", name="rerun 1.5.1-cpu").click()
    expect(cell(page, "1.5.1-cpu")).to_contain_text("2 runs")
    seen = page.evaluate("seen")  # a reload would have lost it
    assert [verdict for verdict, _ in itertools.groupby(seen)] == ["queued", "running", "passed"]

    expect(page.locator("[hx-trigger]")).to_have_count(0)
    page.evaluate("window.asked = 0, document.addEventListener('htmx:before:request', () => asked++)")
    page.clock.run_for(60_000)
    assert page.evaluate("asked") == 0
    cell(page, "1.5.1-cpu").get_by_role("link").click()
    expect(page.locator("#panel")).to_be_visible()
    assert page.evaluate("asked") == 1


def test_a_build_outside_the_set_can_be_run(server, page):
    page.goto(server.url + server.paste(f"{PASSES}print('elsewhere')\n"))
    page.get_by_text("Run on another build").click()
    page.get_by_role("button", name="run 1.8.0-cpu").click()
    expect(cell(page, "1.8.0-cpu")).to_have_attribute("data-verdict", "passed")


@pytest.mark.long
@pytest.mark.thorough
def test_a_slow_poll_never_brings_back_the_panel_that_was_left(server, page):
    path = server.paste(sleeps(1))
    server.settled(path)
    server.http.post(f"{path}/runs", data={"build": "1.8.0-cpu"})
    frozen = freeze_script(server.process)  # so the page goes on polling
    held = []
    page.route("**/live?*&run=0", lambda route: held.append((route, route.fetch())))

    def poll_is_held():
        page.wait_for_timeout(1)  # Playwright calls handlers only while it waits
        return held

    try:
        page.goto(server.url + path)
        for build in ("1.5.1-cpu", "1.8.0-cpu", "1.5.1-cpu"):
            until(poll_is_held)
            route, stale = held.pop()
            cell(page, build).get_by_role("link").click()
            expect(page.locator("#panel h2")).to_contain_text(build)
            route.fulfill(response=stale)
            until(poll_is_held)
            assert f"build={build}" in held[0][0].request.url
            assert build in page.locator("#panel h2").inner_text()
            assert page.url.endswith(f"?build={build}")
        assert page.locator("#notice").is_hidden()
    finally:
        page.unroute_all(behavior="ignoreErrors")
        for process in set(frozen) & set(descendants(server.process)):
            process.resume()
    server.settled(path)


def test_the_list_fills_by_itself(server, page):
    server.paste(sleeps(2), title="Watched from the list")
    page.goto(server.url)
    row = page.locator("article", has_text="Watched from the list")
    expect(row.locator(".status")).to_have_text("not reproduced")
    expect(page.locator("[id^=poll-]")).to_have_count(0)
