"""The sandboxes that the guard tests run under."""

import os
from dataclasses import replace

import pytest

from workers.sandbox.choice import NoSandbox, choose_sandbox

# Ubuntu 24.04's first kernel has ABI 4, and Ubuntu 22.04's has ABI 1.
SANDBOXES = [
    "bubblewrap",
    "landlock-4",
    pytest.param("landlock", marks=[pytest.mark.long, pytest.mark.thorough]),
]


def find_sandbox(cache, name):
    """Few hosts have both, but CI must."""
    kind, _, abi = name.partition("-")
    try:
        sandbox = choose_sandbox(cache, kind)
    except NoSandbox as failure:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(failure))
    return replace(sandbox, abi=min(int(abi), sandbox.abi)) if abi else sandbox
