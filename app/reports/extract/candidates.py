"""Makes runnable candidates of the ranked chains."""

from dataclasses import dataclass, replace

from app.failures.failure import Failure, Kind
from app.libraries.library import Imports, Library
from app.reports import syntax
from app.reports.extract.chains import Chain, ranked_chains
from app.reports.extract.snippet import Snippet
from app.reports.extract.statements import ReadingBudget
from app.reports.needs import script_requirements
from app.reports.origin import DESCRIPTION
from app.reports.prose import hints
from app.reports.prose.invocation import Invocation, read_invocations
from app.reports.repairs.apply import repair
from app.reports.repairs.entry_point import does_work
from app.reports.repairs.imports import guess_imports, shared_imports, usual_imports
from app.reports.report import Candidate
from app.reports.script import Script

MAX_CANDIDATES, MAX_CHAINS = 4, 12


@dataclass(frozen=True)
class Choice:
    candidates: tuple[Candidate, ...]
    unusable: str | None  # why the likeliest code is no script
    fragment: str | None  # that code, if all it lacks is names


def choose(
    snippets: list[Snippet], library: Library, failure: Failure | None, posts: dict[int, str]
) -> Choice:
    """The likeliest script, then the next, then other ways of running the first, then the rest."""
    found: list[list[Candidate]] = []
    unusable, fragment, budget = None, None, ReadingBudget(60_000)
    invocations: dict[int, list[Invocation]] = {}
    for chain in ranked_chains(snippets, failure)[:MAX_CHAINS]:
        if budget.is_spent or len(found) == MAX_CANDIDATES:
            break
        budget.spend(chain.code)
        last, text = chain.snippets[-1], posts[DESCRIPTION]
        # Not from other comments: a stranger's must not change a script that someone else wrote.
        own_posts = {DESCRIPTION, *chain.origin.posts}
        elsewhere = shared_imports([snippet.code for snippet in snippets if snippet.post in own_posts])
        guesses = guess_imports(chain.code, library, text, elsewhere)
        readings = [_repaired(chain, library, elsewhere, guess, failure, text) for guess in guesses]
        if not (programs := [each for each in readings if _is_program(each.script.code, library, failure)]):
            continue
        likeliest, *others = programs
        code = likeliest.script.code
        doubt = _broken(chain) or _fragment(code) or _control(chain, failure)
        doubt = doubt or (
            None if likeliest is readings[0] else f"its code does not seem to use {library.title}"
        )
        if doubt and not unusable:
            unusable, fragment = doubt, None if _broken(chain) else code
        # Names that only an idle function lacks may never be needed.
        is_needed = chain.snippets[0].lacks & syntax.top_level_names(code)
        if _fragment(code) and (is_needed or library.package not in chain.code):
            continue
        if last.post not in invocations:
            invocations[last.post] = read_invocations(posts[last.post], library)
        ways = [_invoked(likeliest, invocation, library) for invocation in invocations[last.post]]
        ways += [_invoked(other, invocations[last.post][0], library) for other in others]
        found.append([replace(way, is_doubtful=bool(doubt)) for way in ways])
    found.sort(key=lambda ways: ways[0].is_doubtful)
    ordered = (
        [ways[0] for ways in found[:2]]
        + [way for ways in found[:1] for way in ways]
        + [ways[0] for ways in found]
    )
    distinct: dict[str, Candidate] = {}
    for candidate in ordered:
        distinct.setdefault(candidate.script.hash, candidate)
    return Choice(tuple(distinct.values())[:MAX_CANDIDATES], unusable, fragment)


def _repaired(
    chain: Chain, library: Library, elsewhere: Imports, guess: Imports, failure: Failure | None, text: str
) -> Candidate:
    echoed = bool(failure and any(call.function == "__repr__" for call in failure.calls))
    code, notes, added = repair(chain.code, library, elsewhere, guess, echoed=echoed)
    origin = chain.origin
    if added & {*elsewhere.values()} - {*usual_imports(library).values()} and DESCRIPTION not in origin.posts:
        origin = replace(origin, posts=(*origin.posts, DESCRIPTION))
    repairs = tuple(dict.fromkeys([*chain.repairs, *notes]))
    return Candidate(Script(code), origin, repairs, script_requirements(code, library, failure, text))


def _invoked(candidate: Candidate, invocation: Invocation, library: Library) -> Candidate:
    used = invocation.for_code(code := candidate.script.code, library)
    return replace(
        candidate, script=Script(code, used.env, used.args), repairs=(*candidate.repairs, *used.repairs)
    )


def _is_program(code: str, library: Library, failure: Failure | None) -> bool:
    tree = syntax.parse(code)
    if not tree or not library.scripts.used_by.search(syntax.without_strings_and_comments(code)):
        return False
    if does_work(tree):
        return True
    # Imports alone are a script only if an import may be what failed.
    untraced = failure and failure.kind is Kind.SIGNAL and all(map(syntax.imported_packages, tree.body))
    return bool(untraced or (failure and failure.is_in_an_import))


def _broken(chain: Chain) -> str | None:
    line = next(filter(None, (snippet.broken_line for snippet in chain.snippets)), None)
    return line and f"its line `{line[:120]}` is not valid Python"


def _fragment(code: str) -> str | None:
    if "import *" in code or not (missing := sorted(syntax.missing(code))):
        return None
    return f"its code uses {', '.join(f'`{name}`' for name in missing[:4])} without defining it"


def _control(chain: Chain, failure: Failure | None) -> str | None:
    last = chain.snippets[-1]
    is_control = (
        failure
        and last.hint == hints.WORKS
        and not last.ends_in_failure
        and not chain.share_of_traced_lines(failure)
    )
    return "its only script is one that works" if is_control else None
