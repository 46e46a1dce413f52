"""crashgrid as a GitHub App."""

from datetime import timedelta

import pytest

from app.errors import InputError
from app.github.client import Client
from app.github.errors import RequestRefused
from app.github.rights import find_token_problem
from app.github.sync.stages import begin_sync, run_scheduled_step
from app.settings import Settings
from app.store.tables.github import DeliveryRow
from app.store.tables.repositories import RepositoryRow
from tests.support.github import APP_LOGIN, BOT, GITHUB_TOKEN, Delivery, private_key
from tests.support.pages import Page
from tests.support.reports import body, path


@pytest.fixture
def app_site(make_site, github):
    return make_site(**github.app_variables)


def comment_as(client, repo):
    return client.write(repo.name, "POST", f"/repos/{repo.name}/issues/1/comments", {"body": "Hi"})["user"][
        "login"
    ]


def test_a_token_is_reused_until_it_is_about_to_expire_or_is_revoked(github, repo):
    repo.open(1, "text")
    installation, _ = github.app.install(repo)
    client = Client(Settings(**github.app_variables))
    assert [comment_as(client, repo) for _ in range(2)] == [APP_LOGIN] * 2
    assert len(github.app.grants) == 1
    github.app.uninstall(installation)
    github.app.install(repo)
    github.app.token_lifetime = timedelta(minutes=2)
    assert [comment_as(client, repo) for _ in range(2)] == [APP_LOGIN] * 2
    assert (len(github.app.grants), len(repo.comments)) == (3, 4)


def test_the_token_serves_where_the_app_is_not_installed(github, repo):
    other = github.repository("else/where")
    for each in (repo, other):
        each.open(1, "text")
    github.app.install(repo)
    both = Client(Settings(**github.app_variables | {"github_token": GITHUB_TOKEN}))
    assert [comment_as(both, each) for each in (repo, other)] == [APP_LOGIN, BOT]
    with pytest.raises(RequestRefused, match="the App is not installed on else/where"):
        comment_as(Client(Settings(**github.app_variables)), other)


def test_a_permission_that_is_granted_later_is_used(github, repo):
    repo.open(1, "text")
    installation, _ = github.app.install(repo, issues="read")
    client = Client(Settings(**github.app_variables))
    with pytest.raises(RequestRefused, match="not accessible by integration"):
        comment_as(client, repo)
    installation.issues = "write"
    assert comment_as(client, repo) == APP_LOGIN


@pytest.mark.parametrize("form", ["text", "one line", "file", "Windows file"])
def test_the_key_may_be_given_as_people_keep_it(github, repo, write, form):
    repo.open(1, "text")
    github.app.install(repo)
    key = {
        "text": private_key(),
        "one line": private_key().replace("\n", "\\n"),
        "file": str(write("key.pem", private_key())),
        "Windows file": str(write("windows.pem", "\ufeff" + private_key().replace("\n", "\r\n"))),
    }[form]
    assert comment_as(Client(Settings(**github.app_variables | {"github_app_key": key})), repo) == APP_LOGIN


@pytest.mark.parametrize(
    ("key", "cause"),
    [
        (private_key()[:400], "not an RSA private key"),
        ("/no/such.pem", "cannot be read"),
        (None, "needs both"),
    ],
    ids=["cut short", "no file", "none"],
)
def test_a_bad_key_is_named_and_not_shown(github, key, cause):
    with pytest.raises(InputError, match=cause) as error:
        Client(Settings(**github.app_variables | {"github_app_key": key}))
    assert "MII" not in str(error.value)


@pytest.mark.parametrize(
    "change", [{"github_app_key": private_key(1)}, {"github_app_id": "1"}], ids=["key", "id"]
)
def test_github_refuses_another_apps_signature(github, repo, change):
    github.app.install(repo)
    with pytest.raises(RequestRefused, match="check CRASHGRID_GITHUB_APP_ID"):
        Client(Settings(**github.app_variables | change)).get(repo.name, f"/repos/{repo.name}")


