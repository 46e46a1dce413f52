"""Whatever a report or its script says stays text."""

import json
import re
from urllib.parse import urlencode

import pytest

from app.web.rendering.markup import markdown
from tests.support.pages import Page
from tests.support.reports import body, github

TAGS = "\"'><script>alert(1)</script><img src=x onerror=alert(1)><b hx-post=/evil data-hx-get=/evil>"
HOSTILE = f"\x1b[31mred{TAGS}\x07"
BODY = f"""{HOSTILE}

[a](javascript:alert(1)) <a href="JaVaScRiPt:alert(1)">b</a> <a href="/evil">c</a>
![shot](https://images.example/shot.png) <iframe src="/evil"></iframe> <form action="/evil"><button>Go</button></form>
<style>body {{ display: none }}</style> <p id="evil" style="position: fixed">d</p>
"""


def assert_inert(page):
    assert not re.search(r"[\x00\x07\x1b]", page.html)
    loaded = [
        found.get("src", "") for tag, found in page.elements if tag in ("script", "img", "iframe", "style")
    ]
    assert all(re.fullmatch(r"/static/[\w.]+|/issues/[\w/]+/badge.svg\?\w+", source) for source in loaded)
    for _, attributes in page.elements:
        assert not {"onerror", "style"} & set(attributes)
        for name in set(attributes) - {"title", "value", "aria-label"}:
            is_quoted = name == "href" and re.fullmatch(r"/[\w./]*\?[\w%=&+./-]+", attributes[name])
            assert is_quoted or not re.search("evil|javascript", attributes[name] or "", re.I)


def test_on_every_page_that_shows_it(server):
    code = f"import mxnet as mx\nprint({HOSTILE!r}, '\\0')  # {HOSTILE}\nraise ValueError({HOSTILE!r})\n"
    hostile = github(
        666,
        title=HOSTILE,
        body=body(code, f"ValueError: {HOSTILE}") + BODY,
        user={"login": HOSTILE},
        labels=[HOSTILE],
        comments=[{"body": BODY, "user": {"login": HOSTILE}}],
    )
    path = server.paste(title="", text=json.dumps(hostile))
    cluster = f"/clusters/{server.settled(path)['cluster']}"
    server.http.post(f"{cluster}/rename", data={"name": HOSTILE})
    run = server.http.get(f"/api{path}/runs").json()["runs"][0]["id"]
    ends = ("?build=1.5.1-cpu", "/edit", "/revisions", f"/compare?a={run}&b={run}")
    searches = (
        f"{start}?{urlencode({name: HOSTILE})}" for start in ("/", "/rerun") for name in ("q", "label")
    )
    for address in ("/", "/clusters", "/overview", cluster, *searches, *(path + end for end in ends)):
        page = Page(server.http.get(address))
        assert_inert(page)
        assert f"red{TAGS}" in page.text or address == "/overview", address
    page = Page(server.http.get(f"{path}?build=1.5.1-cpu"))
    assert re.search(rf"Log of run \d+ .* as text red{re.escape(TAGS)}", page.text)
    assert "https://images.example/shot.png" in page.links


@pytest.mark.parametrize("odd", ["\0", "\ud800"], ids=ascii)
def test_json_may_hold_what_utf8_or_a_database_cannot(store, odd):
    item = github(1, title=f"a{odd}b", body=body() + odd, labels=[odd], comments=[{"body": odd}])
    page = Page(store.http.post("/new", data={"body": json.dumps(item)}))
    assert "It crashes." in page.text
    assert re.fullmatch(r"a[?\ufffd]?b", store.issue(1).title)


def test_half_a_surrogate_pair_becomes_a_question_mark(store):
    response = store.http.post("/new", data={"body": json.dumps(github(1, title="a\udc00b"))})
    assert "a?b" in Page(response).text


@pytest.mark.parametrize("moment", ["0001-01-01T00:00:00+05:00", "9999-12-31T23:59:59-05:00"])
def test_a_date_may_lie_at_the_end_of_the_calendar(store, moment):
    item = github(1, created_at=moment, updated_at=moment, comments=[{"body": "Hi", "created_at": moment}])
    assert "Crash 1" in Page(store.http.post("/new", data={"body": json.dumps(item)})).text


@pytest.mark.parametrize(
    "text", [">" * 20_000 + " deep", "<div>" * 19_000, "|a" * 5000], ids=["quote", "div", "table"]
)
def test_markup_that_would_take_long_to_render_is_shown_as_text(text):
    assert markdown(text).startswith("<pre ")


def test_escaped_brackets_stay_visible():
    assert markdown("a vector&lt;float&gt;") == "<p>a vector&lt;float&gt;</p>\n"
