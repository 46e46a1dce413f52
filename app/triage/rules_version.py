"""The version of the rules that turn evidence into opinions."""

import hashlib
import re
from pathlib import Path

from app.reports.syntax import STRING
from app.settings import Settings

_APP = Path(__file__).parent.parent
# All that can change a stored opinion.
DERIVING = (
    *(f"{name}/**/*.py" for name in ("builds", "libraries", "failures", "reports", "runs", "verdicts")),
    *(f"triage/{name}.py" for name in ("refresh", "derived", "clusters/clustering", "clusters/names")),
    "store/tables/search.py",
    "text.py",
)
RANKING = (*DERIVING, "suspects/**/*.py")
_BEFORE_A_DOCSTRING = re.compile(r"(?:\A|:\n +)\Z")


def digest(patterns: tuple[str, ...], folder: Path = _APP) -> str:
    """Of their source, so that nobody can change a rule and forget to say so."""
    files = sorted(path for pattern in patterns for path in folder.glob(pattern))
    return hashlib.sha256("".join(_code_of(path) for path in files).encode()).hexdigest()[:12]


def _code_of(path: Path) -> str:
    """Without comments and docstrings. A syntax tree would differ between the Pythons of two hosts."""

    def kept(found: re.Match[str]) -> str:
        text, start = found[0], found.start()
        is_docstring = text.startswith('"""') and _BEFORE_A_DOCSTRING.search(
            found.string[max(0, start - 40) : start]
        )
        return "" if text.startswith("#") or is_docstring else text

    return re.sub(r"\s*\n", "\n", STRING.sub(kept, path.read_text("utf-8")))


RULES_VERSION = digest(DERIVING)


def rules_version(settings: Settings) -> str:
    """Narrowing decides which runs are wanted, so switching it is a change of rules too."""
    return f"{RULES_VERSION}+narrow" if settings.narrow else RULES_VERSION
