"""A stand-in GitHub on loopback, which pages, limits, redirects and fails as GitHub is documented to.

    with GitHub() as github:
        repo = github.repository("acme/nets")
        server = serve(**github.variables)
        deliver(server.http, repo.open(1, body(TOPK)))

Each change to a repository returns the delivery that GitHub would send for it, and sends nothing.
"""

import base64
import functools
import hashlib
import hmac
import itertools
import json
import math
import re
import secrets
import threading
import time
import uuid
import zlib
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    load_pem_private_key,
)

APP_ID, APP_LOGIN = "4711", "crashgrid[bot]"
SECRET, GITHUB_TOKEN, BOT = "a webhook secret", "a-github-token", "crashgrid-bot"
CLIENT_ID, CLIENT_SECRET = "a-client-id", "a-client-secret"
_ROLES = ["none", "read", "triage", "write", "maintain", "admin"]


@dataclass(frozen=True)
class Delivery:
    event: str
    payload: dict
    guid: str = field(default_factory=lambda: str(uuid.uuid4()))


# A report with no version is taken to be made on the release of its date. MXNet's was 1.5.1 then.
_ISSUE_AGE = datetime.now(UTC) - datetime(2019, 12, 1, tzinfo=UTC)


def signed(body, event, guid="a-guid", secret=SECRET):
    """The headers of a delivery."""
    signature = "sha256=" + hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
    return {"X-Hub-Signature-256": signature, "X-GitHub-Event": event, "X-GitHub-Delivery": guid}


def deliver(http, delivery, form=False, secret=SECRET):
    text = json.dumps(delivery.payload)
    body = (urlencode({"payload": text}) if form else text).encode()
    kind = {"Content-Type": "application/x-www-form-urlencoded" if form else "application/json"}
    headers = signed(body, delivery.event, delivery.guid, secret) | kind
    return http.post("/webhooks/github", content=body, headers=headers)


def user_id(login):
    return zlib.crc32(login.encode())


def _user(login):
    return login and {
        "id": user_id(login),
        "login": login,
        "type": "User",
        "html_url": f"https://github.com/{login}",
    }


