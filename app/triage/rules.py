"""The version of the rules that turn evidence into opinions."""

import hashlib
from pathlib import Path

from app.settings import Settings

_APP = Path(__file__).parent.parent
_SOURCES = sorted(
    path
    for package in ("mxnet", "failures", "reports", "verdicts", "suspects")
    for path in (_APP / package).rglob("*.py")
)

# A digest of their source, so that nobody can change a rule and forget to say so.
RULES_VERSION = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]


def rules_version(settings: Settings) -> str:
    """Narrowing decides which runs are wanted, so switching it is a change of rules too."""
    return f"{RULES_VERSION}+narrow" if settings.narrow else RULES_VERSION
