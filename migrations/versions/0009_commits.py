"""The commits between two builds are stored, and an issue names the commits that introduced and resolved it."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "commit_ranges",
        sa.Column("older", sa.Text(), nullable=False),
        sa.Column("newer", sa.Text(), nullable=False),
        sa.Column("found", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("older", "newer", name="pk_commit_ranges"),
    )
    for name in ("introduced_by", "resolved_by"):
        op.add_column("issues", sa.Column(name, sa.Text(), nullable=True))
        op.create_index(f"ix_issues_{name}", "issues", [name])
