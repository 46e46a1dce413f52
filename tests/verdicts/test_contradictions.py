"""The oracle sees a defect go, but something else in the report or in the runs says that it may not have."""

import pytest

from app.reports.edits import Edit, apply_edit
from app.reports.issue import Comment
from app.reports.origin import Origin, OriginKind
from app.reports.script import Script
from tests.support.outcomes import made_up_outcome
from tests.support.scripted import raised, read, settled

BUILDS = ["torch-2.8.0-mkldnn", "torch-2.14.1-mkldnn"]
PIVOTS = "RuntimeError: linalg.solve: pivots tensor must be contiguous along batch dimension"
LAYOUT = "RuntimeError: cummax does not support sparse layout strided views"
VERSION = "\nPyTorch version: 2.8.0\n"
WRONG_TITLE, SILENT_TITLE = "cumsum returns wrong values", "pad does not raise for negative padding"


def python(*lines):
    return "```python\nimport torch\n" + "\n".join(lines) + "\n```\n"


def block(text):
    return f"```\n{text}\n```\n"


def both(actual, expected):
    return f"Actual:\n{block(actual)}Expected:\n{block(expected)}"


def ends(*texts, error=None, caught=None, at="", signal=None):
    """The script's prints give `texts` in order. An error comes from the last line that contains `at`."""

    def outcome(code):
        lines = dict(enumerate(code.rstrip().split("\n"), 1))
        places = [number for number, line in lines.items() if "print(" in line]
        printed = tuple(((place,), f"{text}\n") for place, text in zip(places, texts, strict=False))
        number = max((number for number, line in lines.items() if at in line), default=0)
        frame = f'  File "script.py", line {number}, in <module>\n    {lines.get(number, "").strip()}'
        trace = f"Traceback (most recent call last):\n{frame}\n{error or caught}\n"
        return made_up_outcome(
            "".join(text for _, text in printed) + (trace if error else ""),
            None if signal else int(bool(error)),
            signal,
            imported=True,
            finished=not (error or signal),
            raised=(trace,) if error or caught else (),
            printed=printed,
            library="pytorch",
        )

    return outcome


def only_with(word, ending):
    return lambda code: (ending if word in code else ends())(code)


def status(report, old, new):
    endings = dict(zip(BUILDS, (old, new), strict=True))
    return settled(report, lambda script, build: endings[build](script.code), BUILDS)[0].conclusion.status


SOLVE = python("x = torch.ones(2, 2)", "y = torch.linalg.solve(x, x)")
CRASH = SOLVE + block(PIVOTS) + VERSION
AGAIN = Comment(
    "The fix is incomplete, try\n" + python("x = torch.eye(3)", "torch.linalg.solve(x, x)"), "bob"
)
TWO_PRINTS = python("x = torch.ones(3).cumsum(0)", "print(x[0])", "print(x[2])")
PRINT = python("print(torch.ones(3).cumsum(0))")
PAD = python("x = torch.ones(2)", "y = torch.nn.functional.pad(x, (-5, 0))", "print(y.sum())")
ASKS = "It silently succeeds. It should raise a RuntimeError." + VERSION


@pytest.mark.parametrize(
    ("remark", "comments", "expected"),
    [
        ("", [], "fixed"),
        ("It works on 2.14.1.", [], "fixed"),
        ("It also crashes on 2.14.1.", [], "likely_fixed"),
        ("I also reproduced it on nightly 2.15.0.dev20260902.", [], "likely_fixed"),
        ("", ["Crashes on 2.8.0 and still crashes on 2.14.1"], "likely_fixed"),
        ("", ["Same here with torch 2.14.1"], "likely_fixed"),
    ],
)
def test_a_fix_must_come_after_every_version_that_is_said_to_fail(remark, comments, expected):
    assert status(read(CRASH + remark, *comments), ends(error=PIVOTS), ends()) == expected


def test_an_except_that_caught_the_failure_may_catch_a_new_one():
    report = read(
        python("try:", "    torch.linalg.solve(1, 2)", "except Exception:", "    pass") + block(PIVOTS)
    )
    old = ends(caught=PIVOTS, at="solve")
    assert status(report, old, ends(caught=LAYOUT, at="solve")) == "changed"
    assert status(report, old, ends()) == "fixed"


@pytest.mark.parametrize(("value", "expected"), [("3.", "fixed"), ("nan", "likely_fixed")])
def test_a_crash_that_is_gone_must_leave_the_result_that_the_report_gives(value, expected):
    report = read(f"{PRINT}{block(PIVOTS)}Expected output:\n{block('tensor([1., 2., 3.])')}{VERSION}")
    assert status(report, ends(error=PIVOTS), ends(f"tensor([1., 2., {value}])")) == expected


