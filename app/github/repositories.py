"""A repository is known by GitHub's id, which survives a rename."""

from datetime import UTC, datetime

from pydantic import AwareDatetime, BaseModel, Field, ValidationError
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import HostError, InputError
from app.github.client import NOT_GITHUB, Client
from app.libraries.registry import repository_names
from app.store.tables.repositories import (
    LOCAL,
    AliasRow,
    RepositoryRow,
    checked_name,
    ensure_repository,
    find_repository,
)

_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


class Repository(BaseModel):
    id: int = Field(gt=0, lt=2**63)
    full_name: str
    private: bool = False
    updated_at: AwareDatetime | None = None


def describe(client: Client, url: str) -> Repository:
    try:
        return Repository.model_validate(client.get(url)[0])
    except ValidationError:
        raise HostError(NOT_GITHUB) from None


def store_repository(session: Session, told: Repository, *, is_news: bool = False) -> RepositoryRow:
    """`is_news` says that this very message tells of the name or the privacy, so that it wins a tie.

    Any other may be late. A late one can make a repository private, and never public.
    """
    if checked_name(told.full_name).lower() == LOCAL:
        raise InputError(f"{LOCAL} is the name of the pasted reports")
    when = told.updated_at or _LONG_AGO
    row = session.scalar(select(RepositoryRow).where(RepositoryRow.github_id == told.id))
    if row is None:
        row = find_repository(session, told.full_name)
        if row and row.github_id:  # the name was given up, and is now another repository's
            _free_name(session, told.full_name)
            session.add(row := RepositoryRow(name=told.full_name))
            session.flush()
        row = row or ensure_repository(session, told.full_name)
        row.github_id, row.described_at, is_news = told.id, when, True
    known = row.described_at or _LONG_AGO
    if when > known or (is_news and when == known):
        _rename(session, row, told.full_name)
        row.is_private, row.described_at = told.private, when
    else:
        row.is_private = row.is_private or (told.private and when == known)
        if not find_repository(session, told.full_name):
            session.add(AliasRow(name=told.full_name.lower(), repository_id=row.id))
    return row


def _rename(session: Session, row: RepositoryRow, name: str) -> None:
    if find_repository(session, name) is not row:
        _free_name(session, name)
        session.add(AliasRow(name=name.lower(), repository_id=row.id))
    if name.lower() not in repository_names(name)[1:]:
        row.name = name


def _free_name(session: Session, name: str) -> None:
    """If it was a repository's only name, that one keeps its issues under a name with its id in it."""
    if not (alias := session.get(AliasRow, name.lower())):
        return
    holder = session.get_one(RepositoryRow, alias.repository_id)
    session.delete(alias)
    if holder.name.lower() == name.lower():
        holder.name = f"{holder.name[:180]}-{holder.github_id or holder.id}"
        session.merge(AliasRow(name=holder.name.lower(), repository_id=holder.id))
    session.flush()
