"""What each released schema stored. `python -m tests.release.dumping` adds the dumps of a new one."""

import contextlib
import os
import re
import sqlite3
import subprocess
import tempfile
from pathlib import Path

from app.builds.build import Backend, Build
from app.libraries.record import Contents, LibraryRecord, LibrarySettings, Release
from app.libraries.registry import RELEASES
from app.store.database.connection import SCHEMA_VERSIONS
from app.triage.actions.own_builds import add_build
from app.triage.comparisons import store_comparisons
from app.triage.libraries import add_library
from app.verdicts.cells.reasons import Verdict
from app.verdicts.comparison import Comparison, Effect
from tests.support.github import GitHub
from tests.support.hooked import Hooked
from tests.support.pages import Page
from tests.support.postgres import Postgres, programs
from tests.support.recorded import FOLDER_VARIABLE
from tests.support.reports import LOADER_ERROR, PASSES, POOLING_ERROR, SIGFPE, SIGFPE_ERROR, TOPK, body, path
from workers.builds.manifest import file_digest

DUMPS = Path(__file__).with_name("dumps")
BUILDS, AGENT_TOKEN = ["1.5.1-cpu", "1.6.0-cpu", "torch-2.14.1-cpu"], "the agent's token"
TORCH_SCRIPT = "import torch\ntorch.div(torch.tensor([-2**63]), torch.tensor([-1]), rounding_mode='trunc')\n"
WHEEL = b"Only its bytes matter here: \x00\xff"


def work_in(store, github, folder):
    def post(address, **form):
        Page(store.http.post(address, data=form, follow_redirects=False), 303)

    repo = github.repository()
    store.take(
        repo.open(1, body(TOPK), "Zebra é", "ann"), repo.comment(1, "It's the same here; 100%.", "bob")
    )
    store.take(repo.open(2, body(None, POOLING_ERROR)), repo.open(3, body(None)), repo.open(4, body(None)))
    post(f"{path(2)}/edit", code=f"{PASSES}print('a first try')\n")
    post(f"{path(2)}/edit", code=PASSES, env="OMP_NUM_THREADS=1", args="-v", base=store.issue(2).revision_id)
    store.settle()
    post(f"/clusters/{store.issue(1).cluster_id}/split", issue=store.issue(4).id)
    post(f"{path(1)}/merge", other="2")
    post(f"/clusters/{store.issue(1).cluster_id}/rename", name="Half floats")
    post(f"{path(2)}/kind", kind="none", note="The kernel is too wide")
    (wheel := folder / "mxnet-1.9.1-py3-none-linux_x86_64.whl").write_bytes(WHEEL)
    add_build(
        store.service, Build("mxnet", "1.9.1", Backend.CPU, wheel.name, "my-fix", file_digest(wheel)), wheel
    )
    work_in_pytorch(store, github, post)
    release = Release("1.0", "2025-02-01", "3.13", dependencies=("numpy==2.2.2",))
    contents = Contents("1.0", "tally", exports={"tally": "total"})
    add_library(store.service, LibraryRecord(LibrarySettings("tally", prelude="x = 1"), (release,), contents))
    store.take(repo.open(9, body(None, LOADER_ERROR)))
    post(f"{path(9)}/dismissal", key=store.issue(9).report.claims[0].key)
    store.settings.model = "openai:a-model"
    post(f"{path(4)}/draft")
    trials, agent = f"/api{path(3)}/trials", {"Authorization": f"Bearer {AGENT_TOKEN}"}
    script, control = (
        store.anonymous.post(trials, json={"code": code}, headers=agent).json()["id"]
        for code in (TOPK, TOPK.replace("float16", "float32"))
    )
    store.settle()
    proposal = {"note": "Half floats.", "control": control}
    store.anonymous.post(f"{trials}/{script}/proposal", json=proposal, headers=agent).raise_for_status()
    store.settle()
    store.settings.model = None
    store.take(repo.open(5, body(SIGFPE, SIGFPE_ERROR)))  # its runs stay queued


def work_in_pytorch(store, github, post):
    """What the formats from 0005 on can store."""
    repo, first = github.repository("pytorch/pytorch"), "/issues/pytorch/pytorch/1"
    repo.labels.append("crash")
    store.take(*(repo.open(number, body(None, "Segmentation fault"), f"Torch {number}") for number in (1, 2)))
    files = {"uploads": ("data.bin", WHEEL)}
    Page(
        store.http.post(f"{first}/edit", data={"code": TORCH_SCRIPT}, files=files, follow_redirects=False),
        303,
    )
    trials, agent = "/api/issues/pytorch/pytorch/2/trials", {"Authorization": f"Bearer {AGENT_TOKEN}"}
    trial = store.anonymous.post(trials, json={"code": f"{TORCH_SCRIPT}# tried\n"}, headers=agent).json()
    store.anonymous.post(f"{trials}/{trial['id']}/proposal", json={"note": "It divides."}, headers=agent)
    store.settle()
    post(f"{first}/decisions", mark="confirmed", note="For the next release")
    post("/issues/pytorch/pytorch/2/decisions", mark="duplicate", original="1")
    post(f"{first}/github", kind="label", names="crash", comment="Labelled.")
    store.do_jobs()
    compared = Comparison(Effect.BROKE, Verdict.PASSED, Verdict.REPRODUCED, "It was compared.")
    store_comparisons(
        store.service, *map(RELEASES.find, ["1.6.0-cpu", "1.5.1-cpu"]), [(store.issue(1), compared)]
    )


def dump(store):
    if file := store.service.database.file:
        with contextlib.closing(sqlite3.connect(file)) as connection:
            # The index's own tables hold its rows already.
            return "".join(
                f"{s}\n" for s in connection.iterdump() if not s.startswith('INSERT INTO "documents_index" ')
            )
    command = [programs() / "pg_dump", "--inserts", "--no-owner", store.settings.database_url]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    # Comments, psql's own commands, and a setting that older servers lack.
    return re.sub(r"(?m)^(--.*|\\(un)?restrict .*|SET transaction_timeout.*)\n+", "", text)


def main():
    with Postgres() as postgres:
        for name, url in {"sqlite": None, "postgresql": postgres.create()}.items():
            with tempfile.TemporaryDirectory() as folder, GitHub() as github:
                os.environ[FOLDER_VARIABLE] = folder
                store = Hooked(Path(folder), github, builds=BUILDS, database_url=url, agent_token=AGENT_TOKEN)
                store.service.database.migrate()
                work_in(store, github, Path(folder))
                target = DUMPS / f"{SCHEMA_VERSIONS[-1]}.{name}.sql"
                with target.open("x") as file:  # a released one never changes
                    file.write(dump(store))


if __name__ == "__main__":
    main()
