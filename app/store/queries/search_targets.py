"""Finds what a search names outright: an issue by its number, or a cluster by its name."""

import re
from typing import NamedTuple

from sqlalchemy import ColumnElement, or_, select
from sqlalchemy.orm import Session

from app.store.queries.cluster_list import cluster_names
from app.store.tables.issues import IssueRow
from app.store.tables.repositories import AliasRow
from app.store.tables.search import words_of

_SHORT_REFERENCE = re.compile(r"(?:([\w.-]{1,100}) ?#)?(\d{1,9})", re.A)  # such as `7` or `NAME#66`


class Targets(NamedTuple):
    issue_ids: list[int]
    clusters: dict[int, str]  # the names by id

    def conditions(self) -> list[ColumnElement[bool]]:
        """Return a condition for each kind of target that was found, the most exact first."""
        by_number = [IssueRow.id.in_(self.issue_ids)] if self.issue_ids else []
        in_cluster = IssueRow.cluster_id.is_not(None) & IssueRow.cluster_id.in_(self.clusters)
        return [*by_number, in_cluster] if self.clusters else [*by_number]


def find_targets(session: Session, text: str) -> Targets:
    words = words_of(text)
    clusters = {
        cluster_id: name
        for cluster_id, name in (cluster_names(session) if words else {}).items()
        if all(any(each.startswith(word) for each in words_of(name)) for word in words)
    }
    return Targets(_issues_numbered(session, text), clusters)


def _issues_numbered(session: Session, text: str) -> list[int]:
    if not (reference := _SHORT_REFERENCE.fullmatch(text)):
        return []
    # The index begins with the repository, so the query names them all.
    numbered = select(IssueRow.id).where(
        IssueRow.repository_id.in_(select(AliasRow.repository_id)), IssueRow.number == int(reference[2])
    )
    if name := (reference[1] or "").lower():
        named = select(AliasRow.repository_id).where(AliasRow.name.endswith(f"/{name}", autoescape=True))
        numbered = numbered.where(or_(IssueRow.repository_id.in_(named), IssueRow.library == name))
    return list(session.scalars(numbered))