class Repository:
    def __init__(self, github, name, private, archived):
        self.github, self.id, self.name, self.old_names = github, next(github.ids), name, []
        self.private, self.archived, self.updated_at = private, archived, github.tick()
        self.issues, self.comments = {}, {}  # by number, and by id
        self.roles = {BOT: "write"}  # login: read, triage, write, maintain or admin
        self.deleted, self.moved = set(), {}  # the numbers of issues; where each went
        self.has_issues = True
        self.labels = ["Bug", "needs triage"]

    def open(self, number, body, title=None, user="reporter", pull=False, **fields):
        when = self.github.tick()
        self.issues[number] = {
            "id": next(self.github.ids),
            "number": number,
            "title": title or f"Crash {number}",
            "body": body,
            "user": _user(user),
            "state": "open",
            "locked": False,
            "labels": [],
            "assignees": [],
            "comments": 0,
            "author_association": "NONE",
            "created_at": f"{self.github.clock - _ISSUE_AGE:%Y-%m-%dT%H:%M:%SZ}",
            "updated_at": when,
            **({"pull_request": {"merged_at": None}} if pull else {}),
            **fields,
        }
        return self._told("opened", number)

    def edit(self, number, **fields):
        changes = {name: {"from": self.issues[number][name]} for name in fields}
        return self._change("edited", number, fields, changes=changes)

    def close(self, number):
        return self._change("closed", number, {"state": "closed"})

    def reopen(self, number):
        return self._change("reopened", number, {"state": "open"})

    def lock(self, number):
        return self._change("locked", number, {"locked": True})

    def label(self, number, name):
        """The case of the name does not matter, and a label that does not exist is created."""
        name = next((each for each in self.labels if each.lower() == name.lower()), name)
        self.labels = list(dict.fromkeys([*self.labels, name]))
        labels = [*self.issues[number]["labels"], {"name": name}]
        return self._change("labeled", number, {"labels": labels}, label={"name": name})

    def unlabel(self, number, name):
        labels = [label for label in self.issues[number]["labels"] if label["name"] != name]
        return self._change("unlabeled", number, {"labels": labels}, label={"name": name})

    def delete(self, number):
        told = self._change("deleted", number, {})
        self.deleted.add(number)
        self._remove(number)
        return told

    def transfer(self, number, target, new_number):
        """This repository's delivery, and the target's."""
        old, when = self.issue_json(number), self.github.tick()
        target.issues[new_number] = self.issues[number] | {"number": new_number, "updated_at": when}
        for comment in self.comments_on(number):
            new_id = next(self.github.ids)
            target.comments[new_id] = comment | {"id": new_id, "number": new_number}
        left = self._told(
            "transferred",
            number,
            changes={"new_issue": target.issue_json(new_number), "new_repository": target.json()},
        )
        self._remove(number)
        self.moved[number] = target, new_number
        return left, target._told(
            "opened", new_number, changes={"old_issue": old, "old_repository": self.json()}
        )

    def comment(self, number, body, user="reporter"):
        """The comment's id is `delivery.payload["comment"]["id"]`."""
        when, comment_id = self.github.tick(), next(self.github.ids)
        self.comments[comment_id] = {
            "id": comment_id,
            "number": number,
            "body": body,
            "user": _user(user),
            "author_association": "NONE",
            "minimized": None,
            "created_at": when,
            "updated_at": when,
        }
        self.issues[number]["comments"] += 1
        return self._told_of_comment("created", comment_id, when)

    def edit_comment(self, comment_id, body):
        when, old = self.github.tick(), self.comments[comment_id]["body"]
        self.comments[comment_id] |= {"body": body, "updated_at": when}
        return self._told_of_comment("edited", comment_id, when, changes={"body": {"from": old}})

    def hide_comment(self, comment_id, reason="spam"):
        """A reason of None unhides it. GitHub reports both as an edit that changes no text."""
        self.comments[comment_id]["minimized"] = reason and {"reason": reason}
        return self.edit_comment(comment_id, self.comments[comment_id]["body"])

    def delete_comment(self, comment_id):
        told = self._told_of_comment("deleted", comment_id, self.github.tick())
        self.issues[self.comments.pop(comment_id)["number"]]["comments"] -= 1
        return told

    def comments_on(self, number):
        return [comment for comment in self.comments.values() if comment["number"] == number]

    def rename(self, name):
        self.old_names.append(old := self.name)
        self.name = name
        return self._described("renamed", changes={"repository": {"name": {"from": old.partition("/")[2]}}})

    def set_private(self, private):
        self.private = private
        return self._described("privatized" if private else "publicized")

    def destroy(self):
        self.github.repositories.remove(self)
        return self._described("deleted")

    def ping(self):
        return Delivery(
            "ping", {"zen": "Keep it logically awesome.", "hook_id": 1, "repository": self.json()}
        )

    def json(self):
        owner, _, name = self.name.partition("/")
        return {
            "id": self.id,
            "name": name,
            "full_name": self.name,
            "owner": _user(owner),
            "private": self.private,
            "archived": self.archived,
            "updated_at": self.updated_at,
        }

    def issue_json(self, number):
        issue = self.issues[number]
        return issue | {
            "url": f"https://api.github.com/repos/{self.name}/issues/{number}",
            "html_url": f"https://github.com/{self.name}/{'pull' if 'pull_request' in issue else 'issues'}/{number}",
        }

    def comment_json(self, comment_id):
        comment = dict(self.comments[comment_id])
        issue = self.issue_json(comment.pop("number"))
        return comment | {
            "url": f"https://api.github.com/repos/{self.name}/issues/comments/{comment_id}",
            "html_url": f"{issue['html_url']}#issuecomment-{comment_id}",
            "issue_url": issue["url"],
        }

    def _remove(self, number):
        del self.issues[number]
        self.comments = {key: c for key, c in self.comments.items() if c["number"] != number}

    def _change(self, action, number, fields, **more):
        self.issues[number] |= fields | {"updated_at": self.github.tick()}
        return self._told(action, number, **more)

    def _told_of_comment(self, action, comment_id, when, **more):
        number = self.comments[comment_id]["number"]
        self.issues[number]["updated_at"] = when
        return self._told(action, number, "issue_comment", comment=self.comment_json(comment_id), **more)

    def _told(self, action, number, event="issues", **more):
        issue = self.issue_json(number)
        about = {"action": action, "issue": issue, "repository": self.json(), "sender": issue["user"]}
        return Delivery(event, about | more)

    def _described(self, action, **more):
        self.updated_at = self.github.tick()
        return Delivery("repository", {"action": action, "repository": self.json(), **more})


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict
    body: dict
    token: str | None
    at: float


