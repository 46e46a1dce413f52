"""The search alone: `holds` runs each script here, with a stand-in for the failing operator."""

import ast
import contextlib
import io

import pytest

from app.minimize.edits.tree import count_lines
from app.minimize.search import shrink_script
from app.reports.script import Script


class Crash(Exception):
    pass


def operator(*values, mode=None, **others):
    if mode == "bad":
        raise Crash


def needs_five(*values):
    if values and isinstance(values[0], int) and values[0] >= 5:
        raise Crash


def needs_equal(one, other):
    if one == other and one > 1:
        raise Crash


def crashes(script):
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            exec(
                script.code,
                {"op": operator, "five": needs_five, "equal": needs_equal, "__name__": "__main__"},
            )
    except Crash:
        return True
    except Exception:
        pass
    return False


def smallest(code, holds=crashes, **options):
    return [Script(code), *shrink_script(Script(code), holds, **options)][-1].code


BAD = "op(mode='bad')\n"
SHRINKS = {
    "statements": ("import os\na = 1\nop(mode='bad')\nprint(a, os)", BAD),
    "arguments": ("op(1, [2, 3], mode='bad', axis=4)", BAD),
    "a function": ("def f(x, how='bad'):\n    y = x + 1\n    return op(y, mode=how)\nprint(f(3))", BAD),
    "nested functions": ("def g(m): op(mode=m)\ndef f(m): g(m)\nif __name__ == '__main__': f(m='bad')", BAD),
    "a function called twice": ("def f(m): op(mode=m)\nf('good')\nf('bad')", BAD),
    "a loop over a list": ("for m in ['good', 'bad', 'worse']:\n    op(mode=m)", BAD),
    "the last turn of a loop": ("for i in range(6):\n    five(i)", "five(5)\n"),
    "branches": ("if 1 > 2:\n    pass\nelse:\n    try:\n        op(mode='bad')\n    finally:\n        a = 1", BAD),
    "with": ("import contextlib\nwith contextlib.suppress(KeyError):\n    op(mode='bad')", BAD),
    "constants": ("A, B = 'bad', 3\nC = A\nop(B, mode=C)", BAD),
    "steps": ("op(mode=str('bad'.lower()[:3]).strip())", "op(mode='bad'.strip())\n"),
    "a count": ("five(1280)", "five(5)\n"),
    "numbers that must agree": ("equal(48, 48)", "equal(2, 2)\n"),
    "a change in place": ("a = []\nb = []\nb.append(1)\na.append('bad')\nop(mode=a[0])", "a = []\na.append('bad')\nop(mode=a[0])\n"),
}  # fmt: skip


@pytest.mark.parametrize(("code", "expected"), SHRINKS.values(), ids=SHRINKS)
def test_it_shrinks(code, expected):
    assert count_lines(smallest(code)) == count_lines(expected)
    assert len(smallest(code)) <= len(expected)


def test_a_trace_takes_it_to_the_failing_line_in_one_attempt():
    junk = [f"a{n} = {n}\nprint(a{n})" for n in range(20)]
    code = "\n".join(["how = 'bad'", *junk, "op(mode=how)", *junk])
    first = next(shrink_script(Script(code), crashes, blamed=[42]))
    assert first.code == "how = 'bad'\nop(mode=how)\n"


def test_a_wrong_trace_does_no_harm():
    assert smallest("a = 1\nop(mode='bad')\nb = 2", blamed=[1, 999]) == BAD


def test_no_attempt_is_repeated_or_wasted_on_an_undefined_name():
    tried = []
    smallest("a = [1]\nb = a + a\nc = b + b\nfive(len(c + c))", lambda s: tried.append(s.code) or crashes(s))
    assert len(tried) == len(set(tried))
    for code in tried:
        with contextlib.suppress(Crash, TypeError, AttributeError):
            exec(code, {"five": needs_five})


def test_no_number_becomes_zero():
    assert smallest("f(900, 3)", lambda script: script.code.count(",") == 1) == "f(1, 1)\n"


def test_variables_and_arguments_go_unless_they_matter():
    script = Script("f()\n", {"A": "1", "B": "2"}, ["--rate", "3", "--bad", "--size", "4"])
    *_, last = shrink_script(script, lambda s: "f()" in s.code and "B" in s.env and "--bad" in s.args)
    assert (last.env, last.args) == ({"B": "2"}, ["--bad"])


def test_it_ends_when_told_with_what_it_has():
    tried = []
    code = "\n".join(f"print({n})" for n in range(40)) + "\n" + BAD
    result = smallest(code, lambda s: tried.append(s) or crashes(s), is_over=lambda: len(tried) >= 3)
    assert len(tried) == 3
    assert crashes(Script(result))


def test_an_f_string_stays_as_the_old_python_read_it():
    text = """f"{d['k']!r:>{4}}" """.strip()
    assert text in smallest(
        f"a = 1\nf({text})", lambda script: text in script.code and "a =" not in script.code
    )


@pytest.mark.parametrize(
    "code", ["", "async = 1", "x = " + "1 + " * 2000 + "1"], ids=["empty", "old", "deep"]
)
def test_code_that_cannot_be_edited_is_left_alone(code):
    assert smallest(code, lambda script: False) == code


def test_every_attempt_is_python_whatever_the_grammar():
    code = """
from a import b, c as d
from e import *
@b(1)
class K(d, metaclass=b):
    x: int = 3
    @property
    async def f(self, *p, q=2, **r):
        async with b as (s, t): await s
def g(n, m=[1, 2]):
    global z
    while n:
        n -= 1
        if n: continue
        yield {**m, 1: lambda y=2: y}, {n}, m[1:2, ...], -n if n else ~n
    else: return
try: z, *w = g(*b, **d)
except (b, d) as error: raise d from error
else: del z
for i, (j, k) in zip(b, d): assert i and j or k, 'no'
"""
    tried = []
    smallest(code, lambda script: tried.append(ast.parse(script.code)))
    assert len(tried) > 30
    assert smallest(code, lambda script: True).strip() == ""
