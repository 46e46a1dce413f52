"""Which installed builds can be imported once and then forked."""

import re

VERSION_FILE = "mxnet/libinfo.py"
_VERSION = re.compile(r"""^__version__ = ["'](\d+)\.(\d+)""", re.M)
_FIRST_TO_FORK = (1, 5)  # before it, a forked child aborts as it exits


def forks_cleanly(version_file: str) -> bool:
    found = _VERSION.search(version_file)
    return found is not None and (int(found[1]), int(found[2])) >= _FIRST_TO_FORK
