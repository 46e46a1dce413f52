"""Reads a Report from an Issue."""

import re
import textwrap
from collections.abc import Collection, Sequence
from dataclasses import replace

from app.libraries.library import Library, Needs
from app.libraries.registry import library_at, library_in, library_named
from app.reports.claims import list_claims, new_claim
from app.reports.cleaning import clean_text
from app.reports.code import syntax
from app.reports.extract.blocks import Block, read_blocks
from app.reports.extract.candidates import Choice, Thread, choose_candidates
from app.reports.extract.find_snippets import ReadingState, find_snippets
from app.reports.extract.quoted_code import sentence_snippets, trace_snippets
from app.reports.extract.snippet import Snippet, assemble
from app.reports.extract.statements import CODE_START, Budget, read_pieces
from app.reports.issue import Issue
from app.reports.kind import ReportKind
from app.reports.needs import GPU, gpu_requirement, text_requirements
from app.reports.notes import first_line_of
from app.reports.origin import DESCRIPTION, Origin, OriginKind
from app.reports.packages import supplied_modules, with_packages
from app.reports.prose.clues import MAX_PROSE, with_kind
from app.reports.prose.environment import read_environment
from app.reports.prose.needed_change import find_needed_change
from app.reports.prose.other_cases import find_other_cases, may_omit_cases
from app.reports.prose.quotes import read_quotes
from app.reports.prose.replies import sort_replies
from app.reports.prose.reported_failure import MAX_FAILURES, Reported, mentions_abort, reported_failure
from app.reports.prose.sides import asks_for_error
from app.reports.prose.version import newest_failing_version, read_version, without_blocks
from app.reports.prose.wanted_error import RAISES_NOTHING, find_right_errors, find_wanted_error
from app.reports.repairs.apply import apply_repairs
from app.reports.repairs.imports import guess_imports, usual_imports
from app.reports.report import Candidate, Report
from app.reports.script import Script

# These limits are for an issue with all its comments. Text past them is stored, but not read.
MAX_CHARACTERS, MAX_LINES = 320 * 1024, 20_000
MAX_NOTES = 60
TOO_LONG = "its code is too long to read: the limit is about 2,000 statements or 150 blocks"
_ANY_CODE = re.compile(rf"(?:>>> |In \[\d+\]: )|import \w|from \S+ import |\w+ [-+*]?= |{CODE_START.pattern}")


def read_report(issue: Issue, added_packages: Sequence[str] = ()) -> Report:
    """`added_packages` are the operator's entries in the list of packages."""
    text = "\n".join([issue.title, *issue.report_posts])[:MAX_CHARACTERS]
    library = library_named(issue.library) if issue.library else library_at(issue.repository)
    library = library or library_in(text)
    packages = supplied_modules(library, tuple(added_packages))
    if issue.is_script:
        return _read_script(issue.body or "", library, packages)
    title = clean_text(issue.title)
    posts, overflow = _posts_within_limits(issue)
    blocks = {post: read_blocks(text) for post, text in posts.items()}
    prose = library.template.lines.sub("", "\n".join(b.text for b in blocks[DESCRIPTION] if not b.fenced))
    description, summary = f"{title}\n{posts[DESCRIPTION]}", f"{title}\n{prose[:MAX_PROSE]}"
    replies = sort_replies(issue, posts)
    own_texts = [posts[post] for post in replies.own_posts]
    right_errors = find_right_errors(blocks[DESCRIPTION], summary, library)
    reported = reported_failure(
        title, posts[DESCRIPTION], prose, library, replies.on_failure, list(posts.values())[1:], right_errors
    )
    wanted = find_wanted_error(summary, right_errors, reported.failure, library)
    failures = () if wanted or not reported.failure else (reported.failure, *reported.others)
    state = ReadingState(library, failures)
    snippets, has_lost_code = _find_complete_snippets(blocks, overflow, state)
    if not has_lost_code:
        budget = Budget(20_000)
        snippets += trace_snippets(posts[DESCRIPTION], library, next(iter(failures), None), budget)
        snippets += sentence_snippets(prose, library, budget)
    thread = Thread(library, posts | {DESCRIPTION: description}, failures, replies, packages)
    choice = choose_candidates(snippets, thread)
    offering = {post for each in choice.candidates if not each.is_guess for post in each.origin.posts}
    quoted = [blocks[post] for post in sorted({*replies.own_posts, *offering})] if choice.candidates else []
    uses_gpu = any(GPU in candidate.requirements for candidate in choice.candidates[:1])
    notes = sorted(state.notes + choice.notes, key=lambda note: note.part is None)[:MAX_NOTES]
    on_version = "\n".join(replies.on_version)
    version = read_version(description, f"{title}\n{prose}", library)
    version = version or read_version(on_version, without_blocks(on_version), library)
    date = issue.created_at
    first_version = version or (library.releases.newest_on(date) if date else None)
    report = Report(
        first_version=first_version,
        guesses=choice.candidates,
        quotes=read_quotes(title, quoted, snippets, library),
        wanted_error=wanted,
        may_want_error=bool(RAISES_NOTHING.search(summary) or asks_for_error(summary)),
        version=version and version.partition(".dev")[0],
        aborts=bool(failures) and mentions_abort(description),
        has_evidence=bool(choice.candidates) and (reported.is_pasted or _has_output(choice, library)),
        environment=read_environment(title, posts[DESCRIPTION], prose, library, failures),
        blocks=tuple(sorted(notes, key=lambda note: (note.post, note.position))),
        needed_change=find_needed_change("\n".join([title, *own_texts]), uses_gpu=uses_gpu),
        library=library.name,
    )
    cleaned = replace(issue, title=title, body=posts[DESCRIPTION])
    report = with_kind(report, Reported() if wanted else reported, cleaned, prose, library)
    if report.kind is not ReportKind.CRASH and not (reported.is_pasted or reported.is_from_comment):
        failures = ()  # Words such as "stuck" had another meaning.
    scripts = [each.script.code for each in choice.candidates if not each.is_guess]
    cases = find_other_cases(title, posts, replies.own_posts, scripts, library) if choice.candidates else []
    claims = [*list_claims(title, failures, posts, choice, library), *cases]
    is_text_cut = has_lost_code or overflow or len(posts) < len(issue.posts)
    if is_text_cut or len(failures) == MAX_FAILURES or may_omit_cases(cases):
        unread = new_claim("The text past the limit on reading", identity=str(len(issue.posts)))
        claims.append(replace(unread, is_unread=True))
    made_on = newest_failing_version(first_version, f"{title}\n{prose}", list(posts.values())[1:], library)
    claimed = [each for claim in claims for each in claim.candidates]
    guesses = tuple(each for each in choice.candidates if each not in claimed)
    report = replace(report, claims=tuple(replace(each, version=made_on) for each in claims), guesses=guesses)
    if report.likeliest:
        return report
    draft = choice.fragment or _first_code_block(blocks, library.needs)
    invalid = "its code is not valid Python" if draft and not syntax.parse(textwrap.dedent(draft)) else None
    unusable = TOO_LONG if has_lost_code else choice.unusable or invalid
    requirements = text_requirements(description, library.needs, report.failure)
    return replace(report, requirements=requirements, unusable=unusable, draft=draft)


