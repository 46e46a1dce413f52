"""Every valid statement is in the script, or a repair names it. A script past a limit is never run in part."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from app.reports.issue import Comment, Issue
from app.reports.read import read_report

OPENING = (
    "import mxnet as mx\nfrom mxnet.ndarray import array\ndef go(n):\n    return mx.nd.ones(n)\nx = go(1)"
)
# Each of these does something, so naming it would not be enough.
CODE = [
    "go (2)",
    "array([1, 2], dtype='int8')",
    "N: int = 2",
    "size: 'int' = 3",
    "x == go(3)",
    "x, go(4)",
    "{'a': go(5)}",
    "*first, last = go(6)",
    "+go(7)",
    "x += go(8)",
    "[go(n) for n in (1, 2)]",
    "print('Traceback (most recent call last):')",
    "fence = '```'",
    "opens = '<!--'",
    "closes = '-->'",
    "'''\nimport os\nos.abort()\n'''",
    'def documented():\n    """\n    >>> documented()\n    1\n    """\n    return go(9)',
    "import mxnet.gluon",
]
# These do nothing, or only fail. A block that is valid Python keeps them all the same.
LITERALS = ["(2, 3)", "{'a': 1}", "(1,) == (2,)", "'a string'", "1/0", "size: int"]
SUITES = [
    "class Batch:\n    'One step.'\n    scores: mx.nd.NDArray\n    Size: int = 2\n    other: 'Batch'",
    "def unfinished():\n    total: int\n    (1, 2)",
]
MATCH = "match x.shape:\n    case (1,) | (2, _):\n        go(10)"
OUTPUT = ["Killed", "cpu(0)", "tensor([1.0, 2.0])", "Warning: unknown", "weight (2, 3)"]


def read(text, *comments):
    return read_report(Issue("A report", f"Segmentation fault\n\n{text}", tuple(map(Comment, comments))))


def fenced(*blocks):
    return "\n\nThen:\n\n".join(f"```python\n{block}\n```" for block in blocks)


@given(
    st.lists(
        st.sampled_from([*CODE, *LITERALS, *SUITES, MATCH, *OUTPUT]), min_size=1, max_size=6, unique=True
    )
)
@example(["fence = '```'", "opens = '<!--'", "closes = '-->'"])
@example([*LITERALS, *SUITES, MATCH, *OUTPUT, "import mxnet.gluon"])
def test_a_valid_block_loses_only_the_lines_that_would_raise_a_name_error(statements):
    candidate = read(fenced("\n".join([OPENING, *statements]))).likeliest
    for statement in statements:
        is_named = any(f"`{statement}`" in note for note in candidate.repairs)
        assert (statement in candidate.script.code, is_named) == (
            statement not in OUTPUT,
            statement in OUTPUT,
        )


@given(st.lists(st.sampled_from(CODE[:-2] + SUITES + LITERALS + OUTPUT), min_size=1, max_size=6, unique=True))
@example(SUITES)
def test_in_a_block_with_other_text(statements):
    """Here a prompt in a docstring would start a session, and a second import another script."""
    candidate = read(fenced("\n".join(["$ cat repro.py", OPENING, *statements]))).likeliest
    for statement in statements:
        is_named = statement in LITERALS + OUTPUT and any(f"`{statement}`" in r for r in candidate.repairs)
        assert statement in candidate.script.code or is_named


@pytest.mark.parametrize("output", ["tensor([1., 2.])", "torch.float32", "loss: 0.5\n(2, 3)", "Killed"])
def test_a_block_of_output_is_no_script(output):
    assert not read_report(Issue("It crashes", fenced(output), library="pytorch")).candidates


def test_output_at_the_end_of_a_valid_block_is_still_read_as_output():
    code = "import torch\nprint(torch.ones(2) * 2)"
    report = read_report(Issue("Wrong result", fenced(f"{code}\ntensor([1., 2.])")))
    assert (report.likeliest.script.code, report.quotes[-1].text) == (f"{code}\n", "tensor([1., 2.])")


@given(st.lists(st.tuples(st.sampled_from([s for s in CODE if "\n" not in s]), st.booleans()), max_size=6))
def test_in_a_session(entries):
    slip = 'Traceback (most recent call last):\n  File "<stdin>", line 1, in <module>\nValueError: a slip\n'
    opening = "".join(f"{'...' if line[0] == ' ' else '>>>'} {line}\n" for line in OPENING.split("\n"))
    typed = "".join(f">>> {statement}\n{slip if slips else ''}" for statement, slips in entries)
    candidate = read(f"```\n{opening}{typed}```").likeliest
    for statement, _ in entries:
        assert statement in candidate.script.code or any(f"`{statement}`" in r for r in candidate.repairs)


def test_unfenced_code_above_a_string_that_starts_with_an_import():
    code = "import mxnet as mx\nmx.nd.ones(2).sum()\n" + CODE[-3]
    assert "mx.nd.ones(2).sum()" in read(code).likeliest.script.code


def test_settings_above_a_line_of_output_stay_with_their_script():
    code = "import os\nos.environ['A'] = '1'\nsome output here\nimport mxnet as mx\nmx.nd.ones(1)"
    assert "os.environ['A']" in read(fenced(code)).likeliest.script.code


def test_a_script_with_a_broken_line_counts_only_if_it_reproduces():
    report = read(fenced(code := "import mxnet as mx\nx = mx.nd.ones(2)\ny = mx.nd.topk(x, k=9))"))
    assert (report.likeliest, report.draft) == (None, f"{code}\n")
    assert "`y = mx.nd.topk(x, k=9))` is not valid Python" in report.unusable


def test_code_that_lacks_names_is_kept_for_the_editor():
    assert "net(batch)" in read(fenced("import mxnet as mx\nmx.nd.sum(net(batch))")).draft


def in_blocks(count, step="x{n} = x{before} + 1"):
    steps = (step.format(n=n, before=n - 1) for n in range(1, count))
    return fenced("import mxnet as mx\nx0 = mx.nd.ones(1)", *steps, f"the_end = x0.sum() + x{count - 1}")


def in_a_session(count):
    return "```\n>>> import mxnet as mx\n" + ">>> x = mx.nd.ones(1)\n" * count + ">>> the_end = x.sum()\n```"


def in_a_literal(count):
    return fenced("import mxnet as mx\na = mx.nd.array([\n" + "  [1, 2],\n" * count + "])\nthe_end = a.sum()")


def in_one_line(count):
    return ">>> import mxnet as mx" + " >>> x = mx.nd.ones(1)" * count + " >>> the_end = x.sum()"


@pytest.mark.parametrize(
    ("layout", "count"), [(in_blocks, 41), (in_a_session, 510), (in_a_literal, 310), (in_one_line, 900)]
)
def test_a_long_script_is_whole(layout, count):
    code = read(layout(count)).likeliest.script.code
    assert "the_end" in code
    assert len(code.splitlines()) > count


@pytest.mark.parametrize(
    ("layout", "count"), [(in_blocks, 300), (in_a_session, 5000), (in_a_literal, 21_000), (in_one_line, 5000)]
)
def test_a_script_past_the_limit_is_refused(layout, count):
    report = read(layout(count))
    assert (report.candidates, "too long" in report.unusable) == ((), True)


def test_a_script_that_goes_on_in_comments_past_the_limit_is_refused():
    steps = [fenced(f"x{n} = x{n - 1} + 1\nprint(x{n}, x0)") for n in range(1, 400)]
    assert not read(fenced("import mxnet as mx\nx0 = mx.nd.ones(1)"), *steps).likeliest


def test_a_long_log_below_a_script_does_not_cost_the_script():
    log = "[12:00:00] epoch: [1] accuracy=0.5\n" * 6000
    assert read(f"{fenced(OPENING)}\n```\n{log}```").likeliest


def test_an_escape_in_a_file_name_stays_an_escape():
    report = read(fenced('import mxnet as mx\nopen("\\ud800\\0.txt")\nmx.nd.ones(1)'))
    assert report.likeliest.requirements[0].what == r"the file `\ud800\x00.txt`"


OPERATORS = (
    "arccos arccosh arcsin arcsinh arctan arctanh argmax argmin argsort cbrt ceil cosh erf erfinv expm1 "
    "gammaln log10 log1p log2 nanprod nansum rcbrt rint rsqrt"
)
ERRORS = [f"```\n{letter * 3}Error: it broke\n```" for letter in "ABCDEFGHIJKL"]


@pytest.mark.parametrize(
    ("comments", "is_cut"),
    [
        ([f"`{name}` crashes too." for name in OPERATORS.split()], True),
        ([f"These crash too: {', '.join(OPERATORS.split())}."], True),
        (ERRORS, True),
        (["`arccos` crashes too.", *ERRORS[:2]], False),
    ],
)
def test_claims_past_a_limit_leave_an_open_claim(comments, is_cut):
    assert any(claim.is_unread for claim in read(fenced(OPENING), *comments).claims) == is_cut
