"""Recognises the commits of one release that another release also has, under a different hash.

Backports are squashed, bundled and adapted, so their patches differ. Their pull request numbers do not.
"""

import re

from app.suspects.clone import Commit

_PR = re.compile(r"#(\d+)")  # the number of a pull request
_BUNDLED = re.compile(r"(?m)^\* (?!.*\b[Rr]evert).*\(#(\d+)\)\s*$")  # a squashed commit lists its parts
_PICKED = re.compile(r"cherry picked from commit ([0-9a-f]{40})")
_REVERT = re.compile(r"\brevert", re.I)


def without_backports(commits: list[Commit], others: list[Commit]) -> list[Commit]:
    """Return the commits whose change is not among `others`."""
    reverted = {pr for other in others if _REVERT.search(other.subject) for pr in _PR.findall(other.subject)}
    mentioned = {pr for other in others for pr in _PR.findall(other.subject) + _BUNDLED.findall(other.body)}
    identities = {identity for other in others for identity in _identities(other)}

    def is_in_others(commit: Commit) -> bool:
        if not (numbers := _PR.findall(commit.subject)):
            return bool(_identities(commit) & identities)
        in_others = reverted if _REVERT.search(commit.subject) else mentioned - reverted
        # The last number is this commit's pull request. Any earlier ones are the pull requests that it ports.
        *ported, last = numbers
        return last in in_others or (bool(ported) and in_others.issuperset(ported))

    return [commit for commit in commits if not is_in_others(commit)]


def _identities(commit: Commit) -> set[str]:
    """Return what `git cherry-pick` keeps of a commit, or notes in the message of the copy."""
    return {commit.sha, *_PICKED.findall(commit.body), repr((commit.author, commit.subject, commit.paths))}
