"""Scripts have files and packages, revisions have results, and a minimised script is a trial."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "files",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_files"),
    )
    op.add_column("scripts", sa.Column("files", sa.Text(), nullable=False, server_default="{}"))
    op.add_column("scripts", sa.Column("packages", sa.Text(), nullable=False, server_default="[]"))
    op.add_column("revisions", sa.Column("wrong_result", sa.Text()))
    op.add_column("revisions", sa.Column("right_result", sa.Text()))
    op.add_column("runs", sa.Column("pins", sa.Text()))
    op.add_column("issues", sa.Column("agent_approved_by", sa.Text()))
    with op.batch_alter_table("requests", table_kwargs={"sqlite_with_rowid": False}) as requests:
        requests.add_column(sa.Column("trial_id", sa.Integer(), nullable=False, server_default="0"))
        requests.drop_constraint("pk_requests", type_="primary")
        requests.create_primary_key("pk_requests", ["issue_id", "run_id", "trial_id"])
    op.create_index("ix_requests_trial_id", "requests", ["trial_id"])
    op.create_index("ix_issues_library", "issues", ["library"])
    _store_minimized_scripts(_create_trials())
    with op.batch_alter_table("minimizations") as minimizations:
        minimizations.drop_column("result_hash")


def _create_trials() -> sa.Table:
    trials = op.create_table(
        "trials",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("issue_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("build_ids", sa.Text(), nullable=False),
        sa.Column("base_hash", sa.Text()),
        sa.Column("author", sa.Text()),
        sa.Column("note", sa.Text()),
        sa.Column("rejected_by", sa.Text()),
        sa.Column("is_active", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("script_hash", sa.Text(), nullable=False),
        sa.Column("expected", sa.Text()),
        sa.Column("wrong_result", sa.Text()),
        sa.Column("right_result", sa.Text()),
        sa.ForeignKeyConstraint(["issue_id"], ["issues.id"], name="fk_trials_issue_id"),
        sa.ForeignKeyConstraint(["script_hash"], ["scripts.hash"], name="fk_trials_script_hash"),
        sa.PrimaryKeyConstraint("id", name="pk_trials"),
        sqlite_autoincrement=True,
    )
    for column in ("issue_id", "kind", "script_hash"):
        op.create_index(f"ix_trials_{column}", "trials", [column])
    return trials


def _store_minimized_scripts(trials: sa.Table) -> None:
    """Each result becomes a trial that has the same runs, and that expects what its issue's edit expects."""
    database = op.get_bind()
    searches = sa.text(
        "SELECT m.issue_id, m.result_hash AS script_hash, r.script_hash AS base_hash, r.created_at, e.expected "
        "FROM minimizations m JOIN runs r ON r.id = m.run_id JOIN issues i ON i.id = m.issue_id "
        "LEFT JOIN revisions e ON e.id = i.edit_id WHERE m.result_hash IS NOT NULL ORDER BY m.run_id"
    ).columns(created_at=sa.DateTime())
    of_script = "FROM requests q JOIN runs r ON r.id = q.run_id WHERE q.trial_id = 0 "
    of_script += "AND q.issue_id = :issue_id AND r.script_hash = :script_hash AND r.purpose != 'minimize'"
    for search in map(dict, database.execute(searches).mappings().all()):
        builds = database.scalars(sa.text(f"SELECT DISTINCT r.build_id {of_script}"), search).all()
        row = search | {"kind": "minimized", "build_ids": json.dumps(builds), "is_active": True}
        trial_id = database.scalar(trials.insert().values(row).returning(trials.c.id))
        copy = f"INSERT INTO requests (issue_id, run_id, trial_id) SELECT q.issue_id, q.run_id, {trial_id} {of_script}"
        database.execute(sa.text(copy), search)
