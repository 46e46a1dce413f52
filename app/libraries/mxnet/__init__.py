"""Everything that is particular to Apache MXNet."""

from app.libraries.library import Library
from app.libraries.mxnet import (
    adaptations,
    needs,
    operators,
    packages,
    releases,
    running,
    scripts,
    signs,
    sources,
    traces,
    versions,
)
from app.libraries.mxnet.template import TEMPLATE_LINES

MXNET = Library(
    name=releases.NAME,
    title="MXNet",
    package="mxnet",
    native_library="libmxnet.so",
    repositories=("apache/mxnet", "apache/incubator-mxnet", "dmlc/mxnet"),
    template_lines=TEMPLATE_LINES,
    releases=releases.RELEASES,
    running=running.RUNNING,
    scripts=scripts.SCRIPTS,
    needs=needs.NEEDS,
    adaptations=adaptations.ADAPTATIONS,
    packages=packages.PACKAGES,
    versions=versions.VERSIONS,
    traces=traces.TRACES,
    signs=signs.SIGNS,
    operators=operators.OPERATORS,
    sources=sources.SOURCES,
)
