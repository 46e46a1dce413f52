"""How a PyTorch script is moved to the CPU, and how it gets untrained weights."""

import ast
import re

from app.libraries.library import Adaptations
from app.libraries.pytorch.needs import DEVICE

_ON_CPU = {
    rf"(?<=['\"]){DEVICE}(?=['\"])": "cpu",
    r"(?<=device=)\d\b": "'cpu'",
    r"\.(?:cuda|xpu)\(\d?\)": ".cpu()",
    r"\btorch\.cuda\.(?=\w+Tensor\b)": "torch.",
    r"\btorch\.cuda\.(?:synchronize|current_device|get_device_(?:name|capability))\(\d?\)": "None",
    r"\btorch\.cuda\.device_count\(\)": "1",
    r"\btorch\.(?:cuda|backends\.mps)\.is_available\(\)": "True",  # The device that it then picks is the CPU.
}
_UNTRAINED = """\
def untrained(model):
    return model

"""


def _to_cpu(code: str) -> str:
    for pattern, replacement in _ON_CPU.items():
        code = re.sub(pattern, replacement, code)
    return code


def _without_weights(call: ast.Call) -> str | None:
    """A module has random weights from the start, so it is enough not to load others."""
    match call:
        case ast.Call(ast.Attribute(model, "load_state_dict"), [source, *_]) if "load" in ast.unparse(source):
            return f"untrained({ast.unparse(model)})"
    return None


ADAPTATIONS = Adaptations(to_cpu=_to_cpu, without_weights=_without_weights, untrained_helper=_UNTRAINED)
