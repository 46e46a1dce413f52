import re

from hypothesis import given
from hypothesis import strategies as st

from app.caseless import CaselessPattern

PATTERN = r"(?P<Code>0xC0\S)|(?<![a-z])(?P<word>SIG\W?fpe|Ошибка)\b|^\(A\D"


@given(
    st.lists(st.sampled_from([*"xX0 (\nİ-a", "0xc0", "sIg", "FPE", "ошибка", "(a"]), max_size=12).map("".join)
)
def test_it_finds_what_ignorecase_finds(text):
    expected = [(match.span(), match.lastgroup) for match in re.finditer(PATTERN, text, re.I | re.M)]
    assert [
        (match.span(), match.lastgroup) for match in CaselessPattern(PATTERN, re.M).finditer(text)
    ] == expected
