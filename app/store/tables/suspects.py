"""The ranked commits for each edge of a matrix. They are a cache, and can be deleted at any time."""

from sqlalchemy.orm import Mapped, mapped_column

from app.store.tables.base import Base, DerivedJson
from app.suspects.ranking import Suspects


class SuspectsRow(Base):
    __tablename__ = "suspects"

    key: Mapped[str] = mapped_column(primary_key=True)  # a digest of the query, the clone and the rules
    found: Mapped[Suspects | None] = mapped_column(DerivedJson(Suspects, None))
