import pytest
from pydantic import TypeAdapter

from app.hosts import Gpu, Host
from workers import host
from workers.builds.manifest import write_manifest
from workers.host import describe_host


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A folder that stands for /proc and the cgroup."""
    monkeypatch.setattr(host, "CPU_INFO", tmp_path / "cpuinfo")
    monkeypatch.setattr(host, "CGROUP", tmp_path)
    host._read_cpu_info.cache_clear()
    yield tmp_path
    host._read_cpu_info.cache_clear()


def test_a_container_with_a_gpu(machine, cards, cache_path, settings_for):
    cards("8.6")
    (machine / "cpuinfo").write_text(
        "model name\t: Xeon 8488C\nflags\t\t: fpu avx2 amx_tile avx avx512f aes\n"
    )
    (machine / "cpu.max").write_text("150000 100000\n")
    (machine / "memory.max").write_text(f"{700 * 2**20}\n")
    assert describe_host(settings_for(cache_path)).installed == ()
    (cache_path / "builds/1.8.0-cpu").mkdir(parents=True)
    write_manifest(cache_path / "builds/1.8.0-cpu")
    found = describe_host(settings_for(cache_path))
    assert (found.cpu, found.cpu_features) == ("Xeon 8488C", ("amx_tile", "avx", "avx2", "avx512f"))
    assert (found.cores, found.memory_mb, found.installed) == (1, 700, ("1.8.0-cpu",))
    assert (found.driver, found.gpus) == ("550.54.15", (Gpu(0, "Card 0", "8.6", 16384, "GPU-0abc"),))
    assert TypeAdapter(Host).validate_json(TypeAdapter(Host).dump_json(found)) == found


def test_a_mac_with_no_cache_yet(machine, settings_for, monkeypatch):
    monkeypatch.delattr("os.sched_getaffinity")
    monkeypatch.setattr("platform.machine", lambda: "arm64")
    found = describe_host(settings_for(machine / "no/cache"))
    assert (found.cpu, found.cpu_features, found.gpus, found.driver) == ("arm64", (), (), None)
    assert min(found.cores, found.memory_mb, found.free_disk_mb) > 0
