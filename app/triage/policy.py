"""The web host publishes the settings that decide verdicts, and every worker follows them."""

from pathlib import Path

from app.store.database import REVISIONS
from app.store.policy import PolicyRow
from app.triage.rules import RULES_VERSION
from app.triage.service import Service

_VERSION = f"{RULES_VERSION}@{REVISIONS[-1]}"
SHARED = {
    "builds",
    "narrow",
    "timeout",
    "memory_mb",
    "minimize_seconds",
    "lease_seconds",
    "mxnet_clone",
    "public_url",
    "github_comment",
    "require_approval",
    "author_runs_per_hour",
}


def publish_policy(service: Service) -> None:
    shared = service.settings.model_dump(mode="json", include=SHARED)
    with service.write() as session:
        session.merge(PolicyRow(id=1, rules=_VERSION, settings=shared))


def adopt_policy(service: Service) -> str | None:
    """The reason, if this process must take no work: its verdicts would differ from the web host's."""
    with service.database.explained(), service.read() as session:
        policy = session.get(PolicyRow, 1)
    if not policy:
        return None
    if policy.rules != _VERSION:
        return "it runs another version of crashgrid than the web host: install the same one"
    for name in SHARED & policy.settings.keys():
        value = policy.settings[name]
        setattr(service.settings, name, Path(value) if name == "mxnet_clone" and value else value)
    return None
