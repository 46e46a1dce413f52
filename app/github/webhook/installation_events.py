"""Starts and stops following repositories as the GitHub App is installed on them or removed from them."""

import contextlib

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.github.client import Client
from app.github.installations import account_name_at
from app.github.repositories import Repository, store_repository
from app.github.sync.stages import begin_sync
from app.github.webhook.payloads import read_payload
from app.store.tables.github import DeliveryRow
from app.store.tables.queue import JobKind, Priority, queue_job
from app.store.tables.repositories import RepositoryRow
from app.triage.service import Service

INSTALLATION_EVENTS = ("installation", "installation_repositories")


class _Event(BaseModel):
    action: str
    account: str = Field(validation_alias=account_name_at("installation", "account"))
    repositories: list[Repository] = []
    repositories_added: list[Repository] = []
    repositories_removed: list[Repository] = []


def apply_installation_event(session: Session, payload: str, app_owner: str) -> None:
    """Events can be late or out of order. So a job asks GitHub about each repository that this one concerns."""
    event = read_payload(payload, _Event)
    added = event.repositories if event.action == "created" else event.repositories_added
    if event.account.lower() == app_owner.lower():
        for repository in added:
            store_repository(session, repository)
    affected: ColumnElement[bool]
    if event.action in ("created", "added", "removed"):
        affected = RepositoryRow.github_id.in_([each.id for each in [*added, *event.repositories_removed]])
    else:
        affected = RepositoryRow.name.istartswith(f"{event.account}/", autoescape=True)
    repositories = select(RepositoryRow.id).where(affected, RepositoryRow.github_id.is_not(None))
    for repository_id in session.scalars(repositories).all():
        queue_job(session, JobKind.INSTALLATION, Priority.NEW, repository_id, repository_id)


def awaited_repositories(session: Session, app_owner: str) -> set[str]:
    """Return the repositories of the App's owner that the unhandled installation events would add."""
    payloads = select(DeliveryRow.payload).where(DeliveryRow.event.in_(INSTALLATION_EVENTS))
    names: set[str] = set()
    for payload in session.scalars(payloads.where(DeliveryRow.result.is_(None))):
        with contextlib.suppress(InputError):
            event = read_payload(payload or "", _Event)
            if event.account.lower() == app_owner.lower():
                names.update(each.full_name for each in [*event.repositories, *event.repositories_added])
    return names


def follow_installation(service: Service, client: Client, repository_id: int) -> None:
    """Sync the repository if the App is installed on it. Otherwise keep its issues, but hide them."""
    with service.read() as session:
        name = session.get_one(RepositoryRow, repository_id).name
    if not client.installations:
        return
    client.installations.forget(name)
    if client.installations.credential_for(name):
        begin_sync(service, client, name)
        with service.write() as session:
            queue_job(session, JobKind.SYNC, Priority.BACKLOG, repository_id, repository_id)
    elif not service.settings.github_token:
        with service.write() as session:
            repository = session.get_one(RepositoryRow, repository_id)
            repository.is_private = True  # crashgrid would no longer learn that it has become private
            repository.backfill = repository.issues_since = repository.sync_stage = None
