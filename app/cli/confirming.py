"""Asks before a command loses data."""

import sys

from app.errors import InputError


def confirm(loss: str, is_confirmed: bool) -> None:
    if is_confirmed:
        return
    print(f"{loss}\nGo on? [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer.endswith("\n"):
        print(file=sys.stderr)
    if answer.strip().lower() not in ("y", "yes"):
        raise InputError("nothing was changed; --yes goes on without asking")
