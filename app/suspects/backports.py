"""Tells which commits of one release's branch the other release has too, under another hash.

Backports are squashed, bundled and adapted, so their patches differ. The numbers of their pull requests stay.
"""

import re

from app.suspects.clone import Commit

_NUMBER = re.compile(r"#(\d+)")
_BUNDLED = re.compile(r"(?m)^\* (?!.*\b[Rr]evert).*\(#(\d+)\)\s*$")  # a squashed commit lists its parts
_PICKED = re.compile(r"cherry picked from commit ([0-9a-f]{40})")
_REVERT = re.compile(r"\brevert", re.I)


def without_backports(commits: list[Commit], others: list[Commit]) -> list[Commit]:
    """Those of `commits` whose change is not among `others`."""
    reverted = {number for other in others if _reverts(other) for number in _numbers(other)}
    carried = {number for other in others for number in _numbers(other) + _BUNDLED.findall(other.body)}
    marks = {mark for other in others for mark in _marks(other)}

    def has_twin(commit: Commit) -> bool:
        if not (numbers := _numbers(commit)):
            return bool(_marks(commit) & marks)
        there = reverted if _reverts(commit) else carried - reverted
        # The last number is the commit's own. Any before it are what it ports, and all of those must be there.
        *ported, own = numbers
        return own in there or (bool(ported) and there.issuperset(ported))

    return [commit for commit in commits if not has_twin(commit)]


def _numbers(commit: Commit) -> list[str]:
    return _NUMBER.findall(commit.subject)


def _reverts(commit: Commit) -> bool:
    return bool(_REVERT.search(commit.subject))


def _marks(commit: Commit) -> set[str]:
    """What `git cherry-pick` keeps, or notes."""
    return {commit.sha, *_PICKED.findall(commit.body), repr((commit.author, commit.subject, commit.paths))}
