"""Tables of webhook deliveries from GitHub, and of the comments that crashgrid posts there."""

from datetime import datetime

from sqlalchemy import BigInteger, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from app.store.tables.base import NEVER_REUSE_IDS, Base, now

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
