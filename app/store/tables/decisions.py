"""The table of maintainers' decisions and notes. An issue that has a decision is not in the inbox."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import ForeignKey, Select, select
from sqlalchemy.orm import Mapped, aliased, mapped_column

from app.store.tables.base import NEVER_REUSE_IDS, Base, Json, now


class Decision(StrEnum):
    CONFIRMED = auto()
    WAITING = auto()
    DUPLICATE = auto()
    DONE = auto()
    IGNORED = auto()

    @property
    def label(self) -> str:
        labels = {Decision.WAITING: "waiting for the reporter", Decision.DUPLICATE: "a duplicate"}
        return labels.get(self, self.value)


class ReturnCause(StrEnum):
    """Why a decided issue came back to the inbox."""

    NEW_SCRIPT = auto()
    WORSE = auto()
    REOPENED = auto()
    ORIGINAL_DELETED = auto()

    @property
    def label(self) -> str:
        return {
            ReturnCause.NEW_SCRIPT: "a script was added",
            ReturnCause.WORSE: "its conclusion got worse",
            ReturnCause.REOPENED: "it was reopened",
            ReturnCause.ORIGINAL_DELETED: "the issue that it duplicates was deleted",
        }[self]


@dataclass(frozen=True)
class Known:
    """What a maintainer knew of an issue when they decided."""

    severity: int
    digests: frozenset[str]  # of its posts and scripts
    # When new rules read the issue, until the runs that they asked for have ended. What those show is no news.
    recomputed_at: datetime | None = None


class DecisionRow(Base):
    """The latest decision that was not undone is in force, until its issue returns."""

    __tablename__ = "decisions"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), index=True)
    decision: Mapped[Decision | None]  # None for a note alone
    note: Mapped[str | None]  # only maintainers see it
    original_id: Mapped[int | None] = mapped_column(ForeignKey("issues.id"), index=True)  # of a duplicate
    author: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)  # the same for those made together
    undone_by: Mapped[str | None]
    undone_at: Mapped[datetime | None]
    known: Mapped[Known] = mapped_column(Json(Known))
    return_cause: Mapped[ReturnCause | None]
    returned_at: Mapped[datetime | None]


def select_duplicates() -> Select[DecisionRow]:
    """Select the decisions in force that mark an issue as a duplicate."""
    other = aliased(DecisionRow)
    later = select(other.id).where(
        other.issue_id == DecisionRow.issue_id,
        other.id > DecisionRow.id,
        other.decision.is_not(None),
        other.undone_at.is_(None),
    )
    return select(DecisionRow).where(
        DecisionRow.original_id.is_not(None),
        DecisionRow.undone_at.is_(None),
        DecisionRow.return_cause.is_(None),
        ~later.exists(),
    )
