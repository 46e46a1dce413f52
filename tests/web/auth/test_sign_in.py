import httpx2
from sqlalchemy import update

from app.store.tables.activity import SignInRow
from app.store.tables.base import now
from app.web.auth.viewer import SIGN_IN_COOKIE
from tests.support.github import CLIENT_ID
from tests.support.pages import Page
from tests.support.reports import PASSES, body, issue, path
from tests.support.store import TOKEN

LOOPBACK = "http://127.0.0.1:8000"


def may_write(http):
    status = http.get("/new").status_code
    assert status in (200, 401)
    return status == 200


def test_nobody_has_rights_for_where_they_connect_from(make_site):
    site = make_site(oauth=False, host="127.0.0.1")
    site.add(issue(1, PASSES))
    http = site.visitor(address=LOOPBACK)
    assert not may_write(http)
    assert [http.get(path(1)).status_code, http.post(f"{path(1)}/cancel").status_code] == [404, 404]
    assert (
        "Visitors see only the issues of repositories that GitHub says are public" in Page(http.get("/")).text
    )


def test_a_sign_in_gets_no_rights_from_the_next_owner_of_its_login(make_site, github, monkeypatch):
    site, repo = make_site(), github.repository("acme/other")
    repo.roles["ann"] = "admin"
    site.hear(repo.open(1, "It crashes."))
    former = site.visitor("ann")
    monkeypatch.setattr("tests.support.github.user_id", lambda login: 7)
    assert [http.get("/new").status_code for http in (former, site.visitor("ann"))] == [403, 200]


def test_with_oauth_loopback_gives_no_rights(make_site):
    assert not may_write(make_site(host="127.0.0.1").visitor(address=LOOPBACK))


def test_visitors_only_read(make_site, repo):
    site = make_site(oauth=False)
    site.hear(repo.open(1, body(PASSES)))
    http = site.visitor(address=LOOPBACK)  # as through a container's published port
    page = Page(http.get(path(1)))
    assert "the sum is" in page.text
    assert "Sign in" in page.text
    assert page.values("form", "action") == ["/search", f"{path(1)}/runs"]
    assert page.values("button", "name") == []
    assert not may_write(http)


def test_the_token_signs_in_until_the_sign_out(make_site):
    site = make_site(oauth=False)
    http = site.visitor()
    assert "That is not the API token" in Page(http.post("/sign-in", data={"token": "é"}), 401).text
    assert not may_write(http)

    response = http.post("/sign-in", data={"token": f"{TOKEN}\n", "back": "/builds"})
    assert response.headers["Location"] == "/builds"
    assert "HttpOnly" in response.headers["Set-Cookie"]
    copy = site.visitor(headers={"Cookie": f"{SIGN_IN_COOKIE}={http.cookies[SIGN_IN_COOKIE]}"})
    assert may_write(http)
    assert may_write(copy)

    http.post("/sign-out")
    assert not may_write(http)
    assert not may_write(copy)


def test_with_no_token_set_nobody_signs_in(make_site):
    http = make_site(oauth=False, api_token=None).visitor()
    assert "not the API token" in Page(http.post("/sign-in", data={"token": ""}), 401).text


def test_a_sign_in_ends_with_its_token_or_its_time(make_site):
    site = make_site(oauth=False)
    cookie = site.visitor().post("/sign-in", data={"token": TOKEN}).cookies[SIGN_IN_COOKIE]
    headers = {"Cookie": f"{SIGN_IN_COOKIE}={cookie}"}
    assert may_write(make_site(oauth=False).visitor(headers=headers))
    assert not may_write(make_site(oauth=False, api_token="another").visitor(headers=headers))
    with site.service.write() as session:
        session.execute(update(SignInRow).values(ends_at=now()))
    assert not may_write(site.visitor(headers=headers))


def test_a_sign_in_leads_back_only_to_our_own_pages(site):
    for back in ("//elsewhere.test", "/\\elsewhere.test", "https://elsewhere.test", "/sign-in", "/\t/a.test"):
        http = site.visitor()
        assert http.get(site.authorize(http, "someone", back)).headers["Location"] == "/"
    back = "/issues/acme/nets.js/1?build=1.5.1-cpu"
    assert http.get(site.authorize(http, "someone", back)).headers["Location"] == back


def test_with_oauth_the_token_is_only_for_programs(site):
    assert site.visitor().post("/sign-in", data={"token": TOKEN}).status_code == 403
    assert may_write(site.http)


def test_a_callback_counts_only_in_the_browser_that_began_it(site, repo, github):
    site.hear(repo.open(1, body()))
    http, fresh, busy = site.visitor(), site.visitor(), site.visitor()
    callback = site.authorize(http, "maintainer")
    site.authorize(busy, "maintainer")
    for other, address in [(fresh, callback), (busy, callback), (fresh, "/sign-in/callback?code=a&state=")]:
        assert "not started here" in Page(other.get(address), 400).text
    assert not github.asked("POST", "access_token")

    assert http.get(callback).status_code == 303
    assert may_write(http)
    assert http.get(callback).status_code == 400


def test_a_sign_in_that_fails_at_github_says_why(site, github):
    http = site.visitor()
    assert "declined" in Page(http.get(site.authorize(http, None)), 400).text
    stale = site.authorize(http, "someone").replace("code=", "code=0")
    assert "incorrect or expired" in Page(http.get(stale), 422).text
    github.fail(502, path="access_token")
    assert "could not be asked" in Page(http.get(site.authorize(http, "someone")), 503).text
    assert site.rows(SignInRow) == []


def test_half_an_oauth_setup_does_not_start(crashgrid, github):
    done = crashgrid("serve", "--port", "0", **github.variables, github_client_id=CLIENT_ID)
    assert done.returncode != 0
    assert "and CRASHGRID_GITHUB_CLIENT_SECRET" in done.stderr


def test_a_sign_in_from_another_host_name_moves_to_the_public_one_and_keeps_the_query(make_site):
    site, back = make_site(public_url="https://crashes.test"), "/?q=two+words&view=all"
    http = site.visitor(address="http://localhost")
    link = next(link for link in Page(http.get(back)).links if link.startswith("/sign-in"))
    public = http.get(link).headers["Location"]
    assert public.startswith("https://crashes.test/sign-in?")
    site.github.visitor, site.github.callback = "ann", "https://crashes.test/sign-in/callback"
    there = http.get(public).headers["Location"]
    assert http.get(httpx2.get(there, trust_env=False).headers["Location"]).headers["Location"] == back
