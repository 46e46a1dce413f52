"""Times the README's first command on a fresh clone with empty caches, and weighs the idle service."""

import contextlib
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import psutil

from app.settings import load_settings
from benchmarks.sizes import IS_MOMENT, size
from tests.support.commands import CRASHGRID, environment

ROOT = Path(__file__).parent.parent


def as_a_new_user(folder: str) -> tuple[Path, dict[str, str]]:
    """Return a fresh clone, and an environment whose caches are empty."""
    clone = Path(folder, "crashgrid")
    subprocess.run(["git", "clone", "-q", ROOT, clone], check=True)
    env = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("CRASHGRID_", "VIRTUAL_ENV"))
    }
    env |= {
        name: f"{folder}/{name}"
        for name in ("CRASHGRID_HOME", "CRASHGRID_CACHE", "UV_CACHE_DIR", "PIP_CACHE_DIR")
    }
    # `uv run` puts the project's own Python first. It has no pip, and a new user does not have it.
    env["PATH"] = env["PATH"].replace(f"{Path(sys.executable).parent}{os.pathsep}", "")
    return clone, env


def main() -> None:
    command = next(line for line in (ROOT / "README.md").read_text().splitlines() if "serve --demo" in line)
    with tempfile.TemporaryDirectory() as folder:
        if IS_MOMENT:  # with what is installed already
            clone, env = ROOT, environment(folder, cache=load_settings().cache)
            command = shlex.quote(str(CRASHGRID)) + command.rpartition("crashgrid")[2]
        else:
            clone, env = as_a_new_user(folder)
        started = time.monotonic()
        with subprocess.Popen(
            f"{command} --port 0",
            shell=True,
            cwd=clone,
            env=env,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as shell:
            try:
                assert shell.stdout
                address = re.findall(r"http://\S+", shell.stdout.readline())[0]
                browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
                assert "Sign out" in browser.open(address).read().decode()
                address = address.partition("sign-in")[0]
                moments = {
                    "the page opens": lambda page: True,
                    "the first verdict": lambda page: re.search(
                        r'class="v-(reproduced|passed|incompatible)"', page
                    ),
                    "every matrix is filled": lambda page: 'id="poll-2s"' not in page,
                }
                for name, reached in list(moments.items())[: size(None, 2)]:
                    while not reached(browser.open(address).read().decode()):
                        time.sleep(0.5)
                    print(f"{time.monotonic() - started:5.0f} s  {name}")
                time.sleep(size(10, 0))
                sizes = []
                for process in psutil.Process(shell.pid).children(recursive=True):
                    with contextlib.suppress(psutil.NoSuchProcess):  # an idle reader exits
                        if process.name() not in ("uv", "sh"):
                            sizes.append(process.memory_full_info())
                print(
                    f"idle: {len(sizes)} processes, {sum(size.rss for size in sizes) >> 20} MB resident ({sum(size.pss for size in sizes) >> 20} MB proportional)"
                )
                print(
                    subprocess.run(
                        ["du", "-sh", size(env["CRASHGRID_CACHE"], folder)], capture_output=True, text=True
                    ).stdout.split()[0],
                    "in the cache",
                )
            finally:
                os.killpg(shell.pid, signal.SIGINT)
                psutil.wait_procs(psutil.Process(shell.pid).children(recursive=True), timeout=20)


if __name__ == "__main__":
    main()
