"""Everything that is particular to Apache MXNet."""

import re
from pathlib import Path

from app.libraries.library import Library
from app.libraries.mxnet import (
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
    r"(?:import|from) (?:mxnet|gluon)",
    r"\b(?:mx|nd|npx|gluon)\.\w+[.(]|\.(?:asnumpy|attach_grad|wait_to_read)\(|@(?:use_np|with_seed)",
    r"[/\\]mxnet[/\\]|MXNetError|dmlc|libmxnet",
    r"(?i)mxnet(?: info| version|[\w-]*==| +v?\d\.\d)",
)
_HINTED_BY = r"(?i)mxnet|\bgluon", r"Minimum reproducible example|What have you tried to solve"

MXNET = Library(
    name=releases.NAME,
    title="MXNet",
    package="mxnet",
    native_library="libmxnet.so",
    repositories=("apache/mxnet", "apache/incubator-mxnet", "dmlc/mxnet"),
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
)
