"""Whatever a report says, it stays text in the exported file."""

import ast

from hypothesis import example, given
from hypothesis import strategies as st

from app.export.pytest_file import caveat, write_regression_test
from app.libraries.mxnet import MXNET
from app.reports.script import Script
from tests.support.matrices import assessment, cell

TRICKS = st.sampled_from(
    ['"', '"""', "'''", "\\", "\n", "\r", "\0", "\f", "\x1b[2J", "\u202e", "{name}", " ", "é"]
)
TEXT = st.lists(TRICKS | st.text(max_size=3), max_size=12).map("".join)


def exported(title="A crash", code="pass\n", env=None, args=(), number=None):
    return write_regression_test(assessment(Script(code, env or {}, list(args))), MXNET, title, number)


def shape(source):
    """The program without its strings and names."""
    return [type(node) for node in ast.walk(ast.parse(source, feature_version=(3, 7)))]


@given(TEXT, TEXT, TEXT)
@example('"""\nimport os\n"""', '"""; import os; """\\', "'); import os; ('")
@example("# coding: utf-7", 'ends in quotes ""', "\ud800")
def test_no_text_changes_the_program(title, code, word):
    source = exported(title, code, {word: word}, [word])

    assert shape(source.encode()) == shape(exported(env={"A": "b"}, args=["c"]))
    assert next(node.value.value for node in ast.parse(source).body if isinstance(node, ast.Assign)) == code
    assert source.replace("\n", "").isprintable()


def test_the_name_comes_from_the_title_and_the_number():
    source = exported("[Bug] topk can't take float16", number=101)

    assert "def test_bug_topk_cant_take_float16_101(" in source
    assert "https://github.com/apache/mxnet/issues/101" in source
    assert "def test_reported_bug(" in exported("崩溃")
    assert "def test_reported_bug(" in exported("x" * 5000)


def test_the_script_stays_readable():
    code = 'import mxnet as mx\n\nif True:\n    print("día", mx.nd.ones(1))\n'

    assert code in exported(code=code)


def test_there_is_no_test_without_a_script():
    assert write_regression_test(assessment(None), MXNET, "A crash") is None


def test_a_matrix_with_one_side_gets_a_caveat():
    script, fails, passes = Script("pass"), cell("1.5.1-cpu", "reproduced"), cell("1.6.0-cpu", "passed")

    assert caveat(assessment(script, fails, passes)) is None
    assert "passed on no build" in caveat(assessment(script, fails))
    assert "failed on no build" in caveat(assessment(script, passes))
