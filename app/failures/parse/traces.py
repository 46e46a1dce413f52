"""Finds every failure in a text. The same code reads reports and the output of runs."""

import re
from dataclasses import dataclass, field, replace

from app.failures.failure import EXPLANATION, UNNAMED_ERROR, Call, Failure, Kind
from app.failures.parse.error_lines import HEAP_DAMAGE, UNCAUGHT_TEXT, convert_handled_signal, read_error
from app.failures.parse.frames import IPYTHON_ARROW, read_call, read_frame
from app.failures.parse.log_lines import trace_lines
from app.libraries.library import Library

MAX_FRAMES, MAX_MESSAGE_LINES, MAX_FAILURES = 64, 12, 50
MAX_ERROR_LINES = 40  # with its advice, after which its id may come

_CHAINED = ("During handling of the above", "The above exception was")
_IGNORED = re.compile(r"Exception (?:ignored in|.* in <.*> ignored)|Error in atexit")
_DESIRED_ERROR = re.compile(
    r"(?i)\b(?:I(?:'d| would)? expect|should (?:raise|throw|give)|numpy (?:gives|raises|throws))"
)
_MESSAGE_END = re.compile(
    r"\s*(?:Stack trace|at \S+\(|\[bt\]|```|~~~|\"\"\"|>>>|In \[|Traceback|File \"|\S+@\S+[$#]|#"
    r"|Exception raised from|frame #|C\+\+ Captured)"
)
_ONLY_A_CLASS = re.compile(r"\s*[\w.]{1,200}Error:")
_NATIVE_FILE = re.compile(r"\.(?:cc|cpp|cu|cuh|h|hpp|c)$")
_JAVA_CALL = re.compile(r"\s*at [\w.$<>]+\(")
# This quick test skips the many lines that cannot be part of a trace.
_MAY_BE_TRACE = re.compile(
    r"[:(]|fault|rror|xception|bort|SIG|corrupt|termin|nstruct|iolat| in |Stop|exit|[^\x00-\x7f]"
)


@dataclass(frozen=True)
class FoundFailure:
    failure: Failure
    is_printed: bool  # False if a person quoted it in a sentence
    is_minor: bool = False  # Python ignored it, or it is only a native stack. Any other failure says more.


def find_failures(text: str, library: Library) -> list[FoundFailure]:
    """Return the failures in the order of the text. A chain of tracebacks counts as one failure."""
    return _TraceReader(trace_lines(text, library.traces.unwrap), library).read()


def read_failures(text: str, library: Library) -> list[Failure]:
    return [found.failure for found in find_failures(text, library) if found.is_printed]


@dataclass
class _Trace:
    calls: list[Call] = field(default_factory=list)  # outermost first
    frames: list[tuple[int, str]] = field(default_factory=list)  # the depth and the name of each
    check_location: Call | None = None  # some releases give it as a line of the traceback
    exception_in_header: str | None = None  # IPython also names the exception in its first line
    failure: Failure | None = None
    is_printed: bool = True
    is_minor: bool = False


