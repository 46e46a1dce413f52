"""How reports on MXNet are written: the forms of its issues, and the ways to give its version."""

import re

from app.libraries.library import Template, Versions

# Reporters leave these lines of the templates in, but they say nothing about the issue.
_BEGINNINGS = r"""
      For\ bugs\ or\ installation\ issues | The\ more\ information\ you | Note:\ Providing\ complete
    | For\ Q\ &\ A\ and | If\ the\ issue\ is\ non-technical | Please\ (?:paste|provide)\ the\ (?:full|output)
    | (?:Or\ )?if\ (?:you\ are\ (?:using|running)\ (?:your\ own|standard|python\ pack|R\ pack)|installed\ from\ source)
    | \((?:Paste\ the|Brief\ desc|A\ clear\ and\ concise|If\ you\ (?:are\ using|developed)|Required|Please\ )
    | Compiler\b[^:\n]{0,40}: | Build\ (?:config|info) | What\ to\ do:
    | \d\.\ (?:Download|Run)\ the\ (?:diagnosis|script\ using)
    | We\ recommend\ using\ our\ script | For\ (?:Scala|R)\ user | What\ have\ you\ tried
"""
TEMPLATE = Template(lines=re.compile(rf"^[ #*>]{{0,8}}(?:{_BEGINNINGS}).*", re.I | re.M | re.X))

# The first group is the release, without a post-release's number or a nightly's date.
_NUMBER = (
    r"(?<![\d.])(2\.0\.0[.-]?(?:b|beta)[01](?!\d)|[012]\.[0-9]{1,2}(?:\.[0-9])?)"
    r"(?![\d%]|\.\d)(?:\.?(?:post|rc|a|b|dev)\d*)?"
)

# diagnose.py prints Python's and pip's "Version" first. Python 2 prints it as a tuple.
_FROM_TOOLS = (
    rf"MXNet Info-*\W{{0,12}}Version\W{{1,20}}{_NUMBER}",
    rf"\b(?:mx|mxnet)\.__version__[)`]?\s{{0,4}}(?:Out\[\d+\]: |[=:#] ?|(?:is|says|gives|prints) )?['\"]?{_NUMBER}",
    rf"mxnet-full_[\w.-]{{1,40}}(?:[^\w.]|artifactId|version){{1,40}}{_NUMBER}",  # Maven and sbt
    rf"already satisfied: mxnet\S* in \S+ \({_NUMBER}",
    rf"(?m:^)Name: mxnet[\w-]*\s{{1,4}}Version: {_NUMBER}",
)

VERSIONS = Versions(
    from_tools=tuple(re.compile(pattern, re.I) for pattern in _FROM_TOOLS),
    after_name=re.compile(
        r"(?<![a-z])(?<!\(from )mxnet(?:[-_ ]?(?:cu\d{2,3}|mkl(?:dnn)?|native|cpu|gpu)){0,2}"
        r"(?:[^\w\n]|_|version|release|package|python|from|pip|is|版本|为|是|\((?:pip|gpu|cpu|incubating)\)){0,24}?"
        rf"(?:(?:(?<=[:：*])|(?<=version))\s{{1,4}}\W{{0,2}})?v?{_NUMBER}",
        re.I,
    ),
    bare=re.compile(_NUMBER),
    other_products=re.compile(
        r"python|pip$|numpy|scipy|cud(?:a|nn)|gcc|onnx|gluon-?(?:cv|nlp|ts)|mkl-?dnn|dnnl|keras|torch"
        r"|tensor(?:flow|rt|board)"
        r"|horovod|opencv|scikit|skimage|openblas|sockeye|julia|scala$|nccl|mpi|cmake|protobuf|spark"
    ),
)
