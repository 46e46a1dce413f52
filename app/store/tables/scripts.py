"""Tables of scripts, and of the candidates and revisions that link issues to them."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.reports.origin import Origin
from app.reports.script import Script
from app.store.tables.base import NEVER_REUSE_IDS, Base, Json, now


class ScriptRow(Base):
    """A script's code, environment and arguments never change."""

    __tablename__ = "scripts"

    hash: Mapped[str] = mapped_column(primary_key=True)
    code: Mapped[str]
    env: Mapped[dict[str, str]] = mapped_column(Json(dict[str, str]))
    args: Mapped[list[str]] = mapped_column(Json(list[str]))
    approved_by: Mapped[str | None]

    def as_script(self) -> Script:
        return Script(self.code, self.env, self.args)


class CandidateRow(Base):
    """A script that comes from an issue's current text, or from a maintainer's edit."""

    __tablename__ = "candidates"

    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), primary_key=True)
    script_hash: Mapped[str] = mapped_column(ForeignKey("scripts.hash"), primary_key=True, index=True)


class RevisionRow(Base):
    """A script and the failure that is expected of it. A revision never changes."""

    __tablename__ = "revisions"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), index=True)
    script_hash: Mapped[str] = mapped_column(ForeignKey("scripts.hash"), index=True)
    expected: Mapped[str | None]  # the failure as a maintainer typed it; None means the reported failure
    origin: Mapped[Origin] = mapped_column(Json(Origin))
    repairs: Mapped[tuple[str, ...]] = mapped_column(Json(tuple[str, ...]))
    author: Mapped[str | None]  # None if the script was extracted from the issue
    created_at: Mapped[datetime] = mapped_column(default=now)


def ensure_script(session: Session, script: Script) -> None:
    if not session.get(ScriptRow, script.hash):
        session.add(ScriptRow(hash=script.hash, code=script.code, env=script.env, args=script.args))
        session.flush()
