"""Cuts a post into blocks, by the fences that its writer meant rather than those that Markdown sees."""

import re
from dataclasses import dataclass, field

_QUOTE = re.compile(r"^ {0,3}(?:>(?!>>|>$) ?){1,4}")
_FENCE = re.compile(
    r"```+|^\s*~~~+(?=[\w{}]*\s*$)|</?pre\b[^>\n]{0,80}>(?:<code\b[^>\n]{0,80}>)?|^\s*</?code>"
)
_LANGUAGE = re.compile(r"\s*(?:\{[^}]{0,40}\}|[\w+#.-]{0,20}(?: ?\d| console)?)\s*$")
_LANGUAGE_THEN_CODE = re.compile(
    r"\s*(?:i?python[23]?|py) +(?=import |from |def |class |>>>|[\w.]+ ?[=(])", re.I
)
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.S)
_FALSE_FENCE = re.compile(r"^('''|´´´)\w* *\n(?=import |from )((?:(?!\1).*\n){1,300})\1 *$", re.M)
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
    for raw in _FALSE_FENCE.sub(r"```\n\2```", _COMMENT.sub("", text)).split("\n"):
        line = _QUOTE.sub("", raw) if quoted or not blocks[-1].fenced else raw
        first, *rest = _FENCE.split(line)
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


def _without_line_numbers(block: Block) -> Block:
    """Code copied from an editor. IPython's tracebacks number their lines too, and are left alone."""
    numbered = [_NUMBERED.fullmatch(line) for line in block.lines]
    numbers = [int(found[1]) for found in numbered if found]
    if (
        len(numbers) < 2
        or numbers != list(range(numbers[0], numbers[0] + len(numbers)))
        or "-> " in block.text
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
