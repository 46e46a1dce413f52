"""Reads the library's version on which the reporter saw the failure."""

import re
from itertools import islice

from app.libraries.library import Library
from app.reports.prose import hints

MAX_MENTIONS = 200
# A bare number is the library's version only after one of these. After any other word, it is that word's.
_LEADS = frozenset({
    "on", "in", "with", "to", "from", "since", "at", "using", "use", "is", "the", "and", "or", "of", "for",
    "my", "stable", "latest", "nightly", "master", "tag", "branch", "bad", "under", "installed", "but",
})  # fmt: skip


def read_version(text: str, prose: str, library: Library) -> str | None:
    """A tool's output is believed first, then a version beside the library's name, then a bare one."""
    for pattern in library.versions.from_tools:
        if found := pattern.search(text):
            return _spelled(found[1])
    named = list(islice(library.versions.after_name.finditer(text), MAX_MENTIONS))
    bare = islice(library.versions.bare.finditer(prose), MAX_MENTIONS)
    ranked = [
        (order >= len(named), not _is_own_line(found), -said, order, found[1])
        for order, found in enumerate(
            [*named, *(found for found in bare if _is_the_librarys(found, library))]
        )
        if (said := _said(found, library)) != hints.WORKS
    ]
    return _spelled(min(ranked)[-1]) if ranked else None


def _is_own_line(found: re.Match[str]) -> bool:
    """As in a list of the environment, or in `pip freeze`."""
    before = found.string[max(0, found.start() - 8) : found.start()]
    after = found.string[found.end() : found.end() + 4]
    return bool(re.search(r"(?:^|\n)\W*$", before) and re.match(r"[^\w\n]*(?:\n|$)", after))


def _said(found: re.Match[str], library: Library) -> int:
    text, start = found.string, found.start(1)
    before, after = text[max(0, start - 50) : start], text[found.end() : found.end() + 40]
    name = rf"\W+(?:{library.package}\S* ?)?v?"
    if re.search(rf"(?i)\bfrom{name}$", before) and re.match(rf"\S* (?:up )?to{name}\d", after):
        return hints.WORKS  # before an upgrade
    # The words after the next version are about that one, unless the two are in one list.
    following = library.versions.bare.search(text, found.end(), found.end() + 160)
    separator = rf"(?:\W|and|or|to|{library.package})*"
    if following and not re.fullmatch(separator, text[found.end() : following.start()]):
        text = text[: following.start()]
    return hints.hint_at(text, start, found.end())


def _is_the_librarys(found: re.Match[str], library: Library) -> bool:
    number, text, builds = found[1], found.string, library.releases.builds
    if tuple(map(int, number.split(".")[:2])) not in {build.release.release[:2] for build in builds}:
        return False
    before = text[max(0, found.start() - 60) : found.start()].lower()
    is_title_tag = found.start() < 60 and re.fullmatch(r"(?:\[[^\]]*\] ?)*\[v?", before)
    after = text[found.end() : found.end() + 20]
    if is_title_tag or re.match(rf"(?i)\S* (?:of|de|von) {library.package}", after):
        return True
    clause = re.split(r"[.,;!?] |\n", before)[-1]
    words = re.findall(r"[\w+-]+", clause)
    own = re.findall(r"[\w+-]+", clause.rpartition(library.package)[2])
    subject = own[:1] if len(own) < 8 else []
    if any(map(library.versions.other_products.match, subject + own[-3:])):
        return False
    if any(word.startswith(("versi", "release", "版本")) for word in words[-2:]):
        return True
    lead = [word for word in words[-2:] if word != "v"][-1:]
    is_intact = number.count(".") == 2 or words[-1:] == ["v"]
    is_release = any(build.version == number for build in builds)
    return is_intact and (lead[0] in _LEADS if lead else is_release or bool(words))


def _spelled(number: str) -> str:
    return re.sub(r"[.-]?b(?:eta)?", "b", number.lower())
