"""Turns chains of snippets into candidates, and tells the code that was offered as a repro from guesses."""

import functools
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from app.failures.failure import Failure, Kind
from app.libraries.library import Imports, Library
from app.reports.adapt.apply import adapt
from app.reports.adapt.slips import mend_names
from app.reports.code import syntax
from app.reports.extract.chains import OFF_TOPIC_HEADING, REPRO_HEADING, Chain, rank_chains
from app.reports.extract.snippet import Snippet
from app.reports.extract.statements import CALLS_IN_OUTPUT, Budget
from app.reports.needs import Requirements, script_requirements
from app.reports.notes import BlockNote, Doubt, first_line_of
from app.reports.origin import DESCRIPTION, OriginKind
from app.reports.packages import with_packages
from app.reports.prose import hints, sides
from app.reports.prose.invocation import read_invocations
from app.reports.prose.replies import Replies
from app.reports.repairs.apply import apply_repairs
from app.reports.repairs.entry_point import does_work
from app.reports.repairs.imports import guess_imports, shared_imports, usual_imports
from app.reports.report import Candidate
from app.reports.script import Script

MAX_CANDIDATES, MAX_CHAINS = 6, 16
_LISTING_VERSIONS = {"print", "repr", "show_versions"}
_VALUE_START = re.compile(r"\s*(?:Out\[|\[(?!\d\d:)|\(?-?\d|\w+\(\[)")


@dataclass(frozen=True)
class Thread:
    """What is known about an issue when its candidates are chosen."""

    library: Library
    posts: dict[int, str]
    failures: Sequence[Failure]
    replies: Replies
    packages: Collection[str]  # the modules that crashgrid supplies

    @property
    def failure(self) -> Failure | None:
        return next(iter(self.failures), None)

    def requirements_of(self, script: Script) -> Requirements:
        return script_requirements(script, self.library, self.failure, self.posts[DESCRIPTION])


@dataclass
class Choice:
    candidates: tuple[Candidate, ...] = ()
    notes: list[BlockNote] = field(default_factory=list)  # the likeliest code first
    fragment: str | None = None  # the likeliest code, if it is not offered and has no invalid line
    unusable: str | None = None  # why that code is not offered
    chains: list[Chain] = field(default_factory=list)  # for each part
    unrun: list[BlockNote] = field(default_factory=list)  # the offered scripts past the limit


def choose_candidates(snippets: list[Snippet], thread: Thread) -> Choice:
    """Order the candidates: each offered script, then other ways to run them, and then the guesses."""
    choice, groups = Choice(), list[list[Candidate]]()  # for each part, the ways to run it
    budget, library = Budget(60_000), thread.library
    invocations_in = functools.cache(lambda post: read_invocations(thread.posts[post], library))
    for rank, chain in enumerate(rank_chains(snippets, thread.failures)):
        last = chain.last
        doubt, detail = _find_doubt(chain, thread, groups)
        note = BlockNote(last.post, last.position, first_line_of(last.code), doubt, detail)
        if rank >= MAX_CHAINS or (not budget.spend(chain.code) and rank):
            choice.unrun += [] if note.doubt else [note]
            choice.notes.append(replace(note, doubt=Doubt.OVER_LIMIT))
            continue
        repaired = list(_repair_chain(chain, snippets, thread))
        programs = [each for each in repaired if _is_program(each.script.code, thread)]
        if not programs:
            uses_library = library.scripts.used_by.search(repaired[0].script.code)
            doubt = Doubt.NO_WORK if uses_library else Doubt.NO_LIBRARY
            choice.notes.append(replace(note, doubt=doubt, detail=library.title))
            continue
        code = programs[0].script.code
        undefined = [] if "import *" in code else sorted(syntax.missing_names(code))
        if chain.broken_line:
            note = replace(note, doubt=Doubt.BROKEN_LINE, detail=chain.broken_line[:120])
        elif undefined:
            names = ", ".join(f"`{name}`" for name in undefined[:4])
            note = replace(note, doubt=Doubt.UNDEFINED_NAMES, detail=names)
        elif programs[0] is not repaired[0]:
            note = replace(note, doubt=Doubt.NO_LIBRARY, detail=library.title)
        if note.doubt and not choice.unusable:
            choice.unusable, choice.fragment = note.why, None if chain.broken_line else code
        if programs := _worth_running(programs, undefined, chain):
            note = replace(note, part=len(groups))
            invocations = invocations_in(last.post)
            ways = [invocation.apply_to(programs[0], library) for invocation in invocations]
            ways += [invocations[0].apply_to(other, library) for other in programs[1:]]
            groups.append([replace(way, doubt=note.doubt, part=len(groups)) for way in ways])
            choice.chains.append(chain)
        choice.notes.append(note)
    kept = _keep_likeliest(groups, choice)
    kept = [replace(each, is_contrast=_is_contrast(each, kept, choice.chains)) for each in kept]
    choice.candidates = (*kept, *adapt(kept, library, thread.requirements_of))
    return choice


def _worth_running(programs: list[Candidate], undefined: list[str], chain: Chain) -> list[Candidate]:
    """Mend the `undefined` names if they are slips. Otherwise return nothing if they must stop the code."""
    likeliest = programs[0]
    mended, adaptations = mend_names(likeliest.script.code, undefined)
    if adaptations:
        script = replace(likeliest.script, code=mended)
        return [replace(likeliest, script=script, adaptations=(*chain.adaptations, *adaptations))]
    # An undefined name inside a function may do no harm, because the function may never be called.
    is_needed = undefined and chain.snippets[0].needed_names & syntax.top_level_names(likeliest.script.code)
    return [] if is_needed or (undefined and chain.last.library.package not in chain.code) else programs


