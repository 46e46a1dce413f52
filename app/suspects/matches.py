"""What ties a commit to a lead, and how much each tie counts."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.libraries.library import Library
from app.libraries.registry import library_of
from app.suspects import text_search
from app.suspects.clone import Change, Clone, Commit
from app.suspects.query import CommitQuery

# The weight of each kind of clue, when one small commit alone has it.
ISSUE, CHECK_TEXT, FAILING_FILE = 8.0, 6.0, 3.0
IN_SUBJECT, OPERATOR_FILE, IN_CODE, TERM = 3.0, 3.0, 1.5, 1.5
NEW_DTYPE = 3.0
SMALL_COMMIT = 8  # files
SMALL_UNIT = 4  # operators
INCIDENTAL = 0.4  # of another call's share

_CPP_TYPE = re.compile(r"""(?<![\w.'"])(?:bool|double)\b""")  # unlike `kBool`, no array's type


@dataclass(frozen=True)
class Match:
    topic: str  # equal for all the commits that have this clue
    weight: float
    reason: str


class Matcher:
    def __init__(self, query: CommitQuery, commits: list[Commit], clone: Clone, failing_sha: str) -> None:
        self._query, self._library = query, library_of(query)
        self._spellings = self._library.operators.spellings
        # A commit to the docs, the tests or another backend cannot have changed this build.
        built = {commit: [path for path in commit.paths if self._is_built(path)] for commit in commits}
        self._paths = {commit: paths for commit, paths in built.items() if paths}
        touched = {path for paths in built.values() for path in paths}
        self._failing = {path for path in touched if query.file and f"/{path}".endswith(f"/{query.file}")}
        # Words that the file has many times, such as "is not supported", do not pick out one check.
        source = text_search.squeeze("".join(clone.text(failing_sha, path) for path in sorted(self._failing)))
        self._phrases = {p: 1 / max(1, source.count(p)) for p in text_search.phrases(query.check or "")}
        self._shares, registrations = _shares(query), clone.registrations(failing_sha)
        self._homes = {name: _homes(name, touched, registrations, self._library) for name in self._shares}
        self.files = self._failing.union(*self._homes.values())  # whose changes are worth reading

    def weigh(self, changes: dict[str, dict[str, Change]]) -> dict[Commit, list[Match]]:
        """Each commit's clues, the weightiest first. What many commits share says little."""
        found = {commit: list(self._find(commit, changes.get(commit.sha, {}))) for commit in self._paths}
        holders = Counter(match.topic for matches in found.values() for match in matches)
        return {
            commit: sorted(
                (replace(c, weight=c.weight / (1 + math.log(holders[c.topic]) / 2)) for c in matches),
                key=lambda match: -match.weight,
            )
            for commit, matches in found.items()
        }

    def _is_built(self, path: str) -> bool:
        sources = self._library.sources
        return path.startswith(sources.shipped_folders) and sources.backend_of(path) in (
            None,
            self._query.backend,
        )

    def _find(self, commit: Commit, changes: dict[str, Change]) -> Iterator[Match]:
        in_code = list(self._in_code(self._paths[commit], changes))
        in_message = list(self._in_message(commit))
        # A sweeping commit touches everything by chance.
        focus = min(1, math.sqrt(SMALL_COMMIT / len(self._paths[commit])))
        yield from (replace(match, weight=match.weight * focus) for match in in_code)
        yield from in_message
        if in_code or in_message:  # alone, `axis` or `float16` is in too many subjects
            subject = text_search.names_in(commit.subject)
            for term in (*self._query.dtypes, *self._query.arguments):
                if self._spellings(term) & subject:
                    yield Match(f"term {term}", TERM, f"Its subject names {term}, which the script uses.")

    def _in_message(self, commit: Commit) -> Iterator[Match]:
        number = self._query.issue_number
        if number and text_search.mentions_issue(
            f"{commit.subject}\n{commit.body}", number, self._library.name
        ):
            yield Match("issue", ISSUE, f"Its message refers to #{number}.")
        subject = text_search.names_in(commit.subject)
        for name, share in self._shares.items():
            if self._spellings(name) & subject:
                yield Match(f"subject {name}", IN_SUBJECT * share, f"Its subject names {name}.")

    def _in_code(self, paths: list[str], changes: dict[str, Change]) -> Iterator[Match]:
        if failing := [path for path in paths if path in self._failing]:
            yield Match("file", FAILING_FILE, f"It changes {failing[0]}, which raises the failure.")
        for path, change in changes.items():
            if match := self._in_check(path, change):
                yield match
                break
        for dtype in self._query.dtypes:
            if any(_brings_in(changes[path], self._spellings(dtype)) for path in failing if path in changes):
                yield Match(f"dtype {dtype}", NEW_DTYPE, f"It adds code for {dtype} to the file that fails.")
        for name, share in self._shares.items():
            if homes := [path for path in paths if path in self._homes[name] and path not in failing]:
                home = max(homes, key=self._homes[name].__getitem__)
                weight = OPERATOR_FILE * share * self._homes[name][home]
                yield Match(f"home {name}", weight, f"It changes {home}, a source of {name}.")
            if any(
                _names(c.functions + c.added + c.removed, self._spellings(name)) for c in changes.values()
            ):
                yield Match(f"code {name}", IN_CODE * share, f"It changes code that names {name}.")

    def _in_check(self, path: str, change: Change) -> Match | None:
        """Text that is only moved or wrapped anew stands on both sides."""
        added, removed = (text_search.squeeze("".join(lines)) for lines in (change.added, change.removed))
        growths = {phrase: added.count(phrase) - removed.count(phrase) for phrase in self._phrases}
        if not (changed := [phrase for phrase, growth in growths.items() if growth]):
            return None
        rarest = max(changed, key=self._phrases.__getitem__)
        verb = "adds" if growths[rarest] > 0 else "removes"
        return Match("check", CHECK_TEXT * self._phrases[rarest], f"It {verb} the failure's text in {path}.")


def _shares(query: CommitQuery) -> dict[str, float]:
    """The operator that fails counts in full. Those that the script only calls share the suspicion."""
    operators = library_of(query).operators
    blamed = {operators.canonical_name(query.operator): query.operator} if query.operator else {}
    called = {plain: name for name in query.called if (plain := operators.canonical_name(name)) not in blamed}
    parts = {name: INCIDENTAL if name in operators.supporting_calls else 1 for name in called.values()}
    scale = (0.3 if blamed else 1) / (math.hypot(*parts.values()) or 1)
    return dict.fromkeys(blamed.values(), 1.0) | {name: part * scale for name, part in parts.items()}


def _homes(
    name: str, paths: set[str], registrations: list[tuple[str, str]], library: Library
) -> dict[str, float]:
    """The files named after an operator or after the file that registers it, and how far each is its own."""
    operators, sources = library.operators, library.sources
    plain, tenants = operators.canonical_name(name), defaultdict(set)
    for known, path in registrations:
        tenants[sources.unit_of(path)].add(operators.canonical_name(known))
    homes = {}
    for path in (path for path in paths if not path.startswith(sources.package_folder)):
        if operators.canonical_name(unit := sources.unit_of(path)) == plain:
            homes[path] = 1.0
        elif plain in tenants[unit]:
            homes[path] = min(1, math.sqrt(SMALL_UNIT / len(tenants[unit])))
    return homes


def _brings_in(change: Change, spellings: set[str]) -> bool:
    added, removed = ([_CPP_TYPE.sub("", line) for line in side] for side in (change.added, change.removed))
    return _names(added, spellings) > _names(removed, spellings)


def _names(lines: list[str], spellings: set[str]) -> int:
    """How many of the lines hold this name."""
    # Splitting each line into names is slow, so a plain search goes first.
    likely = (line for line in lines if any(word in line.lower().replace("_", "") for word in spellings))
    return sum(bool(spellings & text_search.names_in(line)) for line in likely)
