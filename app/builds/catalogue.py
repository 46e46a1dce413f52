"""The builds that can be asked for by id."""

import re
from collections.abc import Iterable
from dataclasses import replace

from app.builds.build import Build
from app.errors import InputError


class Catalogue:
    """Each library's builds go from old to new. An own build follows the release of its version."""

    def __init__(self, builds: Iterable[Build]) -> None:
        self.set_builds(builds)

    def set_builds(self, builds: Iterable[Build]) -> None:
        ordered = sorted(builds, key=lambda build: (build.library, build.release, build.name or ""))
        self.builds = {build.id: build for build in ordered}

    def find(self, build_id: str) -> Build:
        if build := self.builds.get(build_id):
            return build
        if (of_commit := re.fullmatch(r"(.+)@([0-9a-f]{12})", build_id)) and of_commit[1] in self.builds:
            return replace(self.builds[of_commit[1]], commit=of_commit[2])
        if "," in build_id:
            raise InputError(f"unknown build {build_id[:80]!r}: give one id at a time")
        siblings = [
            each.id
            for each in self.builds.values()
            if f"{build_id.removeprefix(each.prefix)}-".startswith(f"{each.version}-")
        ]
        hint = "`crashgrid builds list` shows them all, and `--library` adds those of another library"
        if siblings:
            hint = f"that version has {', '.join(siblings)}"
        raise InputError(f"unknown build {build_id[:60]!r}: {hint}")

    def of_library(self, library: str, build_ids: Iterable[str] | None = None) -> list[str]:
        """Return those of the ids that are this library's. By default, all ids are considered."""
        known = filter(None, map(self.builds.get, self.builds if build_ids is None else build_ids))
        return [build.id for build in known if build.library == library]

    def in_order(self, build_ids: Iterable[str]) -> list[Build]:
        """Return these builds once each, from old to new."""
        wanted = {self.find(build_id).id for build_id in build_ids}
        return [build for build in self.builds.values() if build.id in wanted]
