"""Sends a maintainer's change to GitHub. Any attempt may be repeated, and nothing is written twice."""

import contextlib
import itertools
from typing import Any

from sqlalchemy import select, update

from app.errors import CrashgridError, InputError
from app.github import issues
from app.github.client import Client
from app.github.comment import store_posted_comment
from app.github.errors import RequestRefused
from app.github.remote_issue import RemoteIssue, has_mark, hidden_mark
from app.github.webhook.payloads import read_issue
from app.github.writes.labels import check_labels
from app.github.writes.requests import DECISIONS, check_original
from app.store.tables.base import now
from app.store.tables.github import WriteKind, WriteRow
from app.store.tables.issues import GONE_STATES, IssueRow, load_issue
from app.triage.actions.decisions import decide
from app.triage.ingest.reading import read_now
from app.triage.service import Service
from app.verdicts.conclusions.findings import Status

_STATES = {
    WriteKind.CLOSE_FIXED: {"state": "closed", "state_reason": "completed"},
    WriteKind.CLOSE_DUPLICATE: {"state": "closed", "state_reason": "duplicate"},
    WriteKind.REOPEN: {"state": "open", "state_reason": "reopened"},
}


def send_write(service: Service, client: Client, write_id: int) -> None:
    with service.read() as session:
        if not (row := session.get(WriteRow, write_id)) or row.done_at or row.is_discarded:
            return
        issue = load_issue(session, row.issue_id)
        original = load_issue(session, row.original_id) if row.original_id else None
    remote = RemoteIssue(client, issue)
    try:
        current = _fetch_same_issue(client, issue)
        _check_state(service, row, current)
        _check_request(service, client, issue, row, original)
        link = {"duplicate_issue_id": _fetch_same_issue(client, original)["id"]} if original else {}
        if row.comment and not row.comment_id:
            _post_comment(service, remote, row)
            current = remote.fetch()
        change = _STATES.get(row.kind)
        if change and current.get("state") != change["state"]:
            _change_state(service, remote, row, change | link, current.get("updated_at"))
        _add_names(remote, issue.repository.name, row, current)
        _store_result(service, row, remote.fetch())
    except CrashgridError as error:
        _update_row(service, row, problem=str(error))
        if not isinstance(error, RequestRefused | InputError):  # Those would fail again until someone acts.
            raise


def _fetch_same_issue(client: Client, issue: IssueRow) -> dict[str, Any]:
    """An imported file can give any repository and number, and GitHub redirects an issue that was transferred."""
    current = RemoteIssue(client, issue).fetch()
    if not current.get("pull_request"):
        found = read_issue(current)
        is_same = issue.from_github or found.created_at == issue.created_at or found.title == issue.title
        if is_same and found.number == issue.number:
            return current
    raise InputError(f"{issue.reference} on GitHub is not this report, so nothing was written")


def _check_state(service: Service, row: WriteRow, current: dict[str, Any]) -> None:
    """Stop if someone has closed or reopened the issue on GitHub, so that nobody's change is overridden."""
    if not (change := _STATES.get(row.kind)):
        return
    is_so = current.get("state") == change["state"]
    if is_so and not (row.changed_after or row.comment_id):
        raise InputError(f"the issue is already {change['state']} on GitHub, so nothing was written")
    if not is_so and row.changed_after not in (None, current.get("updated_at")):
        _update_row(service, row, changed_after=None)
        advice = "Look at it there before you try again"
        raise InputError(f"the issue has changed on GitHub since the last try. {advice}")


def _check_request(
    service: Service, client: Client, issue: IssueRow, row: WriteRow, original: IssueRow | None
) -> None:
    """These were checked when the change was requested, but that may be long ago."""
    is_no_longer_fixed = issue.changed_at > row.created_at and issue.status is not Status.FIXED
    if row.kind is WriteKind.CLOSE_FIXED and is_no_longer_fixed and not row.changed_after:
        raise InputError("its conclusion has changed since this was requested, so it was not closed")
    if row.kind is WriteKind.LABEL:
        check_labels(client, issue.repository.name, row.names)
    if original:
        with service.read() as session:
            check_original(session, issue, original)


