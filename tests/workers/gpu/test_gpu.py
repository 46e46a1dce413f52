"""With a stand-in driver, and a CPU wheel in a GPU build's folder. No CUDA code runs."""

import dataclasses
import threading

import pytest

from app.builds.build import Backend
from app.errors import HostError
from app.libraries.mxnet import MXNET
from app.libraries.registry import RELEASES
from app.reports.script import Script
from app.runs.outcome import Limit
from app.verdicts.cells.reasons import describe_reason
from tests.support.matrices import judged
from tests.support.sandboxes import find_sandbox
from workers.builds import self_test as self_testing
from workers.builds.cuda_toolkits import toolkit_folder
from workers.builds.install import build_folder, ensure_build
from workers.builds.manifest import write_manifest
from workers.executor import Executor
from workers.gpu.driver import find_driver
from workers.gpu.pool import UnsupportedBuild, missing_on_host

GPU_BUILD = RELEASES.find("1.5.1-gpu")

LOOK_AROUND = """
import os
def opens(path):
    try: return bool(open(path, "r+b", 0).read(1))
    except OSError: return False
nodes = ["/dev/nvidia-uvm", "/dev/nvidia4", "/dev/nvidia5", "/dev/nvidia6", "/dev/nvidiactl"]
print(*filter(opens, nodes), *sorted(os.listdir("/opt/driver")), *os.listdir("/opt/cuda/lib"))
print(open("/opt/driver/libcuda.so.1").read(), os.environ["CUDA_VISIBLE_DEVICES"], os.environ["LD_LIBRARY_PATH"])
"""


@pytest.fixture
def executor(own_cache, settings_for, copy_build, build):
    copy_build()
    build_folder(own_cache, GPU_BUILD).symlink_to(build.id)
    (libraries := toolkit_folder(own_cache, GPU_BUILD) / "lib").mkdir(parents=True)
    (libraries / "libcudart.so.10.1").touch()
    write_manifest(libraries.parent)
    return Executor(settings_for(own_cache, memory_mb=256))


def execute(executor, build, code, **env):
    return executor.execute(build, Script(code, env), executor.install, threading.Event())[0][0]


def test_with_no_gpu_a_run_is_refused_before_any_install(tmp_path, settings_for):
    executor = Executor(settings_for(tmp_path / "cache"))
    outcome, _ = executor.execute(GPU_BUILD, Script(""), pytest.fail, threading.Event())[0]
    assert outcome.lacks == "a GPU, and this host has no NVIDIA driver"
    assert executor.refusals() == {
        b.id: outcome for b in RELEASES.builds.values() if b.backend is Backend.GPU
    }
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize(
    ("build_id", "capability", "driver", "lack"),
    [
        ("1.9.1-gpu", "8.9", "550.54", None),
        ("1.9.1-gpu", "7.5", "550.54", None),
        ("1.9.1-gpu", "9.0", "550.54", "1.9.1-gpu is too old for the Card 0 (compute capability 9.0"),
        ("1.9.1-gpu", "12.0", "570.10", "too old"),
        ("1.7.0-gpu", "8.0", "550.54", "too old"),
        ("1.9.1-gpu", "3.7", "470.10", "too new"),
        ("1.9.1-gpu", "7.0", "440.33.01", "driver 450.80 or newer"),
        ("1.1.0-gpu", "7.0", "550.54", "CUDA 9.1"),
        ("torch-1.12.1-gpu", "7.5", "580.65", None),
        ("torch-1.12.1-gpu", "8.0", "580.65", "too old"),
        ("torch-2.0.0-gpu", "8.9", "580.65", None),
        ("torch-2.0.0-gpu", "9.0", "580.65", "too old"),
        ("torch-2.7.1-gpu", "12.0", "580.65", "too old"),
        ("torch-2.10.0-gpu", "7.0", "580.65", None),
        ("torch-2.10.0-gpu", "6.1", "580.65", "too new"),
        ("torch-2.14.1-gpu", "7.0", "580.65", "kernels for 7.5 to 12.0"),
        ("torch-2.14.1-gpu", "12.1", "580.65", None),
    ],
)
def test_which_card_runs_which_wheel(cards, build_id, capability, driver, lack):
    cards(capability, version=driver)
    found = missing_on_host(RELEASES.find(build_id))
    assert lack in found if lack else found is None


