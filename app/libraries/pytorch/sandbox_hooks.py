"""What the tracer needs to know about PyTorch. This runs inside the sandbox, with the standard library alone."""

from __future__ import annotations

import os
import sys
from types import CodeType, FunctionType, ModuleType

from prepared_results import keep_files, remembered  # type: ignore[import-not-found]  # it lies beside this file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PACKAGE = "torch"
HAS_NATIVE_FUNCTIONS = True
PATCHED_MODULES = (
    "torch._dynamo.eval_frame", "torch._inductor.codecache", "torch._inductor.cpu_vec_isa",
    "torch._inductor.compile_fx",
)  # fmt: skip
# By themselves, these only ask for a version or a device, or change a setting.
IDLE_FILES = (
    "__init__.py", "accelerator/", "backends/", "cuda/", "mps/", "xpu/", "mtia/", "random.py", "torch_version.py",
    "_vendor/", "utils/collect_env.py", "__config__.py", "autograd/grad_mode.py", "utils/_contextlib.py",
)  # fmt: skip
IDLE_FUNCTIONS = (
    "manual_seed", "seed", "is_available", "device_count", "get_num_threads", "set_num_threads", "get_default_dtype",
    "set_default_dtype", "set_printoptions", "synchronize", "is_initialized", "__del__",
)  # fmt: skip

_IS_PLAIN_CPU = os.environ.get("HARNESS_BACKEND") == "cpu"


def before_import() -> None:
    pass


def after_import(torch: ModuleType) -> None:
    if _IS_PLAIN_CPU:
        torch.backends.mkldnn.enabled = False
    # conda-forge keeps SLEEF in a library of its own. Unless compiled code can see it, `torch.compile` silently
    # stops using vector instructions, and their bugs would seem to be fixed.
    sleef = f"{sys.prefix}/lib/libsleef.so"
    if os.access(sleef, os.R_OK):
        import ctypes

        ctypes.CDLL(sleef, ctypes.RTLD_GLOBAL)
        os.environ["LD_PRELOAD"] = sleef  # 2.13 tries its vector code in a child that does not import torch.


def patch(module: Any) -> None:
    if module.__name__.endswith("eval_frame"):
        _keep_tracer_uncompiled(module.skip_code)
    elif module.__name__.endswith("compile_fx"):
        module.compile_fx = _without_tracing(module.compile_fx)
    else:
        _use_prepared_results(module)


def _keep_tracer_uncompiled(skip_code: Any) -> None:
    """Dynamo takes every function that starts during a compiled call for the script's, even a trace function.

    Under `fullgraph=True`, it would then fail on code of the harness.
    """
    tracer = sys.modules["sitecustomize"]
    members = [*vars(tracer).values(), *vars(tracer.ImportWatcher).values()]
    codes = [each.__code__ for each in members if isinstance(each, FunctionType)]
    while codes:
        code = codes.pop()
        skip_code(code)
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]


def _without_tracing(function: Any) -> Any:
    """Inductor makes millions of calls, and the tracer would look at each. Its errors still reach the script."""
    import functools

    @functools.wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        trace_function = sys.gettrace()
        sys.settrace(None)
        try:
            return function(*arguments, **options)
        finally:
            sys.settrace(trace_function)

    return call


def _use_prepared_results(module: Any) -> None:
    """Before its first kernel, Inductor probes the compiler and precompiles a header. No graph or kernel is kept."""
    settings = sys.modules["torch._inductor.config"].cpp

    def probe_key(instructions: Any, *code: str) -> object:
        compiler = settings.cxx, settings.vec_isa_ok, os.environ.get("CXX"), os.environ.get("PATH")
        return type(instructions).__name__, instructions.build_arch_flags(), code, compiler

    probed = vars(module).get("VecISA")
    if probed and probed.__module__ == module.__name__:
        probe = "check_build" if hasattr(probed, "check_build") else "__bool__"
        setattr(probed, probe, remembered(getattr(probed, probe), probe_key))
    if hasattr(module, "_precompile_header"):
        precompile = module._precompile_header
        module._precompile_header = remembered(
            precompile,
            key_of=lambda header, command_line, **options: (header, command_line),
            keep=lambda header: keep_files(header, f"{header}.gch"),
        )
        # `torch.compiler.reset` and `fresh_cache` call this.
        module._precompile_header.cache_clear = precompile.cache_clear


def after_fork(torch: ModuleType) -> None:
    torch.seed()


def wait_for_pending_work(torch: ModuleType) -> None:
    if torch.cuda.is_initialized():
        torch.cuda.synchronize()
