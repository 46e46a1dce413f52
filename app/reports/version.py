"""The MXNet version on which the reporter saw the failure."""

import re
from itertools import islice

from app.mxnet import versions
from app.mxnet.releases import CATALOGUE
from app.reports import hints

MAX_MENTIONS = 200
_RELEASES = {build.version for build in CATALOGUE.values()}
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
    before, after = text[max(0, start - 50) : start], text[found.end() : found.end() + 40]
    if re.search(r"(?i)\bfrom\W+(?:mxnet\S* ?)?v?$", before) and re.match(
        r"\S* (?:up )?to\W+(?:mxnet\S* ?)?v?\d", after
    ):
        return hints.WORKS  # before an upgrade
    following = versions.BARE.search(text, found.end(), found.end() + 160)  # later words are about that one
    is_listed = following and re.fullmatch(r"(?:\W|and|or|to|mxnet)*", text[found.end() : following.start()])
    return hints.hint_at(
        text[: following.start()] if following and not is_listed else text, start, found.end()
    )


def _is_mxnets(found: re.Match[str]) -> bool:
    number, text = found[1], found.string
    if tuple(map(int, number.split(".")[:2])) not in _SERIES:
        return False
    before = text[max(0, found.start() - 60) : found.start()].lower()
    is_title_tag = found.start() < 60 and re.fullmatch(r"(?:\[[^\]]*\] ?)*\[v?", before)
    if is_title_tag or re.match(r"(?i)\S* (?:of|de|von) mxnet", text[found.end() : found.end() + 20]):
        return True
    clause = re.split(r"[.,;!?] |\n", before)[-1]
    words = re.findall(r"[\w+-]+", clause)
    own = re.findall(r"[\w+-]+", clause.rpartition("mxnet")[2])
    subject = own[:1] if len(own) < 8 else []
    if any(map(versions.OTHER_PRODUCTS.match, subject + own[-3:])):
        return False
    if any(word.startswith(("versi", "release", "版本")) for word in words[-2:]):
        return True
    lead = [word for word in words[-2:] if word != "v"][-1:]
    is_whole = number.count(".") == 2 or words[-1:] == ["v"]
    return is_whole and (lead[0] in versions.LEADS if lead else number in _RELEASES or bool(words))


def _spelled(number: str) -> str:
    return re.sub(r"[.-]?b(?:eta)?", "b", number.lower())
