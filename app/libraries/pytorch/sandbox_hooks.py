"""What the tracer needs to know about PyTorch. This runs inside the sandbox, with the standard library alone."""

import os
import sys
from types import ModuleType

PACKAGE = "torch"
HAS_NATIVE_FUNCTIONS = True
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


def after_fork(torch: ModuleType) -> None:
    torch.seed()


def wait_for_pending_work(torch: ModuleType) -> None:
    if torch.cuda.is_initialized():
        torch.cuda.synchronize()
