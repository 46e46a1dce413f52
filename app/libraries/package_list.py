"""Reads an operator's list of the packages that scripts may import."""

import re
from collections.abc import Sequence

from packaging.requirements import InvalidRequirement, Requirement


def read_package_list(entries: Sequence[str]) -> dict[str, str]:
    """Read the operator's entries, such as `h5py` or `yaml=PyYAML<6`. Return a requirement for each module."""
    listed = {}
    for entry in entries:
        named = re.match(r"(\w+)=(?!=)(.*)", entry)
        module, text = named.groups() if named else ("", entry)
        try:
            requirement = Requirement(text)
        except InvalidRequirement:
            raise ValueError(f"{entry!r} is not NAME, NAME==VERSION or MODULE=NAME") from None
        if requirement.url:
            raise ValueError(f"{entry!r} has a URL, but packages come only from the package index")
        listed[module or re.sub(r"\W", "_", requirement.name)] = str(requirement)
    return listed
