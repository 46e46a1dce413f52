"""In Chromium, a slip of the hand does no harm and loses nothing."""

import pytest
from playwright.sync_api import expect

from app.store.tables.activity import ActionRow
from app.store.tables.clusters import CorrectionRow
from tests.support.commands import until
from tests.support.github import GitHub, deliver
from tests.support.reports import LOADER_ERROR, PASSES, TOPK, body, issue, path
from tests.support.store import TOKEN


@pytest.fixture
def idle(store, serve):
    """A service with two reports of one crash, which runs nothing."""
    for number in (1, 2):
        store.add(issue(number, TOPK, LOADER_ERROR), run=False)
    store.do_jobs()
    return serve("--no-workers")


@pytest.mark.long
@pytest.mark.thorough
def test_a_double_click_approves_once_and_another_watcher_sees_it_start(serve, page, browser):
    with GitHub() as github, browser.new_context() as context:
        server, watcher = serve(**github.variables, require_approval=True), context.new_page()
        deliver(server.http, github.repository().open(1, body(PASSES)))
        until(lambda: "Approve and run" in server.http.get(path(1)).text)
        server.settled(path(1))
        for each in (watcher, page):
            each.goto(server.url + path(1))
        expect(watcher.locator("#approval")).to_be_visible()
        page.get_by_role("button", name="Approve and run").dblclick()
        for each in (watcher, page):
            expect(each.locator("#cell-1\\.5\\.1-cpu")).to_contain_text("passed")
    expect(page.locator("#notice")).to_be_hidden()
    assert [row.description for row in server.store.rows(ActionRow)] == ["approved its script"]


@pytest.mark.long
@pytest.mark.thorough
def test_forms_keep_what_was_typed_and_enter_on_a_tick_does_nothing(idle, page, console):
    page.goto(f"{idle.url}/clusters/1")
    page.get_by_label("Select acme/nets#2").check()
    page.keyboard.press("Enter")
    page.get_by_label("Issue to merge in").fill("the other one")
    page.get_by_role("button", name="Merge in").click()
    expect(page.locator("main .problem")).to_contain_text("as a number")
    expect(page.get_by_label("Issue to merge in")).to_have_value("the other one")
    assert idle.store.rows(CorrectionRow) == []

    page.goto(idle.url)
    page.get_by_role("button", name="Rerun the selected").click()
    expect(page.locator("#results .problem")).to_have_text("Tick the issues to rerun first.")

    page.goto(f"{idle.url}/new")
    page.get_by_label("Report").evaluate("box => box.value = 'a long report\\n'.repeat(80_000)")
    page.get_by_role("button", name="Read and run").click()
    expect(page.locator("main .problem")).to_contain_text("262,144 bytes")
    assert page.get_by_label("Report").evaluate("box => box.value.length") == 14 * 80_000
    assert all("422" in message for message in console)
    console.clear()


def test_a_build_that_is_chosen_by_keyboard_is_the_one_that_is_queued(idle, page):
    page.goto(f"{idle.url}/rerun")
    page.get_by_label("On", exact=True).focus()
    page.keyboard.type("1.8.0-c")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**/builds/1.8.0-cpu")
    idle.store.do_jobs()
    assert {run.build_id for run in idle.store.runs()} == {"1.8.0-cpu"}


def test_the_overruling_in_force_is_in_its_form(idle, page):
    idle.http.post(f"{path(1)}/overrule", data={"status": "blocked", "note": "It needs a cluster"})
    page.goto(idle.url + path(1))
    expect(page.get_by_label("The true conclusion")).to_have_value("blocked")
    expect(page.get_by_label("Why")).to_have_value("It needs a cluster")


def test_back_shows_no_private_page_after_signing_out(idle, visitor_page, console):
    page = visitor_page
    page.goto(f"{idle.url}/sign-in?token={TOKEN}")
    page.get_by_role("link", name="Crash 1").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Nothing is public here")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("Not found")
    console[:] = [message for message in console if "404" not in message]


def test_keys_that_come_before_the_pages_first_timer_do_not_leave_it(idle, page, console):
    page.add_init_script("setTimeout = () => 0")  # a busy browser handles keys before timers
    page.goto(idle.url + path(1))
    page.keyboard.type("d99\n")
    until(lambda: page.wait_for_timeout(1) or console)
    assert "422" in console.pop()
    assert page.url == idle.url + path(1)
    expect(page.locator("#notice")).to_contain_text("There is no issue acme/nets#99")


def test_leaving_a_page_asks_first_only_if_typed_text_would_be_lost(idle, page):
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.goto(f"{idle.url}{path(1)}/github")
    page.get_by_role("link", name="Close as fixed").click()
    page.wait_for_url("**kind=close_fixed")
    page.locator("#comment").fill("My own words")
    page.get_by_role("link", name="Reply").click(no_wait_after=True)
    until(lambda: page.wait_for_timeout(1) or asked)
    expect(page.locator("#comment")).to_have_value("My own words")

    page.locator("#comment").evaluate("box => box.value = box.defaultValue")
    page.goto(f"{idle.url}/new")
    page.get_by_label("Report").fill(body(PASSES))
    page.get_by_role("button", name="Read and run").click()
    page.wait_for_url("**/issues/**")
    assert asked == ["beforeunload"]
