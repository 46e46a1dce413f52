"""Reading never raises, and what it offers as a script is Python."""

import ast
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from app.failures.signature import signature_of
from app.failures.similarity import index_terms
from app.reader_process import reader
from app.reports.issue import Comment, Issue
from app.reports.read import read_report
from app.reports.report import Report

TESTS = Path(__file__).parent.parent
FIXTURES = [tomllib.loads(path.read_text()) for path in sorted(TESTS.glob("*/*/*.toml"))]
TEXTS = [fixture.get("body") or fixture["text"] for fixture in FIXTURES]
LINES = sorted({line for text in TEXTS for line in text.split("\n")})
STORED = TypeAdapter(Report)

debris = st.text(st.characters(), max_size=12) | st.sampled_from(
    [*"\0\x01\x0c\r\t`'\"\\([:#@;", "\ud800", "&#0;", "&#13;"]
)
shuffled = st.lists(
    st.tuples(st.sampled_from(LINES) | debris, st.sampled_from(["\n", "\n", "\n ", " ", ""])), max_size=25
).map(lambda pairs: "".join(line + gap for line, gap in pairs))


@st.composite
def damaged(draw):
    text = draw(st.sampled_from(TEXTS))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(debris) + text[start + draw(st.integers(0, 8)) :]
    return text


@pytest.mark.long
@settings(max_examples=600)
@given(title=debris, body=shuffled | damaged(), comment=shuffled)
def test_any_issue_is_read(title, body, comment):
    report = read_report(Issue(title, body, (Comment(comment),)))
    for candidate in report.candidates:
        ast.parse(candidate.script.code)
    if report.failure:
        assert signature_of(report.failure).text
        assert all(index_terms(report.failure))
    assert STORED.validate_json(STORED.dump_json(report)) == report


@given(shuffled | damaged())
def test_a_bare_script_is_always_tried(code):
    assert read_report(Issue(body=code, is_script=True)).likeliest


def test_code_too_deep_for_the_parser_is_no_script():
    for code in ["x = " + "-" * 20_000 + "1", "x = " + "(" * 5000 + ")" * 5000, "x" + ".a" * 30_000 + "()"]:
        report = read_report(Issue(body=f"```\nimport mxnet\n{code}\n```"))
        assert not any(code in candidate.script.code for candidate in report.candidates)


def test_a_bracket_before_a_long_number_does_not_stall_the_reader():
    report = reader.read(
        Issue(body=f"ValueError: bad ({'7' * 200}x\n\n    ValueError: bad ({'7' * 200}y"), ()
    )
    assert not report.fault
    assert signature_of(report.failure).text


def test_many_brackets_that_never_close_are_read_within_the_readers_limit():
    assert not reader.read(Issue(body="('Version', '1.5.4'-----------\n" * 8000), ()).fault
