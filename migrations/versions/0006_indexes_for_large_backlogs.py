"""Drop an index that made SQLite scan all requests, and let the overview count operators from an index alone."""

from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.drop_index("ix_requests_trial_id", "requests")
    columns = ["state", "operator", "status", "repository_id", "is_public", "operator_name"]
    op.create_index("ix_issues_operators", "issues", columns)
