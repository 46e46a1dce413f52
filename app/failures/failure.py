"""How a script failed, as a report tells it or as a run showed it."""

from dataclasses import dataclass
from enum import StrEnum

from app.mxnet import traces


class Kind(StrEnum):
    CHECK = "check"
    SIGNAL = "signal"
    EXCEPTION = "exception"
    HANG = "hang"


@dataclass(frozen=True)
class Call:
    """A Python frame."""

    file: str
    line: int
    function: str
    code: str = ""

    @property
    def in_script(self) -> bool:
        return not traces.LIBRARY_FILES.search(self.file)


@dataclass(frozen=True)
class Failure:
    kind: Kind
    message: str = ""
    signal: str | None = None
    exception: str | None = None  # the class's name
    file: str | None = None  # of a check: the C++ file's name, without its folders
    line: int | None = None
    calls: tuple[Call, ...] = ()  # innermost first
    frames: tuple[str, ...] = ()  # the native functions that have a true name, innermost first

    @property
    def headline(self) -> str:
        first = self.message.partition("\n")[0].rstrip(": ")
        if self.kind is Kind.SIGNAL:
            return f"{self.signal}: {first}" if first else str(self.signal)
        if self.kind is Kind.EXCEPTION:
            return f"{self.exception}: {first}" if first else str(self.exception)
        return first if self.kind is Kind.CHECK else "Never finishes"

    @property
    def surfaced_late(self) -> bool:
        """Does the trace blame a line that only waited for the failing operator?"""
        return not self.calls or any(call.function in traces.WAITING_CALLS for call in self.calls)
