"""What ties a commit to a lead, and how much each tie counts."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.mxnet import operators, sources
from app.suspects import wording
from app.suspects.clone import Change, Commit
from app.suspects.leads import Lead

# The weight of each kind of clue, when one small commit alone has it.
ISSUE, CHECK_TEXT, FAILING_FILE = 8.0, 6.0, 3.0
IN_SUBJECT, OPERATOR_FILE, IN_CODE, TERM = 3.0, 3.0, 1.5, 1.5
SMALL_COMMIT = 8  # files


@dataclass(frozen=True)
class Clue:
    topic: str  # equal for all the commits that have this clue
    weight: float
    reason: str


class Clues:
    def __init__(self, lead: Lead, commits: list[Commit], registrations: list[tuple[str, str]]) -> None:
        self._lead = lead
        # A commit to the docs, the tests or another backend cannot have changed this build.
        built = {commit: [path for path in commit.paths if self._is_built(path)] for commit in commits}
        self._paths = {commit: paths for commit, paths in built.items() if paths}
        touched = {path for paths in built.values() for path in paths}
        self._failing = {path for path in touched if lead.file and f"/{path}".endswith(f"/{lead.file}")}
        self._phrases = wording.phrases(lead.check or "")
        self._shares = _shares(lead)
        self._homes = {name: _homes(name, touched, registrations) for name in self._shares}
        self.files = self._failing.union(*self._homes.values())  # whose changes are worth reading

    def weigh(self, changes: dict[str, dict[str, Change]]) -> dict[Commit, list[Clue]]:
        """Each commit's clues, the weightiest first. What many commits share says little."""
        found = {commit: list(self._find(commit, changes.get(commit.sha, {}))) for commit in self._paths}
        holders = Counter(clue.topic for clues in found.values() for clue in clues)
        return {
            commit: sorted(
                (replace(c, weight=c.weight / (1 + math.log(holders[c.topic]) / 2)) for c in clues),
                key=lambda clue: -clue.weight,
            )
            for commit, clues in found.items()
        }

    def _is_built(self, path: str) -> bool:
        return path.startswith(sources.SHIPPED) and sources.backend_of(path) in (None, self._lead.backend)

    def _find(self, commit: Commit, changes: dict[str, Change]) -> Iterator[Clue]:
        in_code = list(self._in_code(self._paths[commit], changes))
        in_message = list(self._in_message(commit))
        # A sweeping commit touches everything by chance.
        focus = min(1, math.sqrt(SMALL_COMMIT / len(self._paths[commit])))
        yield from (replace(clue, weight=clue.weight * focus) for clue in in_code)
        yield from in_message
        if in_code or in_message:  # alone, `axis` or `float16` is in too many subjects
            subject = wording.names_in(commit.subject)
            for term in self._lead.terms:
                if operators.spellings(term) & subject:
                    yield Clue(f"term {term}", TERM, f"Its subject names {term}, which the script uses.")

    def _in_message(self, commit: Commit) -> Iterator[Clue]:
        number = self._lead.issue_number
        if number and wording.mentions_issue(f"{commit.subject}\n{commit.body}", number):
            yield Clue("issue", ISSUE, f"Its message refers to #{number}.")
        subject = wording.names_in(commit.subject)
        for name, share in self._shares.items():
            if operators.spellings(name) & subject:
                yield Clue(f"subject {name}", IN_SUBJECT * share, f"Its subject names {name}.")

    def _in_code(self, paths: list[str], changes: dict[str, Change]) -> Iterator[Clue]:
        if failing := [path for path in paths if path in self._failing]:
            yield Clue("file", FAILING_FILE, f"It changes {failing[0]}, which raises the failure.")
        for path, change in changes.items():
            if verb := self._does_to_check(change):
                yield Clue("check", CHECK_TEXT, f"It {verb} the failure's text in {path}.")
                break
        for name, share in self._shares.items():
            if homes := [path for path in paths if path in self._homes[name] and path not in failing]:
                reason = f"It changes {homes[0]}, a source of {name}."
                yield Clue(f"home {name}", OPERATOR_FILE * share, reason)
            if any(_names(change, name) for change in changes.values()):
                yield Clue(f"code {name}", IN_CODE * share, f"It changes code that names {name}.")

    def _does_to_check(self, change: Change) -> str | None:
        """Text that is only moved or wrapped anew stands on both sides."""
        added, removed = (wording.squeeze("".join(lines)) for lines in (change.added, change.removed))
        growth = sum(added.count(phrase) - removed.count(phrase) for phrase in self._phrases)
        return None if not growth else "adds" if growth > 0 else "removes"


def _shares(lead: Lead) -> dict[str, float]:
    """The operator that fails counts in full. Those that the script only calls share the suspicion."""
    blamed = {operators.plain(lead.operator): lead.operator} if lead.operator else {}
    called = {plain: name for name in lead.called if (plain := operators.plain(name)) not in blamed}
    share = (0.3 if blamed else 1) / math.sqrt(len(called) or 1)
    return dict.fromkeys(blamed.values(), 1.0) | dict.fromkeys(called.values(), share)


def _homes(name: str, paths: set[str], registrations: list[tuple[str, str]]) -> set[str]:
    """The files named after an operator, or after the file that registers it."""
    plain = operators.plain(name)
    units = {sources.unit_of(path) for known, path in registrations if operators.plain(known) == plain}
    return {
        path
        for path in paths
        if not path.startswith(sources.PYTHON_FOLDER)
        and ((unit := sources.unit_of(path)) in units or operators.plain(unit) == plain)
    }


def _names(change: Change, name: str) -> bool:
    lines, spellings = change.functions + change.added + change.removed, operators.spellings(name)
    # Splitting each line into names is slow, so a plain search goes first.
    likely = (line for line in lines if any(word in line.lower().replace("_", "") for word in spellings))
    return any(spellings & wording.names_in(line) for line in likely)
