"""The table of drafts. A draft is one conversation in which a language model tries to write an issue's script."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.store.tables.base import Base


class DraftRow(Base):
    __tablename__ = "drafts"

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), index=True)
    text_digest: Mapped[str]  # of the issue when the draft was queued
    asked_by: Mapped[str | None]  # None if new text started it
    model: Mapped[str | None]
    tokens: Mapped[int] = mapped_column(default=0)
    failures: Mapped[int] = mapped_column(default=0)  # of the provider, since its last reply
    note: Mapped[str | None]  # how it ended, or what it waits for
    due_at: Mapped[datetime | None] = mapped_column(index=True)  # when its next step is due; None at its end
    answered_at: Mapped[datetime | None] = mapped_column(index=True)  # when the model was last asked
    messages: Mapped[str | None] = mapped_column(deferred=True)  # the conversation, as JSON
