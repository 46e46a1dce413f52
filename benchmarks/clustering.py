"""Clusters many varied traces through the real store, and then places one more at a time.

Each size runs in a process of its own, so that its peak memory is its own.
"""

import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sqlalchemy import func, insert, select

from app.failures.parse.traces import read_failures
from app.failures.signature import signature_of
from app.failures.similarity import index_terms, key_term
from app.libraries.mxnet import MXNET
from app.reports.issue import Issue
from app.reports.report import Claim, Report
from app.settings import Settings
from app.store.tables.clusters import TermRow
from app.store.tables.issues import IssueRow
from app.store.tables.queue import Priority
from app.store.tables.repositories import LOCAL_REPOSITORY, ensure_repository
from app.triage.clusters.clustering import cluster_next_batch
from app.triage.ingest.reading import read_now
from app.triage.ingest.storing import ingest
from app.triage.rules_version import rules_version
from app.triage.service import Service
from app.verdicts.assess import assess
from app.verdicts.cluster_evidence import cluster_evidence
from benchmarks import sizes

SIZES, PLACINGS = sizes.size(((2000, 20_000), 200), ((20, 200), 2))
WORDS = "shape dtype axis stride kernel index storage format layout weight state batch slice mask grad pool".split()
LIBRARY = "/home/u{}/lib/python3.7/site-packages/mxnet"


def trace(dice: random.Random, bugs: int) -> tuple[int | None, str]:
    """A bug, and one telling of it. A few bugs are reported hundreds of times, and most once or twice."""
    bug = int(bugs ** dice.random()) if dice.random() < 0.5 else dice.randrange(bugs)
    own, home = random.Random(bug), LIBRARY.format(dice.randrange(999))
    tag = "".join(chr(97 + int(digit)) for digit in str(bug))
    names = [f"mxnet::op::{own.choice(WORDS).title()}{tag}{letter}" for letter in "ABC"]
    names += ["mxnet::imperative::PushFCompute", "mxnet::engine::ThreadedEngine::ExecuteOprBlock", "", "", ""]
    frames = [
        f"  [bt] ({n}) {home}/libmxnet.so({name and name + '(int)'}+0x{dice.randrange(4096):x}) [0x7f{n}]"
        for n, name in enumerate(names)
    ]
    calls = (
        f'Traceback (most recent call last):\n  File "run{dice.randrange(99)}.py", line {dice.randrange(300)}, in <module>\n'
        f'    print(x.asnumpy())\n  File "{home}/ndarray/ndarray.py", line 1972, in asnumpy\n    check_call(f())\n'
    )
    file, line = f"src/operator/{own.choice(WORDS)}_op-inl.h", dice.randrange(2000)
    message = f"Check failed: {own.choice(WORDS)}_{tag}.ndim() == 2U ({dice.randrange(9)} vs. 2) : {' '.join(own.sample(WORDS, 5))}"
    sort = own.random()
    if dice.random() < 0.05:
        return None, "Segmentation fault (core dumped)"
    if sort < 0.2:
        return bug, "\n".join(["Segmentation fault: 11", "Stack trace:", *frames])
    if sort < 0.35:
        return (
            bug,
            f"{calls}ValueError: {tag}_{own.choice(WORDS)} of size {dice.randrange(99)} cannot be used here",
        )
    if dice.random() < 0.5:
        return bug, "\n".join(
            [f"{calls}mxnet.base.MXNetError: [10:00:00] {file}:{line}: {message}", "Stack trace:", *frames]
        )
    lead = f"{calls}mxnet.base.MXNetError: Traceback (most recent call last):"
    return bug, "\n".join(
        [lead, *reversed(frames), f'  File "../{file}", line {line}', f"MXNetError: {message}"]
    )


