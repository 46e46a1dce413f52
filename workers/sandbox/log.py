"""Keeps the start and the end of a run's output."""

import time

HEAD_BYTES, TAIL_BYTES = 64 * 1024, 192 * 1024


class Log:
    def __init__(self) -> None:
        self.size = 0
        self.last_written = time.monotonic()
        self._kept = bytearray()

    def write(self, data: bytes) -> None:
        self.size += len(data)
        self.last_written = time.monotonic()
        self._kept += data
        del self._kept[HEAD_BYTES:-TAIL_BYTES]

    @property
    def is_whole(self) -> bool:
        return self.size == len(self._kept)

    def text(self) -> str:
        dropped = self.size - len(self._kept)
        gap = f"\n[… {dropped:,} bytes left out …]\n".encode() if dropped else b""
        whole = self._kept[:HEAD_BYTES] + gap + self._kept[HEAD_BYTES:]
        return whole.decode(errors="replace").replace("\0", "\ufffd")  # PostgreSQL stores no NUL
