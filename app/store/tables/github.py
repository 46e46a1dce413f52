"""What came from GitHub, and what was said there."""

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


class OwnCommentRow(Base):
    """An issue has this row if it is to get our comment."""

    __tablename__ = "own_comments"

    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), primary_key=True)
    nonce: Mapped[str]  # hidden in the comment, to find it when the answer to its POST was lost
    github_id: Mapped[int | None] = mapped_column(BigInteger)
    text: Mapped[str | None]  # as GitHub last accepted it
    is_unsure: Mapped[bool] = mapped_column(default=True)  # a write may have gone through with no answer
    failure: Mapped[str | None]  # of the latest try, which is repeated a few times
    refusal: Mapped[str | None]  # why we no longer try, until a maintainer asks
