"""One script on one build."""

from dataclasses import dataclass
from enum import StrEnum

from app.mxnet.imports import NAIVE_ENGINE, ONE_THREAD
from app.reports.script import Script
from app.verdicts.outcome import Outcome


class Purpose(StrEnum):
    CELL = "cell"
    CONFIRM = "confirm"  # a repeat, to be sure of a cell
    DIAGNOSE = "diagnose"  # finds the failing line, and never changes a cell
    MINIMIZE = "minimize"  # a whole search for a smaller script; no cell sees it


class State(StrEnum):
    WAITING = "waiting"
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class Run:
    script_hash: str
    build_id: str
    purpose: Purpose = Purpose.CELL
    naive_engine: bool = False
    state: State = State.QUEUED
    outcome: Outcome | None = None
    note: str | None = None  # why it waits, or what it is installing

    @property
    def is_active(self) -> bool:
        return self.state in (State.QUEUED, State.RUNNING)


def as_executed(script: Script, naive_engine: bool, purpose: Purpose = Purpose.CELL) -> Script:
    more = ONE_THREAD if purpose is Purpose.DIAGNOSE else NAIVE_ENGINE
    return Script(script.code, script.env | more, script.args) if naive_engine else script
