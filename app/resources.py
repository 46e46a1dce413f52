"""Finds the data folders. They are beside the package in a git clone, and inside the package in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

RUNS_FROM_GIT_CLONE = _ROOT != _PACKAGE
TEMPLATES = _ROOT / "templates"
MIGRATIONS = _ROOT / "migrations"
