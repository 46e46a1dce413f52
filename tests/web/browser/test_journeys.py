"""A maintainer's morning in Chromium, and what axe-core says of each page."""

import json
import shlex

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.commands import run_command, until
from tests.support.reports import (
    LOADER_ERROR,
    NEEDS_GPU,
    POOLING_ERROR,
    SIGFPE,
    SIGFPE_ERROR,
    TOPK,
    github,
    path,
)
from tests.support.server import Server
from tests.support.store import TOKEN, Store

PRINTS = "import time\nimport mxnet as mx\nfor n in range(600):\n    print('step', n, flush=True)\n    time.sleep(0.1)\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory, installed):
    issues = [
        github(1, TOPK, title="topk and float16", labels=["Operator"]),
        github(2, SIGFPE, SIGFPE_ERROR, title="An empty batch"),
        github(3, None, POOLING_ERROR, title="A wide kernel"),
        github(4, None, LOADER_ERROR, title="A short record"),
        github(5, NEEDS_GPU, title="On a card"),
        github(6, None, SIGFPE_ERROR, title="No script yet"),
    ]
    store = Store(home := tmp_path_factory.mktemp("home"), builds := "1.5.1-cpu,1.6.0-cpu")
    store.http.post("/new", data={"body": json.dumps(issues)})
    store.settle()
    with Server(home, builds=builds) as server:
        for number in range(1, 7):
            server.settled(path(number))
        yield server
        assert "Traceback" not in server.log


def titles(page):
    return page.locator("article h2 > a")


def test_browse_filter_search_open_and_back(site, page):
    page.goto(site.url)
    page.get_by_role("link", name="Open but fixed").click()
    expect(titles(page)).to_have_text(["topk and float16"])
    page.go_back()
    page.get_by_label("Version").select_option("1.6.0")
    page.get_by_role("button", name="Search").click()
    expect(titles(page)).to_contain_text(["An empty batch"])
    expect(page).to_have_url(f"{site.url}/?version=1.6.0")
    page.go_back()
    expect(page.get_by_label("Version")).to_have_value("")

    page.keyboard.press("/")
    page.keyboard.insert_text(f"Traceback (most recent call last):\n{POOLING_ERROR}")
    page.keyboard.press("Enter")
    expect(titles(page)).to_have_text(["A wide kernel"])
    page.goto(f"{site.url}/?sort=oldest")
    for key in ("j", "j", "j", "k", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", level=1)).to_have_text("An empty batch")


@pytest.mark.long
def test_selected_rows_are_counted_and_rerun(site, page):
    before = site.report(path(2))["matrix"]["1.6.0-cpu"]["runs"]
    page.goto(site.url)
    page.get_by_label("Select acme/nets#2").check()
    page.get_by_role("button", name="Rerun the selected").click()
    page.get_by_role("button", name="Queue 2 runs").click()
    until(lambda: site.report(path(2))["matrix"]["1.6.0-cpu"]["runs"] == before + 1)


def test_write_a_script_and_see_it_reproduce(site, page):
    page.goto(site.url + path(6))
    page.get_by_role("link", name="Write a script").click()
    page.locator("#code").fill(SIGFPE)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#conclusion")).to_contain_text("Still broken")
    page.get_by_role("link", name="Revisions").click()
    expect(page.locator("ins").last).to_have_text("mx.nd.waitall()")


def test_merge_two_reports(site, page):
    page.goto(site.url + path(3))
    page.locator("#crash a[href^='/clusters/']").click()
    page.get_by_label("Issue to merge in").fill("4")
    page.get_by_role("button", name="Merge in").click()
    expect(page.locator("article h3 > a")).to_have_text(["A wide kernel", "A short record"])


def test_compare_two_runs_and_repeat_one_at_home(site, page, tmp_path, monkeypatch):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{site.url}/sign-in?token={TOKEN}")  # a download sends cookies, and no extra header
    page.goto(f"{site.url}{path(1)}?build=1.5.1-cpu")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    monkeypatch.chdir(tmp_path)
    command = shlex.split(page.evaluate("navigator.clipboard.readText()"))
    arguments = command[command.index("check") :]
    assert "1.5.1-cpu  reproduced" in run_command(tmp_path, *arguments, COLUMNS=200).stdout

    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".panel h2")).to_have_text(["reproduced", "passed"])
    expect(page.locator("del", has_text="does not support float16")).to_be_visible()


@pytest.mark.long
def test_a_running_log_grows_while_focus_scroll_panels_and_typing_stay(site, page):
    address = site.paste(PRINTS, title="It prints")
    page.goto(f"{site.url}{address}?build=1.6.0-cpu")
    expect(page.locator(".tail")).to_contain_text("step")
    page.get_by_text("Overrule the conclusion").click()
    page.get_by_label("The true conclusion").select_option("blocked")
    page.get_by_label("Why").fill("half a thought")
    scrolled, seen = (
        page.get_by_label("Why").bounding_box()["y"],
        int(page.locator(".tail").inner_text().split()[-1]),
    )
    expect(page.locator(".tail")).to_contain_text(f"step {seen + 20}")
    expect(page.get_by_label("Why")).to_be_focused()
    expect(page.get_by_label("Why")).to_have_value("half a thought")
    expect(page.get_by_label("The true conclusion")).to_have_value("blocked")
    assert page.get_by_label("Why").bounding_box()["y"] == pytest.approx(scrolled, abs=2)

    page.goto(site.url)
    page.get_by_label("Select acme/nets#1").check()
    page.locator("#q").fill("half a word")
    site.http.post(f"{address}/cancel")
    expect(page.locator("article", has_text="It prints").locator(".status")).to_have_text("blocked")
    expect(page.get_by_label("Select acme/nets#1")).to_be_checked()
    expect(page.locator("#q")).to_have_value("half a word")


def test_searching_works_without_javascript(site, browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{site.url}/sign-in?token={TOKEN}&back=/overview")
        page.get_by_label("Search the issues").fill("wide kernel")
        page.get_by_role("button", name="Search").click()
        expect(titles(page)).to_have_text(["A wide kernel"])


@pytest.mark.long
@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_axe_finds_nothing_serious_and_no_page_is_wider_than_its_window(site, page, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    cluster = site.report(path(1))["cluster"]
    addresses = [
        "/",
        "/?q=nothing",
        "/?view=inbox",
        "/overview",
        "/clusters",
        f"/clusters/{cluster}",
        "/builds",
        "/builds/1.6.0-cpu",
    ]
    addresses += ["/activity", "/new", "/sign-in", "/rerun", "/api/docs", path(3), path(5)]
    addresses += [
        path(1) + end for end in ("?build=1.5.1-cpu", "/edit", "/revisions", "/github", "/compare?a=1&b=2")
    ]
    faults = []
    for address in addresses:
        page.goto(site.url + address)
        page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        for found in Axe().run(page).response["violations"]:
            if found["impact"] in ("serious", "critical"):
                faults.append(
                    (
                        address,
                        found["id"],
                        found["nodes"][0]["html"][:200],
                        found["nodes"][0]["failureSummary"],
                    )
                )
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append((address, "too wide"))
    assert faults == []
