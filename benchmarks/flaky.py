"""How often a crash that was never fixed is called fixed, when it shows only in some runs.

The planner and the conclusion are the real ones; dice stand in for the builds.
"""

import random
from collections import Counter
from dataclasses import replace

from app.reports.issue import Issue
from app.reports.read import read_report
from app.runs.observation import observe
from app.runs.outcome import Outcome
from app.runs.run import Run, State
from app.verdicts.assess import assess, usual_builds
from app.verdicts.conclusions.findings import Status
from benchmarks.sizes import size

TRIALS = size(1000, 2)
REPORT = read_report(Issue("", "```\nimport mxnet as mx\nmx.nd.ones(1).sum()\n```\nSegmentation fault"))
CRASH = observe(Outcome(signal="SIGSEGV", imported=True, library="mxnet"))
PASS = observe(Outcome(exit_code=0, imported=True, library="mxnet", finished=True))


def trial(dice: random.Random, rate: float) -> tuple[Status, int]:
    runs: list[Run] = []
    while (assessment := assess(REPORT, usual_builds(REPORT), runs)).wanted_runs:
        runs += [
            replace(run, state=State.DONE, observation=CRASH if dice.random() < rate else PASS)
            for run in assessment.wanted_runs
        ]
    return assessment.conclusion.status, len(runs)


def main() -> None:
    for rate in (0.05, 0.1, 0.3, 0.5, 0.8):
        dice = random.Random(1)
        results = [trial(dice, rate) for _ in range(TRIALS)]
        shares = ", ".join(
            f"{status} {count / TRIALS:.1%}"
            for status, count in Counter(status for status, _ in results).most_common()
        )
        print(
            f"crashes in {rate:.0%} of runs: {shares}; {sum(runs for _, runs in results) / TRIALS:.0f} runs on average"
        )


if __name__ == "__main__":
    main()
