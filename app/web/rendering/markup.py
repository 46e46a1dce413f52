"""Turns untrusted text into safe HTML."""

import functools
import re

import cmarkgfm
import nh3
from cmarkgfm.cmark import Options
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

MAX_RENDERED = 100_000  # characters; a longer text, or a huge table, takes seconds to render
MAX_TABLE_BARS = 4000
MAX_TAGS = 10_000  # cleaning time is quadratic in the nesting depth, and each `>` of a quote adds a level
MAX_HIGHLIGHTED = 30_000
LOG_HEAD, LOG_TAIL = 4000, 24_000

_IMAGE = re.compile(r'<img\b(?:[^<>]*?\bsrc="(https?://[^"<>]*)")?+[^<>]*+>')
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]{0,20}[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f]")
_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS - {"img", "area", "map"},
    attributes={"*": set(), "a": {"href"}, "ol": {"start"}},
    set_tag_attribute_values={"pre": {"tabindex": "0"}, "table": {"tabindex": "0"}},  # for keyboard scrolling
    url_schemes={"http", "https", "mailto"},
    url_relative="deny",
    link_rel="nofollow noopener noreferrer",
)


@functools.lru_cache(maxsize=64)
def markdown(text: str) -> Markup:
    """Render as GitHub does, but turn images into links: loading one would tell its host who is reading."""
    if len(text) > MAX_RENDERED or text.count("|") > MAX_TABLE_BARS:
        return preformatted(text)
    options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_HARDBREAKS
    html = cmarkgfm.github_flavored_markdown_to_html(strip_terminal_codes(text), options)
    if html.count("<") > MAX_TAGS:
        return preformatted(text)
    html = _IMAGE.sub(lambda image: f'<a href="{image[1]}">[image]</a>' if image[1] else "[image]", html)
    return Markup(_CLEANER.clean(html))


def preformatted(text: str) -> Markup:
    return Markup('<pre tabindex="0">{}</pre>').format(strip_terminal_codes(text))


@functools.lru_cache(maxsize=64)
def python_lines(code: str) -> list[Markup]:
    code = strip_terminal_codes(code)
    if len(code) > MAX_HIGHLIGHTED:
        return [escape(line) for line in code.rstrip("\n").split("\n")]
    html = highlight(code, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    return [Markup(line) for line in html.rstrip("\n").split("\n")]


def shorten_log(text: str) -> str:
    """Keep only the start and the end, because a browser is slow to lay out a long log."""
    if len(text) <= LOG_HEAD + LOG_TAIL:
        return text
    gap = f"[… {len(text) - LOG_HEAD - LOG_TAIL:,} characters are left out here …]"
    return f"{text[:LOG_HEAD]}\n{gap}\n{text[-LOG_TAIL:]}"


def inline_code(sentence: str) -> Markup:
    """Escape one of crashgrid's sentences, and show the parts between backticks as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(strip_terminal_codes(sentence)))))


def strip_terminal_codes(text: str) -> str:
    return _TERMINAL_CODES.sub("", text)
