"""Issues whose scripts end as a test says: each operator has one outcome for each build."""

import re
from dataclasses import replace

from app.libraries.registry import RELEASES
from app.reports.issue import Comment, Issue
from app.reports.read import read_report
from app.runs.observation import observe
from app.runs.run import State
from app.verdicts.assess import assess
from tests.support.outcomes import made_up_outcome

BUILDS = ["1.5.1-cpu", "1.8.0-cpu"]
ERRORS = {
    "a": "ValueError: the mask has no rows",
    "b": "ValueError: padding cannot be negative",
    "g": "MXNetError: [10:00:00] src/a.cc:1: Check failed: assign(a, b): Incompatible attr in node x",
    "s": "Segmentation fault",
    "o": "ValueError: too large; build with USE_INT64_TENSOR_SIZE",
}
A, B, GENERAL, SEGFAULT, _ = (f"```\n{error}\n```\n" for error in ERRORS.values())
PASS = made_up_outcome(exit_code=0, imported=True, finished=True, printed=())


def code(operator):
    return f"```python\nimport mxnet as mx\nmx.nd.{operator}(mx.nd.ones(2))\n```\n"


def raised(error, file="/opt/site-packages/mxnet/x.py", line=2, library="mxnet"):
    frames = f'  File "script.py", line {line}, in <module>\n    call()\n  File "{file}", line 2, in call\n    check()'
    return made_up_outcome(
        f"Traceback (most recent call last):\n{frames}\n{error}", 1, imported=True, library=library
    )


def by_operator(**letters):
    """Each keyword gives an operator's outcome on the two builds: a key of ERRORS, or `p` for a pass."""

    def execute(script, build):
        operators = re.findall(r"(?m)^[^#\n]*?nd\.(\w+)\(mx", script.code)
        letter = next(
            (each for name in operators if (each := letters.get(name, "pp")[BUILDS.index(build)]) != "p"), "p"
        )
        if letter in "ps":
            return PASS if letter == "p" else made_up_outcome(signal="SIGSEGV", imported=True)
        return raised(ERRORS[letter])

    return execute


def read(body, *comments, title="It crashes", **fields):
    """The reporter is ann. A comment that is given as a string has no author."""
    posts = tuple(Comment(each) if isinstance(each, str) else each for each in comments)
    return read_report(Issue(title, body, posts, author="ann", **fields))


def settled(report, execute, builds=BUILDS, catalogue=RELEASES):
    scripts, runs = {each.script.hash: each.script for each in report.candidates}, []
    while wanted := assess(report, builds, runs, catalogue=catalogue).wanted_runs:
        for run in wanted:
            script = scripts[run.script_hash]
            seen = observe(execute(script, run.build_id), script.code)
            runs.append(replace(run, state=State.DONE, observation=seen))
    return assess(report, builds, runs, catalogue=catalogue), runs
