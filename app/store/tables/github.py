"""Tables of webhook deliveries from GitHub, and of what crashgrid and maintainers write there."""

from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import BigInteger, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from app.store.tables.base import NEVER_REUSE_IDS, Base, Json, now
from app.store.tables.decisions import Known

HANDLED = "handled"


class DeliveryRow(Base):
    __tablename__ = "deliveries"
    __table_args__ = (Index(None, "repository_github_id", "number"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    guid: Mapped[str] = mapped_column(unique=True)
    event: Mapped[str]
    action: Mapped[str]
    repository: Mapped[str]
    repository_github_id: Mapped[int | None] = mapped_column(BigInteger)
    number: Mapped[int | None]
    payload: Mapped[str | None] = mapped_column(deferred=True)  # None if ignored, or once erased
    result: Mapped[str | None]  # None until it is handled
    received_at: Mapped[datetime] = mapped_column(default=now, index=True)

    @property
    def is_handled(self) -> bool:
        return self.result == HANDLED


class BotCommentRow(Base):
    """The state of crashgrid's comment on an issue. Only an issue that should get a comment has this row."""

    __tablename__ = "own_comments"

    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), primary_key=True)
    nonce: Mapped[str]  # hidden in the comment, to find it again if the response to the POST is lost
    github_id: Mapped[int | None] = mapped_column(BigInteger)
    text: Mapped[str | None]  # as GitHub last accepted it
    is_unsure: Mapped[bool] = mapped_column(default=True)  # a write may have succeeded with no response
    failure: Mapped[str | None]  # the error of the latest attempt; the job retries a few times
    refusal: Mapped[str | None]  # why crashgrid has stopped trying, until a maintainer retries


class WriteKind(StrEnum):
    CLOSE_FIXED = auto()
    CLOSE_DUPLICATE = auto()
    ASK = auto()
    REOPEN = auto()
    LABEL = auto()
    ASSIGN = auto()
    REPLY = auto()

    @property
    def label(self) -> str:
        return {
            WriteKind.CLOSE_FIXED: "Close as fixed",
            WriteKind.CLOSE_DUPLICATE: "Close as a duplicate",
            WriteKind.ASK: "Ask the reporter",
        }.get(self, self.capitalize())


class WriteRow(Base):
    """A change that a maintainer asked crashgrid to make on GitHub. Its comment is posted first."""

    __tablename__ = "writes"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), index=True)
    kind: Mapped[WriteKind]
    comment: Mapped[str]  # may be empty
    names: Mapped[tuple[str, ...]] = mapped_column(Json(tuple[str, ...]))  # labels or logins
    original_id: Mapped[int | None] = mapped_column(ForeignKey("issues.id"))  # the issue that it duplicates
    author: Mapped[str]
    nonce: Mapped[str]  # as in BotCommentRow
    comment_id: Mapped[int | None] = mapped_column(BigInteger)  # GitHub's, once the comment is posted
    known: Mapped[Known] = mapped_column(Json(Known))  # for the decision that follows from it
    # The issue's timestamp on GitHub just before its state was changed, while it is unknown whether that worked.
    changed_after: Mapped[str | None]
    is_discarded: Mapped[bool] = mapped_column(default=False)
    problem: Mapped[str | None]  # the error of the latest attempt
    created_at: Mapped[datetime] = mapped_column(default=now)
    done_at: Mapped[datetime | None]
