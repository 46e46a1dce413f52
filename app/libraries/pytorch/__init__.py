"""Everything that is particular to PyTorch."""

import re
from pathlib import Path

from app.libraries.library import Library
from app.libraries.pytorch import (
    compiling,
    labels,
    needs,
    operators,
    packages,
    prose,
    releases,
    repository,
    running,
    scripts,
    signs,
    traces,
)

_RECOGNIZED_BY = (
    r"(?:import|from) torch\b",
    r"\btorch\.\w+[.(]",
    r"[/\\]torch[/\\]|\baten[/\\:]|\bc10::|INTERNAL ASSERT FAILED|libtorch",
    r"(?i)torch(?: version|==| +\d\.\d)",
)
_HINTED_BY = r"(?i)\bpytorch\b", r"🐛|Collecting environment information|not implemented for '\w+'"

PYTORCH = Library(
    name=releases.NAME,
    title="PyTorch",
    package="torch",
    native_library="lib/libtorch_cpu.so",
    repositories=("pytorch/pytorch",),
    recognized_by=tuple(map(re.compile, _RECOGNIZED_BY)),
    hinted_by=tuple(map(re.compile, _HINTED_BY)),
    samples=Path(__file__).with_name("samples"),
    releases=releases.RELEASES,
    running=running.RUNNING,
    scripts=scripts.SCRIPTS,
    needs=needs.NEEDS,
    adaptations=needs.ADAPTATIONS,
    packages=packages.PACKAGES,
    template=prose.TEMPLATE,
    versions=prose.VERSIONS,
    traces=traces.TRACES,
    signs=signs.SIGNS,
    operators=operators.OPERATORS,
    sources=repository.SOURCES,
    regression_tests=repository.REGRESSION_TESTS,
    compiling=compiling.COMPILING,
    labels=labels.LABELS,
)
