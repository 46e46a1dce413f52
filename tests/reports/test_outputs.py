"""What a report says that its script prints, and when a printed text is the same."""

import pytest

from app.libraries.mxnet import MXNET
from app.reports.issue import Comment, Issue
from app.reports.read import read_report
from app.reports.values import is_same_output, read_values

CODE = "```python\nimport mxnet as mx\nx = mx.nd.ones(2)\nprint(x.sum())\n```\n"


def read(body, *comments, title="sum gives the wrong result"):
    return read_report(Issue(title, body, tuple(map(Comment, comments))))


def outputs(body, *comments):
    """The quotes that are only values."""
    quotes = [
        (each.text.strip(), str(each.side), read_values(each.text, MXNET))
        for each in read(body, *comments).quotes
    ]
    return [(text, side) for text, side, found in quotes if found.values and not found.words]


@pytest.mark.parametrize(
    ("pasted", "printed"),
    [
        ("[ 1.  2.]\n<NDArray 2 @gpu(0)>", "\n[1. 2.]\n<NDArray 2 @cpu(0)>"),
        ("array([ 1.,  2.], dtype=float32)", "[1. 2.]\n<NDArray 2 @cpu(0)>"),
        ("[1, 2]", "the result: [1.0 2.0]"),
        ("0.333", "0.33333334"),
        ("[ 0.30000001]", "[0.3]"),
        ("1.5e-03", "0.0015"),
        ("(2L, 3L)", "(2, 3)"),
        ("3", "[3.]"),
        ("[ nan  -inf]", "[-nan -inf]"),
        ("<type 'numpy.float32'>", "<class 'numpy.float32'>"),
        ("$ python a.py\n[12:00:01] src/a.cc:1: a note\nTrue", "True"),
        ("x⋅y - 1", "x*y - 1"),
        ("3", "a - b = 3"),
        ("<Fold object at 0x0000016421AA4288>", "<Fold object at 0x7f3a2c>"),
    ],
)
def test_the_same_output(pasted, printed):
    assert is_same_output(pasted, printed, MXNET)


@pytest.mark.parametrize(
    ("pasted", "printed"),
    [
        ("16777216", "16777217"),
        ("[0. 0.]", "[0.3 0. ]"),
        ("1.0", "1.04"),
        ("0.333", "0.334"),
        ("[0.5 0.33333334]", "[0.54 0.33333334]"),
        ("0.10000000149011612", "0.1"),
        ("[[1. 2.]]", "[1. 2.]"),
        ("[[1. 2.]\n [3. 4.]]", "[[1. 2. 3. 4.]]"),
        ("[1.]", "[1. 1.]"),
        ("[inf]", "[-inf]"),
        ("array([1.], dtype=float64)", "array([1.], dtype=float16)"),
        ("[]\n<NDArray 0x3 @cpu(0)>", "[]\n<NDArray 3x0 @cpu(0)>"),
        ("[1.]\nnot equal", "[1.]\nequal"),
        ("float32", "float16"),
        ("False", "True"),
        ("-0.0", "0.0"),
        ("x + 1", "x - 1"),
        ("1", "sin(1)"),
        ("2", "2*x"),
        ("x/y", "y/x"),
        ("x", "-x"),
        ("", ""),
    ],
)
def test_another_output(pasted, printed):
    assert not is_same_output(pasted, printed, MXNET)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("This prints 3, and I expected 2.", [("3", "shown"), ("2", "right")]),
        ("I expected [2.] but got [3.]", [("[2.]", "right"), ("[3.]", "shown")]),
        ("It returns 3 instead of 2.", [("3", "shown"), ("2", "right")]),
        ("It should return 2 rather than 3.", [("2", "right"), ("3", "wrong")]),
        ("It gives `nan`, which is wrong. NumPy gives 2.0.", [("nan", "wrong"), ("2.0", "right")]),
        ("With mxnet 1.4 it gives 2, which is correct. 1.5 gives 3.", [("2", "right"), ("3", "shown")]),
        ("On 1.4.1 it prints 5; on 1.5.1 it prints 3.", [("5", "shown"), ("3", "shown")]),
        ("It returns 3 outputs, and I get 2 warnings.", []),
        ("Output:\n```\n[3.]\n```\nExpected output:\n```\n[2.]\n```", [("[3.]", "shown"), ("[2.]", "right")]),
        ("## Expected behavior\n```\n[2.]\n```\n## Actual behavior\n```\n[3.]\n```", [("[2.]", "right"), ("[3.]", "wrong")]),
        ("```\nExpected: [2.]\nActual: [3.]\n```", [("[2.]", "right"), ("[3.]", "wrong")]),
        ("```\n[3.]  <- should be [2.]\n```", [("[2.]", "right")]),
        ("It prints\n\n[3.]\n<NDArray 1 @cpu(0)>\n\nwhich is wrong.", [("[3.]\n<NDArray 1 @cpu(0)>", "wrong")]),
        ("The two sums should be equal, but:\n```\n[3.]\n```", [("[3.]", "shown")]),
        ("The output is not what I expected:\n```\n[3.]\n```", [("[3.]", "wrong")]),
        ("It differs from the expected result:\n```\n[3.]\n```", [("[3.]", "unclear")]),
        ("It runs fine and prints:\n```\n[3.]\n```\nThat is wrong.", [("[3.]", "wrong")]),
        ("The call works and returns 3, but that makes no sense.", [("3", "unclear")]),
        ("On my laptop it works and gives 2. Here I get 3.", [("2", "right"), ("3", "shown")]),
        ("Nobody would expect nan here.", [("nan", "wrong")]),
        ("I would like to see:\n```\n[2.]\n```\nWhat happens:\n```\n[3.]\n```", [("[2.]", "right"), ("[3.]", "shown")]),
        ("According to the current docs the result is 2. I see 3.", [("2", "right"), ("3", "shown")]),
        ("## Actual vs expected result\n```\n[3.]\n```", [("[3.]", "shown")]),
    ],
)  # fmt: skip
def test_text_below_a_script(text, expected):
    assert outputs(CODE + text) == expected


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("print(x.sum())  # got 3, expected 2", [("3", "shown"), ("2", "right")]),
        ("x.sum().asscalar()  # 3.0 (should be 2.0)", [("3.0", "wrong"), ("2.0", "right")]),
        ("print(x.sum())\n# [3.] <- wrong\nx += 1", [("[3.]", "wrong")]),
        ("print(x.sum())  # 2", [("2", "unclear")]),
    ],
)
def test_a_comment_in_the_script(statement, expected):
    assert outputs(f"```python\nx = mx.nd.ones(2)\n{statement}\n```") == expected


