"""How reports write PyTorch's version."""

import re

from app.libraries.library import Versions

# The first group is the release, without a nightly's date or the `+cu124` of a wheel.
_NUMBER = r"(?<![\d.])([012]\.[0-9]{1,2}(?:\.[0-9])?)(?![\d%]|\.\d)(?:\.?(?:post|rc|a|dev)\d*)?"

_FROM_TOOLS = (
    rf"PyTorch version(?: \(e\.g\.,? [\d.]+\))?\W{{1,8}}v?{_NUMBER}",  # collect_env, and the old template
    rf"\[(?:pip3?|conda)\] (?:py)?torch(?:==| +| \(){_NUMBER}",
    rf"\btorch\.__version__[)`]?\s{{0,4}}(?:Out\[\d+\]: |[=:#] ?|(?:is|says|gives|prints) )?['\"]?{_NUMBER}",
    rf"(?m:^)Name: torch\s{{1,4}}Version: {_NUMBER}",
)

VERSIONS = Versions(
    from_tools=tuple(re.compile(pattern, re.I) for pattern in _FROM_TOOLS),
    after_name=re.compile(
        r"(?<![a-z_-])(?:(?:py|lib)?torch|nightly)(?:[^\w\n]|version|release|binary|build|stable|is|版本){0,24}?"
        rf"(?:(?:(?<=[:：*])|(?<=version))\s{{1,4}}\W{{0,2}})?v?{_NUMBER}",
        re.I,
    ),
    bare=re.compile(_NUMBER),
    other_products=re.compile(
        r"python|pip$|numpy|scipy|cud(?:a|nn)|gcc|onnx|mkl|onednn|torch\w|lightning|triton|rocm|nccl|transformers"
        r"|tensorflow|jax|cmake|macos"
    ),
)
