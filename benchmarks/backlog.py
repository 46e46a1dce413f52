"""A made-up backlog of three libraries, stored through the real use cases. Its outcomes are made up too.

Two of the libraries have a year of nightlies. About 500 in 20,000 issues ran on all the nightlies of each,
and a third of those were fixed on one of them.
"""

import itertools
import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from sqlalchemy import insert

from app.libraries.record import Contents, LibraryRecord, LibrarySettings, Release
from app.libraries.registry import RELEASES, library_of
from app.reports.issue import Comment, Issue
from app.reports.read import read_report
from app.runs.observation import observe
from app.runs.outcome import Outcome
from app.runs.run import Run, State
from app.store.tables.decisions import Decision
from app.store.tables.libraries import store_record
from app.store.tables.queue import Priority
from app.store.tables.runs import ObservationRow, RequestRow, RunRow
from app.store.tables.scripts import ensure_script
from app.triage.actions.decisions import decide
from app.triage.clusters.clustering import cluster_all
from app.triage.ingest.storing import ingest
from app.triage.refresh import store_report
from app.triage.rules_version import RULES_VERSION
from app.triage.service import Service
from app.verdicts.assess import assess, usual_builds
from benchmarks.sizes import size

RUNS_FOR_EACH, NIGHTLIES, FOLLOWED_SHARE = 10, size(365, 3), 0.25  # of the open issues that have a script
REPOSITORIES = ["apache/mxnet", "pytorch/pytorch", "pydata/xarray"]
IMPORTS = ["import mxnet as mx", "import torch", "import xarray"]
MODULES = ["mx.nd", "torch", "xarray"]
OPERATORS = "topk argsort take pick dot concat slice reshape transpose Convolution Pooling BatchNorm softmax RNN Embedding LeakyReLU where clip pad tile".split()
WORDS = [
    "".join(parts)
    for parts in itertools.product("ba co di fe gu ka lo mi nu pe ra si to vu za".split(), repeat=3)
]
WEIGHTS = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
LABELS = ["Bug", "Operator", "Gluon", "MKLDNN", "Python", "Build", "Flaky", "Performance", "Doc", "Question"]


def path_of(number: int) -> str:
    return f"/issues/{REPOSITORIES[number % 3]}/{number}"


def fill(service: Service, numbers: range) -> None:
    releases = [Release(f"1.{minor}.0", f"{2016 + minor // 6}-01-01", "3.12") for minor in range(60)]
    xarray = LibraryRecord(
        LibrarySettings("xarray", ("pydata/xarray",)),
        (*releases, *_nightlies("1.60.0")),
        Contents("1.59.0", "xarray"),
    )
    with service.database.write() as session:
        store_record(session, xarray)
        store_record(session, LibraryRecord(LibrarySettings("pytorch"), _nightlies("2.15.0")))
    for start in range(0, len(numbers), 100):
        with service.database.write() as session:
            for number in numbers[start : start + 100]:
                _store(service, session, number)
    cluster_all(service)


def _nightlies(version: str) -> tuple[Release, ...]:
    days = [datetime(2026, 1, 1) + timedelta(days=day) for day in range(NIGHTLIES)]
    return tuple(
        Release(f"{version}.dev{day:%Y%m%d}", f"{day:%Y-%m-%d}", "3.12", file_url=f"file:///{day:%j}.whl")
        for day in days
    )


def trace(bug: int, module: str = "mx.nd") -> str:
    chance = random.Random(f"bug {bug}")
    operator, words = OPERATORS[bug % len(OPERATORS)], " ".join(chance.sample(WORDS, 5))
    if module != "mx.nd":
        return "\n".join(
            [
                "Traceback (most recent call last):",
                '  File "script.py", line 3, in <module>',
                f"    y = {module}.{operator}(x)",
                f'  File "/lib/site-packages/{module}/core.py", line {bug % 900}, in {operator}',
                f"RuntimeError: {words}",
            ]
        )
    frames = [f"mxnet::op::{chance.choice(WORDS).title()}Compute" for _ in range(4)] + [
        "mxnet::Imperative::Invoke"
    ]
    return "\n".join(
        [
            "Traceback (most recent call last):",
            '  File "script.py", line 3, in <module>',
            f"    y = mx.nd.{operator}(x)",
            f'  File "<string>", line 50, in {operator}',
            f"mxnet.base.MXNetError: [10:01:02] src/operator/{operator.lower()}-inl.h:{bug % 900}: Check failed: {words}",
            "Stack trace:",
            *(
                f"  [bt] ({n}) /lib/libmxnet.so({frame}(int)+0x{n}2) [0x7f00{n}]"
                for n, frame in enumerate(frames)
            ),
        ]
    )


