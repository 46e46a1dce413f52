"""Splits a post into code blocks and other text, even where the fences (```) are not valid Markdown."""

import re
from dataclasses import dataclass, field

from app.reports.code import syntax
from app.reports.extract.statements import CODE_START
from app.screened import ScreenedPattern

_QUOTE = re.compile(r"^ {0,3}(?:>(?!>>|>$| > > ) ?){1,4}")
_FENCE = ScreenedPattern(
    r"```+|^\s*~~~+(?=[\w{}]*\s*$)|</?pre\b[^>\n]{0,80}>(?:<code\b[^>\n]{0,80}>)?|^\s*</?code>"
)
_LANGUAGE = re.compile(r"\s*(?:\{[^}]{0,40}\}|[\w+#.-]{0,20}(?: ?\d| console)?)\s*$")
_LANGUAGE_THEN_CODE = re.compile(
    r"\s*(?:i?python[23]?|py) +(?=import |from |def |class |>>>|[\w.]+ ?[=(])", re.I
)
_FENCED_OR_COMMENT = re.compile(
    r"""(```(?:'[^'\n]{0,200}```[^'\n]{0,200}'|"[^"\n]{0,200}```[^"\n]{0,200}"|.)*?```)"""
    r"|<!--(?:(?!<!--).)*?-->",
    re.S,
)
_MISTYPED_FENCE = re.compile(r"('''|´´´)\w* *")
_TAG = re.compile(r"</?(?:details|summary|p|br|b|code)(?: open)? ?/?>")
_NUMBERED = re.compile(r" {0,6}(\d{1,4})(?:(?: ?[|:] ?|[ \t])(.*))?")
_IN_BACKTICKS = re.compile(r"^(?:\s*(?:\d{1,2}[.)]|[-*]) +(?=`[^`]*`\s*$)|(\s*))`([^`]*)`?\s*$|^([^`]*)`\s*$")


@dataclass
class Block:
    fenced: bool
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def read_blocks(text: str) -> list[Block]:
    """A fence may share its line with prose or code, and the closing fence may be missing."""
    blocks = [Block(fenced=False)]
    quoted = False  # The open fence is inside a Markdown quote.
    mistyped_fence = None  # the characters that were typed instead of the open fence's backticks
    lines = (_FENCED_OR_COMMENT.sub(r"\1", text) if "<!--" in text else text).split("\n")
    for index, raw in enumerate(lines):
        if raw.rstrip() == mistyped_fence:
            raw, mistyped_fence = "```", None
        elif not blocks[-1].fenced and _is_mistyped_fence(lines, index):
            raw, mistyped_fence = "```", raw[:3]
        line = _QUOTE.sub("", raw) if quoted or not blocks[-1].fenced else raw
        first, *rest = _FENCE.split(line)
        may_be_code = blocks[-1].fenced and "#" not in line and len(line) < 500
        if rest and may_be_code and syntax.parse(line.lstrip(" >.")):
            first, rest = line, []  # The fence is inside a Python string.
        if first.strip() or not rest:
            _add_line(blocks[-1], first)
        for piece in rest:
            language = _LANGUAGE.match(piece) if len(piece) < 80 else None
            # A fence that names Python opens a block, even if the previous block was not closed.
            opens = not blocks[-1].fenced or piece.strip().lower() in ("python", "python3", "py")
            blocks.append(Block(fenced=opens))
            quoted = line != raw
            is_only_language = opens and language and len(rest) == 1
            if piece.strip() and not is_only_language:
                _add_line(blocks[-1], _LANGUAGE_THEN_CODE.sub("", piece, count=1).strip() if opens else piece)
    return [_without_line_numbers(block) for block in blocks if any(line.strip() for line in block.lines)]


def _is_mistyped_fence(lines: list[str], index: int) -> bool:
    """People type quotes or accents instead of backticks. Below code, the same quotes start a string."""
    if not _MISTYPED_FENCE.fullmatch(lines[index]):
        return False
    above = next((line for line in reversed(lines[max(0, index - 3) : index]) if line.strip()), "")
    is_below_code = CODE_START.match(above.lstrip()) or re.match(r"import \w|from \S+ import |\w+ = ", above)
    return "".join(lines[index + 1 : index + 2]).startswith(("import ", "from ")) and not is_below_code


def _without_line_numbers(block: Block) -> Block:
    """Remove line numbers that were copied from an editor, but not those of an IPython traceback."""
    matches = [_NUMBERED.fullmatch(line) for line in block.lines]
    numbers = [int(match[1]) for match in matches if match]
    is_numbered = len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    if not is_numbered or "-> " in block.text or syntax.parse(block.text):
        return block
    lines = [(match[2] or "") if match else line for match, line in zip(matches, block.lines, strict=True)]
    return Block(block.fenced, lines)


def _add_line(block: Block, line: str) -> None:
    if block.fenced:
        block.lines.append(line.removesuffix("</code>").rstrip())
    else:
        line = _TAG.sub("", line).rstrip()
        block.lines.append(_IN_BACKTICKS.sub(r"\1\2\3", line) if line.count("`") in (1, 2) else line)
