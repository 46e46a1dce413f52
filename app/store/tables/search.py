"""The full-text index: FTS5 on SQLite, and a tsvector with a GIN index on PostgreSQL.

Text is split into words here and not by the database, so that both databases find the same issues, and so that
nothing in a search can act as an operator. A migration creates the indexes, and each database keeps its index current.
"""

import re
from collections.abc import Iterable, Sequence

from sqlalchemy import ForeignKey, Select, column, func, literal_column, select, table, text
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.store.tables.base import WITHOUT_ROWID, Base

MAX_WORDS, MAX_WORD_LENGTH, MIN_PREFIX = 6000, 40, 3
MERGED_PAGES = 500
INDEX_NAMES = ("documents_index", "vector", "ix_documents_vector")  # the models do not declare these

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"  # written without spaces, so each is a word
_WORD = re.compile(rf"\d+(?:\.\d+)+|[{_IDEOGRAPHS}]|[^\W_{_IDEOGRAPHS}]+")
_CAMEL_CASE_PART = re.compile(r"[A-Z][a-z]{2,}")
_CAMEL_CASE_ENDING = re.compile(r"(?<=[a-z\d])(?=([A-Z][A-Za-z\d]{2,39}))")


class DocumentRow(Base):
    __tablename__ = "documents"

    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), primary_key=True)
    words: Mapped[str]


class LabelRow(Base):
    """A derived copy of an issue's label, which the list can filter by."""

    __tablename__ = "labels"
    __table_args__ = WITHOUT_ROWID

    name: Mapped[str] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id"), primary_key=True, index=True)


def words_of(text: str) -> list[str]:
    """Return each word once. A version number stays one word."""
    distinct = dict.fromkeys(_WORD.findall(text))
    words = (word[:MAX_WORD_LENGTH].lower().replace(".", "·") for word in distinct)
    return list(dict.fromkeys(words))


def words_to_index(texts: Iterable[str]) -> str:
    """Return the words to index. They include parts of names, so that a search for "relu" finds `LeakyReLU`."""
    # No word has a space in it, and a long text repeats most of its words.
    whole = " ".join(dict.fromkeys("\n".join(texts).split()))
    parts = _CAMEL_CASE_PART.findall(whole) + _CAMEL_CASE_ENDING.findall(whole)
    unique_parts = list(dict.fromkeys(part[:MAX_WORD_LENGTH].lower() for part in parts))
    return " ".join(dict.fromkeys(words_of(whole)[:MAX_WORDS] + unique_parts[:MAX_WORDS]))


def label_names(limit: int) -> Select[str]:
    """Select the names in order, by jumping from each to the next. DISTINCT would read every issue's labels."""
    names = select(func.min(LabelRow.name).label("name")).cte(recursive=True)
    following = select(func.min(LabelRow.name)).where(LabelRow.name > names.c.name).scalar_subquery()
    names = names.union_all(select(following).where(names.c.name.is_not(None)))
    return select(names.c.name).where(names.c.name.is_not(None)).limit(limit)


def merge_index(session: Session, *, begins: bool) -> bool:
    """FTS5 keeps deleted words until its index is rewritten. Do a short step, and return whether more is left."""
    changes = select(func.total_changes())
    before = session.scalar(changes) or 0
    merge = text("INSERT INTO documents_index(documents_index, rank) VALUES ('merge', :pages)")
    session.execute(merge, {"pages": -MERGED_PAGES if begins else MERGED_PAGES})
    return (session.scalar(changes) or 0) - before > 1


def select_matches(session: Session, words: Sequence[str], *, exact: bool, is_common: bool) -> Select[int]:
    """Select the ids of the issues that have all these words. Unless `exact`, a word also matches as a prefix."""
    prefixes = {word for word in words if not exact and len(word) >= MIN_PREFIX and not word.isdigit()}
    if session.get_bind().dialect.name == "sqlite":
        query = " ".join(f'"{word}"*' if word in prefixes else f'"{word}"' for word in words)
        index = table("documents_index", column("rowid"))
        return select(index.c.rowid).where(literal_column("documents_index").op("MATCH")(query))
    # The planner ignores the cost of unpacking a document, so force the GIN index: "+ 0" hides the primary key.
    # Checking the documents one by one is faster only if the words are common enough to fill a page soon.
    session.execute(text("SET LOCAL enable_seqscan = off"))
    query = " & ".join(f"'{word}':*" if word in prefixes else f"'{word}'" for word in words)
    has_words = text("vector @@ CAST(:words AS tsquery)").bindparams(words=query)
    return select(DocumentRow.issue_id if is_common else DocumentRow.issue_id + 0).where(has_words)
