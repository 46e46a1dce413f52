"""Runs a script with another compiler backend, or with none, and describes what its compiled calls give.

This runs inside the sandbox, and only in a run that has the variable `HARNESS_COMPILE`.
"""

from __future__ import annotations

import functools
import inspect
import math
import os
import random
import re
import sys
from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

OFF = "off"  # Otherwise the variable is "as written", or names a backend.
# Each goes further than the last.
BACKENDS = ["eager", "aot_eager", "aot_eager_decomp_partition", "inductor"]
MAX_CALLS, MAX_VALUES, MAX_NUMBERS, PARTS = 32, 8, 64, 8
MAX_NUMBERS_IN_A_CALL, MAX_NUMBERS_IN_ALL = 640, 4000
# The contents of `torch.empty` are not defined, and a script that asks may differ on purpose.
_HAS_NO_RIGHT_NUMBERS = r"empty(?!_cache)\w*\((?!0\)|[^()]*\)\.\w+_\()|is_(?:dynamo_)?compiling"
# A fused kernel adds in another order and keeps more bits between steps, so these are wider than for one operator.
TOLERANCES = {"float64": 1e-7, "complex128": 1e-7, "float32": 1e-4, "complex64": 1e-4, "float16": 1e-2}
WIDEST_TOLERANCE = 4e-2  # for bfloat16, and the smaller types

tracer = sys.modules["sitecustomize"]
depth = calls_sent = numbers_sent = 0
compiled_code: set[Any] = set()  # A later call may reuse the graph of an earlier one.
# The inputs that get a gradient, each with the lines of its call, and how often it had been changed by then.
leaves: list[tuple[list[int], Any, int]] = []
has_trained = False  # An optimiser magnifies rounding, so the numbers after its first step are not compared.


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
    gradients = [(lines, leaf.grad) for lines, leaf, _ in leaves if leaf.grad is not None]
    if gradients:
        values = {"the gradient of an input": [gradient for _, gradient in gradients]}
        _send(torch, gradients[0][0], values=values, was_compiled=bool(compiled_code))


def _graph_count() -> int:
    return int(sys.modules["torch._dynamo.utils"].counters["stats"]["unique_graphs"])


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
        if hasattr(dynamo.config, "use_numpy_random_stream"):
            dynamo.config.use_numpy_random_stream = True
        own = options.get("backend")  # A script may compare two backends, so an earlier one stays.
        if variant in BACKENDS and own not in BACKENDS[: BACKENDS.index(variant)]:
            options = {name: options[name] for name in ("fullgraph", "dynamic") if name in options}
            options["backend"] = variant
        is_module = isinstance(model, torch.nn.Module)
        if variant != OFF:
            compiled = original(model, **options)
        elif is_module:
            compiled = _uncompiled_module(torch, model)
        else:
            compiled = model
        if not is_module:
            return _described(torch, compiled, model)
        vars(compiled)["forward"] = _described(torch, compiled.forward, model)
        return compiled

    return compile_variant


def _uncompiled_module(torch: Any, model: Any) -> Any:
    """It stands for the wrapper that compiling returns, and runs none of Dynamo's code, which may have the defect."""

    class Uncompiled(torch.nn.Module):  # type: ignore[misc]
        def forward(self, *arguments: Any, **options: Any) -> Any:
            return model(*arguments, **options)

        def __getattr__(self, name: str) -> Any:
            return model if name == "_orig_mod" else getattr(model, name)

        def __setattr__(self, name: str, value: Any) -> None:
            setattr(model, name, value)

    wrapper: Any = Uncompiled.__new__(Uncompiled)
    vars(wrapper).update(vars(torch.nn.Module()), _modules={"_orig_mod": model})
    del vars(wrapper)["training"]
    return wrapper


def _described(torch: Any, function: Any, model: Any) -> Any:
    is_function = inspect.isfunction(model) or inspect.ismethod(model)
    owner: Any = model.__self__ if inspect.ismethod(model) else model
    code = getattr(model, "__code__", None) if is_function else type(model)
    is_compiling = torch._dynamo.is_compiling if torch.__version__ < "2.3" else torch.compiler.is_compiling

    @functools.wraps(function, updated=())
    def call(*arguments: Any, **options: Any) -> Any:
        global depth, has_trained
        if is_compiling() or depth:  # Only the outermost call is the same in every variant.
            return function(*arguments, **options)
        lines, inputs = tracer.script_lines(), [arguments, options]
        has_trained = any(leaf._version != version for _, leaf, version in leaves)
        graphs = _graph_count()
        depth += 1
        try:
            result = function(*arguments, **options)
        except Exception as error:
            _send(torch, lines, error=f"{type(error).__name__}: {error}"[:300])
            raise
        finally:
            depth -= 1
            if _graph_count() > graphs:
                compiled_code.add(code)
        is_module = isinstance(owner, torch.nn.Module)
        parameters, buffers = (list(owner.parameters()), list(owner.buffers())) if is_module else ([], [])
        for value in [*_flatten(inputs), *parameters][:MAX_VALUES]:
            is_new = all(value is not leaf for _, leaf, _ in leaves) and len(leaves) < MAX_VALUES
            if is_new and isinstance(value, torch.Tensor) and value.requires_grad and value.is_leaf:
                leaves.append((lines, value, value._version))
        tensors = [value for value in _flatten(inputs) if isinstance(value, torch.Tensor)]
        values = {"the result": result, "an argument after the call": tensors, "a buffer": buffers}
        _send(torch, lines, values=values, was_compiled=code in compiled_code)
        return result

    return call


