"""Search, filters and order, on each database's own full-text index."""

import csv
import io
from datetime import UTC, datetime

import pytest

from app.reports.issue import Comment
from tests.support.pages import Page
from tests.support.reports import (
    LOADER_ERROR,
    POOLING_ERROR,
    SIGFPE,
    SIGFPE_ERROR,
    TOPK,
    body,
    issue,
)
from tests.support.store import Store

pytestmark = pytest.mark.both_databases

FRAMES = "\nStack trace:\n  [bt] (0) /lib/libmxnet.so(_ZN5mxnet2op16MKLDNNPoolingFwd4InitEv+0x2c) [0x7f01]"


def found(store, **query):
    return Page(store.http.get("/", params=query)).issues


def test_titles_bodies_comments_messages_frames_and_operators_are_searched(store):
    store.add(issue(1, title="Überlauf in 卷积 layers", error=POOLING_ERROR + FRAMES))
    store.add(
        issue(2, body=body(None, LOADER_ERROR) + "On mxnet 1.3.1", comments=(Comment("Me too, with zebras"),))
    )
    store.add(issue(3, SIGFPE, SIGFPE_ERROR, state="closed"))
    store.settle()
    expected = {
        "ÜBERLAUF": [1],
        "卷积": [1],
        "zebra": [2],
        "record file ends": [2],
        "1.3.1": [2],
        "1.3.0": [],
        "MKLDNNPoolingFwd": [1],
        "leakyrelu sigfpe": [3],
        "#3": [3],
        "check failed": [2, 1],
        "zebras kernel": [],
    }
    assert {words: found(store, q=words) for words in expected} == expected
    assert "Open crashes 0" in Page(store.http.get("/?q=sigfpe")).text


def test_the_index_follows_an_edit(store):
    store.add(issue(1, title="Zebra"))
    store.add(issue(1, title="Okapi", updated_at=datetime(2030, 1, 1, tzinfo=UTC)))
    assert (found(store, q="zebra"), found(store, q="okapi")) == ([], [1])


def test_no_search_is_an_operator(store):
    store.add(issue(1, title="yak or gnu"))
    store.add(issue(2, title="gnu alone"))
    for words in (
        "yak OR gnu",
        '"yak',
        "yak*:* & !gnu",
        "-yak ^gnu",
        "yak'); --",
        "yak\\",
        "yak\0",
    ):
        assert found(store, q=words) == [1], words
    for words in ("%", "*", "NEAR(", "words:gnu", "'"):
        assert found(store, q=words) == [], words


def test_a_pasted_trace_finds_its_crash_and_gets_a_short_address(store):
    store.add(issue(1, error=POOLING_ERROR, state="closed"))
    store.add(issue(2, error=LOADER_ERROR))
    store.add(issue(3, error=f"{LOADER_ERROR}\n\n{POOLING_ERROR}"))  # there, but not as its crash
    elsewhere = POOLING_ERROR.replace("10:01:02", "23:59:59").replace("145", "9")
    trace = (
        "Traceback (most recent call last):\r\n"
        + '  File "train.py", line 7, in step\r\n    step()\r\n' * 900
        + elsewhere
    )
    response = store.http.post("/search", data={"q": trace, "label": "", "asked": ""})
    assert Page(response).issues == [1, 3]
    assert len(str(response.url)) < 200
    assert found(store, q=elsewhere) == [1, 3]
    again = store.http.post(
        "/search", data={**response.url.params, "asked": response.url.params["q"], "q": "record"}
    )
    assert Page(again).issues == [3, 2]


def test_filters_and_orders(home):
    store = Store(home, "1.5.1-cpu,1.6.0-cpu")
    store.add(issue(1, TOPK, labels=("Bug", "a b"), created_at=datetime(2019, 12, 31, tzinfo=UTC)))
    store.add(issue(2, SIGFPE, SIGFPE_ERROR, labels=("Bug",), created_at=datetime(2020, 1, 1, tzinfo=UTC)))
    store.add(issue(3, repository="acme/other"))
    store.settle()
    expected = {
        "repo=ACME/other": [3],
        "repo=no/such": [],
        "label=a+b": [1],
        "label=Bug&version=1.6.0": [2],
        "version=1.6.0&verdict=passed": [1],
        "backend=cpu&label=&verdict=": [2, 1],
        "backend=mkldnn": [],
        "operator=leakyrelu": [2],
        "month=2019-12": [1],
        "sort=oldest": [1, 2, 3],
    }
    assert {query: Page(store.http.get(f"/?{query}")).issues for query in expected} == expected
    for query in ("backend=tpu", "month=2019-13", "label=%00", "page=0", "since=0001-01-01T00:00:00%2B05:00"):
        assert store.http.get(f"/?{query}").status_code == 422, query

    overview = Page(store.http.get("/overview"))
    marks = {
        "/?version=1.5.1&backend=cpu": [2, 1],
        "/?version=1.6.0&backend=cpu": [2],
        "/?operator=topk": [1],
        "/?view=all&month=2020-01": [2],
    }
    assert {link: Page(store.http.get(link)).issues for link in overview.links if link in marks} == marks
    assert "CPU 2of 2 1of 2" in overview.text


def test_what_changed_since_the_last_visit(store):
    store.add(issue(1))
    assert found(store, view="changed") == []  # the first visit
    store.add(issue(2))
    an_hour_ago = int(datetime.now(UTC).timestamp()) - 3700
    with store.service.write() as session:
        session.get(type(store.issue(1)), 1).changed_at = datetime.fromtimestamp(an_hour_ago - 1, UTC)
    store.http.cookies.clear()
    first = store.http.get("/?view=changed", headers={"Cookie": f"crashgrid_visit=1000000000-{an_hour_ago}"})
    assert Page(first).issues == found(store, view="changed") == [2]  # and for the rest of this visit
    store.add(issue(1, state="closed", updated_at=datetime(2030, 1, 1, tzinfo=UTC)))
    assert found(store, view="changed") == [1, 2]


def test_in_a_spreadsheet_a_title_stays_text(store):
    titles = ["=1+1", "+1", "-1", "@SUM(1)", "\t=1", 'a;=1,"b"\n=2', "Über"]
    for number, title in enumerate(titles, 1):
        store.add(issue(number, title=title))
    rows = list(
        csv.DictReader(io.StringIO(store.http.get("/issues.csv?sort=oldest").content.decode("utf-8-sig")))
    )
    assert [row["title"] for row in rows] == [
        "'=1+1",
        "'+1",
        "'-1",
        "'@SUM(1)",
        "'=1",
        'a;\'=1,"b" =2',
        "Über",
    ]
    assert {row["status"] for row in rows} == {"no_script"}
    assert len(store.http.get("/issues.csv?q=über").text.splitlines()) == 2


@pytest.mark.both_databases
def test_what_a_search_names_outright_comes_first(store):
    store.add(issue(7, error=POOLING_ERROR, repository="apache/mxnet"))
    for number in (8, 9):
        store.add(issue(number, body="It fails 7 times with mxnet, on a wide window."))
    store.do_jobs()
    cluster = store.issue(7, "apache/mxnet").cluster_id
    store.http.post(f"/clusters/{cluster}/rename", data={"name": "Wide Windows"})
    for text in ("7", "mxnet#7", "MXNet #7", "wide window"):
        assert Page(store.http.get("/", params={"q": text})).issues == [7, 9, 8], text
    assert "such a name: Wide Windows" in Page(store.http.get("/?q=wide+window")).text
    store.http.post("/issues/acme/nets/8/publish")
    assert "Wide Windows" not in store.anonymous.get("/?q=wide+window").text
