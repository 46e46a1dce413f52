"""What the runner tells the supervisor. The supervisor gets it as a plain dict, and never imports this module."""

from typing import TypedDict


class Plan(TypedDict):
    abi: int
    root: str  # the run's folder
    writable: list[str]
    rights: list[tuple[str, int]]  # for each path that the script may use
    seccomp: bytes
    working_folder: str
    command: list[str]
    env: dict[str, str]
    max_tasks: int
    info: int  # the descriptor for the harness's id
    events: int
