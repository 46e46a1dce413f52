"""Comments, attached files and maintainers' reasons can be hidden, and a duplicate needs no merge of its own."""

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
    _hide_files()
    _drop_merges_of_duplicates()
    op.drop_index("ix_runs_state_queue_priority_id", "runs")
    columns = ["state", "queue", "priority", "id", "build_id"]
    op.create_index("ix_runs_state_queue_priority_id_build_id", "runs", columns)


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


def _hide_files() -> None:
    op.create_table(
        "published_files",
        sa.Column("issue_id", sa.Integer(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["issue_id"], ["issues.id"], name="fk_published_files_issue_id"),
        sa.ForeignKeyConstraint(
            ["digest"], ["files.digest"], name="fk_published_files_digest", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("issue_id", "digest", name="pk_published_files"),
    )
    # Refused forms and discarded experiments have left files behind. This job erases those that nothing uses.
    op.execute(
        "INSERT INTO jobs (kind, subject, queue, priority, state, attempts, created_at) "
        "SELECT 'erase', 0, 'triage', 25, 'queued', 0, CURRENT_TIMESTAMP WHERE EXISTS (SELECT 1 FROM files)"
    )


def _drop_merges_of_duplicates() -> None:
    """Each such merge only repeated its decision, and could outlast it."""
    merges = op.get_bind().scalars(sa.text("SELECT merge_id FROM decisions WHERE merge_id IS NOT NULL")).all()
    duplicates = "SELECT issue_id FROM decisions WHERE original_id IS NOT NULL"
    op.execute(f"UPDATE issues SET is_clustered = false WHERE id IN ({duplicates})")
    with op.batch_alter_table("decisions", table_kwargs={"sqlite_autoincrement": True}) as decisions:
        decisions.drop_constraint("fk_decisions_merge_id", type_="foreignkey")
        decisions.drop_column("merge_id")
        decisions.create_index("ix_decisions_original_id", ["original_id"])
    for merge_id in merges:
        op.execute(sa.text("DELETE FROM chosen WHERE choice_id = :id").bindparams(id=merge_id))
        op.execute(sa.text("DELETE FROM choices WHERE id = :id").bindparams(id=merge_id))
