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
    """A transaction for each chunk, so that nobody waits for the whole. A second try goes on from the first."""
    with wheel.open("rb") as file:
        for position, data in enumerate(iter(lambda: file.read(CHUNK_BYTES), b"")):
            with database.write() as session:
                known = select(WheelChunkRow.position).filter_by(digest=digest, position=position)
                if session.scalar(known) is None:
                    session.execute(insert(WheelChunkRow).values(digest=digest, position=position, data=data))


def fetch_wheel(database: Database, build: Build, target: Path) -> None:
    with database.as_host_error(), database.read() as session, target.open("wb") as file:
        for position in itertools.count():
            data = session.scalar(
                select(WheelChunkRow.data).filter_by(digest=build.digest, position=position)
            )
            if data is None:
                break
            file.write(data)
    if not position:
        raise HostError(f"the build {build.id} has been removed")