@dataclass
class _Fault:
    kind: object
    method: str | None
    path: str
    times: int
    skip: int
    after: bool
    headers: dict
    message: str


class _Answer(Exception):
    def __init__(self, status, body=None, headers=None):
        self.status, self.headers = status, headers or {}
        self.body = {"message": body} if isinstance(body, str) else body


@functools.cache
def private_key(number=0):
    """GitHub gives an App's key in this format."""
    key = rsa.generate_private_key(65537, 2048)
    return key.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, NoEncryption()).decode()


@dataclass(eq=False)
class Installation:
    id: int
    account: str
    repositories: list
    issues: str  # its permission: "read" or "write"
    is_suspended: bool = False

    def told(self, action, event="installation", **repositories):
        short = ("id", "name", "full_name", "private")
        lists = {
            name: [{key: r.json()[key] for key in short} for r in rs] for name, rs in repositories.items()
        }
        return Delivery(
            event, {"action": action, "installation": {"id": self.id, "account": _user(self.account)}} | lists
        )

    def add(self, repo):
        self.repositories.append(repo)
        return self.told(
            "added", "installation_repositories", repositories_added=[repo], repositories_removed=[]
        )

    def remove(self, repo):
        self.repositories.remove(repo)
        return self.told(
            "removed", "installation_repositories", repositories_added=[], repositories_removed=[repo]
        )

    def suspend(self, is_suspended=True):
        self.is_suspended = is_suspended
        return self.told("suspend" if is_suspended else "unsuspend")

    def sends(self, delivery):
        """An event of a repository, as an App gets it."""
        return Delivery(delivery.event, delivery.payload | {"installation": {"id": self.id}})


@dataclass
class _Grant:
    """A token keeps the permission that it was made with."""

    installation: Installation
    issues: str
    expires_at: datetime

    def covers(self, repo):
        return repo in self.installation.repositories


