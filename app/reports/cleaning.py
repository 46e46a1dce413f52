"""Undoes what editors, mail and web pages do to text."""

import html
import re

from app.text import valid_text

_ENTITY = re.compile(r"&(?:[a-z]{2,6}|#\d{2,5}|#x[0-9a-fA-F]{2,4});")
_CHARACTERS = str.maketrans(
    dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060")
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000\f", " ")
)
_SCROLL_MARK = re.compile(r"(?<= {8})\[\d+/\d+\] *$", re.M)  # tmux writes its position over the first line
_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
# Inside a plainly quoted string, a typographic quote is the script's data.
_STRING_OR_QUOTE = re.compile(r"""(?<!\w)[bfru]?(?:"[^"\n]{0,300}"|'[^'\n]{0,300}')|[“”„‘’]""")


def clean(text: str) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), valid_text(text))
    text = re.sub(r"\r+\n?", "\n", text).translate(_CHARACTERS)
    text = _SCROLL_MARK.sub("", text)
    if text.isascii():
        return text
    return _STRING_OR_QUOTE.sub(
        lambda found: found[0] if len(found[0]) > 1 else found[0].translate(_QUOTES), text
    )
