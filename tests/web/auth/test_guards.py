"""Who may ask, and who may write."""

import httpx2
import pytest

from app.store.tables.issues import IssueRow
from tests.support.reports import PASSES, issue, path
from tests.support.store import TOKEN

FORMS = [
    "/new",
    f"{path(1)}/runs",
    f"{path(1)}/merge",
    "/clusters/1/split",
    "/clusters/1/rename",
    "/choices/1/undo",
]


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:8000", 200), ("[::1]:8000", 200), ("other.example", 400), ("localhost.other.example", 400)],
)
def test_only_our_own_names_are_served(server, host, status):
    assert server.http.get("/", headers={"Host": host}).status_code == status


def test_more_names_can_be_allowed(store):
    store.settings.allowed_hosts = ["grid.example"]
    assert store.http.get("/", headers={"Host": "grid.example"}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": "null"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_no_form_is_taken_from_elsewhere(server, headers):
    stored, data = len(server.store.rows(IssueRow)), {"body": "Forged", "build": "1.5.1-cpu", "other": "2"}
    with httpx2.Client(base_url=server.url, headers=headers, trust_env=False) as stranger:
        assert {form: stranger.post(form, data=data).status_code for form in FORMS} == dict.fromkeys(
            FORMS, 403
        )
    assert len(server.store.rows(IssueRow)) == stored


@pytest.mark.parametrize("authorization", [b"", b"Bearer", b"Bearer wrong", b"Bearer \xe9", f"Basic {TOKEN}"])
def test_an_api_write_needs_the_token(server, crash, authorization):
    response = server.http.post(
        f"/api{crash}/runs", json={"build": "1.5.1-cpu"}, headers={"Authorization": authorization}
    )
    assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_with_no_token_set_api_writes_are_off(store):
    store.settings.api_token = None
    store.add(issue(1, PASSES), run=False)
    headers = {"Authorization": "Bearer None"}
    response = store.http.post(f"/api{path(1)}/runs", json={"build": "1.5.1-cpu"}, headers=headers)
    assert (response.status_code, store.runs()) == (401, [])
    assert "CRASHGRID_API_TOKEN" in response.json()["detail"]


@pytest.mark.parametrize("address", ["/", "/nowhere", "/static/style.css"])
def test_every_answer_carries_the_content_policy(server, address):
    policy = server.http.get(address).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