def _has_output(choice: Choice, library: Library) -> bool:
    """Is an output pasted in a session, or as a block of its own below a script?"""
    last = [choice.chains[candidate.part].last for candidate in choice.candidates]
    below = [block for snippet in last for block in snippet.below[:3] if block.fenced]
    has_echo = any(snippet.has_output for snippet in last)
    return has_echo or any(not library.versions.after_name.search(block.text) for block in below)


def _posts_within_limits(issue: Issue) -> tuple[dict[int, str], list[str]]:
    """Return the posts by number, and the lines that were cut from the last of them."""
    posts, overflow = {}, []
    characters_left, lines_left = MAX_CHARACTERS, MAX_LINES
    for number, post in enumerate(issue.report_posts):
        if characters_left <= 0 or lines_left <= 0:
            break
        lines = clean_text(post[:characters_left]).split("\n")
        posts[number] = "\n".join(lines[:lines_left])
        overflow = lines[lines_left:] + (rest.split("\n") if (rest := post[characters_left:]) else [])
        characters_left -= len(post)
        lines_left -= len(lines) + 30  # Even an empty comment takes time to read.
    return posts, overflow


def _find_complete_snippets(
    blocks: dict[int, list[Block]], overflow: list[str], state: ReadingState
) -> tuple[list[Snippet], bool]:
    """Skip each post whose code may continue past a limit. Also return whether any code was lost."""
    kept: list[list[Snippet]] = []  # for each post
    lost: list[str] = []
    for post, in_post in blocks.items():
        is_cut = post == len(blocks) - 1 and overflow
        last_lines = in_post[-1].lines if in_post else []
        state.unread = last_lines + overflow if is_cut else []
        snippets = find_snippets(in_post[:-1] if is_cut else in_post, post, state)
        unread_code = list(filter(_ANY_CODE.match, state.unread))
        kept.append([] if unread_code else snippets)
        lost += unread_code
    lost_names = set(re.findall(r"\w+", "\n".join(lost))) - usual_imports(state.library).keys()
    if lost_names:
        kept = [group for group in kept if not any(lost_names & snippet.defined_names for snippet in group)]
    return [snippet for group in kept for snippet in group], bool(lost)


def _first_code_block(blocks: dict[int, list[Block]], needs: Needs) -> str | None:
    fenced = (block for in_post in blocks.values() for block in in_post if block.fenced)
    code = (block.text for block in fenced if any(map(_ANY_CODE.match, block.lines[:20])))
    return next((f"{text}\n" for text in code if not needs.other_language(text) and ">>>" not in text), None)


def _read_script(text: str, library: Library, packages: Collection[str]) -> Report:
    """Read a Python file. It is always run, so a GPU is the only need that is recorded."""
    code, notes = text, tuple[str, ...]()
    if not syntax.parse(code):
        code = clean_text(text)
        budget = Budget()
        pieces = read_pieces(code.split("\n"), library, budget, set())
        is_all_code = not budget.is_spent and all(piece.is_code for piece in pieces)
        if is_all_code and (snippet := assemble(pieces, library, DESCRIPTION, OriginKind.FILE)):
            code, notes = snippet.code, snippet.repairs
    guess = guess_imports(code, library, "", {})[0]
    code, more_notes, _ = apply_repairs(code, library, {}, guess, print_calls=False)
    script, gpu = with_packages(Script(code), library, packages), gpu_requirement(code, library, None)
    candidate = Candidate(script, Origin(OriginKind.FILE), notes + more_notes, gpu)
    claim = replace(new_claim(first_line_of(code), identity=code), candidates=(candidate,))
    return Report((claim,), library=library.name)
