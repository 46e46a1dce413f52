"""How reports write MXNet's version."""

import re

from packaging.version import Version

from app.mxnet.releases import Build

# The release is the first group. A post-release or a nightly's date is no part of it.
NUMBER = (
    r"(?<![\d.])(2\.0\.0[.-]?(?:b|beta)[01](?!\d)|[012]\.[0-9]{1,2}(?:\.[0-9])?)"
    r"(?![\d%]|\.\d)(?:\.?(?:post|rc|a|b|dev)\d*)?"
)

# diagnose.py prints Python's and pip's "Version" first; Python 2 prints it as a tuple.
STATED = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"MXNet Info-*\W{{0,12}}Version\W{{1,20}}{NUMBER}",
        rf"\b(?:mx|mxnet)\.__version__[)`]?\s{{0,4}}(?:Out\[\d+\]: |[=:#] ?|(?:is|says|gives|prints) )?['\"]?{NUMBER}",
        rf"mxnet-full_[\w.-]{{1,40}}(?:[^\w.]|artifactId|version){{1,40}}{NUMBER}",  # Maven and sbt
        rf"(?m:^)Name: mxnet[\w-]*\s{{1,4}}Version: {NUMBER}",
    )
]
NAMED = re.compile(
    r"(?<![a-z])mxnet(?:[-_ ]?(?:cu\d{2,3}|mkl(?:dnn)?|native|cpu|gpu)){0,2}"
    r"(?:[^\w\n]|_|version|release|package|python|from|pip|is|版本|为|是|\((?:pip|gpu|cpu|incubating)\)){0,24}?"
    rf"(?:(?:(?<=[:：*])|(?<=version))\s{{1,4}}\W{{0,2}})?v?{NUMBER}",
    re.I,
)
BARE = re.compile(NUMBER)
OTHER_PRODUCTS = re.compile(
    r"python|pip$|numpy|scipy|cud(?:a|nn)|gcc|onnx|gluon-?(?:cv|nlp|ts)|mkl-?dnn|dnnl|keras|torch|tensor"
    r"|horovod|opencv|scikit|skimage|openblas|sockeye|julia|scala"
)
# A bare number is MXNet's only after one of these; after any other word it is that word's.
LEADS = frozenset({
    "on", "in", "with", "to", "from", "since", "at", "using", "use", "is", "the", "and", "or", "of", "for",
    "my", "stable", "latest", "nightly", "master", "tag", "branch", "bad", "under", "installed", "but",
})  # fmt: skip


def is_release(build: Build, reported: str | None) -> bool:
    """The last beta stands for 2.0.0, as it calls itself."""
    versions = () if build.name else (build.release, Version(build.release.base_version))
    return reported is not None and Version(reported) in versions
