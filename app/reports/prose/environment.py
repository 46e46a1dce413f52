"""Reads the reporter's versions of Python and of the packages beside the library, and which one is blamed."""

import re
from collections.abc import Sequence
from itertools import islice

from app.failures.failure import Failure
from app.libraries.library import Library
from app.reports.prose import hints
from app.reports.report import Environment
from app.screened import ScreenedPattern

_THREADS = ScreenedPattern(r"\b(?:\w+_THREADS ?= ?\d{1,4}|CPU\(s\): +\d{1,4})")
# A number without a dot is not a version in a command such as `python3 train.py`.
_VERSION = r"(\d(?:\.\d+){1,2}|[123](?=\.x|[,.:)]| (?!\S+\.py)\w))"
_BLAME = (
    r"\b(?:(?:up|down)grad\w+|updat(?:ed|ing)|latest|newe(?:r|st)|pin\w*|incompatible with) (?:to |of )?`?{name}\b"
    r"|\b{name} (?:was |is )?(?:up|down)graded|\bonly (?:\w+ )?(?:on|in|with|under) {name} ?\d"
)


def read_environment(
    title: str, description: str, prose: str, library: Library, failures: Sequence[Failure]
) -> Environment:
    versions, blamed, text = {}, None, f"{title}\n{description}"
    lowered = text.lower()
    for name in (
        name for build in library.releases.usable[-1:] for name in library.releases.runtime(build).versions
    ):
        if name not in lowered:
            continue
        mention = re.compile(
            rf"(?i)(?<![\w/.]){name}(?: Info-+\W+Version| version)?[ :=(`*'\",v]{{0,12}}{_VERSION}"
        )
        found = [
            (match[1], hints.hint_at(text, *match.span())) for match in islice(mention.finditer(text), 20)
        ]
        failing = [version for version, hint in found if hint != hints.WORKS]
        if failing:
            versions[name] = max((v for v in failing if v.startswith(failing[0])), key=len)
        change = _BLAME.format(name=name)
        works_with_another = any(
            hint == hints.WORKS and not version.startswith(versions.get(name, version))
            for version, hint in found
        )
        is_raiser = any(failure.raising_package == name for failure in failures)
        if (
            is_raiser
            or mention.search(title)
            or works_with_another
            or re.search(change, f"{title}\n{prose}", re.I)
        ):
            blamed = blamed or name
    threads = _THREADS.search(description)
    return Environment(versions, blamed, threads and " ".join(threads[0].split()))
