"""Where the true commit ranks among the suspects, for model-labelled reports that run on real builds.

Usage: suspects.py CLONE REPORTS. Each folder in REPORTS holds `expected.json`, and either `report.md` with
any `comment-N.md`, or `message-N.txt`.
"""

import argparse
import json
import time
from dataclasses import replace
from pathlib import Path

from app.cli.local_runner import read_single_report, run_matrix
from app.libraries.mxnet import MXNET
from app.reports.issue import Comment, Issue
from app.reports.read import read_report
from app.settings import load_settings
from app.suspects.query import CommitQuery, commit_queries
from app.suspects.ranking import find_suspects, rank_commits
from app.suspects.release_ranges import Direction
from benchmarks.sizes import size

BUILDS = size([*MXNET.releases.default_ids, "1.7.0-mkldnn"], ["1.5.1-cpu", "1.8.0-cpu"])
FIX, REGRESSION = Direction.FIX, Direction.REGRESSION

# Model-labelled, by reading the history and the patches before any ranking was seen. None was built and run.
TRUE_COMMITS = [
    ("archive-18710-log-softmax-empty", FIX, "73d3a7bc9c"),  # returns early on an empty array
    ("batchnorm-grad-req-add-not-accumulated", FIX, "c5eb1a6402"),  # honours kAddTo
    ("conv3d-dilation-unsupported", FIX, "68af49a330"),  # deletes the check
    ("from-numpy-float16-valueerror", FIX, "e147c9483d"),  # one line of a commit about other things
    ("leakyrelu-empty-batch-sigfpe", FIX, "bce4cc69db"),  # returns early on an empty array
    ("mkldnn-amp-cast-float16-dataloader", FIX, "0a65920c8e"),  # falls back for float16
    ("mkldnn-amp-cast-float16-dataloader", REGRESSION, "065d48e38e"),  # gives amp_cast an MKLDNN kernel
    ("np-concatenate-bool-unknown-type", FIX, "477affeef4"),  # a bundle of backports; adds the bool case
    ("np-scalar-minus-bool-unknown-type", FIX, "477affeef4"),  # the same bundle; casts a bool input
    ("rnn-backward-predict-mode", FIX, "aa1074dc17"),  # one line of an upgrade of MKLDNN
    ("topk-float16-session", FIX, "cba7c4e360"),  # adds the float16 case
]


def read_issue(folder: Path) -> Issue:
    if messages := sorted(folder.glob("message-*.txt")):
        return read_single_report(load_settings(), messages[0])[0]
    title, _, body = (folder / "report.md").read_text().partition("\n")
    comments = tuple(Comment(path.read_text()) for path in sorted(folder.glob("comment-*.md")))
    return Issue(title.removeprefix("# "), body, comments)


def leads_of(folder: Path) -> list[CommitQuery]:
    issue, settings = read_issue(folder), load_settings()
    report, settings.timeout = read_report(issue), 10
    number = json.loads((folder / "expected.json").read_text())["modelled_on"]
    return commit_queries(report, run_matrix(settings, issue, report, BUILDS), number)


def place(clone: Path, lead: CommitQuery, sha: str) -> tuple[str, float]:
    """Its rank, whether a maintainer would see it, and how long the answer takes."""
    started = time.perf_counter()
    shown = find_suspects(clone, lead).suspects
    seconds = time.perf_counter() - started
    ranked = [suspect.sha[: len(sha)] for _, suspect in rank_commits(clone, lead)[1]]
    number = ranked.index(sha) + 1 if sha in ranked else None
    seen = "shown" if number and number <= len(shown) else "MISSED" if shown else "withheld"
    return f"{number or '-':>3} {seen:<8} of {len(shown)}", seconds


def print_row(clone: Path, name: str, lead: CommitQuery, sha: str) -> None:
    numbered, seconds = place(clone, lead, sha)
    blind, _ = place(clone, replace(lead, issue_number=None), sha)
    edge = f"{lead.direction} {lead.older}..{lead.newer}"
    print(
        f"{name:<40}{edge:<26}{rank_commits(clone, lead)[0]:>7}  {sha}  {numbered}  {blind}  {seconds:7.1f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("reports", type=Path)
    given = parser.parse_args()
    edges = size(TRUE_COMMITS, TRUE_COMMITS[-1:])
    found = {name: leads_of(given.reports / name) for name in dict.fromkeys(n for n, _, _ in edges)}
    print(f"{'report':<40}{'edge':<26}commits  true        {'with its number':<19}{'without':<19}seconds")
    for name, direction, sha in edges:
        if lead := next((lead for lead in found[name] if lead.direction is direction), None):
            print_row(given.clone, name, lead, sha)
        else:
            print(f"{name:<40}its matrix shows no {direction}")


if __name__ == "__main__":
    main()
