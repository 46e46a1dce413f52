"""Reads the version of the library on which the reporter saw the failure."""

import re
from collections.abc import Sequence
from itertools import islice

from packaging.version import Version

from app.libraries.library import Library
from app.reports.prose import hints

MAX_MENTIONS = 200
# A bare number can be the library's version after these words. Any other word probably names another product.
_LINKING_WORDS = frozenset({
    "on", "in", "with", "to", "from", "since", "at", "using", "use", "is", "the", "and", "or", "of", "for",
    "my", "stable", "latest", "nightly", "master", "tag", "branch", "bad", "under", "installed", "but",
})  # fmt: skip
# A version in brackets belongs to the word before them if that names a product, and otherwise to the library.
_OPENS_BRACKETS = re.compile(r"(?i)([\w+-]*)\W{0,3}[(\[](?:version|release)\W{1,3}v?$")
_NIGHTLY = re.compile(r"\.?(?:dev(?P<day>20\d{6})?|a0|rc\d|b20\d{6})")
_WISH = re.compile(r"instead of|should \w+")
Mentions = list[re.Match[str]]


def read_version(text: str, prose: str, library: Library) -> str | None:
    """Prefer a tool's output, then a version after the library's name, then a bare number.

    A nightly comes before the release that it names, so its version ends in `.dev` and its day, or in `.dev0`.
    """
    for pattern in library.versions.from_tools:
        if match := pattern.search(text):
            return _normalize(match)
    named, bare = _find_mentions(text, prose, library)
    ranked = [
        (order >= len(named), not _is_alone_on_line(match), -hint, order, match)
        for order, match in enumerate(named + bare)
        if (hint := _hint_about(match, library)) != hints.WORKS
    ]
    return _normalize(min(ranked)[-1]) if ranked else None


def newest_failing_version(
    first: str | None, prose: str, comments: Sequence[str], library: Library
) -> str | None:
    """Return the version that a fix must come after."""
    versions = [first, *_not_said_to_work(prose, library)]
    for comment in filter(library.versions.bare.search, comments):
        words = without_blocks(comment)
        if hints.FAILS in map(hints.hint_of, hints.clauses(words)) or re.search(r"(?i)\bstill|\bsame", words):
            versions += [read_version(comment, words, library), *_not_said_to_work(words, library)]
    return max(filter(None, versions), key=Version, default=None)


def _not_said_to_work(prose: str, library: Library) -> list[str]:
    mentions = [match for matches in _find_mentions(prose, prose, library) for match in matches]
    return [_normalize(match) for match in mentions if _hint_about(match, library) != hints.WORKS]


def _find_mentions(text: str, prose: str, library: Library) -> tuple[Mentions, Mentions]:
    """Return the versions after the library's name, and the bare numbers that are its versions."""
    named = list(islice(library.versions.after_name.finditer(text), MAX_MENTIONS))
    numbers = islice(library.versions.bare.finditer(prose), MAX_MENTIONS)
    return named, [match for match in numbers if _is_library_version(match, library)]


def without_blocks(text: str) -> str:
    return "".join(text.split("```")[::2])


def _is_alone_on_line(match: re.Match[str]) -> bool:
    """Such a line usually comes from a list of the reporter's environment, or from `pip freeze`."""
    before = match.string[max(0, match.start() - 8) : match.start()]
    after = match.string[match.end() : match.end() + 4]
    return bool(re.search(r"(?:^|\n)\W*$", before) and re.match(r"[^\w\n]*(?:\n|$)", after))


def _hint_about(match: re.Match[str], library: Library) -> int:
    text, start = match.string, match.start(1)
    before, after = text[max(0, start - 50) : start], text[match.end() : match.end() + 40]
    name = rf"\W+(?:{library.package}\S* ?)?v?"
    if re.search(rf"(?i)\bfrom{name}$", before) and re.match(rf"\S* (?:up )?to{name}\d", after):
        return hints.WORKS  # The reporter upgraded from this version.
    # The sentence is about the bug, and what it wishes for did not happen.
    if _OPENS_BRACKETS.search(before):
        text = _WISH.sub(lambda wish: " " * len(wish[0]), text[: match.end() + 160])
    # The words after the next version describe that version, unless both versions are in one list.
    following = library.versions.bare.search(text, match.end(), match.end() + 160)
    separator = rf"(?:\W|and|or|to|{library.package})*"
    if following and not re.fullmatch(separator, text[match.end() : following.start()]):
        text = text[: following.start()]
    return hints.hint_at(text, start, match.end())


def _is_library_version(match: re.Match[str], library: Library) -> bool:
    number, text, builds = match[1], match.string, library.releases.builds
    series = tuple(map(int, number.split(".")[:2]))
    is_newest_major = any(series[0] == build.release.major for build in builds[-1:])
    is_nightly = is_newest_major and _NIGHTLY.match(text, match.end(1))
    if not (is_nightly or series in {build.release.release[:2] for build in builds}):
        return False
    before = text[max(0, match.start() - 60) : match.start()].lower()
    is_title_tag = match.start() < 60 and re.fullmatch(r"(?:\[[^\]]*\] ?)*\[v?", before)
    after = text[match.end() : match.end() + 20]
    if is_title_tag or re.match(rf"(?i)\S* (?:of|de|von) {library.package}", after):
        return True
    if brackets := _OPENS_BRACKETS.search(before):
        return not library.versions.other_products.match(brackets[1])
    clause = re.split(r"[.,;!?] |\n", before)[-1]
    words = re.findall(r"[\w+-]+", clause)
    after_name = re.findall(r"[\w+-]+", clause.rpartition(library.package)[2])
    subject = after_name[:1] if len(after_name) < 8 else []
    if any(map(library.versions.other_products.match, subject + after_name[-3:])):
        return False
    if any(word.startswith(("versi", "release", "版本")) for word in words[-2:]):
        return True
    previous = [word for word in words[-2:] if word != "v"][-1:]
    is_version = number.count(".") == 2 or words[-1:] == ["v"]
    is_release = any(build.version == number for build in builds)
    return is_version and (previous[0] in _LINKING_WORDS if previous else is_release or bool(words))


def _normalize(match: re.Match[str]) -> str:
    nightly = _NIGHTLY.match(match.string, match.end(1))
    suffix = f".dev{nightly['day'] or 0}" if nightly else ""
    return re.sub(r"[.-]?b(?:eta)?", "b", match[1].lower()) + suffix
