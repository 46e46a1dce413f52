"""Reads a clone of a library's repository through git.

No text from an issue becomes an argument: git gets only hashes, and paths that it listed itself.
"""

import contextlib
import logging
import os
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path

from app.builds.build import Build
from app.builds.commits import CommitRange, MergedCommit
from app.errors import HostError, InputError
from app.libraries.library import Library
from app.libraries.registry import library_of, runtime_of
from app.processes import spawn
from app.text import tail_as_one_line

logger = logging.getLogger(__name__)
TIMEOUT_SECONDS = 60

# These options override the user's configuration, which could change the output or start another program.
_LOG = (
    *("log", "--no-merges", "--no-renames", "--no-color", "--no-show-signature", "--no-notes"),
    *("--no-ext-diff", "--no-textconv", "--encoding=UTF-8", "--src-prefix=a/", "--dst-prefix=b/"),
)
_MESSAGES = ("--no-show-signature", "--no-notes", "--encoding=UTF-8", "--format=%x00%H%x00%s%x00%b")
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
    functions: list[str] = field(default_factory=list)  # the first line of each, as git guesses it


class Clone:
    def __init__(self, path: Path, library: Library) -> None:
        self._path, self._sources, self._library = path.absolute(), library.sources, library
        if not os.path.isdir(path):  # noqa: PTH112 (pathlib raises on a folder that may not be read)
            origin = library.url or library.title
            raise InputError(f"{path} is not a folder: it should be a clone of {origin}")
        try:
            self._git_folder = self._git("rev-parse", "--absolute-git-dir").removesuffix("\n")
        except _GitError as error:
            raise InputError(f"{path} is not a git clone that can be read ({error.reason})") from None

    def release_sha(self, version: str) -> str:
        """A nightly has no tag. It was built from the main branch on the day in its version, or of its upload."""
        if day := self._day_of_nightly(version):
            if sha := self._last_before(f"{day}T23:59:59Z", "HEAD"):
                return sha
            raise InputError(f"{self._path} has no commit as old as {day}: run `git fetch --unshallow` there")
        tags = self._sources.tags_of(version)
        for tag in tags if re.fullmatch(r"\d[\w.]*", version) else ():
            if sha := self._find_sha(f"refs/tags/{tag}^{{commit}}"):
                return sha
        raise InputError(f"{self._path} has no tag {tags[0][:40]!r}: run `git fetch --tags` there")

    def _find_sha(self, name: str) -> str:
        return self._git("rev-parse", "--verify", "--quiet", name, may_be_empty=True).strip()

    def _last_before(self, time: str, head: str) -> str:
        return self._git("rev-list", "-1", "--first-parent", f"--before={time}", head).strip()

    def _day_of_nightly(self, version: str) -> str | None:
        if in_version := re.search(r"\.dev(20\d\d)(\d\d)(\d\d)", version):
            return "-".join(in_version.groups())
        nightlies = (build for build in self._library.releases.builds if build.is_nightly)
        return next((runtime_of(build).date for build in nightlies if build.version == version), None)

    def commit_range(self, older: Build, newer: Build) -> CommitRange:
        """The main branch is the clone's HEAD. The range goes on until the next series left that branch."""
        published = self._library.releases.published
        later_releases = [each for each in published if each.release > newer.release]
        nightlies = (each for each in (older, newer) if each.is_nightly)
        undated = [each for each in nightlies if not self._day_of_nightly(each.version)]
        if older in undated:
            if not (earlier := [each for each in published if each.release < older.release]):
                return CommitRange(problem=f"{older.version} has no date, and no release is older")
            older = earlier[-1]
        try:
            start = self._branch_point(older.version)
            end = None if newer in undated else self._branch_point(newer.version)
        except InputError as error:
            return CommitRange(problem=str(error).replace(str(self._path), "the clone"))
        if older.is_nightly:  # It may have been built at any time of its day.
            day = date.fromisoformat(str(self._day_of_nightly(older.version))) - timedelta(days=1)
            start = self._last_before(f"{day}T00:00:00Z", start) or start
        last = "HEAD"
        if not newer.is_nightly and self.release_sha(newer.version) == end:  # It can have no backport.
            last, later_releases = str(end), []
        for later in later_releases:
            with contextlib.suppress(InputError):
                if (point := self._branch_point(later.version)) != end:
                    last = point
                    break
        log = self._git("log", "--first-parent", "--reverse", *_MESSAGES, f"{start}..{last}", "--")
        fields = log.split("\0")[1:]
        commits = [MergedCommit(start), *map(_merged_commit, fields[::3], fields[1::3], fields[2::3])]
        place = next((n for n, each in enumerate(commits) if each.sha == end), 0)
        return CommitRange(tuple(commits), place, is_widened=bool(undated))

    def _branch_point(self, version: str) -> str:
        """Return the last commit of the main branch that the release has, even if its branch was merged back."""
        later = self._git("rev-list", "--first-parent", "HEAD", f"^{self.release_sha(version)}").split()
        if point := self._find_sha(f"{later[-1]}^" if later else "HEAD"):
            return point
        problem = f"the history of {self._path} does not lead to {version}"
        raise InputError(f"{problem}: run `git fetch --unshallow` there")

    def package_folder(self, sha: str) -> str | None:
        folders = (f"{parent}{self._library.package}" for parent in ("", "src/", "lib/", "python/"))
        existing = (each for each in folders if self._git("ls-tree", "-d", "--name-only", sha, "--", each))
        return next(existing, None)

    def archive(self, sha: str, folder: str = "") -> bytes:
        """Attributes could leave files out, change them or start a filter. Git's own folder has none to read."""
        options = ("-C", self._git_folder, "-c", "core.attributesFile=/dev/null", "-c", "core.autocrlf=false")
        return self._run(*options, "archive", "--format=tar", "--worktree-attributes", f"{sha}:{folder}")

    def count_commits(self, since: str, until: str) -> int:
        if not self._git("merge-base", since, until, may_be_empty=True):
            problem = f"{self._path} does not have the history between two releases"
            raise InputError(f"{problem}: run `git fetch --unshallow` there")
        return int(self._git("rev-list", "--count", f"{since}..{until}"))

    def commits(self, since: str, until: str) -> list[Commit]:
        """Return the commits that `until` has and `since` does not, the newest first."""
        log_format = "--format=%x00%H%x00%ae%x00%s%x00%b%x00"  # a message can contain any character but NUL
        log = self._git(*_LOG, "--name-only", log_format, f"{since}..{until}", "--")
        fields = log.split("\0")[1:]
        return [
            Commit(sha, author, subject.strip(), body, tuple(filter(None, paths.split("\n"))))
            for sha, author, subject, body, paths in zip(*(fields[n::5] for n in range(5)), strict=True)
        ]

    def changes(self, one: str, other: str, paths: Iterable[str]) -> dict[str, dict[str, Change]]:
        """Return the changes to these files, by hash and path, from the commits that only one side has."""
        changes: dict[str, dict[str, Change]] = defaultdict(dict)
        if not (pathspecs := [f":(literal){path}" for path in sorted(paths)]):
            return changes
        patch_options = ("--full-history", "-p", "-U0", "--format=%x00%H")
        log = self._git(*_LOG, *patch_options, f"{one}...{other}", "--", *pathspecs)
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

    def read_file(self, sha: str, path: str) -> str:
        """Return an empty string if this commit has no such file."""
        return self._git(*_GREP, "-h", "-e", "", sha, "--", f":(literal){path}", may_be_empty=True)

    def registrations(self, sha: str) -> list[tuple[str, str]]:
        """Return each operator's name or alias in this commit, with the file that registers it."""
        pattern, files = self._sources.registration, self._sources.operator_files
        output = self._git(*_GREP, "-E", "-o", "-e", pattern, sha, "--", *files, may_be_empty=True)
        lines = re.finditer(rf"(?m)^{sha}:(.+?):{pattern}$", output)
        return [(line.groups()[-1], line[1]) for line in lines]

    def _git(self, *arguments: str, may_be_empty: bool = False) -> str:
        return self._run(*arguments, may_be_empty=may_be_empty).decode(errors="replace")

    def _run(self, *arguments: str, may_be_empty: bool = False) -> bytes:
        """With `may_be_empty`, exit status 1 is not an error: it means that git found nothing."""
        env = {name: os.environ[name] for name in ("PATH", "HOME", "XDG_CONFIG_HOME") if name in os.environ}
        # Otherwise git would use a repository in a parent folder, and download what a partial clone omits.
        env |= {"GIT_CEILING_DIRECTORIES": str(self._path.resolve().parent), "GIT_NO_LAZY_FETCH": "1"}
        env["GIT_INDEX_FILE"] = "/nonexistent"  # Only commits are read, and an index would supply attributes.
        command = ["git", "-C", str(self._path), *_CONFIG, *arguments]
        try:
            process = spawn(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        except OSError as error:
            raise HostError(f"suspect commits need git, which did not start: {error.strerror}") from None
        with process:
            try:
                output, stderr = process.communicate(timeout=TIMEOUT_SECONDS)
            except subprocess.TimeoutExpired:
                raise HostError(f"git did not finish reading {self._path} in {TIMEOUT_SECONDS} s") from None
            finally:
                process.kill()
        if process.returncode not in (0, int(may_be_empty)):
            raise _GitError(self._path, tail_as_one_line(stderr.decode(errors="replace")))
        return output


def read_commit_range(older: Build, newer: Build) -> CommitRange:
    """An error ends the search, which would otherwise wait for ever. Visitors must not read the clone's path."""
    library = library_of(older)
    try:
        return Clone(Path(str(library.clone)), library).commit_range(older, newer)
    except (HostError, InputError) as error:
        logger.warning("%s", error)
        return CommitRange(problem="the clone cannot be read")


def _merged_commit(sha: str, subject: str, body: str) -> MergedCommit:
    """GitHub puts a pull request's number into the subject. A merge has the request's title in its body."""
    if merge := re.match(r"Merge pull request #(\d{1,9}) from", subject):
        return MergedCommit(sha, (body.strip().partition("\n")[0] or subject)[:200], int(merge[1]))
    if squashed := re.search(r" \(#(\d{1,9})\)$", subject):
        return MergedCommit(sha, subject[: squashed.start()][:200], int(squashed[1]))
    return MergedCommit(sha, subject[:200])


class _GitError(HostError):
    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"git could not read {path}: {reason}")
        self.reason = reason
