"""Ranks the commits between two releases by how likely each is to have fixed or introduced a failure."""

import re
from dataclasses import dataclass
from pathlib import Path

from app.libraries.registry import library_of
from app.suspects.backports import without_backports
from app.suspects.clone import Clone
from app.suspects.clues import ClueFinder
from app.suspects.query import CommitQuery
from app.suspects.release_ranges import Direction

MAX_SUSPECTS, MAX_REASONS = 5, 4
MIN_SCORE = 3.0  # one file or name gives this much only if no other commit has it
MIN_MARGIN = 1.5  # the best commit must score this many times more than the first one that is not shown
CLOSE_RIVAL_SHARE = 0.5  # of the best score
FIX_WORD_FACTOR, LOST_COMMIT_FACTOR = 1.25, 0.6

_FIX_WORDS = re.compile(r"\b(?:bug ?)?fix|\bsupport|\ballow|\bhandle|\bavoid", re.I)


@dataclass(frozen=True)
class Suspect:
    sha: str
    subject: str
    reasons: tuple[str, ...]  # sentences, the strongest first
    url: str


@dataclass(frozen=True)
class Suspects:
    commits: int  # the number of commits that only the newer release has
    suspects: tuple[Suspect, ...] = ()  # the likeliest first
    why_none: str | None = None


def find_suspects(clone: Path, query: CommitQuery) -> Suspects:
    count, ranked = rank_commits(clone, query)
    # If a commit that is not shown scores nearly as well as the best, the choice among them is only chance.
    required = max([MIN_SCORE, *(score * MIN_MARGIN for score, _ in ranked[MAX_SUSPECTS:])])
    if ranked and (best_score := ranked[0][0]) >= required:
        # Without its close rivals, the best commit would look more certain than it is.
        lowest = min(MIN_SCORE, best_score * CLOSE_RIVAL_SHARE)
        return Suspects(count, tuple(suspect for score, suspect in ranked[:MAX_SUSPECTS] if score >= lowest))
    if not (query.file or query.operator or query.called):
        why = "The failure names no source file or operator, so nothing points to a commit."
    elif ranked:
        why = "Some commits touch the failure's file or the script's operators, but none stands out."
    else:
        why = "No commit touches the failure's file or the script's operators."
    return Suspects(count, why_none=why)


def rank_commits(path: Path, query: CommitQuery) -> tuple[int, list[tuple[float, Suspect]]]:
    """Return the number of commits in the range, and every commit that has a clue, the best score first."""
    library = library_of(query)
    clone = Clone(path, library)
    older, newer = clone.release_sha(query.older), clone.release_sha(query.newer)
    count = clone.count_commits(older, newer)
    # Releases are on separate branches. A change is a suspect if only one of them has it, even the older one.
    ahead, behind = clone.commits(older, newer), clone.commits(newer, older)
    gained, lost = without_backports(ahead, behind), without_backports(behind, ahead)
    is_fix = query.direction is Direction.FIX
    finder = ClueFinder(query, gained + lost, clone, failing_sha=older if is_fix else newer)
    lost_shas = {commit.sha for commit in lost}
    ranked = []
    for commit, clues in finder.find_clues(clone.changes(older, newer, finder.relevant_files)).items():
        if not clues:
            continue
        score = sum(clue.weight for clue in clues)
        reasons = [clue.reason for clue in clues[:MAX_REASONS]]
        if is_lost := commit.sha in lost_shas:
            score *= LOST_COMMIT_FACTOR
            reasons.append(f"It is on the branch of {query.older}, and {query.newer} seems to lack it.")
        # Gaining a fix explains a fixed bug, and losing a fix explains a regression.
        if is_fix != is_lost and _FIX_WORDS.search(commit.subject):
            score *= FIX_WORD_FACTOR
        url = f"{library.url}/commit/{commit.sha}"
        ranked.append((score, Suspect(commit.sha, commit.subject, tuple(reasons), url)))
    return count, sorted(ranked, key=lambda scored: -scored[0])
