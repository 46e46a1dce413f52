"""Issue to Report."""

import re

from app.reports import hints, syntax
from app.reports.blocks import read_blocks
from app.reports.candidates import choose
from app.reports.finding import MAX_SNIPPETS, find_snippets
from app.reports.issue import Issue
from app.reports.needs import gpu_requirement, text_requirements
from app.reports.repairs.apply import repair
from app.reports.repairs.imports import numpy_meanings
from app.reports.report import Candidate, Report
from app.reports.reported import reported_failure
from app.reports.requests import asks_for_something
from app.reports.scraps import sentence_snippets, trace_snippets
from app.reports.script import Script
from app.reports.snippet import DESCRIPTION, Snippet, assemble
from app.reports.statements import Budget, read_pieces
from app.reports.text import clean
from app.reports.version import read_version

# Of an issue with its comments. What lies beyond is kept, but not read.
MAX_CHARACTERS, MAX_LINES = 320 * 1024, 20_000


def read_report(issue: Issue) -> Report:
    if issue.is_script:
        return _read_script(issue.body or "")
    title, posts = clean(issue.title), _posts(issue)
    blocks = {place: read_blocks(post) for place, post in posts.items()}
    prose = "\n".join(block.text for block in blocks[DESCRIPTION] if not block.fenced)
    failure = reported_failure(title, list(posts.values()), prose)

    snippets, budget = list[Snippet](), Budget()
    for place in posts:
        snippets += (
            find_snippets(blocks[place], place, failure, budget) if len(snippets) < MAX_SNIPPETS else []
        )
    description = f"{title}\n{posts[DESCRIPTION]}"
    texts = posts | {DESCRIPTION: description}
    choice = choose(snippets, failure, texts)
    if not any(DESCRIPTION in found.origin and not found.is_doubtful for found in choice.candidates):
        scraps = trace_snippets(posts[DESCRIPTION], failure, budget) + sentence_snippets(prose, budget)
        choice = choose(snippets + scraps, failure, texts) if scraps else choice

    answers = _answers(issue, posts)
    has_script = any(not found.is_doubtful for found in choice.candidates)
    is_request = not failure and asks_for_something(title, prose, issue.labels)
    return Report(
        candidates=choice.candidates,
        failure=failure,
        version=read_version(description, f"{title}\n{prose}")
        or read_version(answers, re.sub(r"(?s)```.*?```", "", answers)),
        requirements=() if has_script else text_requirements(description, failure),
        wrong_result=not failure and not is_request,
        is_request=is_request,
        unusable=None
        if has_script
        else "its code is too long to read"
        if budget.is_spent
        else choice.unusable,
    )


def _posts(issue: Issue) -> dict[str, str]:
    posts, characters, lines = {}, MAX_CHARACTERS, MAX_LINES
    for number, post in enumerate(
        [issue.body or "", *(c.body if c.is_part_of_report else "" for c in issue.comments)]
    ):
        if characters <= 0 or lines <= 0:
            break
        kept = clean(post[:characters]).split("\n", lines)[:lines]
        posts[f"comment {number}" if number else DESCRIPTION] = "\n".join(kept)
        characters, lines = characters - len(post), lines - len(kept) - 30  # a comment has its own cost
    return posts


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
