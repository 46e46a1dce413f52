"""The tables, as SQLAlchemy models."""

# A foreign key names its table, so every table must be declared before any is used.
from app.store.tables import (  # noqa: F401
    activity,
    builds,
    clusters,
    decisions,
    github,
    issues,
    libraries,
    queue,
    repositories,
    runs,
    scripts,
    search,
    trials,
    workers,
)
