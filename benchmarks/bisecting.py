"""Times `check --bisect` from a report to its commit, with nothing of the library in the cache.

Give the library's name or TOML file, its clone, and a report.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from app.settings import load_settings
from benchmarks.sizes import size


def main(library: str, clone: str, report: str) -> None:
    command = [sys.executable, "-m", "app.cli.main", "check", report, "--json", "--bisect"]
    with tempfile.TemporaryDirectory() as folder:
        cache = size(Path(folder, "cache"), load_settings().cache)
        Path(folder).chmod(0o755)  # Under root, the sandbox runs as another user.
        env = os.environ | {"CRASHGRID_CACHE": str(cache), "CRASHGRID_HOME": f"{folder}/home"}
        started = time.monotonic()
        done = subprocess.run(
            [*command, "--library", library, "--clone", clone],
            env=env,
            capture_output=True,
            text=True,
            check=True,
        )
        seconds = time.monotonic() - started
    conclusion = json.loads(done.stdout)["reports"][0]["conclusion"]
    installs = [line for line in done.stderr.splitlines() if line.startswith("Installed ")]
    commits = sum("@" in line for line in installs)
    print(f"{seconds:.0f} s, with {len(installs) - commits} releases and {commits} commits installed")
    print(conclusion["summary"])
    sys.exit(not any(turn and turn["commit"] for turn in (conclusion["introduced"], conclusion["resolved"])))


if __name__ == "__main__":
    main(*sys.argv[1:])
