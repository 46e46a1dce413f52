"""Ranks the commits between a lead's two releases."""

import re
from dataclasses import dataclass
from pathlib import Path

from app.libraries.registry import library_of
from app.suspects.backports import without_backports
from app.suspects.clone import Clone, Commit
from app.suspects.matches import Match, Matcher
from app.suspects.query import CommitQuery
from app.suspects.release_ranges import Direction

MAX_SUSPECTS, MAX_REASONS = 5, 4
ENOUGH = 3.0  # more than any one file or name can give, unless no other commit has it
SAYS_FIX, LEFT_BEHIND, STANDS_OUT, CLOSE = 1.25, 0.6, 1.5, 0.5  # factors

_FIXES = re.compile(r"\b(?:bug ?)?fix|\bsupport|\ballow|\bhandle|\bavoid", re.I)


@dataclass(frozen=True)
class Suspect:
    sha: str
    subject: str
    reasons: tuple[str, ...]  # sentences, the weightiest first
    url: str


@dataclass(frozen=True)
class Suspects:
    commits: int  # that the newer release has and the older one lacks
    suspects: tuple[Suspect, ...] = ()  # the likeliest first
    why_none: str | None = None


def find_suspects(clone: Path, query: CommitQuery) -> Suspects:
    count, ranked = rank(clone, query)
    # Where the first commit left out is nearly as good as the best, the choice among them is chance.
    bar = max([ENOUGH, *(score * STANDS_OUT for score, _ in ranked[MAX_SUSPECTS:])])
    if ranked and ranked[0][0] >= bar:
        # Without its close rivals, the best would look surer than it is.
        least = min(ENOUGH, ranked[0][0] * CLOSE)
        suspects = tuple(suspect for score, suspect in ranked[:MAX_SUSPECTS] if score >= least)
        return Suspects(count, suspects)
    if not (query.file or query.operator or query.called):
        why = "The failure names no source file or operator, so nothing points to a commit."
    elif ranked:
        why = "Some commits touch the failure's file or the script's operators, but none stands out."
    else:
        why = "No commit touches the failure's file or the script's operators."
    return Suspects(count, why_none=why)


def rank(path: Path, query: CommitQuery) -> tuple[int, list[tuple[float, Suspect]]]:
    """The number of commits in the range, and each one with a clue, however weak, by its score."""
    clone = Clone(path, library_of(query))
    older, newer = clone.release(query.older), clone.release(query.newer)
    count = clone.count(older, newer)
    # Releases sit on branches. What both have is no suspect, and what only the older one has is.
    ahead, behind = clone.commits(older, newer), clone.commits(newer, older)
    gained, lost = without_backports(ahead, behind), without_backports(behind, ahead)
    failing = older if query.direction is Direction.FIX else newer
    matches = Matcher(query, gained + lost, clone, failing)
    left_behind = set(lost)
    ranked = [
        _score(query, commit, found, commit in left_behind)
        for commit, found in matches.weigh(clone.changes(older, newer, matches.files)).items()
        if found
    ]
    return count, sorted(ranked, key=lambda scored: -scored[0])


def _score(
    query: CommitQuery, commit: Commit, matches: list[Match], is_left_behind: bool
) -> tuple[float, Suspect]:
    score, reasons = sum(match.weight for match in matches), [match.reason for match in matches[:MAX_REASONS]]
    if is_left_behind:
        score *= LEFT_BEHIND
        reasons.append(f"It is on the branch of {query.older}, and {query.newer} seems to lack it.")
    # A fix that is left behind makes a regression.
    if (query.direction is Direction.FIX) != is_left_behind and _FIXES.search(commit.subject):
        score *= SAYS_FIX
    url = f"{library_of(query).url}/commit/{commit.sha}"
    return score, Suspect(commit.sha, commit.subject, tuple(reasons), url)
