"""What `torch.compile` needs from a sandbox. Triton is real and the driver is a stand-in, so no CUDA code runs."""

import re
import subprocess
from dataclasses import replace

import pytest

from app.libraries.registry import RELEASES, runtime_of
from app.reports.script import Script
from workers.builds.folders import ensure_folder
from workers.builds.install import ensure_build
from workers.builds.tools import tool_folder
from workers.builds.wheels import unpack_wheels
from workers.sandbox.environment import Device
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

pytestmark = pytest.mark.long

BUILD = RELEASES.find("torch-2.5.1-mkldnn")
TRITON = ["triton==2.1.0"]  # It needs the most: `ldconfig`, `libcuda.so` and a compiler.
# An eager operator may start Triton, so this script has none of the words that ask for a compiler.
START = """
import os
from triton.runtime.driver import CudaUtils
print(CudaUtils().load_binary.__name__, 'libcuda.so.1' in os.listdir(os.environ['TRITON_LIBCUDA_PATH']))
"""


@pytest.fixture(scope="module")
def triton(cache):
    """The folder also has the stand-in driver, whose functions all do nothing."""
    folder = tool_folder(cache, "triton", TRITON)

    def fill(staging):
        unpack_wheels(TRITON, runtime_of(BUILD), staging, cache / "downloads" / folder.name)
        header = next(staging.rglob("cuda.h")).read_text()
        source = "".join(f"int {name}() {{ return 0; }}" for name in set(re.findall(r"\bcu[A-Z]\w+", header)))
        command = ["gcc", "-xc", "-", "-shared", "-Wl,-soname,libcuda.so.1", "-o", staging / "libcuda.so.1"]
        subprocess.run(command, input=source, text=True, check=True)

    return ensure_folder(folder, fill)


def test_triton_starts(cache, sandbox, triton):
    device = Device("GPU-0", (), (triton / "libcuda.so.1",))
    environment = replace(ensure_build(cache, BUILD), sandbox=sandbox, device=device, packages=(triton,))
    assert run_script(environment, Script(START), Limits()).output == "load_binary True\n"


def test_vector_code_builds_and_loads_without_help_from_pytorch(run):
    """Before 2.5, PyTorch does not name the folder of SLEEF's header. 2.13 loads its probe in a bare Python."""
    code = """
import subprocess, sys, torch
source = b'#include <sleef.h>\\nauto function = Sleef_sin_u10;'
subprocess.run(['g++', '-xc++', '-', '-shared', '-fPIC', '-o', 'compiled.so'], input=source, check=True)
subprocess.run([sys.executable, '-c', 'import ctypes; ctypes.CDLL("./compiled.so")'], check=True)
"""
    outcome = run(code, BUILD.id)
    assert (outcome.exit_code, outcome.output) == (0, "")
