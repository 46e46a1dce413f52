"""What the tracer needs to know about MXNet. This runs inside the sandbox, with the standard library alone."""

from __future__ import annotations

import os
from types import ModuleType

from prepared_results import remembered  # type: ignore[import-not-found]  # the sandbox has it beside this file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PACKAGE = "mxnet"
HAS_NATIVE_FUNCTIONS = False
SPED_UP_MODULES = ("mxnet.base",)
# By themselves, these only ask for a version or a device, change a setting, or free an object.
IDLE_FILES = (
    "attribute.py", "autograd.py", "base.py", "context.py", "device.py", "engine.py", "initializer.py", "libinfo.py",
    "log.py", "name.py", "profiler.py", "registry.py", "runtime.py", "util.py",
)  # fmt: skip
IDLE_FUNCTIONS = (
    "waitall", "seed", "list_gpus", "default_context", "set_default_context", "default_device",
    "set_default_device", "register", "do_register", "__del__",
)  # fmt: skip

# This is read before the script starts, so that a script cannot undo a synchronous run.
_IS_SYNCHRONOUS = os.environ.get("MXNET_ENGINE_TYPE") == "NaiveEngine"


def before_import() -> None:
    if _IS_SYNCHRONOUS:
        os.environ["MXNET_ENGINE_TYPE"] = "NaiveEngine"


def after_import(mxnet: ModuleType) -> None:
    if _IS_SYNCHRONOUS:
        mxnet.nd.waitall()  # this starts the engine, so a later choice of another one has no effect


def speed_up(base: Any) -> None:
    """Half of MXNet's import goes into writing and compiling a Python function for each operator."""
    define_operators = getattr(base, "_init_op_module", None)
    if define_operators is None:  # before 0.12
        return

    def define_from_prepared_code(root: str, kind: str, make_function: Any) -> None:
        names, generator = make_function.__globals__, f"_generate_{kind}_function_code"
        if generator in names and "_operator_addresses" not in names:
            names["_operator_addresses"] = {}
            names[generator] = _compiling(names[generator], kind, names["_operator_addresses"])
        define_operators(root, kind, make_function)

    base._init_op_module = define_from_prepared_code


def _compiling(generate: Any, kind: str, addresses: dict[str, int]) -> Any:
    """The generated source has the operator's address, which differs in each process. So the code looks that up."""

    def compile_source(handle: Any, name: str, *rest: Any) -> tuple[object, str]:
        source, documentation = generate(handle, name, *rest)
        source = source.replace(str(handle.value), f"_operator_addresses[{name!r}]")
        return compile(source, "<string>", "exec", dont_inherit=True), documentation

    prepared = remembered("import", compile_source, key_of=lambda handle, *rest: (kind, rest))

    def generate_code(handle: Any, name: str, function_name: str, signature_only: bool = False) -> Any:
        if signature_only:
            return generate(handle, name, function_name, signature_only)
        addresses[name] = handle.value
        return prepared(handle, name, function_name)

    return generate_code


def after_fork(mxnet: ModuleType) -> None:
    pass  # MXNet's own generator begins with the same seed in a fresh process too.


def wait_for_pending_work(mxnet: ModuleType) -> None:
    mxnet.nd.waitall()
