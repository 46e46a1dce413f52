"""Finds the clues that connect a commit to a failure, and gives each clue a weight."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.libraries.registry import library_of
from app.suspects.clone import Change, Clone, Commit
from app.suspects.query import CommitQuery
from app.suspects.text_search import mentions_issue, names_in, source_phrases, squeeze

# The weight of each kind of clue, when only one small commit has it.
ISSUE_NUMBER, CHECK_TEXT, FAILING_FILE, NEW_DTYPE = 8.0, 6.0, 3.0, 3.0
IN_SUBJECT, OPERATOR_FILE, IN_CODE, TERM = 3.0, 3.0, 1.5, 1.5
SMALL_COMMIT_FILES = 8
SMALL_UNIT_OPERATORS = 4  # a unit is the group of files that make up an operator, and it may register several
SUPPORTING_SHARE = 0.4  # the share of a supporting call, compared with any other call

_CPP_TYPE = re.compile(r"""(?<![\w.'"])(?:bool|double)\b""")  # unlike `kBool`, these are not array types


@dataclass(frozen=True)
class Clue:
    topic: str  # equal for all the commits that have this clue
    weight: float
    reason: str


class ClueFinder:
    def __init__(self, query: CommitQuery, commits: list[Commit], clone: Clone, failing_sha: str) -> None:
        self._query, self._library = query, library_of(query)
        self._spellings = self._library.operators.spellings
        # A commit to the docs, the tests or another backend cannot have changed this build.
        built = {commit: [path for path in commit.paths if self._is_built(path)] for commit in commits}
        self._paths = {commit: paths for commit, paths in built.items() if paths}
        touched = {path for paths in built.values() for path in paths}
        self._failing_files = {p for p in touched if query.file and f"/{p}".endswith(f"/{query.file}")}
        # A phrase that the file has many times, such as "is not supported", does not identify one check.
        source = squeeze("".join(clone.read_file(failing_sha, path) for path in sorted(self._failing_files)))
        self._phrase_weights = {p: 1 / max(1, source.count(p)) for p in source_phrases(query.check or "")}
        self._shares = _operator_shares(query)
        registrations = clone.registrations(failing_sha)
        self._operator_files = {name: self._files_of(name, touched, registrations) for name in self._shares}
        self.relevant_files = self._failing_files.union(*self._operator_files.values())

    def find_clues(self, changes: dict[str, dict[str, Change]]) -> dict[Commit, list[Clue]]:
        """Return each commit's clues, the strongest first. A clue that many commits share counts for less."""
        clues = {commit: list(self._clues(commit, changes.get(commit.sha, {}))) for commit in self._paths}
        commit_counts = Counter(clue.topic for commit in clues for clue in clues[commit])

        def discount(clue: Clue) -> Clue:
            return replace(clue, weight=clue.weight / (1 + math.log(commit_counts[clue.topic]) / 2))

        return {commit: sorted(map(discount, clues[commit]), key=lambda c: -c.weight) for commit in clues}

    def _is_built(self, path: str) -> bool:
        sources, backend = self._library.sources, self._query.backend
        return path.startswith(sources.shipped_folders) and sources.backend_of(path) in (None, backend)

    def _files_of(self, name: str, paths: set[str], registrations: list[tuple[str, str]]) -> dict[str, float]:
        """Return an operator's source files, each with a weight that is lower if many operators share it."""
        sources, canonical_name = self._library.sources, self._library.operators.canonical_name
        operators_by_unit = defaultdict(set)
        for registered_name, path in registrations:
            operators_by_unit[sources.unit_of(path)].add(canonical_name(registered_name))
        weights = {}
        for path in (path for path in paths if not path.startswith(sources.package_folder)):
            unit = sources.unit_of(path)
            if canonical_name(unit) == canonical_name(name):
                weights[path] = 1.0
            elif canonical_name(name) in operators_by_unit[unit]:
                weights[path] = min(1, math.sqrt(SMALL_UNIT_OPERATORS / len(operators_by_unit[unit])))
        return weights

    def _clues(self, commit: Commit, changes: dict[str, Change]) -> Iterator[Clue]:
        paths, subject_names = self._paths[commit], names_in(commit.subject)
        # A large commit touches many files by chance, so its code counts for less.
        factor = min(1, math.sqrt(SMALL_COMMIT_FILES / len(paths)))
        clues = [replace(clue, weight=clue.weight * factor) for clue in self._code_clues(paths, changes)]
        number = self._query.issue_number
        if number and mentions_issue(f"{commit.subject}\n{commit.body}", number, self._library.name):
            clues.append(Clue("issue", ISSUE_NUMBER, f"Its message refers to #{number}."))
        for name, share in self._shares.items():
            if self._spellings(name) & subject_names:
                clues.append(Clue(f"subject {name}", IN_SUBJECT * share, f"Its subject names {name}."))
        yield from clues
        if clues:  # a term such as `axis` or `float16` is in too many subjects to count alone
            for term in (*self._query.dtypes, *self._query.arguments):
                if self._spellings(term) & subject_names:
                    yield Clue(f"term {term}", TERM, f"Its subject names {term}, which the script uses.")

    def _code_clues(self, paths: list[str], changes: dict[str, Change]) -> Iterator[Clue]:
        if failing := [path for path in paths if path in self._failing_files]:
            yield Clue("file", FAILING_FILE, f"It changes {failing[0]}, which raises the failure.")
        if clue := self._check_text_clue(changes):
            yield clue
        for dtype in self._query.dtypes:
            if any(_adds_dtype(changes[path], self._spellings(dtype)) for path in failing if path in changes):
                yield Clue(f"dtype {dtype}", NEW_DTYPE, f"It adds code for {dtype} to the file that fails.")
        for name, share in self._shares.items():
            file_weights, spellings = self._operator_files[name], self._spellings(name)
            if changed := [path for path in paths if path in file_weights and path not in failing]:
                best = max(changed, key=file_weights.__getitem__)
                weight = OPERATOR_FILE * share * file_weights[best]
                yield Clue(f"source {name}", weight, f"It changes {best}, a source file of {name}.")
            if any(_count_mentions(c.functions + c.added + c.removed, spellings) for c in changes.values()):
                yield Clue(f"code {name}", IN_CODE * share, f"It changes code that names {name}.")

    def _check_text_clue(self, changes: dict[str, Change]) -> Clue | None:
        for path, change in changes.items():
            # Text that is only moved or rewrapped is both added and removed, so it does not count.
            added, removed = squeeze("".join(change.added)), squeeze("".join(change.removed))
            growth = {phrase: added.count(phrase) - removed.count(phrase) for phrase in self._phrase_weights}
            if changed := [phrase for phrase in growth if growth[phrase]]:
                rarest = max(changed, key=self._phrase_weights.__getitem__)
                reason = f"It {'adds' if growth[rarest] > 0 else 'removes'} the failure's text in {path}."
                return Clue("check", CHECK_TEXT * self._phrase_weights[rarest], reason)
        return None


def _operator_shares(query: CommitQuery) -> dict[str, float]:
    """The operator that fails counts in full. Operators that the script only calls share a smaller weight."""
    operators = library_of(query).operators
    blamed = {operators.canonical_name(query.operator): query.operator} if query.operator else {}
    called = {key: name for name in query.called if (key := operators.canonical_name(name)) not in blamed}
    parts = {name: SUPPORTING_SHARE if name in operators.supporting_calls else 1 for name in called.values()}
    scale = (0.3 if blamed else 1) / (math.hypot(*parts.values()) or 1)
    return dict.fromkeys(blamed.values(), 1.0) | {name: part * scale for name, part in parts.items()}


def _adds_dtype(change: Change, spellings: set[str]) -> bool:
    added, removed = ([_CPP_TYPE.sub("", line) for line in side] for side in (change.added, change.removed))
    return _count_mentions(added, spellings) > _count_mentions(removed, spellings)


def _count_mentions(lines: list[str], spellings: set[str]) -> int:
    # Splitting each line into names is slow, so a plain search goes first.
    likely = (line for line in lines if any(word in line.lower().replace("_", "") for word in spellings))
    return sum(bool(spellings & names_in(line)) for line in likely)
