"""How reports usually write a library's version."""

import re
from collections.abc import Collection

from app.libraries.general.usual import PACKAGES
from app.libraries.library import Versions

# The first group is the release, without the suffix of a nightly. `Version` takes only ASCII digits.
_NUMBER = r"(?<![\d.])([0-9]{1,4}\.[0-9]{1,3}(?:\.[0-9]{1,3})?)(?![\d%]|\.\d)(?:\.?(?:post|rc|a|b|dev)\d*)?"


def versions_of(names: Collection[str], short_names: Collection[str]) -> Versions:
    name = f"(?:{'|'.join(map(re.escape, names))})"
    from_tools = (
        rf"(?m:^)[ \t*`>|-]{{0,16}}{name}[ \t*`]{{0,24}}(?:version[ *]{{0,3}})?[ \t:=|][ \t:=*`]{{0,24}}v?{_NUMBER}",
        rf"\b(?:{'|'.join([name, *short_names])})\.__version__\W{{0,12}}(?:Out\[\d+\]: '?)?{_NUMBER}",
        rf"(?m:^)Name: {name}\s{{1,4}}Version: {_NUMBER}",
        rf"(?m:^)[ #*]{{0,6}}{name} version[*:\s]{{1,8}}v?{_NUMBER}",  # a heading of an issue form
    )
    others = sorted(each.lower() for each in PACKAGES if each.lower() not in names)
    return Versions(
        from_tools=tuple(re.compile(pattern, re.I) for pattern in from_tools),
        after_name=re.compile(rf"(?<![\w-]){name}(?:[^\w\n(]|version|release|is){{1,12}}?v?{_NUMBER}", re.I),
        bare=re.compile(_NUMBER),
        other_products=re.compile("|".join(["python", "pip$", "conda", "ubuntu", "macos", "gcc", *others])),
    )
