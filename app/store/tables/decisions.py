"""The table of maintainers' decisions and notes. An issue that has a decision is not in the inbox."""

from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.store.tables.base import NEVER_REUSE_IDS, Base, Json, now


class Decision(StrEnum):
    CONFIRMED = auto()
    WAITING = auto()
    DUPLICATE = auto()
    DONE = auto()
    IGNORED = auto()

    @property
    def label(self) -> str:
        return {Decision.WAITING: "waiting for the reporter", Decision.DUPLICATE: "a duplicate"}.get(
            self, self.value
        )


class ReturnCause(StrEnum):
    """Why a decided issue came back to the inbox."""

    NEW_SCRIPT = auto()
    WORSE = auto()
    REOPENED = auto()

    @property
    def label(self) -> str:
        return {
            ReturnCause.NEW_SCRIPT: "a script was added",
            ReturnCause.WORSE: "its conclusion got worse",
            ReturnCause.REOPENED: "it was reopened",
        }[self]


class DecisionRow(Base):
    """The latest decision that was not undone is in force, until its issue returns."""

    __tablename__ = "decisions"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), index=True)
    decision: Mapped[Decision | None]  # None for a note alone
    note: Mapped[str | None]  # only maintainers see it
    original_id: Mapped[int | None] = mapped_column(ForeignKey("issues.id"))  # the issue that it duplicates
    merge_id: Mapped[int | None] = mapped_column(ForeignKey("choices.id"))
    author: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)  # the same for those made together
    undone_by: Mapped[str | None]
    undone_at: Mapped[datetime | None]

    # These two columns hold what the author knew.
    severity: Mapped[int]
    seen: Mapped[frozenset[str]] = mapped_column(Json(frozenset[str]))  # digests of the posts and scripts
    return_cause: Mapped[ReturnCause | None]
    returned_at: Mapped[datetime | None]
