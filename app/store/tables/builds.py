"""Tables of own builds (those that a maintainer added) and their wheels."""

from datetime import datetime

from sqlalchemy import LargeBinary, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.builds.build import Backend, Build
from app.builds.catalogue import Catalogue
from app.libraries.registry import RELEASES
from app.store.tables.base import Base, now


class BuildRow(Base):
    __tablename__ = "builds"

    name: Mapped[str] = mapped_column(primary_key=True)
    library: Mapped[str]
    version: Mapped[str]
    backend: Mapped[Backend]
    wheel: Mapped[str]
    digest: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)

    def as_build(self) -> Build:
        return Build(self.library, self.version, self.backend, self.wheel, self.name, self.digest)


class WheelChunkRow(Base):
    __tablename__ = "wheel_chunks"

    digest: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    data: Mapped[bytes] = mapped_column(LargeBinary)


def catalogue_of(session: Session) -> Catalogue:
    if "catalogue" not in session.info:
        added = [row.as_build() for row in session.scalars(select(BuildRow))]
        session.info["catalogue"] = Catalogue([*RELEASES.builds.values(), *added]) if added else RELEASES
    catalogue: Catalogue = session.info["catalogue"]
    return catalogue
