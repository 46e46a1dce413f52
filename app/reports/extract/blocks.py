"""Cuts a post into blocks, by the fences that its writer meant rather than those that Markdown sees."""

import re
from dataclasses import dataclass, field

from app.reports import syntax
from app.reports.extract.statements import LOOKS_TYPED

_QUOTE = re.compile(r"^ {0,3}(?:>(?!>>|>$) ?){1,4}")
_FENCE = re.compile(
    r"```+|^\s*~~~+(?=[\w{}]*\s*$)|</?pre\b[^>\n]{0,80}>(?:<code\b[^>\n]{0,80}>)?|^\s*</?code>"
)
_LANGUAGE = re.compile(r"\s*(?:\{[^}]{0,40}\}|[\w+#.-]{0,20}(?: ?\d| console)?)\s*$")
_LANGUAGE_THEN_CODE = re.compile(
    r"\s*(?:i?python[23]?|py) +(?=import |from |def |class |>>>|[\w.]+ ?[=(])", re.I
)
_FENCED_OR_COMMENT = re.compile(r"(```.*?```)|<!--(?:(?!<!--).)*?-->", re.S)
_FALSE_FENCE = re.compile(r"('''|´´´)\w* *")
_TAG = re.compile(r"</?(?:details|summary|p|br|b|code)(?: open)? ?/?>")
_NUMBERED = re.compile(r" {0,6}(\d{1,4})(?:(?: ?[|:] ?|[ \t])(.*))?")
_TICKED = re.compile(r"^(?:\s*(?:\d{1,2}[.)]|[-*]) +(?=`[^`]*`\s*$)|(\s*))`([^`]*)`?\s*$|^([^`]*)`\s*$")


@dataclass
class Block:
    fenced: bool
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def read_blocks(text: str) -> list[Block]:
    """A fence may share its line with prose or code, and need not be closed."""
    blocks = [Block(fenced=False)]
    quoted = False  # the open fence stands in a quote
    false_fence = None  # the mark that stands for the open fence
    lines = _FENCED_OR_COMMENT.sub(r"\1", text).split("\n")
    for index, raw in enumerate(lines):
        if raw.rstrip() == false_fence:
            raw, false_fence = "```", None
        elif not blocks[-1].fenced and _is_false_fence(lines, index):
            raw, false_fence = "```", raw[:3]
        line = _QUOTE.sub("", raw) if quoted or not blocks[-1].fenced else raw
        first, *rest = _FENCE.split(line)
        if (
            rest
            and blocks[-1].fenced
            and "#" not in line
            and len(line) < 500
            and syntax.parse(line.lstrip(" >."))
        ):
            first, rest = line, []  # the fence stands in a string
        if first.strip() or not rest:
            _add(blocks[-1], first)
        for piece in rest:
            language = _LANGUAGE.match(piece) if len(piece) < 80 else None
            # A fence that names Python opens a block, even if the last one was left open.
            opens = not blocks[-1].fenced or piece.strip().lower() in ("python", "python3", "py")
            blocks.append(Block(fenced=opens))
            quoted = line != raw
            if opens and language and len(rest) == 1:
                continue
            if piece.strip():
                _add(blocks[-1], _LANGUAGE_THEN_CODE.sub("", piece, count=1).strip() if opens else piece)
    return [_without_line_numbers(block) for block in blocks if any(line.strip() for line in block.lines)]


def _is_false_fence(lines: list[str], index: int) -> bool:
    """People type quotes or accents for backticks. Below code, the same quotes open a string."""
    if not _FALSE_FENCE.fullmatch(lines[index]):
        return False
    above = next((line for line in reversed(lines[max(0, index - 3) : index]) if line.strip()), "")
    is_below_code = LOOKS_TYPED.match(above.lstrip()) or re.match(r"import \w|from \S+ import |\w+ = ", above)
    return "".join(lines[index + 1 : index + 2]).startswith(("import ", "from ")) and not is_below_code


def _without_line_numbers(block: Block) -> Block:
    """Code copied from an editor. IPython's tracebacks number their lines too, and are left alone."""
    numbered = [_NUMBERED.fullmatch(line) for line in block.lines]
    numbers = [int(found[1]) for found in numbered if found]
    if (
        len(numbers) < 2
        or numbers != list(range(numbers[0], numbers[0] + len(numbers)))
        or "-> " in block.text
        or syntax.parse(block.text)
    ):
        return block
    return Block(
        block.fenced,
        [found[2] or "" if found else line for found, line in zip(numbered, block.lines, strict=True)],
    )


def _add(block: Block, line: str) -> None:
    if block.fenced:
        block.lines.append(line.removesuffix("</code>").rstrip())
    else:
        line = _TAG.sub("", line).rstrip()
        block.lines.append(_TICKED.sub(r"\1\2\3", line) if line.count("`") in (1, 2) else line)
