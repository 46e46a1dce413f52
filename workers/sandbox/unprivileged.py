"""`unprivileged.py CACHE COMMAND...` runs the command as the user `nobody`.

If root starts bubblewrap, a script keeps its capabilities and ignores the process limit.
This file runs with `-I -S` to start fast. Importing pathlib and signal would double its time.
"""

# ruff: noqa: PTH103, PTH116, PTH120

import ctypes
import os
import stat
import sys

NOBODY = 65534
CLONE_NEWNS = 0x20000
MS_BIND, MS_REC, MS_SLAVE = 0x1000, 0x4000, 0x80000
PR_SET_PDEATHSIG, SIGKILL = 1, 9

libc = ctypes.CDLL(None, use_errno=True)


def outermost_closed_parent(cache: str) -> str | None:
    closed, folder = None, cache
    while (above := os.path.dirname(folder)) not in ("", folder):
        folder = above
        if not os.stat(folder).st_mode & stat.S_IXOTH:
            closed = folder
    return closed


def make_cache_reachable(cache: str) -> None:
    """If `nobody` may not enter a parent, such as root's home, mount the cache again in a private namespace."""
    closed = outermost_closed_parent(cache)
    if not closed:
        return

    def check(result: int) -> None:
        if result:
            problem = f"the sandbox's user cannot reach {cache} ({os.strerror(ctypes.get_errno())})"
            sys.exit(f"{problem}: set CRASHGRID_CACHE to a folder outside {closed}")

    check(libc.unshare(CLONE_NEWNS))
    check(libc.mount(None, b"/", None, MS_REC | MS_SLAVE, None))
    handle = os.open(cache, os.O_PATH)
    check(libc.mount(b"tmpfs", os.fsencode(closed), b"tmpfs", 0, b"mode=755"))
    os.makedirs(cache)
    check(libc.mount(f"/proc/self/fd/{handle}".encode(), os.fsencode(cache), None, MS_BIND | MS_REC, None))


def main() -> None:
    parent = os.getppid()
    os.umask(0o022)
    make_cache_reachable(sys.argv[1])
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    libc.prctl(PR_SET_PDEATHSIG, SIGKILL)  # changing the user has cleared this setting
    if os.getppid() == parent:
        os.execv(sys.argv[2], sys.argv[2:])


if __name__ == "__main__":
    main()
