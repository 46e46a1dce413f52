"""Stores what GitHub reports about a repository. GitHub's id identifies it, because the id survives a rename."""

from datetime import UTC, datetime

from pydantic import AwareDatetime, BaseModel, Field
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.github.client import Client
from app.github.errors import read_answer
from app.libraries.registry import repository_names
from app.store.tables.repositories import (
    LOCAL_REPOSITORY,
    AliasRow,
    RepositoryRow,
    ensure_repository,
    find_repository,
    validate_repository_name,
)

_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


class Repository(BaseModel):
    id: int = Field(gt=0, lt=2**63)
    full_name: str
    private: bool = False
    updated_at: AwareDatetime | None = None


def fetch_repository(client: Client, name: str, url: str | None = None) -> Repository:
    return read_answer(Repository, client.get(name, url or f"/repos/{name}")[0])


def store_repository(session: Session, received: Repository, *, wins_tie: bool = False) -> RepositoryRow:
    """Store the repository if this data is newer. With `wins_tie`, an equal timestamp also counts as newer.

    Pass it for data that a sync has just fetched, or for an event about the repository itself. Other data
    may be late, so with an equal timestamp it can make a repository private, but never public.
    """
    if validate_repository_name(received.full_name).lower() == LOCAL_REPOSITORY:
        raise InputError(f"{LOCAL_REPOSITORY} is reserved for pasted reports")
    updated_at = received.updated_at or _LONG_AGO
    row = session.scalar(select(RepositoryRow).where(RepositoryRow.github_id == received.id))
    if row is None:
        row = find_repository(session, received.full_name)
        if row and row.github_id:  # another repository gave up this name
            _free_name(session, received.full_name)
            row = RepositoryRow(name=received.full_name)
            session.add(row)
            session.flush()
        row = row or ensure_repository(session, received.full_name)
        row.github_id, row.described_at, wins_tie = received.id, updated_at, True
    stored_at = row.described_at or _LONG_AGO
    if updated_at > stored_at or (wins_tie and updated_at == stored_at):
        _rename(session, row, received.full_name)
        row.is_private, row.described_at = received.private, updated_at
    else:
        row.is_private = row.is_private or (received.private and updated_at == stored_at)
        if not find_repository(session, received.full_name):
            session.add(AliasRow(name=received.full_name.lower(), repository_id=row.id))
    return row


def _rename(session: Session, row: RepositoryRow, name: str) -> None:
    if find_repository(session, name) is not row:
        _free_name(session, name)
        session.add(AliasRow(name=name.lower(), repository_id=row.id))
    if name.lower() not in repository_names(name)[1:]:  # never go back to a former name
        row.name = name


def _free_name(session: Session, name: str) -> None:
    """Make the name available. A repository that still uses it is renamed to `NAME-ID`."""
    if not (alias := session.get(AliasRow, name.lower())):
        return
    previous = session.get_one(RepositoryRow, alias.repository_id)
    session.delete(alias)
    if previous.name.lower() == name.lower():
        previous.name = f"{previous.name[:180]}-{previous.github_id or previous.id}"
        session.merge(AliasRow(name=previous.name.lower(), repository_id=previous.id))
    session.flush()
