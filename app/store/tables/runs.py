"""Tables of runs, with their outcomes, their observations and the issues that requested them."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.minimize.defect import Defect
from app.runs.observation import Observation, observe
from app.runs.outcome import Outcome
from app.runs.run import Mode, Purpose, Run, State
from app.store.tables.base import NEVER_REUSE_IDS, WITHOUT_ROWID, Base, DerivedJson, Json
from app.store.tables.queue import LeasedRow
from app.store.tables.scripts import ScriptRow

UNFINISHED = (State.RUNNING, State.QUEUED, State.WAITING)
NO_TRIAL = 0  # The issue itself wants the run. A part of a primary key cannot be NULL.


class Hold(StrEnum):
    APPROVAL = "approval"
    HOURLY_LIMIT = "cap"  # the author's hourly limit
    WORKER = "worker"


class ObservationRow(Base):
    """A run's derived observation. It is stored so that judging the run does not have to read its log."""

    __tablename__ = "observations"

    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True)
    rules_version: Mapped[str]
    found: Mapped[Observation | None] = mapped_column(DerivedJson(Observation, None))


class RequestRow(Base):
    """Links an issue, or one of its trials, to a run that it requested. Equal scripts share their runs."""

    __tablename__ = "requests"
    __table_args__ = WITHOUT_ROWID

    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), primary_key=True)
    run_id: Mapped[int] = mapped_column(
        ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    # This has no index. Nearly all rows have NO_TRIAL, and SQLite would use one to scan them all.
    trial_id: Mapped[int] = mapped_column(primary_key=True, default=NO_TRIAL)


class RunRow(LeasedRow):
    """A run's queue is named after the backend of its build."""

    __tablename__ = "runs"
    __table_args__ = (
        # With `build_id`, a claim skips the runs on missing builds without reading their rows.
        Index(None, "state", "queue", "priority", "id", "build_id"),
        Index(None, "author", "admitted_at"),
        Index(None, "started_at"),
        NEVER_REUSE_IDS,
    )

    script_hash: Mapped[str] = mapped_column(ForeignKey("scripts.hash"), index=True)
    build_id: Mapped[str] = mapped_column(index=True)
    fingerprint: Mapped[str | None]  # identifies what was installed
    purpose: Mapped[Purpose]
    mode: Mapped[Mode]
    host: Mapped[str | None]  # its name, CPU and GPU, since an MKLDNN bug can depend on the CPU
    is_pruned: Mapped[bool] = mapped_column(default=False)
    # These long columns come last, because SQLite reads through them to reach later columns.
    outcome: Mapped[Outcome | None] = mapped_column(Json(Outcome), deferred=True, sort_order=1)
    live_output: Mapped[str | None] = mapped_column(deferred=True, sort_order=1)  # the end of the log so far

    pins: Mapped[tuple[str, ...] | None] = mapped_column(Json(tuple[str, ...]), deferred=True, sort_order=1)
    hold: Mapped[Hold | None]  # why it is waiting
    needs_approval: Mapped[bool] = mapped_column(default=False)  # applies only if approval is required
    author: Mapped[str | None]  # whose hourly limit it counts against
    admitted_at: Mapped[datetime | None]

    observation_row: Mapped[ObservationRow | None] = relationship(lazy="selectin", passive_deletes=True)
    script: Mapped[ScriptRow] = relationship(viewonly=True)

    @property
    def observation(self) -> Observation | None:
        """This reads the log only after an upgrade, for a run that has not been recomputed yet."""
        if self.observation_row and self.observation_row.found:
            return self.observation_row.found
        if self.state is State.DONE and self.outcome:
            return observe(self.outcome, self.script.code).without_log()
        return None

    def finish(self, observation: Observation, rules_version: str) -> None:
        self.outcome = observation.outcome
        self.observation_row = ObservationRow(rules_version=rules_version, found=observation.without_log())
        self.release(State.DONE)

    def release(self, state: State) -> None:
        super().release(state)
        self.live_output = None

    def as_run(self) -> Run:
        pins = self.pins if self.purpose is Purpose.SAME_PACKAGES else None  # Others need not load it.
        wanted = self.script_hash, self.build_id, self.purpose, self.mode
        return Run(*wanted, self.state, self.observation, self.note, pins or ())


class MinimizationRow(Base):
    __tablename__ = "minimizations"

    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), index=True)
    defect: Mapped[Defect | None] = mapped_column("failure", DerivedJson(Defect, None))  # what must be kept
    control_id: Mapped[str | None]  # the build on which a smaller script must not show the defect
    summary: Mapped[str | None]

    run: Mapped[RunRow] = relationship(viewonly=True)

    @property
    def failure(self) -> str | None:
        if not self.run.observation:
            return None
        outcome = self.run.observation.outcome
        return outcome.error or (outcome.lacks and f"it needs {outcome.lacks}")