def _post_comment(service: Service, remote: RemoteIssue, row: WriteRow) -> None:
    thread = remote.comments()
    # An earlier attempt may have posted it without getting an answer.
    posted = next((each for each in thread if has_mark(each, row.nonce)), None)
    # So may a discarded write of the same text. But once someone has commented after that, this is a new comment.
    if not posted and thread and any(has_mark(thread[-1], each) for each in _discarded_nonces(service, row)):
        posted = thread[-1]
    posted = posted or remote.write("POST", "/comments", {"body": f"{hidden_mark(row.nonce)}\n{row.comment}"})
    with service.write() as session:
        comment_id = store_posted_comment(session, row.issue_id, posted)
        session.execute(update(WriteRow).filter_by(id=row.id).values(comment_id=comment_id))


def _discarded_nonces(service: Service, row: WriteRow) -> list[str]:
    """Return those of the writes with this text that were discarded since the last write that reached GitHub."""
    earlier = select(WriteRow).where(WriteRow.issue_id == row.issue_id, WriteRow.id < row.id)
    with service.read() as session:
        newest_first = session.scalars(earlier.order_by(WriteRow.id.desc())).all()
    discarded = itertools.takewhile(lambda each: each.is_discarded, newest_first)
    return [each.nonce for each in discarded if each.comment == row.comment]


def _change_state(
    service: Service, remote: RemoteIssue, row: WriteRow, change: dict[str, Any], updated_at: str | None
) -> None:
    _update_row(service, row, changed_after=updated_at)
    try:
        changed = remote.write("PATCH", "", change)
    except RequestRefused:
        _update_row(service, row, changed_after=None)
        raise
    if changed.get("state") != change["state"]:
        raise InputError("GitHub did not change the issue's state")


def _add_names(remote: RemoteIssue, repository: str, row: WriteRow, current: dict[str, Any]) -> None:
    """Send only those that are missing. GitHub ignores a name that it does not allow, so check its answer."""
    if row.kind is WriteKind.LABEL and (missing := _missing(row, current.get("labels"), "name")):
        labels = remote.write("POST", "/labels", {"labels": missing})
        if missing := _missing(row, labels, "name"):
            raise InputError(f"GitHub did not add the label {', '.join(missing)}")
    elif row.kind is WriteKind.ASSIGN and (missing := _missing(row, current.get("assignees"), "login")):
        changed = remote.write("POST", "/assignees", {"assignees": missing})
        if missing := _missing(row, changed.get("assignees"), "login"):
            raise InputError(
                f"GitHub did not assign {', '.join(missing)}, who may lack access to {repository}"
            )


def _missing(row: WriteRow, present: list[dict[str, str]] | None, key: str) -> list[str]:
    names = {each[key].lower() for each in present or []}
    return [name for name in row.names if name.lower() not in names]


def _store_result(service: Service, row: WriteRow, current: dict[str, Any]) -> None:
    """Store the issue as GitHub has it now, because there may be no webhook to report the change."""
    with service.write() as session:
        issue = load_issue(session, row.issue_id)
        if issue.state in GONE_STATES or not (stored := session.get(WriteRow, row.id)):
            return
        stored.done_at, stored.problem, received = now(), None, read_issue(current)
        if issue.from_github:
            issues.store_issue(session, issue.repository, issue, received, issue.priority, service.settings)
        else:  # Taking GitHub's text would also publish the imported one.
            issue.state, issue.labels, issue.is_read = str(received.state), received.labels, False
        if decision := DECISIONS.get(row.kind):
            original = load_issue(session, row.original_id) if row.original_id else None
            with contextlib.suppress(InputError):  # the original may have become a duplicate of it meanwhile
                decide(session, [issue], decision, row.author, original=original, known=row.known)
    read_now(service, [row.issue_id])


def _update_row(service: Service, row: WriteRow, **values: str | int | None) -> None:
    with service.write() as session:
        session.execute(update(WriteRow).filter_by(id=row.id).values(values))
