"""Issue to Report."""

import re
import textwrap
from dataclasses import replace

from app.mxnet.imports import IMPORTS
from app.reports import hints, syntax
from app.reports.blocks import Block, read_blocks
from app.reports.candidates import choose
from app.reports.complaint import read_complaint
from app.reports.finding import Reading, find_snippets
from app.reports.issue import Issue
from app.reports.languages import other_language
from app.reports.needs import gpu_requirement, text_requirements
from app.reports.repairs.apply import repair
from app.reports.repairs.imports import numpy_meanings
from app.reports.report import Candidate, Report
from app.reports.reported import reported_failure, tells_of_an_abort
from app.reports.scraps import sentence_snippets, trace_snippets
from app.reports.script import Script
from app.reports.snippet import DESCRIPTION, Snippet, assemble
from app.reports.statements import LOOKS_TYPED, Budget, read_pieces
from app.reports.text import clean
from app.reports.version import read_version

# Of an issue with its comments. What lies beyond is kept, but not read.
MAX_CHARACTERS, MAX_LINES = 320 * 1024, 20_000
TOO_LONG = "its code is too long to read: the limit is about 2,000 statements or 150 blocks"
_CODE_LINE = re.compile(
    rf"(?:>>> |In \[\d+\]: )|import \w|from \S+ import |\w+ [-+*]?= |{LOOKS_TYPED.pattern}"
)


def read_report(issue: Issue) -> Report:
    if issue.is_script:
        return _read_script(issue.body or "")
    title, (posts, beyond) = clean(issue.title), _posts(issue)
    blocks = {place: read_blocks(post) for place, post in posts.items()}
    prose = "\n".join(block.text for block in blocks[DESCRIPTION] if not block.fenced)
    failure = reported_failure(title, list(posts.values()), prose)
    snippets, has_lost_code = _whole_snippets(blocks, beyond, Reading(failure))
    description = f"{title}\n{posts[DESCRIPTION]}"
    texts = posts | {DESCRIPTION: description}
    choice = choose(snippets, failure, texts)
    is_described = any(DESCRIPTION in found.places and not found.is_doubtful for found in choice.candidates)
    if not is_described and not has_lost_code:
        budget = Budget(20_000)
        scraps = trace_snippets(posts[DESCRIPTION], failure, budget) + sentence_snippets(prose, budget)
        choice = choose(snippets + scraps, failure, texts) if scraps and not budget.is_spent else choice
    answers = _answers(issue, posts)
    report = Report(
        candidates=choice.candidates,
        failure=failure,
        version=read_version(description, f"{title}\n{prose}")
        or read_version(answers, re.sub(r"(?s)```.*?```", "", answers)),
        aborts=bool(failure) and tells_of_an_abort(description),
        complaint=read_complaint(title, prose, issue.labels, bool(failure)),
    )
    if report.likeliest:
        return report
    draft = choice.fragment or _first_code_block(blocks)
    invalid = "its code is not valid Python" if draft and not syntax.parse(textwrap.dedent(draft)) else None
    return replace(
        report,
        requirements=text_requirements(description, failure),
        unusable=TOO_LONG if has_lost_code else choice.unusable or invalid,
        draft=draft,
    )


def _posts(issue: Issue) -> tuple[dict[str, str], list[str]]:
    """The posts within the limits, and the lines of the last of them that lie beyond."""
    posts, beyond, characters, lines = {}, [], MAX_CHARACTERS, MAX_LINES
    for number, post in enumerate(
        [issue.body or "", *(c.body if c.is_part_of_report else "" for c in issue.comments)]
    ):
        if characters <= 0 or lines <= 0:
            break
        kept = clean(post[:characters]).split("\n")
        beyond = kept[lines:] + (post[characters:].split("\n") if len(post) > characters else [])
        posts[f"comment {number}" if number else DESCRIPTION] = "\n".join(kept := kept[:lines])
        characters, lines = characters - len(post), lines - len(kept) - 30  # a comment has its own cost
    return posts, beyond


def _whole_snippets(
    blocks: dict[str, list[Block]], beyond: list[str], reading: Reading
) -> tuple[list[Snippet], bool]:
    """Leave out each post whose code may go on past a limit. Also return whether any code was lost."""
    found: dict[str, list[Snippet]] = {}
    lost: list[str] = []
    for number, (place, own) in enumerate(blocks.items(), 1):
        is_cut = number == len(blocks) and beyond
        reading.unread = [*(line for block in own[-1:] for line in block.lines), *beyond] if is_cut else []
        snippets = find_snippets(own[:-1] if is_cut else own, place, reading)
        unread_code = list(filter(_CODE_LINE.match, reading.unread))
        found[place] = [] if unread_code else snippets
        lost += unread_code
    used = set(re.findall(r"\w+", "\n".join(lost))) - IMPORTS.keys()
    whole = (own for own in found.values() if not used or not any(used & snippet.defines for snippet in own))
    return [snippet for own in whole for snippet in own], bool(lost)


def _first_code_block(blocks: dict[str, list[Block]]) -> str | None:
    fenced = (block for own in blocks.values() for block in own if block.fenced)
    code = (block.text for block in fenced if any(map(_CODE_LINE.match, block.lines[:20])))
    return next((f"{text}\n" for text in code if not other_language(text) and ">>>" not in text), None)


def _answers(issue: Issue, posts: dict[str, str]) -> str:
    """The reporter's own comments. With no authors to go by, those that do not tell of someone's own try."""

    def is_own(author: str | None, text: str) -> bool:
        if author and issue.author:
            return author == issue.author
        return "reproduc" not in text and hints.WORKS not in map(hints.hint, hints.clauses(text[:600]))

    comments = zip(issue.comments, list(posts.values())[1:], strict=False)
    return "\n".join(text for comment, text in comments if is_own(comment.author, text))


def _read_script(text: str) -> Report:
    """A bare script is always tried, so of its needs only a GPU holds it back."""
    code, notes = text, tuple[str, ...]()
    if not syntax.parse(code):
        code = clean(text)
        pieces = read_pieces(code.split("\n"), budget := Budget())
        if (
            not budget.is_spent
            and all(piece.is_code for piece in pieces)
            and (snippet := assemble(pieces, "", ""))
        ):
            code, notes = snippet.code, snippet.repairs
    code, more = repair(code, elsewhere={}, mxnet_numpy=numpy_meanings(code, "", {})[0], echoed=False)
    gpu = gpu_requirement(code, None)
    return Report(candidates=(Candidate(Script(code), "the file", notes + more, gpu),))