def test_an_error_that_only_names_the_operator_does_not_hide_its_wrong_result():
    body = python("print(torch.max_pool2d(torch.ones(1, 2, 2), 2))") + both("tensor(7.)", "tensor(1.)")
    old = ends(error="RuntimeError: max_pool2d: stride must be given explicitly")
    assert (
        status(read(body, title="max_pool2d returns wrong values"), old, ends("tensor(7.)")) == "still_broken"
    )


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [(1, 3, "fixed"), (1, 9, "still_broken"), (1, 1, "changed"), (3, 1, "changed")],
)
def test_each_line_must_have_its_own_right_result(first, second, expected):
    report = read(TWO_PRINTS + both("tensor(7.)\ntensor(9.)", "tensor(1.)\ntensor(3.)"), title=WRONG_TITLE)
    new = ends(f"tensor({first}.)", f"tensor({second}.)")
    assert status(report, ends("tensor(7.)", "tensor(9.)"), new) == expected


@pytest.mark.parametrize(("second", "expected"), [("True", "fixed"), ("False", "likely_fixed")])
def test_the_wrong_result_must_be_gone_from_every_print(second, expected):
    report = read(f"{TWO_PRINTS}Both print False, but should be True.{VERSION}", title=WRONG_TITLE)
    assert status(report, ends("False", "False"), ends("True", second)) == expected


@pytest.mark.parametrize("wrong", ["tensor([1., 2.], dtype=torch.float64)", "tensor([1., 2.])"])
def test_an_array_of_another_type_is_not_the_pasted_one(wrong):
    report = read(f"{PRINT}Output:\n{block(wrong)}{VERSION}", title="cumsum returns wrong dtype")
    assert status(report, ends(wrong), ends("tensor([1, 2])")) == "likely_fixed"


def test_a_pasted_type_is_output_and_not_a_script():
    body = python("print(torch.ones(3).cumsum(0).dtype)") + both("torch.float64", "torch.float32")
    assert status(read(body, title=WRONG_TITLE), ends("torch.float64"), ends("torch.float32")) == "fixed"


def minimised(report):
    script = Script("import torch\ntorch.linalg.solve(torch.ones(1, 1), 1)\n")
    return apply_edit(report, Edit(script), Origin(OriginKind.MINIMIZED))


def test_minimising_does_not_drop_the_script_that_still_fails():
    old = ends(error=PIVOTS, at="solve")
    assert status(minimised(read(CRASH)), old, ends()) == "fixed"
    assert status(minimised(read(CRASH, AGAIN)), old, only_with("eye", old)) == "still_broken"
    assert status(minimised(read(CRASH)), old, only_with("(x, x)", ends(error=LAYOUT))) == "changed"


def test_a_signal_that_is_gone_leaves_doubt_if_a_comment_has_it_or_an_error_was_asked_for():
    body, dies = f"{SOLVE}Segmentation fault.{VERSION}", ends(signal="SIGSEGV")
    assert status(read(body), dies, ends()) == "fixed"
    assert status(read(body, AGAIN), dies, only_with("eye", dies)) == "likely_fixed"
    assert status(read(f"{body}It should raise an error instead."), dies, ends()) == "likely_fixed"


@pytest.mark.parametrize(
    ("script", "at", "expected"),
    [
        (PAD, "pad(", "fixed"),
        (PAD, "sum(", "likely_fixed"),
        (PAD.replace("print(y.sum())", "torch.nn.functional.pad(x, (0, -5))"), "pad(", "likely_fixed"),
    ],
)
def test_an_error_that_is_known_only_by_its_class_must_come_from_the_one_call(script, at, expected):
    assert status(read(script + ASKS, title=SILENT_TITLE), ends("0"), ends(error=LAYOUT, at=at)) == expected


def test_an_assertion_that_held_for_the_reporter_shows_no_regression():
    report = read(python("assert torch.ones(3).cumsum(0).isnan().any()") + VERSION, title=WRONG_TITLE)
    assert status(report, ends(), ends(error="AssertionError")) == "blocked"
    assert status(report, ends(error="AssertionError"), ends()) == "fixed"


@pytest.mark.parametrize(
    ("operator", "expected"), [("max_pool2d", "still_broken"), ("conv_transpose", "blocked")]
)
def test_the_same_words_from_another_operator_are_another_error(operator, expected):
    words = "expected input dimension to be positive, nonzero"
    fails = ends(error=f"RuntimeError: {operator}: {words}")
    assert status(read(SOLVE + block(f"max_pool2d: {words}")), fails, fails) == expected


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        ("AttributeError: 'str' object has no attribute 'removeprefix'", "likely_fixed"),
        ("AttributeError: module 'itertools' has no attribute 'batched'", "likely_fixed"),
        ("AttributeError: 'Solver' object has no attribute 'pivots'", "fixed"),
    ],
)
def test_what_an_older_python_lacks_is_no_proved_fix(error, expected):
    assert status(read(SOLVE + block(error) + VERSION), ends(error=error), ends()) == expected


def test_a_syntax_error_that_the_library_raises_is_its_failure():
    error = "SyntaxError: unable to parse the equation of this einsum"
    fails = raised(error, "/opt/site-packages/torch/functional.py", library="pytorch")
    assert (
        status(read(SOLVE + block(error) + VERSION), lambda code: fails, lambda code: fails) == "still_broken"
    )
