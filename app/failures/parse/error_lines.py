"""Reads the line of a trace that names the error: a check, an exception or a signal."""

import re

from app.caseless import CaselessPattern
from app.failures.failure import UNNAMED_ERROR, Failure, Kind
from app.libraries.library import Library
from app.screened import ScreenedPattern

# The flag is True if a program printed the line, and False if a person quoted it in a sentence.
ErrorLine = tuple[Failure, bool]

UNCAUGHT_TEXT = "what():"  # begins the message of a C++ exception that nothing caught

_EXCEPTION = ScreenedPattern(
    r"(?<![\w.])(?:\w+\.){0,8}((?:[A-Z]\w{0,60})?(?:Error|Exception)\w{0,20}|StopIteration|Unsupported(?=: \w)"
    r"|BackendCompilerFailed|(?:(?<=\.exc\.)|(?<=\bexceptions\.))[A-Z]\w{1,80}): ?"
)
_ANY_EXCEPTION = re.compile(r"^(?:\w+\.){0,8}(?:(?<=\.)(\w+)|([A-Z][a-z]+[A-Z]\w*|Exception))(?:: |:?$)")
_R_ERROR = re.compile(r"Error in \S.{0,300}?(?:\) ?| ):(?: |$)")
# Windows has no signals. Each of these codes is what the signal of that name is on Linux.
_WINDOWS_CRASH = CaselessPattern(
    r"(?P<SIGSEGV>access violation|0xC0000(?:005|0FD|374)|-1073741819|3221225477)|(?P<SIGFPE>0xC0000094|-1073741676)"
    r"|(?P<SIGILL>0xC000001D|-1073741795)|(?P<SIGABRT>0xE06D7363|0xC0000409|-1073740791)"
)

HEAP_DAMAGE = ScreenedPattern(
    r"double free or corruption|corrupted (?:size vs|double-linked|top size|unsorted)"
    r"|(?:free|malloc|realloc|munmap_chunk|malloc_consolidate)\(\): \w|pointer being freed was not allocated"
    r"|[Ii]ncorrect checksum for freed object|stack smashing detected|sysmalloc: Assertion"
)
SIGNAL_WORDS = {
    "SIGSEGV": r"segmentation[ -]?(?:fault|violation|error)|seg[ -]?fault|sigsegv|exc_bad_access|段错误"
    r"|speicherzugriffsfehler|erreur de segmentation|violación de segmento|falha de segmentação"
    r"|ошибка сегментирования|(?:code|status):? \(?(?:139|-11)\b",
    "SIGFPE": r"floating[ -](?:point )?exception|sigfpe|exc_arithmetic|(?:code|status):? \(?(?:136|-8)\b"
    r"|浮点数?(?:例外|异常)",
    "SIGBUS": r"bus error|sigbus",
    "SIGILL": r"illegal (?:hardware )?instruction|sigill|非法指令",
    "SIGABRT": r"sigabrt|abort trap|abort(?:ed)? \(core dumped\)|^aborted$|error: aborted|terminate called"
    r"|terminating with uncaught|已放弃",
}
_SIGNAL = CaselessPattern("|".join(f"(?P<{name}>{words})" for name, words in SIGNAL_WORDS.items()))
# A shell, a debugger or a signal handler prints these before and after the name of a signal.
_BEFORE_SIGNAL = re.compile(
    r"^\W*$|^\W*Fatal (?:Python e|E)rror: |(?:received|by|with|on|[Cc]aught) signal[\s:\d(]*$|Signal: $"
    r"|(?:\b\d{3,}|line \d+: +\d+) +(?:\(?\w+\)? +)?$|^\W*(?:zsh:|#|libc\+\+abi\S*) +$|stop reason = (?:signal )?$"
    r"|Exception Type: +$|(?:finished with|exited with|non-zero) exit $"
)
_AFTER_SIGNAL = re.compile(
    r"^(?:\W*$|\W*\d|.?\s*\(| +(?:python|\./)|, [A-Z]| after | without | exception| -|\) at)"
)


def read_error(line: str, library: Library, after_calls: bool, is_announced: bool) -> ErrorLine | None:
    """`after_calls` says that the line follows a traceback, and `is_announced` that a nearby line calls it fatal."""
    if "Traceback (most recent" in line:
        return _read_signal(line)
    if check := library.traces.read_check(line, after_calls, is_announced):
        message = _cut_at_closing_quote(check.message, line)
        if message or check.file or after_calls:
            return Failure(Kind.CHECK, message, file=check.file, line=check.line), check.is_printed
    if r_error := _R_ERROR.match(line):
        return Failure(Kind.EXCEPTION, line[r_error.end() :], exception=UNNAMED_ERROR), True
    return _read_exception(line, after_calls) or _read_signal(line)


def convert_handled_signal(failure: Failure, library: Library) -> Failure:
    """A library's signal handler may report a signal as a failed check."""
    named = _SIGNAL.search(failure.message) if failure.file == library.traces.signal_handler_file else None
    return Failure(Kind.SIGNAL, failure.message, signal=named.lastgroup) if named else failure


def _read_exception(line: str, after_calls: bool) -> ErrorLine | None:
    match = (after_calls and _ANY_EXCEPTION.match(line)) or _EXCEPTION.search(line)
    if not match:
        return None
    name, before = match[match.lastindex or 1], line[: match.start()]
    message = _cut_at_closing_quote(line[match.end() :], line)
    is_printed = after_calls or not before.strip(" \t`*")
    is_only_a_warning = name.endswith("Warning") and (before or not after_calls)
    is_source_code = re.search(r"\b(?:except|class)\b", before)
    if name == "Error" or is_only_a_warning or is_source_code:
        return None
    if not after_calls and (not message or (name == "Exception" and not is_printed)):
        return None
    if crash := _WINDOWS_CRASH.search(message):  # ctypes turns the crash into an OSError
        return Failure(Kind.SIGNAL, message, signal=crash.lastgroup), is_printed
    return Failure(Kind.EXCEPTION, message, exception=name), is_printed


def _read_signal(line: str) -> ErrorLine | None:
    message = line.strip(" \t`*")[:300]
    if HEAP_DAMAGE.search(line) and "malloc_printerr" not in line:
        return Failure(Kind.SIGNAL, message, signal="SIGABRT"), True
    if crash := _WINDOWS_CRASH.search(line):
        return Failure(Kind.SIGNAL, message, signal=crash.lastgroup), False
    if (match := _SIGNAL.search(line.strip())) and not line.startswith("##"):
        before, after = match.string[: match.start()], match.string[match.end() :]
        if _BEFORE_SIGNAL.search(before[-80:]) and _AFTER_SIGNAL.match(after):
            return Failure(Kind.SIGNAL, message, signal=match.lastgroup), True
    return None


def _cut_at_closing_quote(message: str, line: str) -> str:
    """A message that is quoted inside a sentence ends at the closing quotation mark."""
    before = line[: max(0, len(line) - len(message))]
    for mark in ("`", '"', "**"):
        if before.count(mark) % 2:
            message = message.partition(mark)[0]
    return message.partition("\\n")[0].strip()