def session(value, call="mx.nd.ones(2).sum()"):
    return f"```\n>>> import mxnet as mx\n>>> {call}\n{value}\n```\n"


def test_a_session_with_numpy_alone_gives_the_right_result():
    reference = "```\n>>> import numpy\n>>> numpy.ones(2).sum()\n2.0\n```\n"
    assert outputs(reference + session("[3.]")) == [("2.0", "right"), ("[3.]", "shown")]


def test_the_output_of_one_of_two_scripts_may_be_the_right_one():
    two_scripts = read(session("[2.]") + "And then:\n" + session("[3.]", "mx.nd.ones(2).nansum()"))
    assert [each.is_contrast for each in (*two_scripts.candidates, read(CODE).likeliest)] == [
        True,
        True,
        False,
    ]


def test_a_strangers_output_is_no_quote_unless_it_comes_with_an_offered_script():
    assert outputs(CODE, f"Here is mine:\n{session('[2.125]')}") == []


NUMPY_ERROR = '```\n>>> import numpy\n>>> numpy.ones(-1)\nTraceback (most recent call last):\n  File "<stdin>", line 1, in <module>\nValueError: negative dimensions are not allowed\n```\n'


@pytest.mark.parametrize(
    ("text", "wanted", "failure"),
    [
        (f"{NUMPY_ERROR}MXNet accepts it:\n{CODE}", "ValueError: negative dimensions are not allowed", None),
        (f"{CODE}No error is raised. It should raise a `ValueError`.", "ValueError", None),
        (f"{CODE}It does not complain. It should raise:\n```\nValueError: the sum is empty\n```", "ValueError: the sum is empty", None),
        (f"{NUMPY_ERROR}MXNet does not check it:\n{CODE}```\nSegmentation fault\n```", None, "SIGSEGV: Segmentation fault"),
        (f"{CODE}It crashes without an error. It should raise an exception.", None, None),
        (f"{CODE}It should accept a NumPy array, but I get:\n```\nTypeError: an array is not supported\n```", None, "TypeError: an array is not supported"),
    ],
)  # fmt: skip
def test_an_error_that_the_report_asks_for_is_no_failure(text, wanted, failure):
    report = read(text, title="About sum")
    assert [each and each.headline for each in (report.wanted_error, report.failure)] == [wanted, failure]
    assert report.kind == ("wrong_result" if wanted else "crash")
