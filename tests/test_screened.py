import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.screened import ScreenedPattern

ATOMS = st.sampled_from(["a", "b", "ab", "B", "[ab]", r"\w", ".", "^", "(?<=a)", "(?<!b)", ""])
FORMS = ["{}{}", "(?:{}|{})", "({})?{}", "(?:{}){{1,2}}{}", "(?={}){}", "(?!{}){}", "(?i:{}){}", "(?:{})*?{}"]
PATTERNS = st.recursive(
    ATOMS, lambda parts: st.builds(str.format, st.sampled_from(FORMS), parts, parts), max_leaves=6
)


@given(PATTERNS, st.sampled_from([0, re.I]))
def test_it_gives_the_results_of_the_plain_pattern(pattern, flags):
    plain, screened = re.compile(pattern, flags), ScreenedPattern(pattern, flags)
    for text in ["", "a", "b", "A", "B", "c", "ab", "ba", "AB", "aab", "cBa", "abab", "bbB"]:
        assert [m.span() for m in screened.finditer(text)] == [m.span() for m in plain.finditer(text)]
        assert bool(screened.search(text)) == bool(plain.search(text))
        assert (screened.split(text), screened.sub("-", text)) == (plain.split(text), plain.sub("-", text))


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        (r"\w+(?:Error|Warning): ", ["Error", "Warning"]),
        (r"seg ?fault|bus error|page fault", ["bus error", "fault"]),
        (r" +(?=Traceback)", ["Traceback"]),
        (r"crash|\d+", [""]),
    ],
)
def test_it_looks_for_the_rarest_words(pattern, words):
    assert ScreenedPattern(pattern).words == words
