"""The builds that can be asked for by id."""

import re
from collections.abc import Iterable

from app.builds.build import Build
from app.errors import InputError

# This also matches a mistyped id, which must not be taken for the name of an own build.
RELEASE_ID = re.compile(r"[\d.]+(?:b\d)?(?:-(?:cpu|mkl|gpu|cu|onednn)\w*)?$")


class Catalogue:
    """Each library's builds go from old to new. An own build follows the release of its version."""

    def __init__(self, builds: Iterable[Build]) -> None:
        ordered = sorted(builds, key=lambda build: (build.library, build.release, build.name or ""))
        self.builds = {build.id: build for build in ordered}

    def find(self, build_id: str) -> Build:
        if build := self.builds.get(build_id):
            return build
        if "," in build_id:
            raise InputError(f"unknown build {build_id[:80]!r}: give one id at a time")
        siblings = [b.id for b in self.builds.values() if b.version == build_id.partition("-")[0]]
        hint = "`crashgrid builds list` shows them all"
        if siblings:
            hint = f"that version has {', '.join(siblings)}"
        raise InputError(f"unknown build {build_id[:80]!r}: {hint}")

    def in_order(self, build_ids: Iterable[str]) -> list[Build]:
        """Return these builds once each, from old to new."""
        wanted = {self.find(build_id).id for build_id in build_ids}
        return [build for build in self.builds.values() if build.id in wanted]