class App:
    def __init__(self, github):
        self.github, self.owner, self.installations, self.grants = github, "acme", [], {}
        self.token_lifetime = timedelta(hours=1)

    def install(self, *repositories, issues="write"):
        """Returns the installation and its delivery."""
        account = repositories[0].name.partition("/")[0]
        self.installations.append(
            new := Installation(next(self.github.ids), account, list(repositories), issues)
        )
        return new, new.told("created", repositories=repositories)

    def uninstall(self, installation):
        self.installations.remove(installation)
        return installation.told("deleted", repositories=installation.repositories)

    def is_revoked(self, token):
        grant = self.grants.get(token)
        return grant and (
            grant.expires_at < datetime.now(UTC) or grant.installation not in self.installations
        )

    def check_permission(self, request, repo, rest):
        if not (grant := self.grants.get(request.token)):
            return
        is_write = request.method != "GET"
        needs_installation = is_write or rest.startswith("/collaborators")
        if (
            grant.installation.is_suspended
            or (needs_installation and not grant.covers(repo))
            or (is_write and grant.issues != "write")
        ):
            raise _Answer(403, "Resource not accessible by integration")

    def serve(self, request):
        self._check_signature(request.token or "")
        match request.method, *request.path.split("/")[1:]:
            case "GET", "app":
                return _Answer(200, {"id": int(APP_ID), "owner": _user(self.owner)})
            case "GET", "repos", owner, name, "installation":
                for each in self.installations:
                    if any(f"{owner}/{name}" in (repo.name, *repo.old_names) for repo in each.repositories):
                        return _Answer(
                            200,
                            {
                                "id": each.id,
                                "suspended_at": self.github.tick() if each.is_suspended else None,
                            },
                        )
            case "POST", "app", "installations", key, "access_tokens":
                for each in (each for each in self.installations if each.id == int(key)):
                    if each.is_suspended:
                        return _Answer(403, "This installation has been suspended")
                    token, end = f"ghs_{secrets.token_urlsafe(60)}", datetime.now(UTC) + self.token_lifetime
                    self.github.tokens[token], self.grants[token] = APP_LOGIN, _Grant(each, each.issues, end)
                    return _Answer(201, {"token": token, "expires_at": f"{end:%Y-%m-%dT%H:%M:%SZ}"})
        return _Answer(404, "Not Found")

    def _check_signature(self, token):
        public = load_pem_private_key(private_key().encode(), None).public_key()
        try:
            claims = jwt.decode(token, public, ["RS256"], issuer=APP_ID, options={"require": ["iat", "exp"]})
        except jwt.PyJWTError:
            raise _Answer(401, "A JSON web token could not be decoded") from None
        if claims["exp"] > time.time() + 600:
            raise _Answer(401, "'Expiration time' claim ('exp') is too far in the future")


