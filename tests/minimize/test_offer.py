"""Which edit a smaller script becomes."""

from dataclasses import replace

from app.libraries.registry import RELEASES
from app.minimize.offer import choose_edit
from app.reports.edits import Edit
from app.reports.read import read_report
from app.reports.script import Script
from app.runs.observation import observe
from app.runs.run import State
from app.verdicts.assess import assess
from tests.support.outcomes import made_up_outcome
from tests.support.reports import POOLING_ERROR, TOPK, TOPK_ERROR, issue

OLD, NEW = "1.5.1-cpu", "1.8.0-cpu"
PASS = made_up_outcome("", 0, imported=True, finished=True)


def prints(*lines):
    return replace(PASS, printed=tuple(((number,), f"{text}\n") for number, text in enumerate(lines, 2)))


def offered(title, body, before, code, after):
    """`before` and `after` have the outcomes of the original and of the smaller script, by build id."""
    report, runs = read_report(issue(1, title=title, body=body)), []
    while (original := assess(report, before, runs)).wanted_runs:
        runs += [
            replace(run, state=State.DONE, observation=observe(before[run.build_id]))
            for run in original.wanted_runs
        ]
    assert original.cells[0].verdict == "reproduced"
    return choose_edit(report, original, Edit(Script(code)), RELEASES.find(OLD), after, RELEASES)


FAILS = {OLD: made_up_outcome(TOPK_ERROR, 1, imported=True), NEW: PASS}
SMALL = "import mxnet as mx\nmx.nd.topk(mx.nd.ones(1, dtype='float16')).asnumpy()\n"


def test_nothing_is_typed_while_the_report_matches():
    assert offered("A crash", issue(1, TOPK).body, FAILS, SMALL, FAILS) == Edit(Script(SMALL))


def test_a_script_that_fails_in_another_way_is_not_offered():
    other = {OLD: made_up_outcome(POOLING_ERROR, 1, imported=True)}
    assert offered("A crash", issue(1, TOPK).body, FAILS, SMALL, other) is None


def test_a_lost_mark_is_replaced_by_the_error_of_the_run():
    def raises(line):
        trace = f'Traceback (most recent call last):\n  File "script.py", line 2, in <module>\n    {line}\n'
        inner = '  File "/env/site-packages/mxnet/ndarray/ndarray.py", line 9, in reshape\n    raise error\n'
        return {
            OLD: made_up_outcome(f"{trace}{inner}ValueError: the size differs\n", 1, imported=True),
            NEW: PASS,
        }

    marked, smaller = "mx.nd.ones(6).reshape(4)  # error", "mx.nd.ones(1).reshape(4)"
    body = f"```python\nimport mxnet as mx\n{marked}\n```"
    edit = offered("It crashes", body, raises(marked), f"import mxnet as mx\n{smaller}\n", raises(smaller))
    assert edit.expected == "ValueError: the size differs"


def test_only_the_wrong_result_is_typed_if_the_report_has_no_right_one():
    code = "import mxnet as mx\nprint(mx.nd.ones(3).sum().asscalar())\n"
    body = f"```python\n{code}print(mx.nd.ones(2).max().asscalar())\n```\n```\n7.0\n1.0\n```"
    before = {OLD: prints("7.0", "1.0"), NEW: prints("3.0", "1.0")}
    edit = offered("sum gives the wrong result", body, before, code, {OLD: prints("7.0")})
    assert (edit.wrong, edit.right) == ("7.0", None)
