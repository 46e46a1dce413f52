"""A request that cannot be served gets the right status, and never a server error."""

import pytest

from tests.support.pages import Page

HUGE = "9" * 30


@pytest.mark.parametrize(
    "address",
    [
        "/nowhere",
        "/?view=nothing",
        "/issues/acme/nets/99999",
        "/issues/acme/nets/-1",
        "/issues/acme/nets/seven",
        f"/issues/acme/nets/{HUGE}",
        f"/issues/acme/nets/{HUGE * 200}",
        "/issues/%00/%ed%a0%80/1",
        "/clusters/99999",
        f"/clusters/{HUGE}",
        "/static/%00",
    ],
    ids=lambda address: address[:40],
)
def test_what_is_not_there_is_a_404_page(server, address):
    assert "Not found" in Page(server.http.get(address), 404).text


def test_the_api_says_404_in_json(server):
    response = server.http.get("/api/issues/acme/nets/99999")
    assert (response.status_code, response.json()) == (
        404,
        {"detail": "There is no issue acme/nets#99999 here."},
    )


@pytest.mark.parametrize("address", ["/?page=0", f"/?page={HUGE}", "/clusters?page=two"])
def test_an_impossible_page_is_a_422(server, address):
    assert "query.page" in Page(server.http.get(address), 422).text


@pytest.mark.parametrize(
    "address", ["/choices/99999/undo", f"/choices/{HUGE}/undo", "/clusters/99999/rename"]
)
def test_a_write_to_what_is_not_there_is_a_404(server, address):
    assert server.http.post(address).status_code == 404


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_request_is_a_413(server, chunked):
    content = b"q=" + b"x" * 600_000 + b"&label=" + b"x" * 600_000
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    assert (
        server.http.post(
            "/search", content=iter([content]) if chunked else content, headers=headers
        ).status_code
        == 413
    )
