"""Clusters, the index that finds their members, and what maintainers decided about them."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.store.tables.base import WITHOUT_ROWID, Base, now


class ClusterRow(Base):
    """Never deleted. Once it has no members, its URL leads to wherever its anchor is."""

    __tablename__ = "clusters"

    id: Mapped[int] = mapped_column(primary_key=True)
    anchor_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), index=True)
    name: Mapped[str | None]  # pages take it from `shown_name`, since it may be private
    named_by: Mapped[int | None]  # the rename that gave it; no foreign key, since that points back here


class TermRow(Base):
    """An inverted index. A key joins a cluster; any other term only finds similar issues."""

    __tablename__ = "terms"
    __table_args__ = WITHOUT_ROWID

    term: Mapped[str] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), primary_key=True, index=True)
    is_key: Mapped[bool]


class ChoiceKind(StrEnum):
    MERGE = "merge"
    SPLIT = "split"
    RENAME = "rename"


class ChosenRow(Base):
    __tablename__ = "chosen"

    choice_id: Mapped[int] = mapped_column(ForeignKey("choices.id"), primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), primary_key=True, index=True)
    moves: Mapped[bool]  # it is merged in or split off; the others stay
    joined_later: Mapped[bool] = mapped_column(default=False)  # so the name was not given with it in view


class ChoiceRow(Base):
    """About issues, not signatures, so that it means the same under any rules."""

    __tablename__ = "choices"

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[ChoiceKind]
    cluster_id: Mapped[int] = mapped_column(ForeignKey("clusters.id"), index=True)
    name: Mapped[str | None]
    first_rename_id: Mapped[int | None]  # of the same bug, if this rename replaces an earlier one
    author: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)
    undone_at: Mapped[datetime | None]

    chosen: Mapped[list[ChosenRow]] = relationship(lazy="selectin")
