"""Gives a run the results that are the same for every run of its build, in place of computing them again.

One run of crashgrid's own script records them. This runs on the build's Python, and uses only the standard library.
"""

# ruff: noqa: PTH119, PTH123

from __future__ import annotations

import marshal
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

ROOT = __file__.rpartition("/opt/harness/")[0]  # Under Landlock, each run's paths begin with another folder.
PREPARED = "/opt/prepared"
IS_RECORDING = "HARNESS_PREPARES" in os.environ

recorded: dict[str, Any] = {}
recorded_files: list[str] = []


def stored_results() -> dict[str, Any]:
    try:
        with open(f"{ROOT}{PREPARED}/results", "rb") as file:
            return dict(marshal.load(file))
    except FileNotFoundError:
        return {}


def remembered(
    function: Callable[..., Any],
    key_of: Callable[..., object],
    keep: Callable[[Any], Any] | None = None,
) -> Callable[..., Any]:
    """Return a stand-in for `function`. `key_of` takes its arguments, and returns all that its result depends on.

    `keep` turns a result into what is stored. A false result is never stored, because it may be a passing failure.
    """

    def stand_in(*arguments: Any, **options: Any) -> Any:
        key = repr(key_of(*arguments, **options))
        key = key.replace(ROOT, "") if ROOT else key
        stored = stored_results().get(key)
        if stored:
            return ROOT + stored if isinstance(stored, str) else stored  # Only a path is stored as a text.
        result = function(*arguments, **options)
        if result and IS_RECORDING:
            recorded[key] = keep(result) if keep else result
        return result

    return stand_in


def keep_files(*paths: str) -> str:
    """Return the path that the first file will have in later runs."""
    recorded_files.extend(paths)
    return f"{PREPARED}/{os.path.basename(paths[0])}"


def send(descriptor: int) -> None:
    """Write all that was recorded as one archive."""
    import zipfile

    with open(descriptor, "wb") as stream, zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("results", marshal.dumps(recorded))
        for path in set(recorded_files):
            archive.write(path, os.path.basename(path))
