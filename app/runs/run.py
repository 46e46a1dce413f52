"""A run executes one script on one build."""

from dataclasses import dataclass, replace
from enum import StrEnum

from app.libraries.library import Library
from app.reports.script import Script
from app.runs.observation import Observation
from app.runs.outcome import Outcome

NO_FINAL_WAIT = {"HARNESS_FINAL_WAIT": "0"}
UNWINDER_VARIABLE = "HARNESS_UNWINDER"
_COMPILE_VARIABLE = "HARNESS_COMPILE"


class Purpose(StrEnum):
    CELL = "cell"
    CONFIRM = "confirm"  # a repeat that confirms a cell's verdict
    REPEAT = "repeat"  # such a repeat that may run in a fork
    DIAGNOSE = "diagnose"  # finds the failing line or the native stack, and never changes a cell
    SAME_PACKAGES = "same packages"  # runs one side of an edge with the package versions of the other
    CONTROL = "control"  # runs a script that compiles in another way, for comparison
    BISECT = "bisect"  # runs a commit, which is in no matrix
    MINIMIZE = "minimize"  # a whole search for a smaller script, which counts for no cell


CELL_PURPOSES = {Purpose.CELL, Purpose.CONFIRM, Purpose.REPEAT}  # of the runs that make a cell's verdict


class Mode(StrEnum):
    PLAIN = "plain"
    SYNCHRONOUS = "synchronous"  # the library raises each error where it happens
    UNWAITED = "unwaited"  # the harness does not wait for pending work, since that can hide a crash at exit
    DEBUGGER = "debugger"  # an unwinder prints the native stack of a fatal signal
    COMPARED = "compared"  # it compiles as written, with a fixed seed, and records what compiled calls give
    CONTROL = "control"  # the same with compiling turned off
    STAGE_1 = "stage 1"  # the same with at most so many stages of compiling
    STAGE_2 = "stage 2"
    STAGE_3 = "stage 3"
    STAGE_4 = "stage 4"


# These go with `Compiling.stages`, in order.
STAGE_MODES = (Mode.CONTROL, Mode.STAGE_1, Mode.STAGE_2, Mode.STAGE_3, Mode.STAGE_4)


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
    mode: Mode = Mode.PLAIN
    state: State = State.QUEUED
    observation: Observation | None = None
    note: str | None = None  # why the run is waiting, or what is being installed for it
    pins: tuple[str, ...] = ()  # package versions to use instead of the build's usual ones

    @property
    def outcome(self) -> Outcome | None:
        return self.observation.outcome if self.observation else None

    @property
    def is_active(self) -> bool:
        return self.state in (State.QUEUED, State.RUNNING)


def script_for_mode(script: Script, library: Library, mode: Mode, purpose: Purpose = Purpose.CELL) -> Script:
    """Return the script with the environment variables that this mode needs."""
    running = library.running
    synchronous = running.single_thread_env if purpose is Purpose.DIAGNOSE else running.synchronous_env
    stages = library.compiling.stages.values() if library.compiling else ()
    mode_env = {
        **{each: {_COMPILE_VARIABLE: stage} for each, stage in zip(STAGE_MODES, stages, strict=False)},
        Mode.COMPARED: {_COMPILE_VARIABLE: "as written"},
        Mode.SYNCHRONOUS: synchronous,
        Mode.UNWAITED: NO_FINAL_WAIT,
        # On a worker thread, the stack would not show which operator the work belongs to.
        Mode.DEBUGGER: {**running.single_thread_env, UNWINDER_VARIABLE: "1"},
    }.get(mode)
    return replace(script, env={**script.env, **mode_env}) if mode_env else script
