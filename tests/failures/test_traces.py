"""Each file in traces/ is one format, with the first failure that must be read from it."""

import tomllib
from pathlib import Path

import pytest

from app.failures.parse.traces import read_failures
from app.libraries.mxnet import MXNET

TRACES = sorted(Path(__file__).with_name("traces").glob("*.toml"))


@pytest.mark.parametrize("path", TRACES, ids=lambda path: path.stem)
@pytest.mark.parametrize("prefix", ["", "> ", "[1,0]<stderr>:"], ids=["bare", "quoted", "mpi"])
def test_trace(path, prefix):
    trace = tomllib.loads(path.read_text())
    failures = read_failures(
        "".join(prefix + line for line in trace["text"].splitlines(keepends=True)), MXNET
    )
    assert bool(failures) == bool(trace["expected"])
    for name, expected in trace["expected"].items():
        found = getattr(failures[0], name)
        plain = {"frames": list, "calls": lambda calls: [call.function for call in calls]}
        assert plain.get(name, lambda value: value)(found) == expected
