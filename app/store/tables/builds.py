"""Tables of own builds and their wheels, and of what lies between two builds: comparisons, commits and suspects."""

from datetime import datetime

from sqlalchemy import ForeignKey, LargeBinary, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.builds.build import Backend, Build
from app.builds.catalogue import Catalogue
from app.builds.commits import CommitRange
from app.libraries.registry import RELEASES
from app.store.tables.base import Base, DerivedJson, Json, now
from app.store.tables.libraries import adopt_libraries
from app.suspects.ranking import Suspects
from app.verdicts.cells.reasons import Verdict
from app.verdicts.comparison import Comparison, Effect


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


class ComparisonRow(Base):
    """The latest comparison of a build on one issue. No conclusion depends on it."""

    __tablename__ = "comparisons"

    build_id: Mapped[str] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), primary_key=True, index=True)
    baseline_id: Mapped[str]
    revision_id: Mapped[int]  # the row applies only while this is the issue's revision
    effect: Mapped[Effect]
    before: Mapped[Verdict]
    after: Mapped[Verdict]
    reason: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)

    def as_comparison(self) -> Comparison:
        return Comparison(self.effect, self.before, self.after, self.reason)


class CommitRangeRow(Base):
    __tablename__ = "commit_ranges"

    older: Mapped[str] = mapped_column(primary_key=True)
    newer: Mapped[str] = mapped_column(primary_key=True)
    found: Mapped[CommitRange] = mapped_column(Json(CommitRange))


def stored_commit_range(session: Session, older: Build, newer: Build) -> CommitRange | None:
    return session.scalar(select(CommitRangeRow.found).filter_by(older=older.id, newer=newer.id))


def catalogue_of(session: Session) -> Catalogue:
    if "catalogue" not in session.info:
        adopt_libraries(session)
        added = [row.as_build() for row in session.scalars(select(BuildRow))]
        session.info["catalogue"] = Catalogue([*RELEASES.builds.values(), *added]) if added else RELEASES
    catalogue: Catalogue = session.info["catalogue"]
    return catalogue


class SuspectsRow(Base):
    """The ranked commits for an edge of a matrix. They are a cache, and can be deleted at any time."""

    __tablename__ = "suspects"

    key: Mapped[str] = mapped_column(primary_key=True)  # a digest of the query, the clone and the rules
    found: Mapped[Suspects | None] = mapped_column(DerivedJson(Suspects, None))