class _TraceReader:
    def __init__(self, lines: list[str], library: Library) -> None:
        self._lines, self._library = lines, library
        self._traces: list[_Trace] = []
        self._pending = _Trace()  # the trace whose error line has not been read yet
        self._is_chained = self._in_traceback = False
        self._dump: _Trace | None = None  # takes the calls that faulthandler prints after an error

    def read(self) -> list[FoundFailure]:
        for number, line in enumerate(self._lines):
            if len(self._traces) >= MAX_FAILURES:
                break
            if line and (self._in_traceback or _MAY_BE_TRACE.search(line) or "0x" in line):
                self._read_line(number, line)
        last = self._pending
        if (name := last.exception_in_header) and last.calls:  # the error line was cut off
            is_check = name == self._library.traces.error_class
            last.failure = Failure(Kind.CHECK) if is_check else Failure(Kind.EXCEPTION, exception=name)
            self._traces.append(last)
        elif len(last.frames) > 2 and not self._traces:
            self._traces.append(replace(last, failure=Failure(Kind.SIGNAL), is_minor=True))
        return [_finish_trace(trace, trace.failure, self._library) for trace in self._traces if trace.failure]

    def _read_line(self, number: int, line: str) -> None:
        calls = self._pending.calls
        if line.lstrip().startswith(_CHAINED):
            self._is_chained = True
        elif _IGNORED.match(line):
            self._pending = _Trace(is_minor=True)
        elif "(most recent call first)" in line:
            self._start_dump(line)
        elif "Traceback (most recent call last)" in line:
            if not re.search(r"Error: Traceback", line):  # that form continues an error with native frames
                header = re.match(r"\s*(\w+) {2,}Traceback", line)
                self._pending = _Trace(is_minor=self._pending.is_minor and not calls)
                self._pending.exception_in_header = header[1] if header else None
            self._in_traceback, self._dump = True, None
        elif frame := read_frame(line, self._library):
            self._add_frame(*frame)
        elif call := read_call(line):
            self._add_call(call, number)
        elif calls and (arrow := IPYTHON_ARROW.match(line)):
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
        if _NATIVE_FILE.search(call.file):
            self._pending.check_location = call
        else:
            self._pending.calls.append(replace(call, code=re.sub(r" ?\b[\w.]+Error: .*", "", call.code)))
        if call.code:  # in a trace without line breaks, the error follows the last call on its line
            self._add_error(call.code, number)

    def _add_frame(self, depth: int | None, name: str) -> None:
        trace = self._pending if self._in_traceback or not self._traces else self._traces[-1]
        depths = [seen for seen, _ in trace.frames]
        if len(depths) < MAX_FRAMES and depth not in depths:  # a repeated depth is another thread
            trace.frames.append((len(depths) if depth is None else depth, name))

    def _add_error(self, line: str, number: int) -> bool:
        following = self._lines[number + 1 : number + MAX_MESSAGE_LINES]
        above = self._lines[number - 1] if number else ""
        below = next(filter(None, following[:2]), "")
        is_announced = "Stack trace" in below or bool(re.match(r"Error\b.*:$", above))
        has_calls = self._in_traceback or bool(_JAVA_CALL.match(below) and not _JAVA_CALL.match(line))
        if _ONLY_A_CLASS.fullmatch(line) and _read_whole_message("", following, self._library):
            has_calls = True  # a message on the next line shows just as well that this is an error
        if not (error := read_error(line.strip(), self._library, has_calls, is_announced)):
            return False
        failure, is_printed = error
        if not is_printed and _DESIRED_ERROR.search(line):
            return False
        trace = self._pending
        if place := trace.check_location:
            file = place.file.rpartition("/")[2]
            failure = Failure(Kind.CHECK, failure.message, file=file, line=place.line)
        if failure.kind is not Kind.SIGNAL and is_printed:
            failure = replace(failure, message=_read_whole_message(failure.message, following, self._library))
        elif failure.signal == "SIGABRT" and below.lstrip().startswith(UNCAUGHT_TEXT):
            failure = replace(failure, message=f"{failure.message}\n{below.strip()}")
        code, subject = self._library.traces.read_identity(self._lines[number : number + MAX_ERROR_LINES])
        failure = replace(failure, library=self._library.name, code=code, subject=subject)
        trace.failure, trace.is_printed = convert_handled_signal(failure, self._library), is_printed
        if not (self._traces and self._try_merge(self._traces[-1], trace)):
            self._traces.append(trace)
        self._pending, self._dump = _Trace(), None
        self._is_chained = self._in_traceback = False
        return True

    def _try_merge(self, earlier: _Trace, later: _Trace) -> bool:
        """If both traces describe the same event, merge the later one into the earlier one and return True."""
        before, after = earlier.failure, later.failure
        if not (before and after and earlier.is_printed):
            return False
        wrappers = self._library.traces.wrapper_messages
        is_repeated = before.headline == after.headline
        is_wrapped = bool(wrappers.match(before.message))
        is_wrapped |= before.message.startswith("terminate called after")
        is_wrapped |= before.exception == UNNAMED_ERROR and after.message in before.message
        if self._is_chained or (after.kind is Kind.CHECK and (is_wrapped or is_repeated)):
            is_cause = before.kind is Kind.CHECK or (after.is_wrapper and bool(before.message))
            if not is_cause or (after.kind is Kind.CHECK and not before.file):
                earlier.failure = after
                earlier.calls = later.calls or earlier.calls
            elif not any(call.in_script for call in earlier.calls):
                earlier.calls = later.calls + earlier.calls
            earlier.frames = earlier.frames or later.frames
            return True
        if before.kind is Kind.CHECK and wrappers.match(after.message):
            return True
        # A handler's second line, or the abort that follows a crash, adds nothing.
        return before.kind is after.kind is Kind.SIGNAL and not HEAP_DAMAGE.search(after.message)


def _read_whole_message(first: str, following: list[str], library: Library) -> str:
    """Add the lines that clearly continue the message, and stop before the reporter's next sentence."""
    lines = [first]
    for line in following:
        last = lines[-1]
        expects_more = not last or (last.endswith(":") and not last.startswith(library.traces.check_prefix))
        # A check's explanation follows the values that it compared.
        expects_more |= bool(re.search(r" vs\. [^()]+\) ?:?$", last))
        goes_on = expects_more or line.endswith(":") or line.startswith((" ", "\t", "[", "("))
        is_another = _MESSAGE_END.match(line) or re.search(r"\[\d\d:\d\d:|Error\b.*:", line)
        if not line.lstrip().startswith(EXPLANATION) and (not line or not goes_on or is_another):
            break
        lines.append(line)
    return "\n".join(lines).strip()


def _finish_trace(trace: _Trace, failure: Failure, library: Library) -> FoundFailure:
    calls = tuple(trace.calls[::-1][:MAX_FRAMES])
    frames = tuple(name for _, name in sorted(trace.frames) if name)
    failure = replace(failure, calls=calls, frames=frames, library=library.name)
    return FoundFailure(failure, trace.is_printed and not trace.is_minor, trace.is_minor)
