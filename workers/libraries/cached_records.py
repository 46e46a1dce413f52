"""Keeps a library's record in the cache, for the commands that need no database."""

import contextlib
import hashlib
from dataclasses import replace
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter, ValidationError

from app.libraries.record import LibraryRecord, LibrarySettings
from app.libraries.registry import register
from workers.builds.folders import make_shared_parents

_FORMAT = TypeAdapter(LibraryRecord)


def load_record(cache: Path, settings: LibrarySettings) -> LibraryRecord:
    try:
        return replace(_FORMAT.validate_json(_file_of(cache, settings).read_bytes()), settings=settings)
    except (OSError, ValidationError):
        return LibraryRecord(settings)


def keep_record(cache: Path, record: LibraryRecord) -> LibraryRecord:
    """Store and register it, with what another process has resolved meanwhile."""
    file = _file_of(cache, record.settings)
    with contextlib.suppress(OSError):  # A cache that we cannot write to may still be used.
        make_shared_parents(file)
        with FileLock(f"{file}.lock"):
            cached = load_record(cache, record.settings).without_failed_resolutions()
            record = record.with_releases(cached.resolved_releases)
            # Others can read the cache, and the settings may contain credentials.
            public = replace(record, settings=LibrarySettings(record.settings.name))
            (partial := file.with_suffix(".partial")).write_bytes(_FORMAT.dump_json(public))
            partial.replace(file)
    register(record)
    return record


def _file_of(cache: Path, settings: LibrarySettings) -> Path:
    source = f"{settings.index} {settings.nightly_index} {settings.module}"
    digest = hashlib.sha256(source.encode()).hexdigest()[:12]
    return cache / "libraries" / f"{settings.name}-{digest}.json"
