"""Collects what a run prints, and what the tracer sends: tracebacks, prints and crash dumps."""

import contextlib
import re
import time
from collections.abc import Callable

from pydantic import TypeAdapter, ValidationError

from app.runs.compiled_calls import CompiledCall
from app.runs.outcome import Printed
from app.text import storable_text

SEPARATOR = "\x1e"  # the tracer puts this around each traceback
HEAD_BYTES, TAIL_BYTES = 64 * 1024, 192 * 1024
_HEADING = "Fatal Python error: "
_PRINTED, _MAX_PRINTED = "printed ", 17_000
_PRINTED_FORMAT: TypeAdapter[Printed] = TypeAdapter(Printed)
_CALL, _MAX_CALL, _MAX_CALLS = "call ", 20_000, 32
_CALL_FORMAT = TypeAdapter(CompiledCall)
# Python 3.13 added the hyphen, and 3.14 the name of the thread.
_SIGNAL = re.compile(r"Segmentation fault|Floating[ -]point exception|Bus error|Illegal instruction|Aborted")
_FRAME = re.compile(
    r'^(?:(?:Current thread|Thread) 0x\w+ (?:\[.*\] )?\(most recent call first\):|  File ".*", line \d+ in \S+)\n',
    re.M,
)
_CUT_SHORT = "[Several threads crashed at once, which ended the process before its frames were printed.]\n"


class Log:
    """A log keeps only the start and the end of a long output."""

    def __init__(self) -> None:
        self.size = 0
        self.last_written = time.monotonic()
        self.translate: Callable[[str], str] = str  # The runner sets this to hide the host's paths.
        self._kept = bytearray()

    def write(self, data: bytes) -> None:
        self.size += len(data)
        self.last_written = time.monotonic()
        self._kept += data
        del self._kept[HEAD_BYTES:-TAIL_BYTES]

    @property
    def is_complete(self) -> bool:
        return self.size == len(self._kept)

    def text(self) -> str:
        dropped = self.size - len(self._kept)
        gap = f"\n[… {dropped:,} bytes left out …]\n".encode() if dropped else b""
        whole = self._kept[:HEAD_BYTES] + gap + self._kept[HEAD_BYTES:]
        # PostgreSQL stores no NUL.
        return self.translate(whole.decode(errors="replace")).replace("\0", "\ufffd")


def extract_tracebacks(sent: str) -> tuple[str, ...]:
    parts = (
        part for part in sent.split(SEPARATOR) if part and not part.startswith((_HEADING, _PRINTED, _CALL))
    )
    return tuple(dict.fromkeys(parts))


def extract_printed(sent: str) -> Printed:
    """The tracer cuts a message that is too long. Then it is not valid, and nothing is compared."""
    message = next((part for part in sent.split(SEPARATOR) if part.startswith(_PRINTED)), "")
    try:
        printed = _PRINTED_FORMAT.validate_json(message[len(_PRINTED) : _MAX_PRINTED])
    except ValidationError:
        return ()
    return tuple((place, storable_text(text)) for place, text in printed)


def extract_calls(sent: str) -> tuple[CompiledCall, ...]:
    """If one message is damaged, the calls after it would get the wrong numbers, so they are left out too."""
    calls = []
    with contextlib.suppress(ValidationError):
        for part in [part for part in sent.split(SEPARATOR) if part.startswith(_CALL)][:_MAX_CALLS]:
            calls.append(_CALL_FORMAT.validate_json(part[len(_CALL) : _MAX_CALL].replace("\\u0000", " ")))
    return tuple(calls)


def extract_crashes(sent: str) -> str:
    """Return faulthandler's dumps. Threads that crash together mix their text, so keep only whole lines."""
    text = "".join(part for part in sent.split(SEPARATOR) if part.startswith(_HEADING))
    dumps = []
    for dump in filter(None, text.split(_HEADING)):
        frames = "".join(_FRAME.findall(dump))
        if signal := _SIGNAL.match(dump):
            dumps.append(f"{_HEADING}{signal[0]}\n\n{frames if 'File' in frames else _CUT_SHORT}")
    return "".join(dumps) or (_CUT_SHORT if text else "")
