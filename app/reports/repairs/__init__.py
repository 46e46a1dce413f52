"""Small steps that make pasted code run, and never change what it means.

Each takes code and returns it, with what it did in words. `apply.py` has their order.
"""

from typing import NamedTuple


class Repaired(NamedTuple):
    code: str
    notes: tuple[str, ...] = ()
