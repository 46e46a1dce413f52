"""Finds every failure in a text. Reports and the output of runs go through this same reading."""

import re
from dataclasses import dataclass, field, replace

from app.failures.failure import Call, Failure, Kind
from app.failures.parse.error_lines import HEAP_DAMAGE, NATIVE_FILE, caught_signal, read_error
from app.failures.parse.frames import ARROW, read_call, read_frame
from app.failures.parse.log_lines import trace_lines
from app.libraries.library import Library

MAX_FRAMES, MAX_MESSAGE_LINES, MAX_FAILURES = 64, 12, 50

_CHAINED = ("During handling of the above", "The above exception was")
_IGNORED = re.compile(r"Exception (?:ignored in|.* in <.*> ignored)|Error in atexit")
_WISHED = re.compile(
    r"(?i)\b(?:I(?:'d| would)? expect|should (?:raise|throw|give)|numpy (?:gives|raises|throws))"
)
_MESSAGE_END = re.compile(
    r"\s*(?:Stack trace|\[bt\]|```|~~~|\"\"\"|>>>|In \[|Traceback|File \"|\S+@\S+[$#]|#)"
)
_WORTH_A_LOOK = re.compile(
    r"[:(]|fault|rror|xception|bort|SIG|corrupt|termin|nstruct|iolat| in |Stop|[^\x00-\x7f]"
)


@dataclass(frozen=True)
class FoundFailure:
    failure: Failure
    printed: bool  # by a program; else a person quoted it in a sentence


def find_failures(text: str, library: Library) -> list[FoundFailure]:
    """In the order of the text. A chain of tracebacks counts as one."""
    return _Reader(trace_lines(text), library).read()


def read_failures(text: str, library: Library) -> list[Failure]:
    return [sighting.failure for sighting in find_failures(text, library) if sighting.printed]


@dataclass
class _Trace:
    calls: list[Call] = field(default_factory=list)  # outermost first
    frames: list[tuple[int, str]] = field(default_factory=list)
    source: Call | None = None  # from 1.7, a check's location is a line of its traceback
    announced: str | None = None  # IPython names the exception in its first line too
    failure: Failure | None = None
    printed: bool = True
    ignored: bool = False


