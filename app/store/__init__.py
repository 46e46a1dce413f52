"""SQLAlchemy models and queries."""

# Foreign keys name their tables, so all of them must be known before any is used.
from app.store import clusters, github, issues, jobs, people, repositories, runs, scripts, workers  # noqa: F401
