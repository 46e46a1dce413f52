"""Runs, with their outcomes."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, Index, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.store.base import OWN_IDS, Json
from app.store.leases import Leased
from app.verdicts.outcome import Outcome
from app.verdicts.run import Purpose, Run, State

UNFINISHED = (State.RUNNING, State.QUEUED, State.WAITING)


class Hold(StrEnum):
    APPROVAL = "approval"
    CAP = "cap"
    WORKER = "worker"


class RunRow(Leased):
    """Its queue is its build's backend."""

    __tablename__ = "runs"
    __table_args__ = (
        Index(None, "state", "queue", "priority", "id"),
        Index(None, "author", "admitted_at"),
        OWN_IDS,
    )

    script_hash: Mapped[str] = mapped_column(ForeignKey("scripts.hash"), index=True)
    build_id: Mapped[str] = mapped_column(index=True)
    fingerprint: Mapped[str | None]  # of what was installed
    purpose: Mapped[Purpose]
    naive_engine: Mapped[bool]
    host: Mapped[str | None]  # its name, CPU and GPU, since an MKLDNN bug can depend on the CPU
    is_pruned: Mapped[bool] = mapped_column(default=False)
    # Last, since SQLite reads through a long value to reach the columns behind it.
    outcome: Mapped[Outcome | None] = mapped_column(Json(Outcome), sort_order=1)
    live_output: Mapped[str | None] = mapped_column(sort_order=1)  # the end of its log, while it runs

    hold: Mapped[Hold | None]  # why it is waiting
    needs_approval: Mapped[bool] = mapped_column(default=False)  # where approval is required
    author: Mapped[str | None]  # whose hourly cap it counts against
    admitted_at: Mapped[datetime | None]

    def release(self, state: State) -> None:
        super().release(state)
        self.live_output = None

    def as_run(self) -> Run:
        return Run(
            self.script_hash,
            self.build_id,
            self.purpose,
            self.naive_engine,
            self.state,
            self.outcome,
            self.note,
        )


def runs_of(session: Session, script_hashes: Iterable[str]) -> list[RunRow]:
    return list(
        session.scalars(select(RunRow).where(RunRow.script_hash.in_(script_hashes)).order_by(RunRow.id))
    )
