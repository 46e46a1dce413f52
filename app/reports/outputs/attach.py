"""Gives each script the outputs that the report states for it, tied to their statements where that is known."""

import ast
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from packaging.version import Version

from app.libraries.library import Library
from app.reports import syntax
from app.reports.extract.chains import Chain
from app.reports.extract.snippet import Snippet
from app.reports.needs import GPU
from app.reports.notes import Doubt
from app.reports.origin import DESCRIPTION
from app.reports.outputs import stated
from app.reports.prose import hints
from app.reports.report import Candidate, Side, StatedOutput

MAX_OUTPUTS, MAX_LINES = 30, 600
Outputs = tuple[StatedOutput, ...]

_ASKS_FOR_VERSION = re.compile(r"(?:print|[\w.]+\.__(?:version|file)__|[(), ])+(?:#.*)?")
_SEVERAL_ARE_WRONG = re.compile(
    r"(?i)\b(?:both|all (?:of them|three|lines))\b[^.\n]{0,40}\b(?:wrong|incorrect)"
)
_TYPE_IS_WRONG = re.compile(
    r"(?i)\b(?:wrong|incorrect|unexpected) (?:data |d)?type|\bdtype (?:is |was )?wrong"
)


def outputs_by_script(
    ways: Sequence[tuple[Candidate, Chain]], snippets: Sequence[Snippet], text: str, library: Library
) -> dict[str, Outputs]:
    """Return the outputs for each script's hash. One script may be pasted twice, with its output on two versions."""
    offered = [(way, chain) for way, chain in ways if not way.is_guess]
    offered = offered or [(way, chain) for way, chain in ways if way.adaptations]
    offered = [each for each in offered if DESCRIPTION in each[0].origin.posts[-1:]] or offered
    working = [(way, chain) for way, chain in ways if way.doubt is Doubt.SAID_TO_WORK]
    has_one_script = len({chain.code for _, chain in offered}) == 1
    outputs: dict[str, list[StatedOutput]] = {}
    for way, chain in offered:
        found = _outputs_of(chain, way.script.code, snippets, library)
        # Of several scripts, one may show the right behaviour, for contrast.
        if has_one_script or way.is_said_to_fail or any(each.side is not Side.SHOWN for each in found):
            on_gpu = GPU in way.requirements
            kept = [each for each in found if not (on_gpu and each.is_on_cpu and each.side is not Side.RIGHT)]
            outputs.setdefault(way.script.hash, []).extend(kept)
    for way, chain in working:
        if way.script.hash in outputs:
            found = _outputs_of(chain, way.script.code, snippets, library)
            outputs[way.script.hash] += [replace(each, side=Side.RIGHT) for each in found]
    return {
        key: _without_partial_answers(_of_newest_version(found), text)
        for key, found in outputs.items()
        if len(found) <= MAX_OUTPUTS
    }


def _without_partial_answers(outputs: Outputs, text: str) -> Outputs:
    """A right output shows a fix only if it answers the whole complaint. Without one, a fix is `changed`."""
    rights = [each.text for each in outputs if each.side is Side.RIGHT]
    hides_values = any("..." in right for right in rights)
    is_one_of_several = _SEVERAL_ARE_WRONG.search(text) and len("\n".join(rights).split("\n")) < 2
    lacks_type = _TYPE_IS_WRONG.search(text) and not re.search(r"float|int|bool", "".join(rights))
    is_partial = hides_values or is_one_of_several or lacks_type
    return tuple(each for each in outputs if not (is_partial and each.side is Side.RIGHT))


def _outputs_of(chain: Chain, code: str, snippets: Sequence[Snippet], library: Library) -> list[StatedOutput]:
    last = chain.snippets[-1]
    in_post = [each for each in snippets if each.post == last.post and not each.is_excerpt]
    references = [each for each in in_post if _is_reference(each, library)]
    is_alone = all(each in chain.snippets or each in references for each in in_post)
    passages = list(stated.read_passage(last.below, code, library, follows_code=not last.session))
    passages += (
        stated.read_passage(in_post[0].above, code, library, follows_code=False)
        if is_alone and in_post
        else []
    )
    in_comments, doubtful = _read_comments(code, library)
    pasted = [each for snippet in chain.snippets for each in _read_session(snippet, code, library)]
    pasted += [each for each, is_pasted in passages if is_pasted]
    # Prose also mentions inputs and rounds numbers, so pasted output and comments are trusted first.
    outputs = [*pasted, *in_comments]
    sides = {each.side is Side.RIGHT for each in outputs}
    outputs += [each for each, is_pasted in passages if (each.side is Side.RIGHT) not in sides]
    if is_alone and all(each.side is not Side.RIGHT for each in outputs):
        of_references = [each for snippet in references for each in _read_session(snippet, "", library)]
        outputs += [replace(each, side=Side.RIGHT) for each in of_references[-1:]]
    rights = {each.text for each in outputs if each.side is Side.RIGHT}
    has_only_rights = rights and all(each.side is Side.RIGHT for each in outputs)
    return (
        outputs + doubtful
        if has_only_rights and rights.isdisjoint(each.text for each in doubtful)
        else outputs
    )


