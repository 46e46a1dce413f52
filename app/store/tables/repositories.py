"""Tables of repositories, with the progress of their syncs, and of their other names."""

import re
from datetime import datetime
from enum import StrEnum

from sqlalchemy import BigInteger, ForeignKey, bindparam, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.errors import InputError
from app.libraries.registry import repository_names
from app.store.tables.base import Base

LOCAL_REPOSITORY = "local/reports"


class FirstSync(StrEnum):
    RUNNING = "running"
    DONE = "done"


class SyncStage(StrEnum):
    ISSUES = "fetching issues"
    COMMENTS = "fetching comments"
    FINDING_DELETIONS = "looking for deletions"
    RECHECKING_UNLISTED = "asking for unlisted issues"
    COMMENTS_BY_ISSUE = "fetching each issue's comments"
    READING = "reading"

    @property
    def following(self) -> "SyncStage":
        return list(SyncStage)[list(SyncStage).index(self) + 1]


class RepositoryRow(Base):
    __tablename__ = "repositories"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    github_id: Mapped[int | None] = mapped_column(BigInteger, unique=True)  # survives a rename
    is_private: Mapped[bool] = mapped_column(default=False)
    described_at: Mapped[datetime | None]  # GitHub's timestamp for `name` and `is_private`

    backfill: Mapped[FirstSync | None]
    sync_stage: Mapped[SyncStage | None]  # None between syncs
    issues_since: Mapped[datetime | None]
    comments_since: Mapped[datetime | None]
    next_page: Mapped[str | None]
    sync_tried_at: Mapped[datetime | None]
    synced_at: Mapped[datetime | None]
    failed_pages: Mapped[int] = mapped_column(default=0)  # recent failures, which make the next page smaller
    check_began_at: Mapped[datetime | None]  # set while a search for deletions is in progress
    check_since: Mapped[datetime | None]
    checked_at: Mapped[datetime | None]


# A repository is no longer followed once it is deleted, or the App is removed from it.
IS_FOLLOWED = RepositoryRow.github_id.is_not(None) & (
    RepositoryRow.issues_since.is_not(None) | RepositoryRow.backfill.is_not(None)
)


class AliasRow(Base):
    __tablename__ = "aliases"

    name: Mapped[str] = mapped_column(primary_key=True)  # in lower case; the current name is an alias too
    repository_id: Mapped[int] = mapped_column(ForeignKey("repositories.id"))


_BY_NAME = select(RepositoryRow).join(AliasRow).where(AliasRow.name == bindparam("name"))


def is_repository_name(name: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z0-9][\w.-]{0,99}/(?!\.+$)[\w.-]{1,100}", name, re.A))


def validate_repository_name(name: str) -> str:
    if not is_repository_name(name):
        raise InputError(f"{name[:80]!r} is not a repository's OWNER/NAME")
    return name


def find_repository(session: Session, name: str) -> RepositoryRow | None:
    return session.scalar(_BY_NAME, {"name": name.lower()})


def ensure_repository(session: Session, name: str) -> RepositoryRow:
    if existing := find_repository(session, validate_repository_name(name)):
        return existing
    names = repository_names(name)
    repository = RepositoryRow(name=names[0])
    session.add(repository)
    session.flush()
    session.add_all(AliasRow(name=alias.lower(), repository_id=repository.id) for alias in names)
    return repository
