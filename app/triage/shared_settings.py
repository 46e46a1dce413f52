"""The web host publishes the settings that decide verdicts, and every worker follows them."""

from pathlib import Path

from sqlalchemy.orm import Session

from app.libraries.registry import BUILT_IN
from app.settings import Settings, clone_setting_name
from app.store.database.connection import SCHEMA_VERSIONS
from app.store.tables.libraries import adopt_libraries
from app.store.tables.workers import PolicyRow
from app.triage.rules_version import RULES_VERSION
from app.triage.service import Service

_VERSION = f"{RULES_VERSION}@{SCHEMA_VERSIONS[-1]}"
SHARED = {
    "builds", "narrow", "timeout", "memory_mb", "minimize_seconds", "lease_seconds", "public_url", "github_comment",
    "require_approval", "author_runs_per_hour", "agent_runs_per_hour", "packages", "public_landlock_logs",
    "release_minutes", "nightly_issues", "model",
    *map(clone_setting_name, BUILT_IN.values()),
}  # fmt: skip


def publish_shared_settings(service: Service) -> None:
    shared = service.settings.model_dump(mode="json", include=SHARED)
    with service.write() as session:
        session.merge(PolicyRow(id=1, rules=_VERSION, settings=shared))


def adopt_shared_settings(service: Service) -> str | None:
    """Copy the web host's settings. If this worker must not work, return the reason instead."""
    policy = _load_policy(service)
    if not policy:  # the worker cannot know whether scripts need approval
        return "`crashgrid serve` has not started on this database yet"
    if policy.rules != _VERSION:  # the worker's verdicts could differ from the web host's
        return "it runs another version of crashgrid than the web host: install the same one"
    _copy_settings(service, policy, SHARED)
    return None


def requires_approval(session: Session, settings: Settings) -> bool:
    """Also check the web host's latest setting, because this process may not have adopted it yet."""
    policy = session.get(PolicyRow, 1)
    return settings.require_approval or bool(policy and policy.settings.get("require_approval"))


def service_for_command(settings: Settings) -> Service:
    """A command's shell rarely has the service's settings, so those that are not set come from the web host."""
    service = Service(settings)
    service.database.migrate()
    _copy_settings(service, _load_policy(service), SHARED - settings.model_fields_set)
    return service


def _load_policy(service: Service) -> PolicyRow | None:
    with service.database.as_host_error(), service.read() as session:
        adopt_libraries(session)
        return session.get(PolicyRow, 1)


def _copy_settings(service: Service, policy: PolicyRow | None, names: set[str]) -> None:
    for name, value in policy.settings.items() if policy else ():
        if name in names:
            setattr(service.settings, name, Path(value) if value and name.endswith("_clone") else value)
