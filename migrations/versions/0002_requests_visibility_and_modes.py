"""Runs belong to the issues that asked for them, issues are hidden until published, and names follow issues."""

import json
from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_VIEW_COLUMNS = [
    "state",
    "status",
    "regression",
    "only_backend",
    "flaky",
    "is_waiting",
    "repository_id",
    "is_public",
]
_ISSUE_INDEXES = {
    "ix_issues_dates": ["created_at", "id", *_VIEW_COLUMNS, "is_dated"],
    "ix_issues_views": [*_VIEW_COLUMNS, "created_at", "changed_at", "id"],
    "ix_issues_clusters": ["cluster_id", "state", "repository_id", "is_public", "created_at", "id"],
}
_ISSUE_FLAGS = (
    "is_public",
    "is_sample",
    "is_dated",
    "may_get_comment",
    "comments_are_due",
    "must_erase",
    "is_stale",
)
_KEEPS_ITS_IDS = {"sqlite_autoincrement": True}
_ASKED_BY_A_MAINTAINER = (10, 18, 30)  # the priorities of a click, and of small and large bulk reruns


def upgrade() -> None:
    _add_tables()
    _change_runs()
    _change_issues()
    _change_the_rest()
    _link_runs()
    _attach_names()


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _add_tables() -> None:
    op.create_table(
        "health_checks",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("checked_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_health_checks"),
    )
    op.create_table(
        "observations",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("rules_version", sa.Text(), nullable=False),
        sa.Column("found", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_observations_run_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run_id", name="pk_observations"),
    )
    op.create_table(
        "requests",
        sa.Column("issue_id", sa.Integer(), nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["issue_id"], ["issues.id"], name="fk_requests_issue_id"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_requests_run_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("issue_id", "run_id", name="pk_requests"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_requests_run_id", "requests", ["run_id"])


def _before(column: str) -> dict[str, Any]:
    """SQLite reads through a long value to reach the columns behind it."""
    return {"insert_before": column} if op.get_bind().dialect.name == "sqlite" else {}


def _change_runs() -> None:
    synchronous = op.get_bind().scalars(sa.text("SELECT id FROM runs WHERE naive_engine")).all()
    with op.batch_alter_table("runs", table_kwargs=_KEEPS_ITS_IDS) as runs:
        runs.drop_column("naive_engine")
        runs.add_column(
            sa.Column("mode", sa.String(32), nullable=False, server_default="plain"), **_before("host")
        )
        runs.create_index("ix_runs_started_at", ["started_at"])
    _each("UPDATE runs SET mode = 'synchronous' WHERE id = :id", [{"id": run_id} for run_id in synchronous])
    op.execute(
        sa.text(
            "UPDATE runs SET outcome = :stamp || substr(outcome, 2) WHERE outcome IS NOT NULL"
        ).bindparams(stamp='{"harness":1,')
    )


def _change_issues() -> None:
    for name in _ISSUE_INDEXES:
        op.drop_index(name, "issues")
    columns: list[sa.Column[Any]] = [
        *map(_flag, _ISSUE_FLAGS),
        sa.Column("comment_count", sa.Integer()),
        sa.Column("listed_at", sa.DateTime()),
        sa.Column("asked_builds", sa.Text(), nullable=False, server_default="[]"),
        sa.Column("operator_name", sa.Text()),
    ]
    with op.batch_alter_table("issues", recreate="always" if _before("body") else "auto") as issues:
        for column in columns:
            issues.add_column(column, **_before("body"))
    # GitHub's dates have whole seconds, and the time of an import has not.
    op.execute(
        """
        UPDATE issues SET
            is_sample = sources LIKE '%/app/samples/%.md"]',
            is_public = from_github OR sources LIKE '%/app/samples/%.md"]',
            is_dated = CAST(created_at AS TEXT) LIKE '%.000000' OR CAST(created_at AS TEXT) NOT LIKE '%.%',
            may_get_comment = id IN (SELECT issue_id FROM own_comments),
            must_erase = state IN ('deleted', 'moved') OR id IN (SELECT issue_id FROM comments WHERE is_deleted),
            operator_name = operator
        """
    )
    for name, names in _ISSUE_INDEXES.items():
        op.create_index(name, "issues", names)
    for name in ("comments_are_due", "is_stale"):
        op.create_index(f"ix_issues_{name}", "issues", [name])


def _change_the_rest() -> None:
    added: dict[str, list[sa.Column[Any]]] = {
        "cells": [sa.Column("signal", sa.Text())],
        "clusters": [sa.Column("named_by", sa.Integer())],
        "choices": [sa.Column("first_rename_id", sa.Integer())],
        "chosen": [_flag("joined_later")],
        "own_comments": [_flag("is_unsure"), sa.Column("failure", sa.Text())],
        "repositories": [
            sa.Column("comments_per_page", sa.Integer()),
            *(sa.Column(name, sa.DateTime()) for name in ("check_began_at", "check_since", "checked_at")),
        ],
    }
    for table, columns in added.items():
        for column in columns:
            op.add_column(table, column)
    with op.batch_alter_table("revisions", table_kwargs=_KEEPS_ITS_IDS) as revisions:
        revisions.drop_column("failure")  # derived from the issue's text, or from `expected`
        revisions.add_column(_flag("uses_comments"))
    op.execute("UPDATE revisions SET uses_comments = (author IS NULL AND origin LIKE '%comment%')")
    op.execute("UPDATE own_comments SET is_unsure = (text IS NULL)")
    # Only a person's word counts as approval now.
    op.execute(
        """
        UPDATE runs SET needs_approval = FALSE
        WHERE script_hash IN (SELECT hash FROM scripts WHERE approved_by = 'the minimiser')
        """
    )
    op.execute(
        """
        UPDATE scripts SET approved_by = (SELECT max(author) FROM revisions WHERE script_hash = scripts.hash)
        WHERE approved_by = 'the minimiser'
        """
    )


def _link_runs() -> None:
    """Until now, an issue had all the runs of each script that it had used."""
    op.execute(
        """
        INSERT INTO requests (issue_id, run_id)
        SELECT uses.issue_id, runs.id FROM runs JOIN (
            SELECT issue_id, script_hash FROM candidates
            UNION SELECT issue_id, script_hash FROM revisions
            UNION SELECT issue_id, result_hash FROM minimizations
        ) AS uses ON uses.script_hash = runs.script_hash
        """
    )
    asked = sa.text(
        f"""
        SELECT DISTINCT issues.id, runs.build_id FROM issues
        JOIN requests ON requests.issue_id = issues.id JOIN runs ON runs.id = requests.run_id
        WHERE runs.purpose = 'cell' AND runs.priority IN {_ASKED_BY_A_MAINTAINER} AND runs.state != 'cancelled'
            AND issues.state IN ('open', 'closed') AND (runs.priority != 30 OR issues.build_ids != '[]')
            AND issues.build_ids NOT LIKE '%"' || runs.build_id || '"%'
        """
    )
    builds = defaultdict(list)
    for issue_id, build_id in op.get_bind().execute(asked):
        builds[issue_id].append(build_id)
    rows = [{"id": issue_id, "builds": json.dumps(sorted(ids))} for issue_id, ids in builds.items()]
    _each("UPDATE issues SET asked_builds = :builds WHERE id = :id", rows)


def _attach_names() -> None:
    """A rename was about a cluster. Now it is about the members that no merge brought in.

    Members that were reported after it do not make the name public.
    """
    op.execute(
        """
        INSERT INTO chosen (choice_id, issue_id, moves, joined_later)
        SELECT choices.id, issues.id, FALSE, issues.id != clusters.anchor_id AND issues.created_at > choices.created_at
        FROM choices JOIN clusters ON clusters.id = choices.cluster_id JOIN issues
            ON issues.id = clusters.anchor_id OR issues.cluster_id = clusters.id AND issues.id NOT IN (
                SELECT issue_id FROM chosen JOIN choices AS merges ON merges.id = chosen.choice_id
                WHERE moves AND merges.kind = 'merge' AND merges.undone_at IS NULL
            )
        WHERE choices.kind = 'rename'
        """
    )
    op.execute(
        """
        UPDATE choices SET first_rename_id = (
            SELECT min(earlier.id) FROM choices AS earlier
            WHERE earlier.kind = 'rename' AND earlier.cluster_id = choices.cluster_id AND earlier.id < choices.id
        ) WHERE kind = 'rename'
        """
    )
    op.execute(
        """
        UPDATE clusters SET named_by = (
            SELECT max(choices.id) FROM choices JOIN chosen ON chosen.choice_id = choices.id
            JOIN issues ON issues.id = chosen.issue_id
            WHERE issues.cluster_id = clusters.id AND choices.name = clusters.name AND choices.undone_at IS NULL
        )
        """
    )


def _each(statement: str, rows: list[dict[str, Any]]) -> None:
    if rows:
        op.get_bind().execute(sa.text(statement), rows)
