"""Runs a script with another compiler backend, or with none, and describes what its compiled calls give.

This runs inside the sandbox, and only in a run that has the variable `HARNESS_COMPILE`.
"""

from __future__ import annotations

import functools
import math
import os
import random
import re
import sys
from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

AS_WRITTEN, OFF = "as written", "off"  # Any other value of the variable names a backend.
MAX_CALLS, MAX_VALUES, MAX_NUMBERS = 12, 8, 32
# A fused kernel adds in another order and keeps more bits between steps, so these are wider than for one operator.
TOLERANCES = {"float64": 1e-7, "complex128": 1e-7, "float32": 1e-4, "complex64": 1e-4, "float16": 1e-2}
WIDEST_TOLERANCE = 4e-2  # for bfloat16, and the smaller types

tracer = sys.modules["sitecustomize"]
depth = count = 0
leaves: list[tuple[list[int], Any]] = []  # the inputs that get a gradient, each with the lines of its call


def start(torch: Any) -> None:
    seed(torch)
    if hasattr(torch, "compile"):
        torch.compile = _replacement(torch, torch.compile, os.environ["HARNESS_COMPILE"])


def seed(torch: Any) -> None:
    random.seed(0)
    import_module("numpy.random").seed(0)
    torch.manual_seed(0)


def finish(torch: Any) -> None:
    """The compiled backward pass runs later than its call, so the gradients are described at the end."""
    gradients = [(lines, leaf.grad) for lines, leaf in leaves if leaf.grad is not None]
    if gradients:
        _send(torch, gradients[0][0], values={"the gradients": [gradient for _, gradient in gradients]})


def _replacement(torch: Any, original: Any, variant: str) -> Any:
    @functools.wraps(original)
    def compile_variant(model: Any = None, **options: Any) -> Any:
        caller = sys._getframe(1).f_code
        if caller.co_filename != "script.py" and not caller.co_filename.endswith("/nn/modules/module.py"):
            return original(model, **options)  # PyTorch compiles for itself, as in `torch.cond`.
        return functools.partial(compile_model, options) if model is None else compile_model(options, model)

    def compile_model(options: dict[str, Any], model: Any) -> Any:
        dynamo, settings = import_module("torch._dynamo"), import_module("torch._inductor.config")
        setattr(settings, "fallback_random", True)  # noqa: B010  # It then draws eager code's random numbers.
        if variant not in (AS_WRITTEN, OFF):
            options = {name: options[name] for name in ("fullgraph", "dynamic") if name in options}
            options["backend"] = variant
        is_module = isinstance(model, torch.nn.Module)
        if variant != OFF:
            compiled = original(model, **options)
        elif is_module:  # It needs an object of its own, or its eager calls would be described too.
            compiled = dynamo.disable(model)
        else:
            compiled = model
        if not is_module:
            return _described(torch, compiled, getattr(model, "__self__", None))
        vars(compiled)["forward"] = _described(torch, compiled.forward, model)
        return compiled

    return compile_variant


def _described(torch: Any, function: Any, owner: Any) -> Any:
    is_compiling = torch._dynamo.is_compiling if torch.__version__ < "2.3" else torch.compiler.is_compiling

    @functools.wraps(function, updated=())
    def call(*arguments: Any, **options: Any) -> Any:
        global depth
        if is_compiling() or depth:  # Only the outermost call is the same in every variant.
            return function(*arguments, **options)
        lines, inputs = tracer.script_lines(), [arguments, options]
        depth += 1
        try:
            result = function(*arguments, **options)
        except Exception as error:
            _send(torch, lines, error=f"{type(error).__name__}: {error}"[:300])
            raise
        finally:
            depth -= 1
        parameters = list(owner.parameters()) if isinstance(owner, torch.nn.Module) else []
        for value in [*_flatten(inputs), *parameters][:MAX_VALUES]:
            if isinstance(value, torch.Tensor) and value.requires_grad and value.is_leaf:
                leaves.append((lines, value))
        tensors = [value for value in _flatten(inputs) if isinstance(value, torch.Tensor)]
        _send(torch, lines, values={"the result": result, "the arguments after the call": tensors})
        return result

    return call


def _flatten(value: Any, levels: int = 4) -> list[Any]:
    parts = list(value.values()) if isinstance(value, dict) else value
    if not (levels and isinstance(parts, (list, tuple))):
        return [value]
    return [leaf for part in parts[:MAX_VALUES] for leaf in _flatten(part, levels - 1)]


def _send(torch: Any, lines: list[int], error: str = "", values: dict[str, Any] | None = None) -> None:
    global count
    count += 1
    if count > MAX_CALLS:
        return
    parts = [(name, part) for name, value in (values or {}).items() for part in _flatten(value)[:MAX_VALUES]]
    types = [str(part.dtype)[6:] for _, part in parts if isinstance(part, torch.Tensor)]
    tolerance = max(
        (TOLERANCES.get(name, WIDEST_TOLERANCE) for name in types if "float" in name or "complex" in name),
        default=TOLERANCES["float32"],
    )
    if "autocast" in _source():  # A float32 result may have been computed in a smaller type.
        tolerance = WIDEST_TOLERANCE
    graphs = sys.modules["torch._dynamo.utils"].counters["stats"]["unique_graphs"]
    described = [_describe(torch, name, part, tolerance) for name, part in parts]
    tracer.send_call({"place": lines, "error": error, "values": described, "was_compiled": graphs > 0})


@functools.lru_cache(maxsize=None)  # noqa: UP033 (an own build may have an older Python)
def _source() -> str:
    with open(sys.modules["__main__"].__file__ or "", encoding="utf-8") as script:  # noqa: PTH123
        return script.read()


def _describe(torch: Any, name: str, value: Any, tolerance: float) -> dict[str, Any]:
    form, numbers, is_exact = type(value).__name__, [], True
    if isinstance(value, (bool, int, float)):
        numbers, is_exact = [value], not isinstance(value, float)
    elif isinstance(value, torch.Tensor):
        form, is_exact = str(value.dtype)[6:], not (value.is_floating_point() or value.is_complex())
        try:
            form += f" of shape {list(value.shape)}"
            if value.layout is torch.strided and value.numel() > 1:  # A dimension of one may have any stride.
                steps = [
                    str(step) if value.shape[axis] > 1 else "*" for axis, step in enumerate(value.stride())
                ]
                form += f" and strides [{', '.join(steps)}]"
            # The contents of `torch.empty` are not defined.
            numbers = [] if re.search(r"empty\w*\((?!0\))", _source()) else _numbers(torch, value)
        except Exception:  # A nested, a fake or a meta tensor has no plain numbers.
            numbers = []
    finite = [number if math.isfinite(number) else str(number) for number in numbers]
    return {
        "name": name,
        "form": form,
        "numbers": finite,
        "tolerance": 0 if is_exact else tolerance,
    }


def _numbers(torch: Any, tensor: Any) -> list[float]:
    """A large tensor is cut into pieces. The largest and the smallest number of a piece show any wild one."""
    flat = tensor.detach().cpu()
    flat = flat.to_dense() if flat.layout is not torch.strided else flat
    flat = (torch.view_as_real(flat.resolve_conj()) if flat.is_complex() else flat).reshape(-1)
    if flat.numel() <= MAX_NUMBERS:
        return list(flat.tolist())
    pieces = flat.double().chunk(MAX_NUMBERS // 4)
    return [
        float(number) for piece in pieces for number in (piece[0], piece.min(), piece.max(), piece.mean())
    ]
