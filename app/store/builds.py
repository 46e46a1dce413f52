"""A maintainer's own builds. The wheel is stored too, since workers share nothing but the database."""

import itertools
from datetime import datetime
from pathlib import Path

from sqlalchemy import LargeBinary, insert, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.errors import HostError
from app.mxnet.releases import RELEASES, Backend, Build, Catalogue
from app.store.base import Base, now
from app.store.database import Database

CHUNK_BYTES = 4 * 1024 * 1024


class BuildRow(Base):
    __tablename__ = "builds"

    name: Mapped[str] = mapped_column(primary_key=True)
    version: Mapped[str]
    backend: Mapped[Backend]
    wheel: Mapped[str]
    digest: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)

    def as_build(self) -> Build:
        return Build(self.version, self.backend, self.wheel, self.name, self.digest)


class WheelChunkRow(Base):
    __tablename__ = "wheel_chunks"

    digest: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    data: Mapped[bytes] = mapped_column(LargeBinary)


def catalogue_of(session: Session) -> Catalogue:
    if "catalogue" not in session.info:
        own = [row.as_build() for row in session.scalars(select(BuildRow))]
        session.info["catalogue"] = Catalogue(own) if own else RELEASES
    catalogue: Catalogue = session.info["catalogue"]
    return catalogue


def store_wheel(database: Database, digest: str, wheel: Path) -> None:
    """A transaction for each chunk, so that nobody waits for the whole. A second try goes on from the first."""
    with wheel.open("rb") as file:
        for position, data in enumerate(iter(lambda: file.read(CHUNK_BYTES), b"")):
            with database.write() as session:
                known = select(WheelChunkRow.position).filter_by(digest=digest, position=position)
                if session.scalar(known) is None:
                    session.execute(insert(WheelChunkRow).values(digest=digest, position=position, data=data))


def fetch_wheel(database: Database, build: Build, target: Path) -> None:
    with database.explained(), database.read() as session, target.open("wb") as file:
        for position in itertools.count():
            data = session.scalar(
                select(WheelChunkRow.data).filter_by(digest=build.digest, position=position)
            )
            if data is None:
                break
            file.write(data)
    if not position:
        raise HostError(f"the build {build.id} has been removed")