def _flatten(value: Any, levels: int = 4) -> list[Any]:
    parts = list(value.values()) if isinstance(value, dict) else value
    if not (levels and isinstance(parts, (list, tuple))):
        return [value]
    return [leaf for part in parts[:MAX_VALUES] for leaf in _flatten(part, levels - 1)]


def _send(
    torch: Any,
    lines: list[int],
    error: str = "",
    values: dict[str, Any] | None = None,
    was_compiled: bool = False,
) -> None:
    global calls_sent, numbers_sent
    if calls_sent >= MAX_CALLS or numbers_sent > MAX_NUMBERS_IN_ALL:
        return
    parts = [(name, part) for name, value in (values or {}).items() for part in _flatten(value)[:MAX_VALUES]]
    parts = parts[: MAX_NUMBERS_IN_A_CALL // MAX_NUMBERS]
    types = [str(part.dtype)[6:] for _, part in parts if isinstance(part, torch.Tensor)]
    tolerance = max(
        (TOLERANCES.get(name, WIDEST_TOLERANCE) for name in types if "float" in name or "complex" in name),
        default=TOLERANCES["float32"],
    )
    if "autocast" in _source():  # A float32 result may have been computed in a smaller type.
        tolerance = WIDEST_TOLERANCE
    described = [_describe(torch, name, part, tolerance) for name, part in parts]
    calls_sent += 1
    numbers_sent += sum(len(each["numbers"]) + 5 for each in described)
    tracer.send_call({"place": lines, "error": error, "values": described, "was_compiled": was_compiled})


@functools.lru_cache(maxsize=None)  # noqa: UP033 (an own build may have an older Python)
def _source() -> str:
    with open(sys.modules["__main__"].__file__ or "", encoding="utf-8") as script:  # noqa: PTH123
        return re.sub("#.*", "", script.read())  # A comment must not loosen the comparison.


def _describe(torch: Any, name: str, value: Any, tolerance: float) -> dict[str, Any]:
    form, numbers, is_exact = type(value).__name__, [], True
    is_summary = False
    if isinstance(value, (bool, int, float)):
        numbers, is_exact = [value], not isinstance(value, float)
    elif isinstance(value, str):
        form = ascii(value)[:100]
    elif isinstance(value, torch.Tensor):
        form, is_exact = str(value.dtype)[6:], not (value.is_floating_point() or value.is_complex())
        try:
            # A nested tensor's ragged dimension has a name, which depends on how many came before it.
            sizes = [str(size) if type(size) is int else "*" for size in value.shape]
            form += f" of shape [{', '.join(sizes)}]"
            if value.layout is torch.strided and value.numel() > 1:  # A dimension of one may have any stride.
                steps = [
                    str(step) if value.shape[axis] > 1 else "*" for axis, step in enumerate(value.stride())
                ]
                form += f" and strides [{', '.join(steps)}]"
            numbers, is_summary = _numbers(torch, value)
        except Exception:  # A nested, a fake or a meta tensor has no plain numbers.
            numbers = []
    if has_trained or re.search(_HAS_NO_RIGHT_NUMBERS, _source()):
        numbers, is_summary = [], False
    finite = [number if math.isfinite(number) else str(number) for number in numbers]
    return {
        "name": name,
        "form": form,
        "numbers": finite,
        "tolerance": 0 if is_exact else tolerance,
        "is_summary": is_summary,
    }


def _numbers(torch: Any, tensor: Any) -> tuple[list[float], bool]:
    """Return all the numbers of a small tensor, or a summary of each part of a large one."""
    flat = tensor.detach().cpu()
    flat = flat.to_dense() if flat.layout is not torch.strided else flat
    flat = (torch.view_as_real(flat.resolve_conj()) if flat.is_complex() else flat).reshape(-1)
    if flat.numel() <= MAX_NUMBERS:
        return list(flat.tolist()), False
    numbers = []
    for part in flat.double().chunk(PARTS):
        # Only the checksum changes if numbers swap places. Its size is that of one number, and so is its rounding.
        weights = torch.arange(len(part), dtype=part.dtype, device=part.device).square().cos()
        checksum = (part * weights).sum() / math.sqrt(len(part))
        numbers += [part[0], part.min(), part.max(), part.mean(), checksum]
    return list(map(float, numbers)), True
