"""Turns the best chains of snippets into candidates that can be run."""

import functools
from dataclasses import dataclass, replace

from app.failures.failure import Failure, Kind
from app.libraries.library import Imports, Library
from app.reports import syntax
from app.reports.extract.chains import Chain, rank_chains
from app.reports.extract.snippet import Snippet
from app.reports.extract.statements import Budget
from app.reports.needs import script_requirements
from app.reports.origin import DESCRIPTION
from app.reports.prose import hints
from app.reports.prose.invocation import read_invocations
from app.reports.repairs.apply import apply_repairs
from app.reports.repairs.entry_point import does_work
from app.reports.repairs.imports import guess_imports, shared_imports, usual_imports
from app.reports.report import Candidate
from app.reports.script import Script

MAX_CANDIDATES, MAX_CHAINS = 4, 12


@dataclass(frozen=True)
class Choice:
    candidates: tuple[Candidate, ...]
    unusable: str | None  # why the likeliest code cannot be used as a script
    fragment: str | None  # that code, unless it has an invalid line


def choose_candidates(
    snippets: list[Snippet], library: Library, failure: Failure | None, posts: dict[int, str]
) -> Choice:
    """Order the candidates: the two likeliest scripts, then other ways to run the first, then the rest."""
    groups: list[list[Candidate]] = []  # for each chain, the ways to run it
    unusable = fragment = None
    budget, text = Budget(60_000), posts[DESCRIPTION]
    invocations_in = functools.cache(lambda post: read_invocations(posts[post], library))
    for chain in rank_chains(snippets, failure)[:MAX_CHAINS]:
        if budget.is_spent or len(groups) == MAX_CANDIDATES:
            break
        budget.spend(chain.code)
        # Other comments supply no imports, because a stranger must not be able to change someone's script.
        trusted_posts = {DESCRIPTION, *chain.origin.posts}
        shared = shared_imports([snippet.code for snippet in snippets if snippet.post in trusted_posts])
        guesses = guess_imports(chain.code, library, text, shared)
        repaired = [_repair_chain(chain, library, shared, guess, failure, text) for guess in guesses]
        if not (programs := [each for each in repaired if _is_program(each.script.code, library, failure)]):
            continue
        likeliest, *others = programs
        code = likeliest.script.code
        undefined = [] if "import *" in code else sorted(syntax.missing_names(code))
        doubt = _find_doubt(chain, undefined, failure)
        if not doubt and likeliest is not repaired[0]:
            doubt = f"its code does not seem to use {library.title}"
        if doubt and not unusable:
            unusable, fragment = doubt, None if chain.broken_line else code
        # An undefined name inside a function may do no harm, because the function may never be called.
        is_needed = chain.snippets[0].needed_names & syntax.top_level_names(code)
        if undefined and (is_needed or library.package not in chain.code):
            continue
        invocations = invocations_in(chain.snippets[-1].post)
        ways = [invocation.apply_to(likeliest, library) for invocation in invocations]
        ways += [invocations[0].apply_to(other, library) for other in others]
        groups.append([replace(way, is_doubtful=bool(doubt)) for way in ways])
    groups.sort(key=lambda ways: ways[0].is_doubtful)
    firsts = [ways[0] for ways in groups]
    distinct: dict[str, Candidate] = {}
    for candidate in firsts[:2] + (groups[0] if groups else []) + firsts:
        distinct.setdefault(candidate.script.hash, candidate)
    return Choice(tuple(distinct.values())[:MAX_CANDIDATES], unusable, fragment)


def _repair_chain(
    chain: Chain, library: Library, shared: Imports, guess: Imports, failure: Failure | None, text: str
) -> Candidate:
    # If the failure happened while a value was printed, the reporter used an interactive Python.
    print_calls = bool(failure and any(call.function == "__repr__" for call in failure.calls))
    code, notes, added = apply_repairs(chain.code, library, shared, guess, print_calls=print_calls)
    origin = chain.origin
    if added & {*shared.values()} - {*usual_imports(library).values()} and DESCRIPTION not in origin.posts:
        origin = replace(origin, posts=(*origin.posts, DESCRIPTION))
    repairs = tuple(dict.fromkeys([*chain.repairs, *notes]))
    return Candidate(Script(code), origin, repairs, script_requirements(code, library, failure, text))


def _is_program(code: str, library: Library, failure: Failure | None) -> bool:
    tree = syntax.parse(code)
    if not tree or not library.scripts.used_by.search(syntax.without_strings_and_comments(code)):
        return False
    if does_work(tree):
        return True
    # Code that does no work is a script only if an import may have caused the failure.
    import_crashed = failure and failure.kind is Kind.SIGNAL and all(map(syntax.imported_packages, tree.body))
    return bool(import_crashed or (failure and failure.is_in_an_import))


def _find_doubt(chain: Chain, undefined: list[str], failure: Failure | None) -> str | None:
    """Return the reason why this code may not be the script that failed."""
    if chain.broken_line:
        return f"its line `{chain.broken_line[:120]}` is not valid Python"
    if undefined:
        return f"its code uses {', '.join(f'`{name}`' for name in undefined[:4])} without defining it"
    last = chain.snippets[-1]
    if failure and last.hint == hints.WORKS and not last.ends_in_failure and not chain.traced_share(failure):
        return "the report says that its only script works"
    return None
