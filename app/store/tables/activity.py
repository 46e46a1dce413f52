"""Tables of who is signed in, who did what, and what happened to each issue."""

from datetime import datetime

from sqlalchemy import BigInteger, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.store.tables.base import Base, now
from app.verdicts.conclusions.findings import Status

API_TOKEN_ACTOR = "the API token's holder"  # stored in place of a login; no real login has a space
AGENT_ACTOR = "the agent"
MODEL_ACTOR = "the model"  # It drafts scripts with the agent's tools.
AGENTS = (AGENT_ACTOR, MODEL_ACTOR)


class SignInRow(Base):
    __tablename__ = "sign_ins"

    digest: Mapped[str] = mapped_column(primary_key=True)  # the cookie's hash, so a backup signs nobody in
    login: Mapped[str | None]  # None for the API token
    github_id: Mapped[int | None] = mapped_column(BigInteger)  # needed because a login can get a new owner
    ends_at: Mapped[datetime]


class ActionRow(Base):
    __tablename__ = "actions"

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int | None] = mapped_column(ForeignKey("issues.id"), index=True)
    actor: Mapped[str]
    description: Mapped[str]
    note: Mapped[str | None]  # the actor's reason, which only maintainers see
    created_at: Mapped[datetime] = mapped_column(default=now)


class EventRow(Base):
    """A change that no user of crashgrid made, such as a new conclusion or the closing of the issue."""

    __tablename__ = "events"

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), index=True)
    status: Mapped[Status | None]  # set if the event is a new conclusion
    text: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)
