"""SQLAlchemy models and queries."""

# Foreign keys name their tables, so all of them must be known before any is used.
from app.store import (  # noqa: F401
    builds,
    clusters,
    findings,
    github,
    health,
    issues,
    jobs,
    people,
    policy,
    repositories,
    runs,
    scripts,
    search,
    workers,
)