def store(service: Service, first: int, texts: list[str]) -> None:
    """Parse and sign each trace, and index it. This leaves out the search for a script, which `reading.py` times."""
    with service.write() as session:
        fixed = {
            "repository_id": ensure_repository(session, LOCAL_REPOSITORY).id,
            "title": "",
            "is_script": False,
            "state": "open",
        }
        fixed |= {
            "labels": (),
            "sources": (),
            "wants_runs": False,
            "build_ids": (),
            "priority": Priority.BACKLOG,
        }
        fixed |= {
            "rules_version": rules_version(service.settings),
            "summary": "",
            "regression": False,
            "flaky": False,
            "is_read": True,
            "is_clustered": False,
        }
        issues, index = [], []
        for number, text in enumerate(texts, first):
            failure = read_failures(text, MXNET)[0]
            report = Report((Claim("main", "", failure=failure),), library="mxnet")
            assessment = assess(report, [], [])
            evidence = cluster_evidence(report, assessment)
            derived = {
                "report": report,
                "failure": failure,
                "evidence": evidence,
                "signature": signature_of(failure).text,
            }
            issues.append(
                fixed
                | derived
                | {"id": number, "number": number, "body": text, "status": assessment.conclusion.status}
            )
            own = dict.fromkeys(index_terms(failure), False) | dict.fromkeys(
                map(key_term, evidence.keys), True
            )
            index += [{"term": term, "issue_id": number, "is_key": is_key} for term, is_key in own.items()]
        session.execute(insert(IssueRow), issues)
        session.execute(insert(TermRow), index)


def measure(size: int, home: Path) -> None:
    service, dice = Service(Settings(home=home)), random.Random(size)
    service.database.migrate()
    traces = [trace(dice, size // 2) for _ in range(size)]

    started = time.perf_counter()
    for first in range(0, size, 500):
        store(service, first + 1, [text for _, text in traces[first : first + 500]])
    more = True
    while more:
        with service.write() as session:
            more = cluster_next_batch(session)
    seconds = time.perf_counter() - started

    with service.read() as session:
        clusters = session.scalars(select(IssueRow.cluster_id).order_by(IssueRow.id)).all()
        largest = session.scalar(
            select(func.count().label("n"))
            .where(IssueRow.cluster_id.is_not(None))
            .group_by(IssueRow.cluster_id)
            .order_by(func.count().desc())
        )
    pairs = set(zip((bug for bug, _ in traces), clusters, strict=True))
    if not len(pairs) == len({bug for bug, _ in pairs}) == len(set(clusters)):
        sys.exit("the clusters are not the bugs that the traces were made from")

    placings, cluster_of = [], dict(pairs)
    for number in range(-1, PLACINGS):  # the first one starts the reader's process, and is not timed
        bug, text = trace(dice, size // 2)
        issue = Issue(f"One more, {number}", text)
        started = time.perf_counter()
        with service.write() as session:
            issue_id = ingest(session, issue, service.settings, run=False, priority=Priority.NEW).id
        read_now(service, [issue_id])
        with service.write() as session:
            cluster_next_batch(session)
        placings += [(time.perf_counter() - started) * 1000] * (number >= 0)
        with service.read() as session:
            cluster_id = session.get_one(IssueRow, issue_id).cluster_id
        if cluster_of.setdefault(bug, cluster_id) != cluster_id:
            sys.exit("a later trace did not join the cluster of its bug")
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{seconds:.2f} s and {megabytes:.0f} MB for {size:,} traces ({len(pairs) - 1:,} clusters, the largest of {largest}); "
        f"one more: median {statistics.median(placings):.0f} ms, p99 {statistics.quantiles(placings, n=100)[98]:.0f} ms"
    )


def main() -> None:
    if sys.argv[1:]:
        with tempfile.TemporaryDirectory() as home:
            return measure(int(sys.argv[1]), Path(home))
    lines = [
        subprocess.run(
            [sys.executable, "-m", "benchmarks.clustering", str(size)],
            check=True,
            stdout=subprocess.PIPE,
            text=True,
        ).stdout
        for size in SIZES
    ]
    small, large = (float(line.split()[0]) for line in lines)
    print(*lines, f"ten times the traces: {large / small:.1f}× the time", sep="")
    return None


if __name__ == "__main__":
    main()