def test_a_wheel_too_old_for_the_card_is_skipped_and_not_downloaded(cards, cache_path, settings_for):
    cards("9.0")
    with pytest.raises(UnsupportedBuild, match="too old"):
        ensure_build(cache_path, GPU_BUILD, pytest.fail)
    judgement = judged(execute(Executor(settings_for(cache_path)), GPU_BUILD, ""), None, on_gpu=True)
    assert judgement.verdict == "skipped"
    assert "1.5.1-gpu is too old for the Card 0" in describe_reason(judgement)


@pytest.mark.parametrize(
    ("setting", "indexes"), [("2,0", [2, 0]), ("GPU-1a", [1]), ("", []), ("0,-1,1", [0]), ("GPU-", [])]
)
def test_cuda_visible_devices(cards, monkeypatch, setting, indexes):
    cards("7.0", "7.0", "7.0")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", setting)
    assert [gpu.index for gpu in find_driver().gpus] == indexes


def test_a_broken_driver_is_quoted(cards):
    (cards("7.0") / "nvidia-smi").write_text("#!/bin/sh\necho Driver/library version mismatch; exit 18")
    assert missing_on_host(GPU_BUILD) == "a GPU, and nvidia-smi failed: Driver/library version mismatch"


@pytest.mark.parametrize("sandbox", ["bubblewrap", "landlock"])
def test_a_run_sees_one_card_that_fits_and_the_driver(cards, executor, build, sandbox, cache, monkeypatch):
    monkeypatch.setenv("CRASHGRID_SANDBOX", find_sandbox(cache, sandbox).name)
    cards("9.0", "7.0", "7.0")
    assert execute(executor, GPU_BUILD, LOOK_AROUND, CUDA_VISIBLE_DEVICES="3").output.splitlines() == [
        "/dev/nvidia-uvm /dev/nvidia5 /dev/nvidiactl ldconfig libcuda.so libcuda.so.1 libnvidia-ml.so.1 libcudart.so.10.1",
        "libcuda.so.550.54.15 GPU-1abc /opt/python/lib:/lib64:/opt/driver:/opt/cuda/lib",
    ]
    on_cpu = execute(executor, build, "import os; print(os.environ['LD_LIBRARY_PATH'])")
    assert on_cpu.output == "/opt/python/lib:/lib64\n"


def test_a_card_is_lent_to_one_run_at_a_time(cards, executor, own_cache, settings_for):
    cards("7.0", "7.5")
    other, stopped = Executor(settings_for(own_cache)), threading.Event()
    stopped.set()
    with executor.prepare_build(GPU_BUILD) as first:
        with other.prepare_build(GPU_BUILD) as second, other.prepare_build(GPU_BUILD, stop=stopped) as third:
            assert (first.device.uuid, second.device.uuid) == ("GPU-0abc", "GPU-1abc")
            assert "waited for a GPU" in third.error
        with other.prepare_build(GPU_BUILD, stop=stopped) as fourth:
            assert fourth.device == second.device


def test_a_gpu_run_has_room_for_cuda(cards, executor, build):
    cards("7.0")
    code = "import mmap; reserved = mmap.mmap(-1, 1 << 40, mmap.MAP_PRIVATE, 0); used = b'x' * (400 << 20)"
    assert execute(executor, GPU_BUILD, code).exit_code == 0
    assert execute(executor, build, f"{code}; import time; time.sleep(50)").limit is Limit.MEMORY


def test_the_self_test_computes_on_the_gpu(cards, executor, own_cache):
    cards("7.0")
    environment = ensure_build(own_cache, GPU_BUILD)
    # A CPU wheel gets as far as the first array.
    with pytest.raises(HostError, match=r"failed its self-test: .*(?:GPU is not enabled|USE_CUDA)"):
        self_testing.self_test(dataclasses.replace(environment, build=GPU_BUILD))


@pytest.mark.parametrize(
    ("error", "lack"),
    [
        ("libcuda.so.1: cannot open shared object file", "this host has no NVIDIA driver"),
        ("CUDA: no kernel image is available for execution on the device", "too old for the card"),
    ],
)
def test_a_self_test_names_what_the_host_lacks(shared, monkeypatch, error, lack):
    monkeypatch.setitem(vars(MXNET.running), "self_test", f"raise OSError({error!r})")
    with pytest.raises(UnsupportedBuild, match=f"failed its self-test: it needs .*{lack}"):
        self_testing.self_test(dataclasses.replace(shared, build=GPU_BUILD))
