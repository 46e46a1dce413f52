"""Who is signed in, and who did what."""

from datetime import datetime

from sqlalchemy import BigInteger, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.store.tables.base import Base, now
from app.verdicts.findings import Status

TOKEN_HOLDER = "the API token's holder"  # it is stored where a login would be, and no login has a space


class SignInRow(Base):
    __tablename__ = "sign_ins"

    digest: Mapped[str] = mapped_column(primary_key=True)  # of the cookie, so that a backup signs nobody in
    login: Mapped[str | None]  # None for the API token
    github_id: Mapped[int | None] = mapped_column(BigInteger)  # a login that is given up goes to someone else
    ends_at: Mapped[datetime]


class ActionRow(Base):
    __tablename__ = "actions"

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int | None] = mapped_column(ForeignKey("issues.id"), index=True)
    actor: Mapped[str]
    description: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)


class EventRow(Base):
    """What happened to an issue without anyone here doing it."""

    __tablename__ = "events"

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), index=True)
    status: Mapped[Status | None]  # of a new conclusion
    text: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)
