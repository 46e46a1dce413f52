"""Repairs make pasted code run without changing its meaning. `apply.py` calls them in order."""

from typing import NamedTuple


class Repaired(NamedTuple):
    code: str
    notes: tuple[str, ...] = ()  # what was changed, in words for the user