class GitHub:
    def __init__(self):
        self.repositories, self.requests, self.ids = [], [], itertools.count(1001)
        # Each change is `step` seconds after the last. A step of 0 makes ties.
        self.clock, self.step = datetime.now(UTC) - timedelta(minutes=5), 1
        self.issue_cap, self.comment_cap = 10_000, 30_000  # the items that a listing reaches
        # A longer page of comments takes over 10 s and gives 502: of a repository, and of one issue.
        self.slowest_listing, self.slowest_thread = 100, 100
        self.tokens = {GITHUB_TOKEN: BOT}
        self.app = App(self)
        self.visitor, self.callback = None, None  # who is at the browser, and the OAuth app's callback URL
        self._codes, self._faults, self._quotas = {}, [], {}
        self._lock, self._closing = threading.RLock(), threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.github = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def variables(self):
        """The settings that point crashgrid here, for `serve`, `crashgrid` or `Settings`."""
        return {
            "github_api_url": self.url,
            "github_url": self.url,
            "github_token": GITHUB_TOKEN,
            "webhook_secret": SECRET,
            "sync_minutes": 0,
        }

    @property
    def oauth_variables(self):
        return self.variables | {"github_client_id": CLIENT_ID, "github_client_secret": CLIENT_SECRET}

    @property
    def app_variables(self):
        return self.variables | {
            "github_token": None,
            "github_app_id": APP_ID,
            "github_app_key": private_key(),
        }

    def repository(self, name="acme/nets", private=False, archived=False):
        self.repositories.append(repository := Repository(self, name, private, archived))
        return repository

    def tick(self):
        self.clock += timedelta(seconds=self.step)
        return f"{self.clock:%Y-%m-%dT%H:%M:%SZ}"

    def asked(self, method=None, path=""):
        """The requests so far whose path has that pattern in it."""
        return [r for r in self.requests if method in (None, r.method) and re.search(path, r.path)]

    def fail(
        self, kind, method=None, path="", *, times=1, skip=0, after=False, headers=None, message="Failed"
    ):
        """Spoils the next matching requests. `kind` is a status, "drop" or "hang"; `after` lets a write take effect."""
        self._faults.append(_Fault(kind, method, path, times, skip, after, headers or {}, message))

    def limit(self, remaining, seconds, size=5000, owner=BOT):
        """The primary limit of a login or an installation: after `remaining` requests, none is served for `seconds`."""
        self._quotas[owner] = {"size": size, "remaining": remaining, "seconds": seconds, "reset": None}

    def slow_down(self, retry_after=None, status=403, **matching):
        """The secondary limit."""
        headers = {} if retry_after is None else {"retry-after": retry_after}
        self.fail(status, headers=headers, message="You have exceeded a secondary rate limit.", **matching)

    def answer(self, request):
        """None drops the connection."""
        with self._lock:
            self.requests.append(request)
            fault = self._fault_for(request)
            answer = self._serve(request) if not fault or fault.after else None
        if not fault:
            return answer
        if fault.kind == "hang":
            self._closing.wait()
        return _Answer(fault.kind, fault.message, fault.headers) if isinstance(fault.kind, int) else None

    def _fault_for(self, request):
        for fault in self._faults:
            if fault.times and fault.method in (None, request.method) and re.search(fault.path, request.path):
                fault.skip -= 1
                if fault.skip < 0:
                    fault.times -= 1
                    return fault
        return None

    def _serve(self, request):
        if request.path.startswith("/login/oauth/"):
            return self._authorize(request) if request.path.endswith("authorize") else self._grant(request)
        headers = {}
        try:
            if re.fullmatch("/app(/.*)?|/repos/[^/]+/[^/]+/installation", request.path):
                return self.app.serve(request)
            if request.token and (request.token not in self.tokens or self.app.is_revoked(request.token)):
                raise _Answer(401, "Bad credentials")
            headers = self._spend(request)
            answer = self._route(request)
        except _Answer as refusal:
            answer = refusal
        answer.headers |= headers
        return answer

    def _spend(self, request):
        grant = self.app.grants.get(request.token)
        owner = grant.installation if grant else self.tokens.get(request.token)
        if owner not in self._quotas or time.time() >= (self._quotas[owner]["reset"] or math.inf):
            size = 5000 if owner else 60
            self.limit(size, 3600, size, owner)
        quota = self._quotas[owner]
        quota["remaining"] -= 1
        quota["reset"] = quota["reset"] or int(time.time()) + quota["seconds"]
        headers = {
            "x-ratelimit-limit": quota["size"],
            "x-ratelimit-remaining": max(quota["remaining"], 0),
            "x-ratelimit-reset": quota["reset"],
        }
        if quota["remaining"] < 0:
            raise _Answer(403, "API rate limit exceeded for user ID 1.", headers)
        return headers

    def _route(self, request):
        if request.path == "/user":
            login = self.tokens.get(request.token)
            return _Answer(200, _user(login)) if login else _Answer(401, "Requires authentication")
        repo, rest = self._find(request)
        if request.method != "GET" and not request.token:
            return _Answer(401, "Requires authentication")
        self.app.check_permission(request, repo, rest)
        match request.method, *rest.split("/")[1:]:
            case ("GET",):
                return _Answer(200, repo.json())
            case "GET", "issues":
                state = request.query.get("state", "open")
                issues = [i for i in repo.issues.values() if repo.has_issues and state in ("all", i["state"])]
                return self._page(
                    request, issues, lambda i: repo.issue_json(i["number"]), self.issue_cap, "desc"
                )
            case "GET", "labels":
                labels = [
                    {"id": n, "name": name, "created_at": "0", "updated_at": "0"}
                    for n, name in enumerate(repo.labels)
                ]
                return self._page(
                    request, labels, lambda label: {"name": label["name"]}, self.issue_cap, "asc"
                )
            case "GET", "issues", "comments":
                return self._comments(request, repo, repo.comments.values(), self.slowest_listing)
            case "GET", "issues", number:
                return self._issue(request, repo, int(number))
            case "PATCH", "issues", "comments", key if int(key) in repo.comments:
                _check_write(request, repo, repo.comments[int(key)]["number"])
                return _Answer(200, repo.edit_comment(int(key), request.body["body"]).payload["comment"])
            case "GET", "issues", number, "comments" if int(number) in repo.issues:
                return self._comments(request, repo, repo.comments_on(int(number)), self.slowest_thread)
            case "POST", "issues", number, "comments" if int(number) in repo.issues:
                _check_write(request, repo, int(number))
                told = repo.comment(int(number), request.body["body"], self.tokens[request.token])
                return _Answer(201, told.payload["comment"])
            case "PATCH", "issues", number if int(number) in repo.issues:
                self._check_triage(request, repo)
                repo.issues[int(number)]["state_reason"] = request.body["state_reason"]
                (repo.close if request.body["state"] == "closed" else repo.reopen)(int(number))
                return _Answer(200, repo.issue_json(int(number)))
            case "POST", "issues", number, "labels" if int(number) in repo.issues:
                self._check_triage(request, repo)
                for name in request.body["labels"]:
                    repo.label(int(number), name)
                return _Answer(200, repo.issues[int(number)]["labels"])
            case "POST", "issues", number, "assignees" if int(number) in repo.issues:
                self._check_triage(request, repo)
                # Someone who cannot be assigned is left out without a word.
                repo.issues[int(number)]["assignees"] += [
                    _user(x) for x in request.body["assignees"] if x in repo.roles
                ]
                return _Answer(201, repo.issue_json(int(number)))
            case "GET", "collaborators", login, "permission":
                return _permission(self.tokens.get(request.token), repo, unquote(login))
        return _Answer(404, "Not Found")

    def _find(self, request):
        found = re.fullmatch(r"(?:/repos/([^/]+/[^/]+)|/repositories/(\d+))(.*)", request.path)
        name, key, rest = found.groups("") if found else ("", "", "")
        visible = [repo for repo in self.repositories if self._may_read(request, repo)]
        for repo in visible:
            if name.lower() == repo.name.lower() or key == str(repo.id):
                return repo, rest
        for repo in visible:
            if name.lower() in map(str.lower, repo.old_names):
                query = f"?{urlencode(request.query)}" if request.query else ""
                location = {"Location": f"{self.url}/repositories/{repo.id}{rest}{query}"}
                raise _Answer(301 if request.method == "GET" else 307, "Moved Permanently", location)
        raise _Answer(404, "Not Found")

    def _check_triage(self, request, repo):
        if repo.archived:
            raise _Answer(403, "Repository was archived so is read-only.")
        login = self.tokens[request.token]
        if login != APP_LOGIN and _ROLES.index(repo.roles.get(login, "read")) < _ROLES.index("triage"):
            raise _Answer(403, "Must have admin rights to Repository.")

    def _may_read(self, request, repo):
        if grant := self.app.grants.get(request.token):
            return not repo.private or grant.covers(repo)
        return not repo.private or repo.roles.get(self.tokens.get(request.token), "none") != "none"

    def _issue(self, request, repo, number):
        if not repo.has_issues:
            return _Answer(410, "Issues are disabled for this repo")
        if number in repo.issues:
            return _Answer(200, repo.issue_json(number))
        target, new_number = repo.moved.get(number, (None, None))
        if target and self._may_read(request, target):
            location = f"{self.url}/repositories/{target.id}/issues/{new_number}"
            return _Answer(301, "Moved Permanently", {"Location": location})
        return _Answer(410, "This issue was deleted") if number in repo.deleted else _Answer(404, "Not Found")

    def _comments(self, request, repo, comments, slowest):
        if int(request.query.get("per_page", 30)) > slowest:
            return _Answer(502, "Server Error")
        return self._page(request, comments, lambda c: repo.comment_json(c["id"]), self.comment_cap, "asc")

    def _page(self, request, items, as_json, cap, direction):
        query = request.query
        size, page = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1))
        if page * size > cap:
            return _Answer(422, "Pagination with the page parameter is not supported for large datasets.")
        direction = query.get("direction", direction) if "sort" in query else direction
        listed = sorted(
            (item for item in items if item["updated_at"] > query.get("since", "")),
            key=lambda item: (item[f"{query.get('sort', 'created')}_at"], item["id"]),
            reverse=direction == "desc",
        )
        shown, headers = listed[(page - 1) * size : page * size], {}
        if len(listed) > page * size:
            following = query | {"page": page + 1, "after": f"Y3Vyc29y{shown[-1]['id']}=="}
            headers["Link"] = f'<{self.url}{request.path}?{urlencode(following)}>; rel="next"'
        return _Answer(200, [as_json(item) for item in shown], headers)

    def _authorize(self, request):
        query = request.query
        if query.get("client_id") != CLIENT_ID:
            return _Answer(404, "Not Found")
        callback = query.get("redirect_uri", self.callback)
        if self.callback and urlsplit(callback)[:2] != urlsplit(self.callback)[:2]:
            return _Answer(302, "Found", {"Location": f"{self.callback}?error=redirect_uri_mismatch"})
        outcome = {"code": secrets.token_hex(10)} if self.visitor else {"error": "access_denied"}
        self._codes[outcome.get("code")] = self.visitor, query.get("code_challenge")
        back = urlencode(outcome | {"state": query.get("state", "")})
        return _Answer(302, "Found", {"Location": f"{callback}?{back}"})

    def _grant(self, request):
        form = request.body
        if (form.get("client_id"), form.get("client_secret")) != (CLIENT_ID, CLIENT_SECRET):
            return _Answer(200, {"error": "incorrect_client_credentials"})
        login, challenge = self._codes.pop(form.get("code"), (None, None))
        digest = hashlib.sha256(form.get("code_verifier", "").encode()).digest()
        if not login or challenge not in (None, base64.urlsafe_b64encode(digest).rstrip(b"=").decode()):
            description = "The code passed is incorrect or expired."
            return _Answer(200, {"error": "bad_verification_code", "error_description": description})
        self.tokens[token := f"user-{secrets.token_hex(10)}"] = login
        return _Answer(200, {"access_token": token, "token_type": "bearer", "scope": ""})