class _Reader:
    def __init__(self, lines: list[str], library: Library) -> None:
        self._lines, self._library = lines, library
        self._traces: list[_Trace] = []
        self._open = _Trace()  # frames that still wait for their error line
        self._chained = self._in_traceback = False
        self._dump: _Trace | None = None  # faulthandler prints its calls after the error

    def read(self) -> list[FoundFailure]:
        for number, line in enumerate(self._lines):
            if len(self._traces) >= MAX_FAILURES:
                break
            if line and (self._in_traceback or _WORTH_A_LOOK.search(line) or "0x" in line):
                self._read_line(number, line)
        if self._open.announced and self._open.calls:  # cut off before its last line
            name = self._open.announced
            is_check = name == self._library.traces.error_class
            self._open.failure = Failure(Kind.CHECK) if is_check else Failure(Kind.EXCEPTION, exception=name)
            self._traces.append(self._open)
        kept = (trace for trace in self._traces if not trace.ignored)
        return [_sighting(trace, trace.failure, self._library) for trace in kept if trace.failure]

    def _read_line(self, number: int, line: str) -> None:
        calls = self._open.calls
        if line.lstrip().startswith(_CHAINED):
            self._chained = True
        elif _IGNORED.match(line):
            self._open = _Trace(ignored=True)
        elif "(most recent call first)" in line:
            self._start_dump(line)
        elif "Traceback (most recent call last)" in line:
            if not re.search(r"Error: Traceback", line):  # that one goes on with native frames
                named = re.match(r"\s*(\w+) {2,}Traceback", line)
                self._open = _Trace(
                    announced=named[1] if named else None, ignored=self._open.ignored and not calls
                )
            self._in_traceback, self._dump = True, None
        elif frame := read_frame(line, self._library):
            self._add_frame(*frame)
        elif call := read_call(line):
            self._add_call(call, number)
        elif calls and (arrow := ARROW.match(line)):
            calls[-1] = replace(calls[-1], line=int(arrow[1]), code=arrow[2].strip())
        elif self._in_traceback and re.match(r" +\d+(?: |$)", line):
            pass  # IPython's lines of context
        elif line.startswith(("```", "~~~")) and not line.strip("`~"):
            self._in_traceback = False
        elif not self._add_error(line, number) and calls and not calls[-1].code and line.startswith(" "):
            calls[-1] = replace(calls[-1], code=line.strip())

    def _start_dump(self, line: str) -> None:
        last = self._traces[-1] if self._traces else _Trace()
        if line.startswith("Current") or not last.calls:
            last.calls, self._dump = [], last
        else:
            self._dump = _Trace()  # a thread that did not crash

    def _add_call(self, call: Call, number: int) -> None:
        if self._dump:
            if len(self._dump.calls) < MAX_FRAMES:
                self._dump.calls.insert(0, call)
            return
        self._in_traceback = True
        if NATIVE_FILE.search(call.file):
            self._open.source = call
        else:
            self._open.calls.append(call)
        if call.code:  # a flattened trace has the error on the line of its last call
            self._add_error(call.code, number)

    def _add_frame(self, depth: int | None, name: str) -> None:
        trace = self._open if self._in_traceback or not self._traces else self._traces[-1]
        queue_depths = [known for known, _ in trace.frames]
        if len(queue_depths) < MAX_FRAMES and depth not in queue_depths:  # a repeated depth is another thread
            trace.frames.append((len(queue_depths) if depth is None else depth, name))

    def _add_error(self, line: str, number: int) -> bool:
        following = self._lines[number + 1 : number + MAX_MESSAGE_LINES]
        above = self._lines[number - 1] if number else ""
        announced = "Stack trace" in next(filter(None, following[:2]), "") or bool(
            re.match(r"Error\b.*:$", above)
        )
        found = read_error(line.strip(), self._library, after_calls=self._in_traceback, announced=announced)
        if not found:
            return False
        trace, (failure, trace_printed) = self._open, found
        if not trace_printed and _WISHED.search(line):
            return False
        if trace.source:
            source = trace.source
            failure = Failure(
                Kind.CHECK, failure.message, file=source.file.rpartition("/")[2], line=source.line
            )
        if failure.kind is not Kind.SIGNAL and trace_printed:
            failure = replace(failure, message=_whole_message(failure.message, following, self._library))
        trace.failure, trace.printed = caught_signal(failure, self._library), trace_printed
        if not (self._traces and self._absorb(self._traces[-1], trace)):
            self._traces.append(trace)
        self._open, self._chained, self._in_traceback, self._dump = _Trace(), False, False, None
        return True

    def _absorb(self, earlier: _Trace, later: _Trace) -> bool:
        """Make one trace of two that tell of one event."""
        before, after = earlier.failure, later.failure
        if not (before and after and earlier.printed):
            return False
        repeated = after.kind is Kind.CHECK and before.headline == after.headline
        wrappers = self._library.traces.wrapper_messages
        wrapped = after.kind is Kind.CHECK and before.message.startswith(
            (*wrappers, "terminate called after")
        )
        if self._chained or wrapped or repeated:
            if before.kind is not Kind.CHECK or (after.kind is Kind.CHECK and not before.file):
                earlier.failure = after
                earlier.calls = later.calls or earlier.calls
            elif not any(call.in_script for call in earlier.calls):
                earlier.calls = later.calls + earlier.calls
            earlier.frames = earlier.frames or later.frames
            return True
        if before.kind is Kind.CHECK and after.message.startswith(wrappers):
            return True
        # A handler's second line, or the abort that follows a crash, adds nothing.
        return before.kind is after.kind is Kind.SIGNAL and not HEAP_DAMAGE.search(after.message)


def _whole_message(first: str, following: list[str], library: Library) -> str:
    """Take the lines that clearly go on, and leave the reporter's next sentence."""
    lines = [first]
    for line in following:
        last = lines[-1]
        announced = not last or (last.endswith(":") and not last.startswith(library.traces.check_prefix))
        goes_on = announced or line.endswith(":") or line.startswith((" ", "\t", "[", "("))
        if not line or not goes_on or _MESSAGE_END.match(line) or re.search(r"\[\d\d:\d\d:|Error\b.*:", line):
            break
        lines.append(line)
    return "\n".join(lines).strip()


def _sighting(trace: _Trace, failure: Failure, library: Library) -> FoundFailure:
    calls = tuple(trace.calls[::-1][:MAX_FRAMES])
    frames = tuple(name for _, name in sorted(trace.frames) if name)
    return FoundFailure(replace(failure, calls=calls, frames=frames, library=library.name), trace.printed)
