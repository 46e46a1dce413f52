"""The full-text index: FTS5 on SQLite, and a tsvector with a GIN index on PostgreSQL.

The words are cut here and not by the database, so that both find the same issues, and so that nothing
in a search can be an operator. The migration makes the two indexes, which follow `documents` by themselves.
"""

import re
from collections.abc import Iterable, Sequence

from sqlalchemy import ForeignKey, Select, column, func, literal_column, select, table, text
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.store.tables.base import WITHOUT_ROWID, Base

MAX_WORDS, MAX_WORD_LENGTH, MIN_PREFIX = 6000, 40, 3
MERGED_PAGES = 500
INDEX_NAMES = ("documents_index", "vector", "ix_documents_vector")  # what the models do not declare

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"  # written without spaces, so each is a word
_WORD = re.compile(rf"\d+(?:\.\d+)+|[{_IDEOGRAPHS}]|[^\W_{_IDEOGRAPHS}]+")
_HUMP = re.compile(r"[A-Z][a-z]{2,}")
_TAIL = re.compile(r"(?<=[a-z\d])(?=([A-Z][A-Za-z\d]{2,39}))")


class DocumentRow(Base):
    __tablename__ = "documents"

    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), primary_key=True)
    words: Mapped[str]


class LabelRow(Base):
    """Derived, for filtering."""

    __tablename__ = "labels"
    __table_args__ = WITHOUT_ROWID

    name: Mapped[str] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), primary_key=True, index=True)


def words_of(text: str) -> list[str]:
    """Once each. A version stays one word."""
    found = (word[:MAX_WORD_LENGTH].lower().replace(".", "·") for word in _WORD.findall(text))
    return list(dict.fromkeys(found))


def document(texts: Iterable[str]) -> str:
    """`MKLDNNPoolingFwd` is also found by "pooling", and `LeakyReLU` by "relu"."""
    whole = "\n".join(texts)
    humps = dict.fromkeys(
        hump[:MAX_WORD_LENGTH].lower() for hump in _HUMP.findall(whole) + _TAIL.findall(whole)
    )
    return " ".join(dict.fromkeys(words_of(whole)[:MAX_WORDS]) | dict.fromkeys(list(humps)[:MAX_WORDS]))


def label_names(limit: int) -> Select[str]:
    """In order, by hopping from one name to the next: DISTINCT would read each issue's."""
    names = select(func.min(LabelRow.name).label("name")).cte(recursive=True)
    following = select(func.min(LabelRow.name)).where(LabelRow.name > names.c.name).scalar_subquery()
    names = names.union_all(select(following).where(names.c.name.is_not(None)))
    return select(names.c.name).where(names.c.name.is_not(None)).limit(limit)


def merge_index(session: Session, *, begins: bool) -> bool:
    """Do a short step of rewriting FTS5's index, which until then keeps deleted words. Return whether more is left."""
    changes = select(func.total_changes())
    before = session.scalar(changes) or 0
    merge = text("INSERT INTO documents_index(documents_index, rank) VALUES ('merge', :pages)")
    session.execute(merge, {"pages": -MERGED_PAGES if begins else MERGED_PAGES})
    return (session.scalar(changes) or 0) - before > 1


def matching(session: Session, words: Sequence[str], *, are_whole: bool, is_common: bool) -> Select[int]:
    """The ids of the issues that have all these words. One that was typed may be the start of a longer one."""
    starts = {word for word in words if not are_whole and len(word) >= MIN_PREFIX and not word.isdigit()}
    if session.get_bind().dialect.name == "sqlite":
        query = " ".join(f'"{word}"*' if word in starts else f'"{word}"' for word in words)
        index = table("documents_index", column("rowid"))
        return select(index.c.rowid).where(literal_column("documents_index").op("MATCH")(query))
    # The planner does not count the cost of unpacking a document, so it is left only the GIN index; adding 0 hides
    # the other. Trying one document after another pays only if they are common enough to fill a page soon.
    session.execute(text("SET LOCAL enable_seqscan = off"))
    query = " & ".join(f"'{word}':*" if word in starts else f"'{word}'" for word in words)
    return select(DocumentRow.issue_id if is_common else DocumentRow.issue_id + 0).where(
        text("vector @@ CAST(:words AS tsquery)").bindparams(words=query)
    )
