"""The table of what `crashgrid compare` found. A build's page shows it, and no conclusion depends on it."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.store.tables.base import Base, now
from app.verdicts.comparison import Comparison, Effect
from app.verdicts.reasons import Verdict


class ComparisonRow(Base):
    """The latest comparison of a build on one issue."""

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