def _store(service: Service, session, number: int) -> None:
    """Four in five have a script. One bug has about a fiftieth of all reports, and most have one or two."""
    chance = random.Random(number)
    bug = int(chance.paretovariate(0.7)) if chance.random() < 0.05 else chance.randrange(100, 100 + number)
    operator = OPERATORS[bug % len(OPERATORS)]

    def prose(length: int) -> str:
        return " ".join(chance.choices(WORDS, cum_weights=WEIGHTS, k=length)).capitalize() + "."

    module = MODULES[number % 3]
    script = f"{IMPORTS[number % 3]}\nx = {module}.ones(({number}, 3))\ny = {module}.{operator}(x)\nprint(y)"
    code, pasted = f"```python\n{script}\n```" * (number % 5 > 0), trace(bug, module)
    body = f"## Description\n{prose(120)}\n\n{code}\n\n```\n{pasted}\n```\n\n{prose(60)}"
    issue = Issue(
        title=f"{operator} fails: {prose(6)}",
        body=body,
        comments=tuple(
            Comment(prose(50), f"user{chance.randrange(500)}") for _ in range(chance.randrange(5))
        ),
        repository=REPOSITORIES[number % 3],
        number=number,
        author=f"user{chance.randrange(3000)}",
        state="open" if chance.random() < 0.4 else "closed",
        labels=tuple(chance.sample(LABELS, 2)),
        created_at=datetime(2016, 1, 1, tzinfo=UTC) + timedelta(days=chance.triangular(0, 2700, 1000)),
    )
    report = read_report(issue)
    if report.likeliest:
        ensure_script(session, report.likeliest.script)
        same = {
            "priority": Priority.BACKLOG,
            "attempts": 1,
            "ended_at": issue.created_at,
            "state": State.DONE,
        }
        session.flush()
        is_followed = issue.state == "open" and chance.random() < FOLLOWED_SHARE
        runs = _runs(report, bug, pasted, is_followed, chance)
        rows = [
            {name: getattr(run, name) for name in ("script_hash", "build_id", "purpose", "mode")}
            | same
            | {"queue": str(RELEASES.find(run.build_id).backend), "outcome": run.observation.outcome}
            for run in runs
        ]
        ids = session.scalars(insert(RunRow).returning(RunRow.id, sort_by_parameter_order=True), rows).all()
        observed = [
            {"run_id": run_id, "rules_version": RULES_VERSION, "found": run.observation.without_log()}
            for run_id, run in zip(ids, runs, strict=True)
        ]
        session.execute(insert(ObservationRow), observed)
    row = ingest(session, issue, service.settings, run=True, priority=Priority.BACKLOG)
    row.is_public = True
    if report.likeliest and is_followed:
        session.execute(insert(RequestRow), [{"issue_id": row.id, "run_id": run_id} for run_id in ids])
    store_report(session, row, report, service.settings)
    if chance.random() < 0.5:
        decide(
            session,
            [row],
            chance.choice([each for each in Decision if each != "duplicate"]),
            "maintainer",
            prose(9),
        )


def _runs(report, bug: int, pasted: str, is_followed: bool, chance: random.Random) -> list[Run]:
    releases = library_of(report).releases
    nightlies = [build.id for build in releases.nightlies if is_followed]
    edges = [*releases.default_ids[1:], *releases.default_ids[-1:] * 5]
    edges = nightlies if nightlies and bug % 3 == 0 else edges
    last_failing = RELEASES.find(random.Random(bug).choice(edges)).release
    ended = {"imported": True, "library": report.library, "seconds": 0.9}
    failed = observe(Outcome(pasted, 1, **ended))
    passed = observe(Outcome("[[1. 1. 1.]]\n", 0, finished=True, **ended))
    runs: list[Run] = []
    while wanted := assess(report, [*usual_builds(report), *nightlies], runs).wanted_runs:
        outcomes = [
            failed if RELEASES.find(run.build_id).release <= last_failing else passed for run in wanted
        ]
        runs += [
            replace(run, state=State.DONE, observation=o) for run, o in zip(wanted, outcomes, strict=True)
        ]
    return runs + chance.choices(runs[:7], k=max(0, RUNS_FOR_EACH + 2 - len(runs)))
