"""Reads a clone of a library's repository through git.

No text from an issue becomes an argument: git gets only hashes, and paths that it listed itself.
"""

import os
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from app.errors import HostError, InputError
from app.libraries.library import Library
from app.processes import spawn
from app.text import one_line

PATIENCE_SECONDS = 60

# Whatever the user's configuration says, the output keeps one form, and no other program is started.
_LOG = (
    *("log", "--no-merges", "--no-renames", "--no-color", "--no-show-signature", "--no-notes"),
    *("--no-ext-diff", "--no-textconv", "--encoding=UTF-8", "--src-prefix=a/", "--dst-prefix=b/"),
)
_GREP = ("grep", "--no-color", "--no-line-number", "--no-column", "--no-recurse-submodules")
_CONFIG = ("-c", "protocol.allow=never", "-c", "core.quotePath=false", "-c", "log.follow=false")


@dataclass(frozen=True)
class Commit:
    sha: str
    author: str
    subject: str
    body: str
    paths: tuple[str, ...]


@dataclass
class Change:
    """What one commit did to one file."""

    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    functions: list[str] = field(default_factory=list)  # the lines that open them, as git guesses


class Clone:
    def __init__(self, path: Path, library: Library) -> None:
        self._path, self._sources = path.absolute(), library.sources
        if not os.path.isdir(path):  # noqa: PTH112 (pathlib raises on a folder that may not be read)
            raise InputError(f"{path} is not a folder: it should be a clone of {library.url}")
        try:
            self._git("rev-parse", "--git-dir")
        except _GitError as error:
            raise InputError(f"{path} is not a git clone that can be read ({error.words})") from None

    def release(self, version: str) -> str:
        """The hash of its tag's commit."""
        tags = self._sources.tags_of(version)
        for tag in tags if re.fullmatch(r"\d[\w.]*", version) else ():
            commit = f"refs/tags/{tag}^{{commit}}"
            if sha := self._git("rev-parse", "--verify", "--quiet", commit, may_miss=True):
                return sha.strip()
        raise InputError(f"{self._path} has no tag {tags[0][:40]!r}: run `git fetch --tags` there")

    def count(self, since: str, until: str) -> int:
        if not self._git("merge-base", since, until, may_miss=True):
            raise InputError(
                f"{self._path} lacks the history between two releases: run `git fetch --unshallow` there"
            )
        return int(self._git("rev-list", "--count", f"{since}..{until}"))

    def commits(self, since: str, until: str) -> list[Commit]:
        """Those that `until` has and `since` lacks, the newest first."""
        # NUL is the one character that a message cannot hold.
        log = self._git(
            *_LOG, "--name-only", "--format=%x00%H%x00%ae%x00%s%x00%b%x00", f"{since}..{until}", "--"
        )
        fields = log.split("\0")[1:]
        return [
            Commit(sha, author, subject.strip(), body, tuple(filter(None, paths.split("\n"))))
            for sha, author, subject, body, paths in zip(*(fields[n::5] for n in range(5)), strict=True)
        ]

    def changes(self, one: str, other: str, paths: Iterable[str]) -> dict[str, dict[str, Change]]:
        """By hash and path, what the commits on either side did to these files."""
        changes: dict[str, dict[str, Change]] = defaultdict(dict)
        if not (literal := [f":(literal){path}" for path in sorted(paths)]):
            return changes
        log = self._git(
            *_LOG, "--full-history", "-p", "-U0", "--format=%x00%H", f"{one}...{other}", "--", *literal
        )
        sha, change, in_hunk = "", Change(), False
        for line in log.split("\n"):
            if line.startswith("\0"):
                sha = line[1:]
            elif line.startswith("diff --git "):
                change, in_hunk = Change(), False
                changes[sha][line.rpartition(" b/")[2]] = change
            elif line.startswith("@@"):
                in_hunk = True
                change.functions.append(line.split("@@", 2)[-1])
            elif in_hunk and line.startswith(("+", "-")):
                (change.added if line[0] == "+" else change.removed).append(line[1:])
        return changes

    def text(self, sha: str, path: str) -> str:
        """Empty if this commit has no such file."""
        return self._git(*_GREP, "-h", "-e", "", sha, "--", f":(literal){path}", may_miss=True)

    def registrations(self, sha: str) -> list[tuple[str, str]]:
        """Each operator's name or alias in this commit, with the file that registers it."""
        pattern, files = self._sources.registration, self._sources.operator_files
        found = self._git(*_GREP, "-E", "-o", "-e", pattern, sha, "--", *files, may_miss=True)
        lines = re.finditer(rf"(?m)^{sha}:(.+?):{pattern}$", found)
        return [(line.groups()[-1], line[1]) for line in lines]

    def _git(self, *arguments: str, may_miss: bool = False) -> str:
        """With `may_miss`, status 1 is git's way of finding nothing."""
        env = {name: os.environ[name] for name in ("PATH", "HOME", "XDG_CONFIG_HOME") if name in os.environ}
        # Or git would take a project that merely lies above the folder, and download what a partial clone lacks.
        env |= {"GIT_CEILING_DIRECTORIES": str(self._path.resolve().parent), "GIT_NO_LAZY_FETCH": "1"}
        command = ["git", "-C", str(self._path), *_CONFIG, *arguments]
        try:
            process = spawn(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        except OSError as error:
            raise HostError(f"suspect commits need git, which did not start: {error.strerror}") from None
        with process:
            try:
                output, complaint = process.communicate(timeout=PATIENCE_SECONDS)
            except subprocess.TimeoutExpired:
                raise HostError(f"git gave no answer about {self._path} in {PATIENCE_SECONDS} s") from None
            finally:
                process.kill()
        if process.returncode not in (0, int(may_miss)):
            raise _GitError(self._path, one_line(complaint.decode(errors="replace")))
        return output.decode(errors="replace")


class _GitError(HostError):
    def __init__(self, path: Path, words: str) -> None:
        super().__init__(f"git could not read {path}: {words}")
        self.words = words
