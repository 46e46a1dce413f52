"""A maintainer accepts a model's draft from the inbox."""

import pytest
from playwright.sync_api import expect

from tests.support.model import Model, call, propose
from tests.support.reports import TOPK


@pytest.mark.long
@pytest.mark.thorough
def test_one_key_accepts_the_draft_of_the_focused_row_only(serve, page):
    tries = (call("try_script", code=code) for code in (TOPK, TOPK.replace("float16", "float32")))
    with Model(*tries, propose()) as model:
        server = serve(**model.variables, builds="1.5.1-cpu,1.8.0-cpu")
        drafted = server.paste(title="topk fails for half floats")
        server.http.post(f"{drafted}/publish")
        server.paste(title="A hidden report", error="Segmentation fault")
        page.goto(f"{server.url}{drafted}")
        expect(page.locator(".trial .proof")).to_contain_text("fails on 1.5.1, passes on 1.8.0")
    page.goto(f"{server.url}/?view=inbox")
    page.keyboard.type("jy")
    expect(page.locator(":focus")).to_have_text("A hidden report")
    assert server.report(drafted)["script"] is None
    with page.expect_navigation():
        page.keyboard.type("jy")
    assert page.url.endswith("/?view=inbox")
    assert server.settled(drafted)["conclusion"]["status"] == "fixed"