def _is_contrast(candidate: Candidate, kept: list[Candidate], chains: list[Chain]) -> bool:
    last = chains[candidate.part].last
    others = (chains[each.part].last for each in kept if not each.is_guess and each.part != candidate.part)
    has_sibling = any(other.post == last.post for other in others)
    return last.hint == hints.WORKS or (last.hint != hints.FAILS and has_sibling)


def _keep_likeliest(groups: list[list[Candidate]], choice: Choice) -> list[Candidate]:
    """Note in the `choice` why each other part is dropped."""
    ordered = [ways[0] for ways in groups] + [way for ways in groups for way in ways[1:]]
    distinct: dict[str, Candidate] = {}
    for way in sorted(ordered, key=lambda way: way.is_guess):
        distinct.setdefault(way.script.hash, way)
    parts = [way.part for way in distinct.values()]
    for index, note in enumerate(choice.notes):
        if note.part is not None and note.part not in parts[:MAX_CANDIDATES]:
            choice.unrun += [note] if note.part in parts and not note.doubt else []
            doubt = Doubt.OVER_LIMIT if note.part in parts else Doubt.REPEATED
            choice.notes[index] = replace(note, doubt=doubt, part=None)
    return list(distinct.values())[:MAX_CANDIDATES]


def _find_doubt(chain: Chain, thread: Thread, likelier: list[list[Candidate]]) -> tuple[Doubt | None, str]:
    """Return why the text around this code does not offer it as showing the defect, and the doubt's detail."""
    last, share = chain.last, chain.traced_share(thread.failures)
    is_said_to_fail = last.hint == hints.FAILS
    if last.kind is OriginKind.TRACEBACK:
        return Doubt.IN_TRACEBACK, ""
    if last.kind is OriginKind.SENTENCE:
        is_only_script = all(ways[0].is_guess for ways in likelier)
        return None if is_said_to_fail and is_only_script else Doubt.IN_SENTENCE, ""
    if last.post not in thread.replies.related_posts and not (is_said_to_fail or last.ends_in_failure):
        return Doubt.ANOTHER_PROBLEM, ""
    if last.has_other_error:
        return Doubt.OTHER_ERROR, ""
    if is_said_to_fail or (last.ends_in_failure and share != 0):
        return None, ""
    if chain.is_beginning:
        return Doubt.BEGINNING, ""
    if share:
        return None, ""
    if last.hint == hints.WORKS:
        return Doubt.SAID_TO_WORK, ""
    if OFF_TOPIC_HEADING.search(last.heading):
        return Doubt.OFF_TOPIC, last.heading[:60]
    if REPRO_HEADING.search(last.heading):
        return None, ""
    if share == 0:
        return Doubt.NOT_IN_TRACEBACK, ""
    return None if last.post in thread.replies.own_posts else Doubt.NOT_OFFERED, ""


def _repair_chain(chain: Chain, snippets: list[Snippet], thread: Thread) -> Iterator[Candidate]:
    """Yield a candidate for each way to import the names that the code leaves unimported."""
    library, text, failure = thread.library, thread.posts[DESCRIPTION], thread.failure
    # Other comments supply no imports, because a stranger must not be able to change someone's script.
    trusted_posts = {DESCRIPTION, *chain.origin.posts}
    shared: Imports = shared_imports([snippet.code for snippet in snippets if snippet.post in trusted_posts])
    # If the failure happened while a value was printed, the reporter used an interactive Python.
    print_calls = bool(failure and any(call.function == "__repr__" for call in failure.calls))
    # So did one who pastes the output of code that prints nothing.
    below = chain.last.below[:2]
    has_output = any(block.fenced and _VALUE_START.match(block.text) for block in below)
    has_output |= [block.fenced for block in below] == [False, True] and sides.introduces_value(below[0].text)
    print_calls |= not failure and has_output and not re.search(r"\bprint|\bassert", chain.code)
    from_others = {*shared.values()} - {*usual_imports(library).values()}
    is_commenters = not set(chain.origin.posts) <= set(thread.replies.own_posts)
    for guess in guess_imports(chain.code, library, text, shared):
        code, notes, added = apply_repairs(chain.code, library, shared, guess, print_calls=print_calls)
        origin = chain.origin
        if added & from_others and DESCRIPTION not in origin.posts:
            origin = replace(origin, posts=(*origin.posts, DESCRIPTION))
        repairs = tuple(dict.fromkeys([*chain.repairs, *notes]))
        script = with_packages(Script(code), library, thread.packages)
        candidate = Candidate(script, origin, repairs, thread.requirements_of(script))
        yield replace(candidate, is_commenters=is_commenters, adaptations=chain.adaptations)


def _is_program(code: str, thread: Thread) -> bool:
    tree = syntax.parse(code)
    if not tree or not thread.library.scripts.used_by.search(syntax.without_strings_and_comments(code)):
        return False
    # Code that does no work is a script only if an import or a definition may have caused the failure.
    only_imports = syntax.only_imports(code)
    called = {name for name, _ in syntax.find_calls(tree)}
    is_only_output = called <= CALLS_IN_OUTPUT or ("show_versions" in called and called <= _LISTING_VERSIONS)
    return (does_work(tree) and not is_only_output) or any(
        failure.is_in_an_import
        or (failure.kind is Kind.SIGNAL if only_imports else failure.is_in_a_definition)
        for failure in thread.failures
    )
