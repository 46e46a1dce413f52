"""Stores the wheel of an own build in the database, because the workers share nothing else."""

import itertools
from pathlib import Path

from sqlalchemy import insert, select

from app.builds.build import Build
from app.errors import HostError
from app.store.database.connection import Database
from app.store.tables.builds import WheelChunkRow

CHUNK_BYTES = 4 * 1024 * 1024


def store_wheel(database: Database, digest: str, wheel: Path) -> None:
    """Commit each chunk separately, so that other writers do not wait long. A retry skips the stored chunks."""
    with wheel.open("rb") as file:
        for position, data in enumerate(iter(lambda: file.read(CHUNK_BYTES), b"")):
            with database.write() as session:
                stored = select(WheelChunkRow.position).filter_by(digest=digest, position=position)
                if session.scalar(stored) is None:
                    session.execute(insert(WheelChunkRow).values(digest=digest, position=position, data=data))


def fetch_wheel(database: Database, build: Build, target: Path) -> None:
    with database.as_host_error(), database.read() as session, target.open("wb") as file:
        for position in itertools.count():
            chunk = select(WheelChunkRow.data).filter_by(digest=build.digest, position=position)
            if (data := session.scalar(chunk)) is None:
                break
            file.write(data)
    if not position:
        raise HostError(f"the build {build.id} has been removed")
