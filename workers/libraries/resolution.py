"""Chooses the versions of a release's dependencies, once. They are then stored, and every worker installs the same."""

import re
from dataclasses import replace
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from app.builds.build import Build, Source
from app.libraries.record import Release
from app.libraries.registry import RECORDS, library_of, runtime_of
from workers.builds.tools import BadWheel, NoWheel
from workers.builds.wheels import requirement_of, resolve_wheels
from workers.libraries.cached_records import keep_record


def resolve_release(cache: Path, build: Build) -> Release | None:
    """Return None if there is nothing to resolve."""
    if (runtime := runtime_of(build)).source is not Source.UNRESOLVED or runtime.lacks:
        return None
    release = next(each for each in RECORDS[build.library].releases if each.version == build.version)
    wanted = [requirement_of(build), *library_of(build).releases.also_installed(build.release)]
    try:
        pins = resolve_wheels(wanted, runtime, (), cache / "downloads" / build.id)
    except NoWheel as error:
        cause = re.sub(r"^.*?Because |,? (?:and \S+ depends|we can conclude).*", "", str(error))
        lacks = f"wheels of all its dependencies for Python {runtime.python} ({cause[:300]})"
        return replace(release, dependencies=(), lacks=lacks)
    except BadWheel:
        return replace(release, dependencies=(), lacks=BadWheel.missing)
    own = canonicalize_name(Requirement(build.wheel).name)
    return replace(release, dependencies=tuple(pin for pin in pins if pin.partition("==")[0] != own))


def resolve_in_cache(cache: Path, build: Build) -> None:
    if release := resolve_release(cache, build):
        keep_record(cache, RECORDS[build.library].with_releases([release]))