@pytest.mark.both_databases
def test_repositories_are_followed_as_they_are_added_and_removed(app_site, github, repo):
    secret = github.repository("acme/secret", private=True)
    for each in (repo, secret):
        each.open(1, body())
    installation, created = github.app.install(repo)
    app_site.hear(created, installation.add(secret))
    assert [app_site.issue(1, name).title for name in ("acme/nets", "acme/secret")] == ["Crash 1"] * 2
    assert Page(app_site.visitor().get("/")).links.count(path(1)) == 1
    assert "Confirm" in Page(app_site.visitor("maintainer").get(path(1))).text  # rights come through the App

    removed = installation.remove(repo)
    app_site.hear(removed)
    assert app_site.visitor().get(path(1)).status_code == 404
    assert app_site.http.get(path(1)).status_code == 200
    repo.open(2, body())
    late = installation.told("removed", "installation_repositories", repositories_removed=[repo])
    app_site.hear(installation.add(repo), late)
    assert Page(app_site.visitor().get("/")).issues == [2, 1]

    for delivery, status in (lambda: installation.suspend(), 404), (lambda: installation.suspend(False), 200):
        app_site.hear(delivery())
        assert app_site.visitor().get(path(1)).status_code == status
    app_site.hear(github.app.uninstall(installation))
    assert [row.backfill for row in app_site.rows(RepositoryRow)] == [None, None]


@pytest.mark.parametrize("token", [None, GITHUB_TOKEN])
def test_removing_a_repository_affects_only_its_own_pages(make_site, github, repo, token):
    site, other = make_site(**github.app_variables | {"github_token": token}), github.repository("acme/other")
    other.roles = {"maintainer": "admin"}
    for each in (repo, other):
        each.open(1, body())
    installation, created = github.app.install(repo, other)
    site.hear(created)
    site.hear(installation.remove(other))
    maintainer, stranger = site.visitor("maintainer"), site.visitor("stranger")
    for http in (maintainer, stranger):
        for address in ("/", path(1), "/clusters"):
            assert "cannot be checked" not in Page(http.get(address)).text
    assert [http.get("/activity").status_code for http in (maintainer, stranger)] == [200, 403]
    assert maintainer.post(f"{path(1)}/decisions", data={"mark": "done"}).status_code == 303
    removed = maintainer.get("/issues/acme/other/1")
    assert (removed.status_code, "cannot be checked" in removed.text) == (200 if token else 404, bool(token))
    assert bool(find_token_problem(site.service, Client(site.settings))) == bool(token)


def test_a_sync_that_was_queued_does_not_show_a_removed_repository_again(app_site, github, repo):
    repo.open(1, body())
    installation, created = github.app.install(repo)
    app_site.hear(created)
    app_site.hear(installation.remove(repo))
    run_scheduled_step(app_site.service, Client(app_site.settings), app_site.issue(1).repository_id)
    assert app_site.visitor().get(path(1)).status_code == 404


@pytest.mark.both_databases
@pytest.mark.parametrize("is_first", [True, False])
def test_an_admin_replays_a_failed_delivery_that_names_no_repository(app_site, github, repo, is_first):
    repo.roles["boss"] = "admin"
    repo.open(1, body())
    _, created = github.app.install(repo)
    if not is_first:
        begin_sync(app_site.service, Client(app_site.settings), repo.name)
    github.fail(502, path="^/app$", times=3)
    app_site.hear(created, Delivery("ping", {"zen": "Keep it simple."}))
    for _ in range(2):
        app_site.skip_pauses()
    boss, maintainer = app_site.visitor("boss"), app_site.visitor("maintainer")
    text = Page(boss.get("/activity")).text
    assert all(
        words in text for words in ("installation created failed", "ping acknowledged", "answered 502")
    )
    assert "installation created" not in maintainer.get("/activity").text
    assert maintainer.post("/deliveries/1/replay").status_code == (403 if is_first else 404)
    assert boss.post("/deliveries/1/replay").status_code == 303
    app_site.do_jobs()
    assert app_site.issue(1).title == "Crash 1"


def test_the_ping_of_a_new_repository_is_shown_only_to_its_maintainers(site, github, repo):
    secret = github.repository("acme/secret", private=True)
    repo.roles["boss"], secret.roles["maintainer"] = "admin", "triage"
    site.hear(repo.open(1, body()), secret.ping())
    pages = [Page(site.visitor(login).get("/activity")).text for login in ("maintainer", "boss")]
    assert ["ping acme/secret" in text for text in pages] == [True, False]


def test_a_stranger_who_installs_the_app_gets_nothing_in(app_site, github):
    theirs = github.repository("stranger/things")
    installation, created = github.app.install(theirs)
    app_site.hear(created, installation.sends(theirs.open(1, body())))
    assert app_site.rows(RepositoryRow) == []
    assert "another account" in app_site.rows(DeliveryRow)[-1].result
