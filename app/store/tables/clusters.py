"""Tables of clusters, the index that finds their members, and maintainers' corrections to them."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.store.tables.base import WITHOUT_ROWID, Base, now


class ClusterRow(Base):
    """A cluster is never deleted. When it is empty, its URL leads to the cluster of its anchor issue."""

    __tablename__ = "clusters"

    id: Mapped[int] = mapped_column(primary_key=True)
    anchor_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), index=True)
    name: Mapped[str | None]  # it may be private, so pages use the queries in `cluster_list.py`
    named_by: Mapped[int | None]  # the rename's id; not a foreign key, because `choices` points back here


class TermRow(Base):
    """An inverted index. A term that `is_key` joins issues into a cluster. Other terms only find similar issues."""

    __tablename__ = "terms"
    __table_args__ = WITHOUT_ROWID

    term: Mapped[str] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), primary_key=True, index=True)
    is_key: Mapped[bool]


class CorrectionKind(StrEnum):
    MERGE = "merge"
    SPLIT = "split"
    RENAME = "rename"


class CorrectedIssueRow(Base):
    """An issue that a merge, split or rename applies to."""

    __tablename__ = "chosen"

    choice_id: Mapped[int] = mapped_column(ForeignKey("choices.id"), primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), primary_key=True, index=True)
    moves: Mapped[bool]  # the issue is merged in or split off, while the others stay
    joined_later: Mapped[bool] = mapped_column(default=False)  # it joined the cluster after the rename


class CorrectionRow(Base):
    """A merge, split or rename. It refers to issues, not signatures, so it keeps its meaning when the rules change."""

    __tablename__ = "choices"

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[CorrectionKind]
    cluster_id: Mapped[int] = mapped_column(ForeignKey("clusters.id"), index=True)
    name: Mapped[str | None]
    first_rename_id: Mapped[int | None]  # if this rename replaces others of the same bug, the first of them
    author: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)
    undone_at: Mapped[datetime | None]

    chosen: Mapped[list[CorrectedIssueRow]] = relationship(lazy="selectin")