def _check_write(request, repo, number):
    if repo.archived:
        raise _Answer(403, "Repository was archived so is read-only.")
    if repo.issues[number]["locked"]:
        raise _Answer(403, "Unable to create comment because issue is locked.")
    if len(request.body["body"]) > 65_536:
        raise _Answer(422, "Body is too long (maximum is 65536 characters)")


def _permission(asker, repo, login):
    if not asker:
        return _Answer(401, "Requires authentication")
    if asker != APP_LOGIN and _ROLES.index(repo.roles.get(asker, "read")) < _ROLES.index("write"):
        return _Answer(403, "Must have push access to view collaborator permission.")
    role = repo.roles.get(login, "none" if repo.private else "read")
    flags = {
        flag: _ROLES.index(role) >= rank
        for rank, flag in enumerate(["pull", "triage", "push", "maintain", "admin"], 1)
    }
    coarse = {"triage": "read", "maintain": "write"}.get(role, role)
    return _Answer(
        200, {"permission": coarse, "role_name": role, "user": _user(login) | {"permissions": flags}}
    )


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, text = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        body = json.loads(text) if text.startswith("{") else dict(parse_qsl(text))
        token = self.headers.get("Authorization", "").partition(" ")[2] or None
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), body, token, time.time())
        if not (answer := self.server.github.answer(request)):
            return
        content = json.dumps(answer.body).encode()
        self.send_response(answer.status)
        usual = {"Content-Type": "application/json", "Content-Length": len(content)}
        for name, value in (usual | answer.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_PATCH = do_GET

    def log_message(self, *arguments):
        pass
