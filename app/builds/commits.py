"""The commits of a library's main branch between two of its builds."""

from collections.abc import Callable
from dataclasses import dataclass

from app.builds.build import Build


@dataclass(frozen=True)
class MergedCommit:
    sha: str
    subject: str = ""
    pull_request: int | None = None


@dataclass(frozen=True)
class CommitRange:
    """The first commit is where the older build left the main branch. Each is the first parent of the next."""

    commits: tuple[MergedCommit, ...] = ()
    # Where the newer build left it. The commits go on from there, because a change may have been a backport.
    end: int = 0
    problem: str | None = None  # why the clone cannot tell
    is_widened: bool = False  # A nightly has no date, so a release or the newest commit takes its place.


# Takes the older and the newer build. Returns None while the answer is not known yet.
FindCommits = Callable[[Build, Build], CommitRange | None]
