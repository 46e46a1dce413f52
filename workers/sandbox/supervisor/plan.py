"""What the runner tells the supervisor. The supervisor gets it as a plain dict, and never imports this module."""

from typing import TypedDict


class Plan(TypedDict):
    abi: int
    root: str  # the run's folder
    writable: list[str]
    rights: list[tuple[str, int]]  # for each path that the script may use
    moved: list[str]  # where glibc looks for these, it gets those in the run's folder
    host_name: str
    seccomp: bytes
    working_folder: str
    command: list[str]
    env: dict[str, str]
    max_tasks: int
    info: int  # the descriptor for the harness's id
    events: int
