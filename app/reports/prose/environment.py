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
_MENTION = r"(?i)(?<![\w/.]){name}(?: Info-+\W+Version| version)?[ :=(`*'\",v]{{0,12}}"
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
    newest = library.releases.usable[-1:]
    names = [name for build in newest for name in library.releases.runtime(build).versions]
    for name in (name for name in names if name in lowered):
        mention = re.compile(_MENTION.format(name=name) + _VERSION)
        matches = list(islice(mention.finditer(text), 20))
        working = [match for match in matches if hints.hint_at(text, *match.span()) == hints.WORKS]
        failing = [match[1] for match in matches if match not in working]
        if failing:
            versions[name] = max((each for each in failing if each.startswith(failing[0])), key=len)
        works_with_another = failing and any(not match[1].startswith(versions[name]) for match in working)
        is_raiser = any(failure.raising_package == name for failure in failures)
        is_said = mention.search(title) or re.search(_BLAME.format(name=name), f"{title}\n{prose}", re.I)
        if is_raiser or works_with_another or is_said:
            blamed = blamed or name
    threads = _THREADS.search(description)
    return Environment(versions, blamed, threads and " ".join(threads[0].split()))
