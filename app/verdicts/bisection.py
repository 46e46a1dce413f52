"""Finds the changes that introduced and resolved a defect, and narrows each of them to one commit.

Every commit of a search runs with the Python and the dependencies of one release, so only the commit differs.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from app.builds.build import Build
from app.builds.commits import CommitRange, FindCommits, MergedCommit
from app.runs.run import Mode, Purpose, Run
from app.verdicts.cells.cell import Cell, read_cell, reproduced_cells, without_own_builds
from app.verdicts.cells.reasons import Verdict
from app.verdicts.conclusions import edges
from app.verdicts.conclusions.claims import Tried
from app.verdicts.conclusions.findings import Fact, Finding, Status, as_code
from app.verdicts.conclusions.history import History

MAX_UNJUDGED = 12  # A search gives up after so many commits that cannot judge.
CommitRuns = Mapping[tuple[str, str], list[Run]]  # by the script's hash and the build's id


@dataclass(frozen=True)
class Turn:
    """The last release or nightly before a change, and the first one with it."""

    after: Cell
    by: Cell
    commit: MergedCommit | None = None
    finding: Finding | None = None  # what the search among the commits has to say
    wanted_runs: tuple[Run, ...] = ()

    @property
    def is_fix(self) -> bool:
        return self.by.is_clear


def find_turns(cells: list[Cell], status: Status) -> list[Turn | None]:
    """Return the latest change that introduced the defect, and the one that resolved it."""
    cells = without_own_builds(cells)
    if status is Status.PENDING or not reproduced_cells(cells):
        return [None, None]
    history = History(cells)
    introduced = Turn(began.cells[0], began.cells[1]) if (began := history.regression) else None
    is_resolved = status.is_gone and history.deciding.is_clear and history.after_bug
    return [introduced, Turn(*history.fix) if is_resolved else None]


def narrow_turn(turn: Turn, tried: Tried, find_commits: FindCommits, runs: CommitRuns) -> Turn:
    if turn.after.build.backend is not turn.by.build.backend:
        return turn
    if not (found := find_commits(turn.after.build, turn.by.build)):
        return replace(turn, finding=Finding(Fact.SEARCHING))
    if found.problem:
        return replace(turn, finding=Finding(Fact.NO_COMMITS, text=found.problem))
    if found.is_widened and _changes_twice(turn, tried.cells):
        problem = "the nightlies have no dates, and the result changes more than once among them"
        return replace(turn, finding=Finding(Fact.NO_COMMITS, text=problem))
    # The newer commits may need more than the older release has.
    searches = [_Search(turn, tried, found, cell.build, runs) for cell in (turn.after, turn.by)]
    if narrowed := next(filter(None, (search.run() for search in searches)), None):
        return narrowed
    if any(search.has_judged_ends for search in searches):
        return replace(turn, finding=Finding(Fact.NOT_ON_MAIN, [turn.after, turn.by]))
    return replace(turn, finding=Finding(Fact.NO_COMMITS, text="the first or the last cannot judge it"))


def _changes_twice(turn: Turn, cells: list[Cell]) -> bool:
    """Between the releases on both sides of the turn, a search could then find the other change."""
    row = [c for c in cells if c.can_judge and c.build.backend is turn.by.build.backend and not c.build.name]
    releases = [place for place, cell in enumerate(row) if not cell.build.is_nightly]
    first = max((place for place in releases if place <= row.index(turn.after)), default=0)
    last = min((place for place in releases if place >= row.index(turn.by)), default=len(row))
    return sum(old.is_clear != new.is_clear for old, new in pairwise(row[first : last + 1])) > 1


class _Unfinished(Exception):
    def __init__(self, turn: Turn) -> None:
        self.turn = turn


@dataclass
class _Search:
    """It starts again from both ends after every run. So a repeat that changes a verdict corrects it."""

    turn: Turn
    tried: Tried
    found: CommitRange
    base: Build
    runs: CommitRuns
    judged: dict[int, Cell] = field(default_factory=dict)  # by their places

    @property
    def has_judged_ends(self) -> bool:
        if not (first := self.judged.get(0)):
            return False
        return first.is_clear == self.turn.is_fix or len(self.judged) >= min(2, len(self.found.commits))

    def run(self) -> Turn | None:
        """Return None if the two ends do not show the change."""
        try:
            last = len(self.found.commits) - 1
            if self._has_change(0) is not False:
                return None
            ends = (end for end in dict.fromkeys([self.found.end, last]) if end and self._has_change(end))
            return self._between(0, end) if (end := next(ends, None)) else None
        except _Unfinished as unfinished:
            return unfinished.turn

    def _between(self, before: int, after: int) -> Turn | None:
        unjudged: set[int] = set()
        while len(unjudged) < MAX_UNJUDGED and (place := _next_place(before, after, unjudged)):
            has_change = self._has_change(place)
            if has_change is None:
                unjudged.add(place)
            elif has_change:
                after = place
            else:
                before = place
        # A repeat may turn a side. Then the next start takes another way.
        if (self._has_change(before, is_last=True), self._has_change(after, is_last=True)) != (False, True):
            return None
        commits = self.found.commits
        if after > before + 1:
            text = f"`{commits[before].sha[:10]}..{commits[after].sha[:10]}`"
            return replace(self.turn, finding=Finding(Fact.AMONG_COMMITS, text=text, number=after - before))
        fact = Fact.FIXED_BY if self.turn.is_fix else Fact.CAUSED_BY
        commit = commits[after]
        pull_request = f", from pull request #{commit.pull_request}" if commit.pull_request else ""
        text = f"`{commit.sha[:10]}`{pull_request}: `{as_code(commit.subject)}`"
        return replace(self.turn, commit=commit, finding=Finding(fact, text=text))

    def _has_change(self, place: int, is_last: bool = False) -> bool | None:
        """Return None if this commit cannot judge. Each side must look as it does on its release."""
        build = replace(self.base, commit=self.found.commits[place].sha[:12])
        candidate, failing = self.tried.candidate, self.turn.after if self.turn.is_fix else self.turn.by
        runs = self.runs.get((candidate.script_on(build).hash, build.id), [])
        cell = read_cell(candidate, self.tried.oracle, build, runs, is_asked_for=True, slowest=0)
        wanted = self._runs_wanted(cell, failing, is_last)
        if wanted or cell.is_active or cell.is_interrupted:
            fact = Fact.SEARCHING if wanted or cell.verdict.is_unfinished else Fact.SEARCH_STOPPED
            raise _Unfinished(replace(self.turn, finding=Finding(fact), wanted_runs=tuple(wanted)))
        if cell.is_clear or cell.settled is failing.settled:
            self.judged[place] = cell
            return cell.is_clear == self.turn.is_fix
        return None

    def _runs_wanted(self, cell: Cell, failing: Cell, is_last: bool) -> list[Run]:
        if cell.next_mode or (not cell.requested_runs and cell.verdict is Verdict.QUEUED):
            return [cell.new_run(Purpose.BISECT, cell.next_mode or Mode.PLAIN)]
        # The few runs of a release may all have failed by chance, so the commits' runs count too.
        rate = edges.rarest_rate(failing, [*self.tried.cells, *self.judged.values()])
        total = edges.MIN_RUNS if is_last else 0
        if cell.is_clear and rate.is_flaky:  # One lucky pass would send the search the wrong way.
            total = max(total, rate.runs_to_see(edges.SURE / 10, edges.MAX_RUNS))
        elif cell.is_clear and is_last and rate.hits:
            total = max(total, rate.runs_to_see(edges.SURE, edges.MAX_RUNS))
        return [cell.new_run(Purpose.BISECT, cell.mode)] * (total - cell.requested_runs)


def _next_place(before: int, after: int, unjudged: set[int]) -> int | None:
    """Take the middle of the widest gap, because a commit beside a broken one is often broken too."""
    bounds = sorted({before, after, *(place for place in unjudged if before < place < after)})
    width, start = max((high - low, low) for low, high in pairwise(bounds))
    return start + width // 2 if width > 1 else None
