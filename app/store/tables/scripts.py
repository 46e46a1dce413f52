"""Tables of scripts and their files, and of the candidates and revisions that link issues to them."""

from dataclasses import asdict
from datetime import datetime

from sqlalchemy import ForeignKey, LargeBinary, bindparam, insert, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.reports.edits import Edit
from app.reports.files import digest_of
from app.reports.origin import Origin
from app.reports.script import Script
from app.store.tables.base import NEVER_REUSE_IDS, Base, Json, now


class ScriptRow(Base):
    """Only a script's approval ever changes."""

    __tablename__ = "scripts"

    hash: Mapped[str] = mapped_column(primary_key=True)
    code: Mapped[str]
    env: Mapped[dict[str, str]] = mapped_column(Json(dict[str, str]))
    args: Mapped[list[str]] = mapped_column(Json(list[str]))
    approved_by: Mapped[str | None]
    files: Mapped[dict[str, str]] = mapped_column(Json(dict[str, str]))
    packages: Mapped[tuple[str, ...]] = mapped_column(Json(tuple[str, ...]))

    def as_script(self) -> Script:
        return Script(self.code, self.env, self.args, self.files, self.packages)


class FileRow(Base):
    __tablename__ = "files"

    digest: Mapped[str] = mapped_column(primary_key=True)
    data: Mapped[bytes] = mapped_column(LargeBinary)


class PublishedFileRow(Base):
    """An attached file that the issue's visitors may have. All others are hidden from them."""

    __tablename__ = "published_files"

    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), primary_key=True)
    digest: Mapped[str] = mapped_column(ForeignKey("files.digest", ondelete="CASCADE"), primary_key=True)


class EditRow(Base):
    """The columns of an Edit."""

    __abstract__ = True

    script_hash: Mapped[str] = mapped_column(ForeignKey("scripts.hash"), index=True)
    expected: Mapped[str | None]
    wrong_result: Mapped[str | None]
    right_result: Mapped[str | None]

    def load_edit(self, session: Session) -> Edit:
        script = session.get_one(ScriptRow, self.script_hash).as_script()
        return Edit(script, self.expected, self.wrong_result, self.right_result)

    def store_edit(self, session: Session, edit: Edit) -> None:
        ensure_script(session, edit.script)
        self.script_hash, self.expected = edit.script.hash, edit.expected
        self.wrong_result, self.right_result = edit.wrong, edit.right


class CandidateRow(Base):
    """A script that comes from an issue's current text, or from a maintainer's edit."""

    __tablename__ = "candidates"

    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), primary_key=True)
    script_hash: Mapped[str] = mapped_column(ForeignKey("scripts.hash"), primary_key=True, index=True)


class RevisionRow(EditRow):
    """A script and what is expected of it. A revision never changes."""

    __tablename__ = "revisions"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), index=True)
    origin: Mapped[Origin] = mapped_column(Json(Origin))
    repairs: Mapped[tuple[str, ...]] = mapped_column(Json(tuple[str, ...]))
    author: Mapped[str | None]  # None if the script was extracted from the issue
    created_at: Mapped[datetime] = mapped_column(default=now)


_STORED_SCRIPT = select(ScriptRow.hash).filter_by(hash=bindparam("hash"))


def ensure_script(session: Session, script: Script) -> None:
    """This bypasses the session, so that the session's other changes are not written yet."""
    if not session.connection().scalar(_STORED_SCRIPT, {"hash": script.hash}):
        session.connection().execute(insert(ScriptRow), {"hash": script.hash, **asdict(script)})


def ensure_file(session: Session, data: bytes) -> str:
    """Return its digest."""
    digest = digest_of(data)
    if not session.scalar(select(FileRow.digest).filter_by(digest=digest)):
        session.add(FileRow(digest=digest, data=data))
    return digest


def hidden_files(session: Session, issue_id: int, script: Script) -> set[str]:
    """Return the names of the script's files that are not published."""
    if not script.files:
        return set()
    published = set(session.scalars(select(PublishedFileRow.digest).filter_by(issue_id=issue_id)))
    return {name for name, digest in script.files.items() if digest not in published}


def load_files(session: Session, script: Script) -> dict[str, bytes]:
    return {name: session.get_one(FileRow, digest).data for name, digest in script.files.items()}
