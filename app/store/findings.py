"""What was found out for a maintainer, beyond the matrix: smaller scripts and suspect commits."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.failures.failure import Failure
from app.store.base import Base, Opinion
from app.suspects.find import Suspects


class MinimizationRow(Base):
    __tablename__ = "minimizations"

    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), index=True)
    failure: Mapped[Failure | None] = mapped_column(Opinion(Failure, None))  # to keep
    control_id: Mapped[str | None]  # the build on which a smaller script must still pass
    result_hash: Mapped[str | None] = mapped_column(ForeignKey("scripts.hash"))
    summary: Mapped[str | None]


class SuspectsRow(Base):
    """A cache."""

    __tablename__ = "suspects"

    key: Mapped[str] = mapped_column(primary_key=True)  # a digest of the lead, the clone and the rules
    found: Mapped[Suspects | None] = mapped_column(Opinion(Suspects, None))
