"""Comments can be hidden, a sync counts its failed pages, and maintainers' reasons leave the public texts."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_NOTE_IN_ACTION = re.compile(r"((?:overruled it as|marked it as a) [^:]+): “(.*)”", re.S)
_NOTE_IN_SUMMARY = re.compile(r"((?:Overruled|Kind corrected) by [^:]+): .*", re.S)


def upgrade() -> None:
    op.add_column("comments", sa.Column("is_hidden", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("repositories", sa.Column("failed_pages", sa.Integer(), nullable=False, server_default="0"))
    op.drop_column("repositories", "comments_per_page")
    op.add_column("actions", sa.Column("note", sa.Text()))
    # Earlier syncs did not record which comments are hidden, so the next one lists all comments again.
    op.execute("UPDATE repositories SET comments_since = NULL, next_page = NULL WHERE backfill IS NOT NULL")
    _move_notes_out_of_actions()
    for table, column in [("issues", "summary"), ("issues", "last_conclusion"), ("events", "text")]:
        _remove_notes(table, column)


def _move_notes_out_of_actions() -> None:
    database = op.get_bind()
    change = sa.text("UPDATE actions SET description = :description, note = :note WHERE id = :id")
    for action_id, description in database.execute(sa.text("SELECT id, description FROM actions")).all():
        if match := _NOTE_IN_ACTION.fullmatch(description):
            database.execute(change, {"id": action_id, "description": match[1], "note": match[2]})


def _remove_notes(table: str, column: str) -> None:
    """The note stays in the overruling or correction itself, and in its action."""
    database = op.get_bind()
    rows = sa.text(f"SELECT id, {column} FROM {table} WHERE {column} LIKE '% by %: %'")
    change = sa.text(f"UPDATE {table} SET {column} = :text WHERE id = :id")
    for row_id, text in database.execute(rows).all():
        database.execute(change, {"id": row_id, "text": _NOTE_IN_SUMMARY.sub(r"\1.", text)})
