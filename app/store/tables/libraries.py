"""The table of the libraries that an operator has added, and of the releases that were found for a built-in one."""

import secrets
import threading

from sqlalchemy import select
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.libraries.record import LibraryRecord
from app.libraries.registry import RECORDS, register, unregister
from app.store.tables.base import NEVER_REUSE_IDS, Base, Json

_adopted: dict[str, str] = {}  # the revision of each library that this process has registered
_adopting = threading.Lock()


class LibraryRow(Base):
    __tablename__ = "libraries"
    __table_args__ = (NEVER_REUSE_IDS,)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    record: Mapped[LibraryRecord] = mapped_column(Json(LibraryRecord))
    revision: Mapped[str]  # It changes with the record, so that no process has to load that to know.


def stored_record(session: Session, name: str) -> LibraryRecord | None:
    return session.scalar(select(LibraryRow.record).filter_by(name=name))


def store_record(session: Session, record: LibraryRecord) -> None:
    name = record.settings.name
    row = session.scalar(select(LibraryRow).filter_by(name=name)) or LibraryRow(name=name)
    row.record, row.revision = record, secrets.token_hex(8)
    session.add(row)
    session.info.pop("catalogue", None)
    adopt_libraries(session)


def adopt_libraries(session: Session) -> None:
    """Make this process know the libraries as they are stored."""
    revisions = dict(session.execute(select(LibraryRow.name, LibraryRow.revision)).all())
    outdated = [name for name in revisions if _adopted.get(name) != revisions[name] or name not in RECORDS]
    changed = {name: stored_record(session, name) for name in outdated}
    with _adopting:
        for name in _adopted.keys() - revisions.keys():
            unregister(name)
            del _adopted[name]
        for name, record in changed.items():
            if record:
                register(record)
                _adopted[name] = revisions[name]
