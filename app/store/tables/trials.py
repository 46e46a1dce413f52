"""Tables of trials, and of the drafts in which a language model makes them."""

from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.store.tables.base import NEVER_REUSE_IDS, Base, Json, now
from app.store.tables.scripts import EditRow
from app.verdicts.proposals import Control


class TrialKind(StrEnum):
    PROPOSAL = auto()  # a try that the agent offers as the issue's script
    EXPERIMENT = auto()  # by a maintainer
    MINIMIZED = auto()
    TRY = auto()  # by the agent or the model

    @property
    def is_by_agent(self) -> bool:
        return self in (TrialKind.PROPOSAL, TrialKind.TRY)


class TrialRow(EditRow):
    """A trial runs a script beside an issue's own, and changes nothing until it is kept."""

    __tablename__ = "trials"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), index=True)
    kind: Mapped[TrialKind] = mapped_column(index=True)
    build_ids: Mapped[tuple[str, ...]] = mapped_column(Json(tuple[str, ...]))
    base_hash: Mapped[str | None]  # the issue's script when the trial began
    author: Mapped[str | None]  # None for the minimiser
    note: Mapped[str | None]  # why the agent proposes it
    control: Mapped[Control | None] = mapped_column(Json(Control))  # of a proposal
    summary: Mapped[str | None]  # where a proposal fails and passes, for lists
    rejected_by: Mapped[str | None]  # A rejected proposal is a try again, so that the agent can learn of it.
    is_active: Mapped[bool] = mapped_column(default=True)  # it may want more runs
    created_at: Mapped[datetime] = mapped_column(default=now)


class DraftRow(Base):
    """A draft is one conversation in which a language model tries to write an issue's script."""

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
