"""How an MXNet script is moved to the CPU, and how it gets untrained weights."""

import ast
import re

from app.libraries.library import Adaptations

_UNTRAINED = """\
def untrained(net, ctx=None):
    net.initialize('xavier', ctx)
    return net

"""
# GluonCV downloads the base network of these models by default.
_HAS_A_BASE = re.compile(r"ssd|yolo|rcnn|fcn|psp|deeplab|pose|center_net|icnet")


def _to_cpu(code: str) -> str:
    code = re.sub(r"(?m)^(\s*from mxnet[\w.]* import [\w, ]*)\bgpu\b", r"\1cpu", code)
    return re.sub(r"\bgpu(?= ?\()|(?<=Context\(['\"])gpu|(?<=Device\(['\"])gpu", "cpu", code)


def _without_weights(call: ast.Call) -> str | None:
    keywords = {keyword.arg: keyword for keyword in call.keywords}
    device = [ast.unparse(keywords[name].value) for name in ("ctx", "device") if name in keywords]
    if isinstance(call.func, ast.Attribute) and call.func.attr in ("load_parameters", "load_params"):
        return f"untrained({', '.join([ast.unparse(call.func.value), *device, *map(ast.unparse, call.args[1:2])])})"
    downloads = [name for name in ("pretrained", "pretrained_base") if name in keywords]
    if not any(getattr(keywords[name].value, "value", True) for name in downloads):
        return None
    model = ast.Call(call.func, call.args, [each for each in call.keywords if each.arg not in downloads])
    if "pretrained_base" in downloads or _HAS_A_BASE.search(ast.unparse(model)):
        model.keywords.append(ast.keyword("pretrained_base", ast.Constant(False)))
    return f"untrained({', '.join([ast.unparse(model), *device])})"


ADAPTATIONS = Adaptations(to_cpu=_to_cpu, without_weights=_without_weights, untrained_helper=_UNTRAINED)
