"""Issue to Report."""

import re
import textwrap
from dataclasses import replace

from app.libraries.library import Library, Needs
from app.libraries.registry import DEFAULT_LIBRARY, library_at
from app.reports import syntax
from app.reports.cleaning import clean
from app.reports.extract.blocks import Block, read_blocks
from app.reports.extract.candidates import choose
from app.reports.extract.find_snippets import Reading, find_snippets
from app.reports.extract.quoted_code import sentence_snippets, trace_snippets
from app.reports.extract.snippet import Snippet, assemble
from app.reports.extract.statements import LOOKS_TYPED, ReadingBudget, read_pieces
from app.reports.issue import Issue
from app.reports.needs import gpu_requirement, text_requirements
from app.reports.origin import DESCRIPTION, Origin, OriginKind
from app.reports.prose import hints
from app.reports.prose.complaint import read_complaint
from app.reports.prose.reported_failure import mentions_abort, reported_failure
from app.reports.prose.version import read_version
from app.reports.repairs.apply import repair
from app.reports.repairs.imports import guess_imports, usual_imports
from app.reports.report import Candidate, Report
from app.reports.script import Script

# Of an issue with its comments. What lies beyond is kept, but not read.
MAX_CHARACTERS, MAX_LINES = 320 * 1024, 20_000
TOO_LONG = "its code is too long to read: the limit is about 2,000 statements or 150 blocks"
_CODE_LINE = re.compile(
    rf"(?:>>> |In \[\d+\]: )|import \w|from \S+ import |\w+ [-+*]?= |{LOOKS_TYPED.pattern}"
)


def read_report(issue: Issue) -> Report:
    library = library_at(issue.repository) or DEFAULT_LIBRARY
    if issue.is_script:
        return _read_script(issue.body or "", library)
    title, (posts, beyond) = clean(issue.title), _posts(issue)
    blocks = {post: read_blocks(text) for post, text in posts.items()}
    prose = "\n".join(block.text for block in blocks[DESCRIPTION] if not block.fenced)
    failure = reported_failure(title, list(posts.values()), prose, library)
    snippets, has_lost_code = _whole_snippets(blocks, beyond, Reading(library, failure))
    description = f"{title}\n{posts[DESCRIPTION]}"
    texts = posts | {DESCRIPTION: description}
    choice = choose(snippets, library, failure, texts)
    is_described = any(DESCRIPTION in c.origin.posts and not c.is_doubtful for c in choice.candidates)
    if not is_described and not has_lost_code:
        budget = ReadingBudget(20_000)
        quoted = trace_snippets(posts[DESCRIPTION], library, failure, budget)
        quoted += sentence_snippets(prose, library, budget)
        if quoted and not budget.is_spent:
            choice = choose(snippets + quoted, library, failure, texts)
    answers = _answers(issue, posts)
    report = Report(
        candidates=choice.candidates,
        failure=failure,
        version=read_version(description, f"{title}\n{prose}", library)
        or read_version(answers, re.sub(r"(?s)```.*?```", "", answers), library),
        aborts=bool(failure) and mentions_abort(description),
        complaint=read_complaint(title, prose, issue.labels, bool(failure)),
        library=library.name,
    )
    if report.likeliest:
        return report
    draft = choice.fragment or _first_code_block(blocks, library.needs)
    invalid = "its code is not valid Python" if draft and not syntax.parse(textwrap.dedent(draft)) else None
    return replace(
        report,
        requirements=text_requirements(description, library.needs, failure),
        unusable=TOO_LONG if has_lost_code else choice.unusable or invalid,
        draft=draft,
    )


def _posts(issue: Issue) -> tuple[dict[int, str], list[str]]:
    """The posts within the limits, and the lines of the last of them that lie beyond."""
    posts, beyond, characters, lines = {}, [], MAX_CHARACTERS, MAX_LINES
    comments = (comment.body if comment.is_part_of_report else "" for comment in issue.comments)
    for number, post in enumerate([issue.body or "", *comments]):
        if characters <= 0 or lines <= 0:
            break
        kept = clean(post[:characters]).split("\n")
        beyond = kept[lines:] + (post[characters:].split("\n") if len(post) > characters else [])
        posts[number] = "\n".join(kept := kept[:lines])
        characters, lines = characters - len(post), lines - len(kept) - 30  # a comment has its own cost
    return posts, beyond


def _whole_snippets(
    blocks: dict[int, list[Block]], beyond: list[str], reading: Reading
) -> tuple[list[Snippet], bool]:
    """Leave out each post whose code may go on past a limit. Also return whether any code was lost."""
    found: dict[int, list[Snippet]] = {}
    lost: list[str] = []
    for post, own in blocks.items():
        is_cut = post == len(blocks) - 1 and beyond
        reading.unread = [*(line for block in own[-1:] for line in block.lines), *beyond] if is_cut else []
        snippets = find_snippets(own[:-1] if is_cut else own, post, reading)
        unread_code = list(filter(_CODE_LINE.match, reading.unread))
        found[post] = [] if unread_code else snippets
        lost += unread_code
    used = set(re.findall(r"\w+", "\n".join(lost))) - usual_imports(reading.library).keys()
    whole = (own for own in found.values() if not used or not any(used & snippet.defines for snippet in own))
    return [snippet for own in whole for snippet in own], bool(lost)


def _first_code_block(blocks: dict[int, list[Block]], needs: Needs) -> str | None:
    fenced = (block for own in blocks.values() for block in own if block.fenced)
    code = (block.text for block in fenced if any(map(_CODE_LINE.match, block.lines[:20])))
    return next((f"{text}\n" for text in code if not needs.other_language(text) and ">>>" not in text), None)


def _answers(issue: Issue, posts: dict[int, str]) -> str:
    """The reporter's own comments. With no authors to go by, those that do not tell of someone's own try."""

    def is_own(author: str | None, text: str) -> bool:
        if author and issue.author:
            return author == issue.author
        return "reproduc" not in text and hints.WORKS not in map(hints.hint, hints.clauses(text[:600]))

    comments = zip(issue.comments, list(posts.values())[1:], strict=False)
    return "\n".join(text for comment, text in comments if is_own(comment.author, text))


def _read_script(text: str, library: Library) -> Report:
    """A bare script is always tried, so of its needs only a GPU holds it back."""
    code, notes = text, tuple[str, ...]()
    if not syntax.parse(code):
        code = clean(text)
        pieces = read_pieces(code.split("\n"), library, budget := ReadingBudget())
        is_all_code = not budget.is_spent and all(piece.is_code for piece in pieces)
        if is_all_code and (snippet := assemble(pieces, library, DESCRIPTION, OriginKind.FILE)):
            code, notes = snippet.code, snippet.repairs
    code, more, _ = repair(code, library, {}, guess_imports(code, library, "", {})[0], echoed=False)
    candidate = Candidate(
        Script(code), Origin(OriginKind.FILE), notes + more, gpu_requirement(code, library, None)
    )
    return Report(candidates=(candidate,), library=library.name)
