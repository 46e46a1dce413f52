"""Maintainers decide on issues and write to GitHub, and comparisons of builds are kept."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_VIEW_COLUMNS = [
    "state", "status", "regression", "only_backend", "flaky", "is_waiting", "decision", "return_cause",
    "repository_id", "is_public",
]  # fmt: skip


def upgrade() -> None:
    op.add_column("issues", sa.Column("decision", sa.String(32)))
    op.add_column("issues", sa.Column("return_cause", sa.String(32)))
    op.add_column("issues", sa.Column("signal", sa.Text()))  # the next recomputation fills it in
    op.drop_index("ix_issues_dates", "issues")
    op.drop_index("ix_issues_views", "issues")
    op.create_index("ix_issues_dates", "issues", ["created_at", "id", *_VIEW_COLUMNS, "is_dated"])
    op.create_index(
        "ix_issues_views",
        "issues",
        [*_VIEW_COLUMNS, "created_at", "changed_at", "id", "signal", "cluster_id"],
    )
    op.create_table(
        "decisions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("issue_id", sa.Integer(), nullable=False),
        sa.Column("decision", sa.String(32)),
        sa.Column("note", sa.Text()),
        sa.Column("original_id", sa.Integer()),
        sa.Column("merge_id", sa.Integer()),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("undone_by", sa.Text()),
        sa.Column("undone_at", sa.DateTime()),
        sa.Column("known", sa.Text(), nullable=False),
        sa.Column("return_cause", sa.String(32)),
        sa.Column("returned_at", sa.DateTime()),
        sa.ForeignKeyConstraint(["issue_id"], ["issues.id"], name="fk_decisions_issue_id"),
        sa.ForeignKeyConstraint(["original_id"], ["issues.id"], name="fk_decisions_original_id"),
        sa.ForeignKeyConstraint(["merge_id"], ["choices.id"], name="fk_decisions_merge_id"),
        sa.PrimaryKeyConstraint("id", name="pk_decisions"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_decisions_created_at", "decisions", ["created_at"])
    op.create_table(
        "writes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("issue_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("comment", sa.Text(), nullable=False),
        sa.Column("names", sa.Text(), nullable=False),
        sa.Column("original_id", sa.Integer()),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("nonce", sa.Text(), nullable=False),
        sa.Column("comment_id", sa.BigInteger()),
        sa.Column("known", sa.Text(), nullable=False),
        sa.Column("changed_after", sa.Text()),
        sa.Column("is_discarded", sa.Boolean(), nullable=False),
        sa.Column("problem", sa.Text()),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("done_at", sa.DateTime()),
        sa.ForeignKeyConstraint(["issue_id"], ["issues.id"], name="fk_writes_issue_id"),
        sa.ForeignKeyConstraint(["original_id"], ["issues.id"], name="fk_writes_original_id"),
        sa.PrimaryKeyConstraint("id", name="pk_writes"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "comparisons",
        sa.Column("build_id", sa.Text(), nullable=False),
        sa.Column("issue_id", sa.Integer(), nullable=False),
        sa.Column("baseline_id", sa.Text(), nullable=False),
        sa.Column("revision_id", sa.Integer(), nullable=False),
        sa.Column("effect", sa.String(32), nullable=False),
        sa.Column("before", sa.String(32), nullable=False),
        sa.Column("after", sa.String(32), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["issue_id"], ["issues.id"], name="fk_comparisons_issue_id"),
        sa.PrimaryKeyConstraint("build_id", "issue_id", name="pk_comparisons"),
    )
    for table in ("decisions", "writes", "comparisons"):
        op.create_index(f"ix_{table}_issue_id", table, ["issue_id"])
