"""Which issues have the same crash. The answer depends on the set of issues, never on their order."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import TypeVar

Id = TypeVar("Id", bound=Hashable)


@dataclass(frozen=True)
class Evidence:
    keys: frozenset[str] = frozenset()  # of the pasted failure and of the observed ones
    operator: str | None = None
    reproduces_on: frozenset[str] = frozenset()  # in every run
    passes_on: frozenset[str] = frozenset()
    is_vague: bool = False  # it may join a firmer report, but not one as vague as itself

    def reason_to_keep_apart(self, other: "Evidence") -> str | None:
        """Why the two cannot be one bug, whatever their signatures say."""
        if self.operator and other.operator and self.operator != other.operator:
            return "the failing operators differ"
        if builds := (self.reproduces_on & other.passes_on) | (self.passes_on & other.reproduces_on):
            return f"on {min(builds)} one reproduces and the other passes"
        return None


def partition(evidence: Mapping[Id, Evidence]) -> list[set[Id]]:
    """Every issue lands in exactly one set, perhaps alone."""
    members: dict[Evidence, set[Id]] = defaultdict(set)
    for issue, own in evidence.items():
        members[own].add(issue)
    found: list[set[Id]] = []
    for related in connected(members, lambda own: own.keys):
        groups, unsure = _split(related)
        unsure += [own for group in groups if all(own.is_vague for own in group) for own in group]
        groups = [group for group in groups if not all(own.is_vague for own in group)]
        found += [{issue for own in group for issue in members[own]} for group in groups]
        found += [{issue} for own in unsure for issue in members[own]]
    return found


def connected(items: Iterable[Id], links: Callable[[Id], Iterable[Hashable]]) -> list[list[Id]]:
    """The groups in which items reach each other through the links that they share."""
    own = {item: list(links(item)) for item in items}
    sharing: dict[Hashable, list[Id]] = defaultdict(list)
    for item, its_links in own.items():
        for link in its_links:
            sharing[link].append(item)
    groups, seen = [], set()
    for start in own:
        if start not in seen:
            seen.add(start)
            group = [start]
            for item in group:
                for link in own[item]:
                    fresh = [other for other in sharing.pop(link, []) if other not in seen]
                    seen.update(fresh)
                    group += fresh
            groups.append(group)
    return groups


def _split(related: list[Evidence]) -> tuple[list[list[Evidence]], list[Evidence]]:
    """One signature can hide two bugs. A report that would fit both joins neither."""
    if not related[0].keys:
        return [], related
    if _agree(related):
        return [related], []
    fits: dict[Evidence, list[Evidence]] = {own: [own] for own in related}
    for a, b in combinations(related, 2):
        if a.keys & b.keys and not a.reason_to_keep_apart(b):
            fits[a].append(b)
            fits[b].append(a)
    sure = {own for own in related if _agree(fits[own])}
    groups = connected(
        (own for own in related if own in sure), lambda own: (o for o in fits[own] if o in sure)
    )
    split = [part for group in groups for part in ([group] if _agree(group) else [[own] for own in group])]
    return split, [own for own in related if own not in sure]


def _agree(group: list[Evidence]) -> bool:
    reproduces_on = {build for own in group for build in own.reproduces_on}
    operators = {own.operator for own in group} - {None}
    return len(operators) <= 1 and not any(own.passes_on & reproduces_on for own in group)
