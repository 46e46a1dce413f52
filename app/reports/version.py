"""The MXNet version on which the reporter saw the failure."""

import re
from itertools import islice

from app.mxnet import versions
from app.mxnet.releases import CATALOGUE
from app.reports import hints

MAX_MENTIONS = 200
_SERIES = {build.release.release[:2] for build in CATALOGUE.values()}


def read_version(text: str, prose: str) -> str | None:
    """A tool's output is believed first, then a version beside MXNet's name, then a bare one."""
    for pattern in versions.STATED:
        if found := pattern.search(text):
            return _spelled(found[1])
    named = list(islice(versions.NAMED.finditer(text), MAX_MENTIONS))
    bare = filter(_is_mxnets, islice(versions.BARE.finditer(prose), MAX_MENTIONS))
    ranked = [
        (order >= len(named), not _is_own_line(found), -said, order, found[1])
        for order, found in enumerate([*named, *bare])
        if (said := _said(found)) != hints.WORKS
    ]
    return _spelled(min(ranked)[-1]) if ranked else None


def _is_own_line(found: re.Match[str]) -> bool:
    """As in a list of the environment, or in `pip freeze`."""
    before, after = (
        found.string[max(0, found.start() - 8) : found.start()],
        found.string[found.end() : found.end() + 4],
    )
    return bool(re.search(r"(?:^|\n)\W*$", before) and re.match(r"[^\w\n]*(?:\n|$)", after))


def _said(found: re.Match[str]) -> int:
    text, start = found.string, found.start(1)
    if re.search(
        r"(?:upgrad|updat|mov|switch)\w* (?:\w+ )?from\W+(?:mxnet\S* ?)?v?$",
        text[max(0, start - 50) : start],
        re.I,
    ):
        return hints.WORKS
    return hints.hint_at(text, start, found.end())


def _is_mxnets(found: re.Match[str]) -> bool:
    number = found[1]
    if tuple(map(int, number.split(".")[:2])) not in _SERIES:
        return False
    before = found.string[max(0, found.start() - 60) : found.start()].lower()
    if re.fullmatch(r"(?:\[[^\]]*\] ?)*\[v?", before) and found.start() < 60:  # a tag in the title
        return True
    words = re.findall(r"[\w+-]+", re.split(r"[.,;!?] |\n", before)[-1])
    says_version = bool({"version", "release", "v", "版本"} & set(words[-3:]))
    while words and words[-1] in ("v", "version", "release", "is"):
        words.pop()
    if words and words[-1] not in versions.LEADS:
        return False
    return says_version or (number.count(".") == 2 and bool(words))


def _spelled(number: str) -> str:
    return re.sub(r"[.-]?b(?:eta)?", "b", number.lower())