def _is_reference(snippet: Snippet, library: Library) -> bool:
    intro = "".join(hints.clauses("\n".join(block.text for block in snippet.above)[-300:])[-1:])
    is_named = re.search(r"\bimport numpy\b", snippet.code) or stated.names_a_reference(intro, library)
    uses_library = library.scripts.used_by.search(snippet.code) or f"{library.scripts.alias}." in snippet.code
    return bool(is_named and not uses_library)


def _read_session(snippet: Snippet, code: str, library: Library) -> Outputs:
    intro = "".join(hints.clauses("\n".join(block.text for block in snippet.above)[-300:])[-1:])
    typed, outputs = list[str](), list[StatedOutput]()
    for entry in snippet.session[: 10 * MAX_OUTPUTS]:
        lines = tuple(range(len(typed) + 1, len(typed) + len(entry.typed) + 1))
        typed += entry.typed
        if entry.output and not _ASKS_FOR_VERSION.fullmatch("".join(entry.typed)):
            remark = " ".join(syntax.comments_in("\n".join(entry.typed)))
            side = Side.WRONG if stated.side_of(remark, library) is Side.WRONG else Side.SHOWN
            outputs += [
                replace(each, lines=lines) for each in stated.read_pasted(entry.result, side, intro, library)
            ]
    return move_outputs(outputs, "\n".join(typed), code)


def _read_comments(code: str, library: Library) -> tuple[list[StatedOutput], list[StatedOutput]]:
    """Return the outputs in the comments of `print` calls, and apart from them those that are only a value."""
    tree, lines, outputs = syntax.parse(code), code.split("\n"), list[StatedOutput]()
    for node in syntax.walk(tree) if tree and "#" in code else ():
        call = node.value if isinstance(node, ast.Expr) else None
        if isinstance(node, ast.Expr) and isinstance(call, ast.Call) and syntax.called_name(call) == "print":
            span = tuple(range(node.lineno, (node.end_lineno or 0) + 1))
            found = stated.read_comment(syntax.comment_on(node, lines), library)
            outputs += [replace(each, lines=span) for each in found]
    unclear = [replace(each, side=Side.SHOWN) for each in outputs if each.side is Side.UNCLEAR]
    return [each for each in outputs if each.side is not Side.UNCLEAR], unclear


def _of_newest_version(outputs: list[StatedOutput]) -> Outputs:
    """What an older version printed may be right, or wrong in another way, so it is on neither side."""
    observed = [each for each in outputs if each.side is not Side.RIGHT]
    newest = max((Version(each.version) for each in observed if each.version), default=None)
    older = [each for each in observed if each.version and Version(each.version) != newest]
    return tuple(dict.fromkeys(each for each in outputs if each not in older))


def move_outputs(outputs: Iterable[StatedOutput], old_code: str, new_code: str) -> Outputs:
    """Follow each output's statement into a changed script. If the statement is gone, the output has no lines."""
    outputs = tuple(outputs)
    old, new = (
        re.sub(r"#.*|\bprint\b|\brepr\b|[() \t]", "", code).split("\n") for code in (old_code, new_code)
    )
    moved: dict[int, int] = {}
    if any(each.lines for each in outputs) and max(len(old), len(new)) <= MAX_LINES:
        for _, start, end, new_start, new_end in SequenceMatcher(
            None, old, new, autojunk=False
        ).get_opcodes():
            if end - start == new_end - new_start:
                moved |= {start + offset + 1: new_start + offset + 1 for offset in range(end - start)}
    return tuple(
        replace(each, lines=tuple(moved[line] for line in each.lines if line in moved and old[line - 1]))
        for each in outputs
    )
