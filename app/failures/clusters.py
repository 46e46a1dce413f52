"""Groups the issues that have the same crash. The result depends on the set of issues, never on their order."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import TypeVar

from app.libraries.library import plain_spelling

Id = TypeVar("Id", bound=Hashable)


@dataclass(frozen=True)
class Evidence:
    keys: frozenset[str] = frozenset()  # the signature keys of the reported and observed failures
    operator: str | None = None
    reproduces_on: frozenset[str] = frozenset()  # the builds on which every run reproduced
    passes_on: frozenset[str] = frozenset()
    # The message comes from a macro and names no operator. Such issues cannot form a cluster by themselves.
    is_vague: bool = False
    stage: str | None = None  # the first stage of compiling that shows the defect
    wrong_in: frozenset[str] = frozenset()  # for a wrong result, the operators that may give it

    def reason_to_keep_apart(self, other: "Evidence") -> str | None:
        """Return why the two issues cannot be the same bug, even if their signatures match."""
        if self.operator and other.operator and self.operator != other.operator:
            return "the failing operators differ"
        if self.stage and other.stage and self.stage != other.stage:
            return "the stages at fault differ"
        if builds := (self.reproduces_on & other.passes_on) | (self.passes_on & other.reproduces_on):
            return f"on {min(builds)} one reproduces and the other passes"
        return None

    def shared_wrong_operators(self, other: "Evidence") -> list[str]:
        """Return the operators that both wrong results may lie in, if they show at one stage and on the same builds."""
        is_alike = self.stage == other.stage and self.reproduces_on & other.reproduces_on
        if not is_alike or self.reason_to_keep_apart(other):
            return []
        others = set(map(plain_spelling, other.wrong_in))
        return sorted(name for name in self.wrong_in if plain_spelling(name) in others)


def group_issues(evidence_by_issue: Mapping[Id, Evidence]) -> list[set[Id]]:
    """Put every issue in exactly one set, which may have no other member."""
    issues_with: dict[Evidence, set[Id]] = defaultdict(set)
    for issue, evidence in evidence_by_issue.items():
        issues_with[evidence].add(issue)
    clusters: list[set[Id]] = []
    for related in _find_connected(issues_with, lambda evidence: evidence.keys):
        groups, alone = _split_by_bug(related)
        for group in groups:
            if all(evidence.is_vague for evidence in group):
                alone += group
            else:
                clusters.append({issue for evidence in group for issue in issues_with[evidence]})
        clusters += [{issue} for evidence in alone for issue in issues_with[evidence]]
    return clusters


def join_groups(groups: list[set[Id]], pairs: Iterable[tuple[Id, Id]]) -> list[set[Id]]:
    """Join the groups of the two issues of each pair."""
    joined = _find_connected([*map(frozenset, groups), *map(frozenset, pairs)], lambda issues: issues)
    return [set().union(*parts) for parts in joined]


def _find_connected(items: Iterable[Id], get_links: Callable[[Id], Iterable[Hashable]]) -> list[list[Id]]:
    """Group the items that share a link, directly or through other items."""
    links_of = {item: list(get_links(item)) for item in items}
    items_with: dict[Hashable, list[Id]] = defaultdict(list)
    for item, links in links_of.items():
        for link in links:
            items_with[link].append(item)
    groups = []
    for start in list(links_of):
        group, to_visit = [], [start]
        for item in to_visit:  # the list grows during this loop
            if item in links_of:
                group.append(item)
                to_visit += [other for link in links_of.pop(item) for other in items_with.pop(link, [])]
        groups.append(group)
    return list(filter(None, groups))


def _split_by_bug(related: list[Evidence]) -> tuple[list[list[Evidence]], list[Evidence]]:
    """Two bugs can share a signature. Return a group for each, and the evidence that belongs to no single bug."""
    if not related[0].keys:
        return [], related
    if _could_be_one_bug(related):
        return [related], []
    compatible = {evidence: [evidence] for evidence in related}
    for a, b in combinations(related, 2):
        if a.keys & b.keys and not a.reason_to_keep_apart(b):
            compatible[a].append(b)
            compatible[b].append(a)
    ambiguous = [evidence for evidence in related if not _could_be_one_bug(compatible[evidence])]
    for evidence in ambiguous:
        del compatible[evidence]
    groups = []
    for group in _find_connected(compatible, lambda evidence: compatible.keys() & compatible[evidence]):
        groups += [group] if _could_be_one_bug(group) else [[evidence] for evidence in group]
    return groups, ambiguous


def _could_be_one_bug(group: list[Evidence]) -> bool:
    reproduces_on = {build for evidence in group for build in evidence.reproduces_on}
    operators = {evidence.operator for evidence in group} - {None}
    stages = {evidence.stage for evidence in group} - {None}
    has_one_cause = len(operators) <= 1 and len(stages) <= 1
    return has_one_cause and not any(evidence.passes_on & reproduces_on for evidence in group)
