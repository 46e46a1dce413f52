"""Computes the version of the rules, which are the code that turns evidence into derived values."""

import hashlib
import re
from pathlib import Path

from app.reports.code.syntax import STRING_OR_COMMENT
from app.settings import Settings

_APP = Path(__file__).parent.parent
# A change to any of these files can change a stored derived value.
RULE_FILES = (
    *(f"{name}/**/*.py" for name in ("builds", "libraries", "failures", "reports", "runs", "verdicts")),
    *(f"triage/{name}.py" for name in ("refresh", "nightlies", "derived", "private_output")),
    *(f"triage/clusters/{name}.py" for name in ("clustering", "names")),
    "libraries/*/operator_names.txt",
    "store/tables/search.py",
    "text.py",
    "caseless.py",
    "labelled.py",
    "screened.py",
)
RANKING_FILES = (*RULE_FILES, "suspects/**/*.py")
_BEFORE_A_DOCSTRING = re.compile(r"(?:\A|:\n +)\Z")


def digest_code(patterns: tuple[str, ...], folder: Path = _APP) -> str:
    """Hash the code in these files, so that nobody has to remember to raise a version after changing a rule."""
    files = sorted(path for pattern in patterns for path in folder.glob(pattern))
    return hashlib.sha256("".join(_code_of(path) for path in files).encode()).hexdigest()[:12]


def _code_of(path: Path) -> str:
    """Return the source without comments and docstrings. A syntax tree would differ between Python versions."""

    def keep_if_code(match: re.Match[str]) -> str:
        text, before = match[0], match.string[max(0, match.start() - 40) : match.start()]
        is_docstring = text.startswith('"""') and _BEFORE_A_DOCSTRING.search(before)
        return "" if text.startswith("#") or is_docstring else text

    return re.sub(r"\s*\n", "\n", STRING_OR_COMMENT.sub(keep_if_code, path.read_text("utf-8")))


RULES_VERSION = digest_code(RULE_FILES)


def rules_version(settings: Settings) -> str:
    """These settings change the wanted runs or the summaries, so they count as rules."""
    parts = [RULES_VERSION, *(name for name in ("narrow", "public_landlock_logs") if getattr(settings, name))]
    if settings.packages:
        parts.append(hashlib.sha256(" ".join(settings.packages).encode()).hexdigest()[:8])
    return "+".join(parts)


def was_read_by_other_rules(stored_version: str) -> bool:
    """Then the stored report may lack what the current rules need, whatever the settings are."""
    return not stored_version.startswith(RULES_VERSION)
