"""A failure describes how a script failed, according to a report or in a run."""

import re
from dataclasses import dataclass
from enum import StrEnum

from app.libraries.registry import LIBRARIES, library_of

# These files belong to Python, to the harness or to an installed package.
_NOT_THE_SCRIPT = re.compile(r"^<string>$|^<frozen |^/opt/harness|-packages/|/lib/python\d|\.egg/")

# These stand in for the name of an exception class where the text gives none.
UNNAMED_ERROR, FAILED_TEST = "Error", "Failed test"

# Some messages have a title on their first line, and their subject on a second line with this label.
EXPLANATION = "Explanation: "


def statement_of(message: str) -> str:
    """Return the part of a message that identifies the error: the first line, with its explanation if it has one."""
    first, _, rest = message.partition("\n")
    second = rest.partition("\n")[0].strip()
    return f"{first}: {second.removeprefix(EXPLANATION)}" if second.startswith(EXPLANATION) else first


class Kind(StrEnum):
    CHECK = "check"  # an assertion failed in the library's native code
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
        patterns = [_NOT_THE_SCRIPT, *(library.traces.source_files for library in list(LIBRARIES.values()))]
        return not any(pattern.search(self.file) for pattern in patterns)


@dataclass(frozen=True)
class Failure:
    kind: Kind
    message: str = ""
    signal: str | None = None  # None for a process that died without its signal being named
    exception: str | None = None  # the name of the exception's class
    file: str | None = None  # the C++ file of a failed check, without its folders
    line: int | None = None
    calls: tuple[Call, ...] = ()  # innermost first
    frames: tuple[str, ...] = ()  # the native functions whose names are reliable, innermost first
    library: str = ""  # whose rules for frames and messages apply; if empty, only the general ones
    code: str | None = None  # the library's own id for this kind of error, which survives a rewording
    subject: str = ""  # what the error is about, if only its later lines say that

    @property
    def headline(self) -> str:
        first_line = statement_of(self.message).rstrip(": ")
        if self.kind is Kind.SIGNAL:
            return ": ".join(filter(None, [self.signal, first_line])) or "Fatal signal"
        if self.kind is Kind.EXCEPTION:
            return f"{self.exception}: {first_line}" if first_line else str(self.exception)
        return first_line if self.kind is Kind.CHECK else "Never finishes"

    @property
    def is_wrapper(self) -> bool:
        """Does the message only say that another error happened? Unrelated bugs share such words."""
        first_line = self.message.partition("\n")[0]
        wrapper = library_of(self).traces.wrapper_messages.match(first_line)
        return self.kind is Kind.EXCEPTION and bool(wrapper and not first_line[wrapper.end() :].strip(".: "))

    @property
    def is_in_an_import(self) -> bool:
        return any(call.in_script and call.code.startswith(("import ", "from ")) for call in self.calls)

    @property
    def is_in_a_definition(self) -> bool:
        """A decorator or a metaclass runs when a class is defined."""
        return any(call.in_script and call.code.startswith(("class ", "@")) for call in self.calls)

    @property
    def raising_package(self) -> str | None:
        """The installed package in which it was raised, unless that is only a helper for assertions."""
        folder = re.search(r"-packages[/\\](\w+)[/\\](?!testing)", self.calls[0].file) if self.calls else None
        return folder[1] if folder else None

    def passes_through(self, project: str) -> bool:
        """A project's module is nearly always named after it. A helper for assertions does not count."""
        module = re.escape(project.removeprefix("python-").replace("-", "_"))
        folder = re.compile(rf"(?i)(?:-packages|/opt/base)/{module}/(?!testing)")
        return any(folder.search(call.file) for call in self.calls)

    @property
    def comes_from_library(self) -> bool:
        """Did something other than the script's own `raise` or `assert` cause it?"""
        if self.kind is Kind.CHECK or (self.calls and not self.calls[0].in_script):
            return True
        is_raised_here = self.calls and re.search(r"\b(?:raise|assert)\b", self.calls[0].code)
        return self.exception in library_of(self).traces.native_errors and not is_raised_here

    @property
    def appeared_late(self) -> bool:
        """Does the trace blame a line that only waited for the failing operator?"""
        waiting = library_of(self).traces.waiting_calls
        return not self.calls or any(call.function in waiting for call in self.calls)
