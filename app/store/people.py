"""Who is signed in, and who did what."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.store.base import Base, now


class SignInRow(Base):
    __tablename__ = "sign_ins"

    digest: Mapped[str] = mapped_column(primary_key=True)  # of the cookie, so that a backup signs nobody in
    login: Mapped[str | None]  # None for the API token
    ends_at: Mapped[datetime]


class ActionRow(Base):
    __tablename__ = "actions"

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int | None] = mapped_column(ForeignKey("issues.id"), index=True)
    actor: Mapped[str]
    deed: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)
