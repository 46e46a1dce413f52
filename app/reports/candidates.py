"""Makes runnable candidates of the ranked chains."""

import re
from dataclasses import dataclass, replace

from app.failures.failure import Failure, Kind
from app.mxnet.imports import IMPORTS, USES_MXNET
from app.reports import hints, syntax
from app.reports.chains import Chain, ranked_chains
from app.reports.needs import script_requirements
from app.reports.repairs.apply import repair
from app.reports.repairs.entry_point import does_work
from app.reports.repairs.imports import numpy_meanings, shared_imports
from app.reports.report import Candidate
from app.reports.script import Script
from app.reports.snippet import DESCRIPTION, Snippet
from app.reports.statements import Budget
from app.reports.steps import Invocation, read_invocations

MAX_CANDIDATES, MAX_CHAINS = 4, 12


@dataclass(frozen=True)
class Choice:
    candidates: tuple[Candidate, ...]
    unusable: str | None  # why the likeliest code is no script
    fragment: str | None  # that code, if all it lacks is names


def choose(snippets: list[Snippet], failure: Failure | None, posts: dict[str, str]) -> Choice:
    """The likeliest script, then the next, then other ways of running the first, then the rest."""
    found: list[list[Candidate]] = []
    unusable, fragment, budget = None, None, Budget(60_000)
    invocations: dict[str, list[Invocation]] = {}
    for chain in ranked_chains(snippets, failure)[:MAX_CHAINS]:
        if budget.is_spent or len(found) == MAX_CANDIDATES:
            break
        budget.spend(chain.code)
        last, text = chain.snippets[-1], posts[DESCRIPTION]
        # Not from other comments: a stranger's must not change a script that someone else wrote.
        places = {DESCRIPTION, *(snippet.place for snippet in chain.snippets)}
        elsewhere = shared_imports([snippet.code for snippet in snippets if snippet.place in places])
        readings = [
            _repaired(chain, elsewhere, meaning, failure, text)
            for meaning in numpy_meanings(chain.code, text, elsewhere)
        ]
        if not (programs := [reading for reading in readings if _is_program(reading.script.code, failure)]):
            continue
        likeliest, *others = programs
        code = likeliest.script.code
        doubt = _broken(chain) or _fragment(code) or _control(chain, failure)
        doubt = doubt or (None if likeliest is readings[0] else "its code seems to use only NumPy")
        if doubt and not unusable:
            unusable, fragment = doubt, None if _broken(chain) else code
        # Names that only an idle function lacks may never be needed.
        if _fragment(code) and (
            chain.snippets[0].lacks & syntax.top_level_names(code) or "mxnet" not in chain.code
        ):
            continue
        if last.place not in invocations:
            invocations[last.place] = read_invocations(posts[last.place])
        ways = [_invoked(likeliest, invocation) for invocation in invocations[last.place]]
        ways += [_invoked(other, invocations[last.place][0]) for other in others]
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
    chain: Chain, elsewhere: dict[str, str], mxnet_numpy: bool, failure: Failure | None, text: str
) -> Candidate:
    echoed = bool(failure and any(call.function == "__repr__" for call in failure.calls))
    code, notes = repair(chain.code, elsewhere=elsewhere, mxnet_numpy=mxnet_numpy, echoed=echoed)
    repairs = tuple(dict.fromkeys([*chain.repairs, *notes]))
    places = [snippet.place for snippet in chain.snippets]
    if any(f"added `{line}`" in notes and line not in IMPORTS.values() for line in elsewhere.values()):
        places.append(DESCRIPTION)
    requirements = script_requirements(code, failure, text)
    return Candidate(Script(code), chain.origin, repairs, requirements, tuple(dict.fromkeys(places)))


def _invoked(candidate: Candidate, invocation: Invocation) -> Candidate:
    code = candidate.script.code
    used = invocation.for_code(code)
    return replace(
        candidate, script=Script(code, used.env, used.args), repairs=(*candidate.repairs, *used.repairs)
    )


def _is_program(code: str, failure: Failure | None) -> bool:
    tree = syntax.parse(code)
    if not tree or not USES_MXNET.search(syntax.skeleton(code)):
        return False
    if does_work(tree):
        return True
    # Imports alone are a script only if an import may be what failed.
    blamed = failure and any(
        call.in_script and re.match(r"import |from ", call.code) for call in failure.calls
    )
    untraced = failure and failure.kind is Kind.SIGNAL and all(map(syntax.imported_packages, tree.body))
    return bool(blamed or untraced)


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
        failure and last.hint == hints.WORKS and not last.ends_in_failure and not chain.blamed_share(failure)
    )
    return "its only script is one that works" if is_control else None
