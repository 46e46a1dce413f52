"""Issue to Report."""

import re

from app.failures.failure import Failure
from app.reports import hints, syntax
from app.reports.blocks import read_blocks
from app.reports.chains import Chain, ranked_chains
from app.reports.from_trace import trace_snippets
from app.reports.issue import Issue
from app.reports.needs import script_requirements, text_requirements
from app.reports.repairs.apply import repair
from app.reports.repairs.entry_point import does_work
from app.reports.repairs.imports import means_mxnet_numpy, own_imports
from app.reports.report import Candidate, Need, Report
from app.reports.reported import reported_failure
from app.reports.requests import asks_for_something
from app.reports.script import Script
from app.reports.snippets import MAX_SNIPPETS, Snippet, assemble, mention_snippets, read_snippets
from app.reports.statements import Budget, read_pieces
from app.reports.steps import Invocation, read_invocations
from app.reports.text import clean
from app.reports.version import read_version

MAX_CANDIDATES = 4
MAX_CHARACTERS = 512 * 1024  # of an issue with its comments; later comments are kept but not read


def read_report(issue: Issue) -> Report:
    if issue.is_script:
        return _read_script(issue.body or "")
    title, posts = clean(issue.title), _posts(issue)
    places = ["the description", *(f"comment {number}" for number in range(1, len(posts)))]
    blocks = [read_blocks(post) for post in posts]
    prose = ["\n".join(block.text for block in post if not block.fenced) for post in blocks]
    description = f"{title}\n{posts[0]}"

    failure, budget = reported_failure(title, posts, prose), Budget()
    snippets: list[Snippet] = []
    for place, post_blocks in zip(places, blocks, strict=True):
        if len(snippets) < MAX_SNIPPETS:
            snippets += read_snippets(post_blocks, place, failure, budget)
    by_place = dict(zip(places, posts, strict=True))
    candidates, unusable = _candidates(snippets, failure, description, by_place)
    if not candidates or "the description" not in candidates[0].origin:
        scraps = trace_snippets(posts[0], places[0], failure, budget) + mention_snippets(
            blocks[0], places[0], budget
        )
        if scraps:
            candidates, unusable = _candidates(snippets + scraps, failure, description, by_place)

    own_comments = [
        post
        for post, comment in zip(posts[1:], issue.comments, strict=False)
        if comment.author == issue.author
    ]
    later = "\n".join(own_comments)
    is_request = not failure and asks_for_something(title, prose[0], issue.labels)
    return Report(
        candidates=tuple(candidates),
        failure=failure,
        version=read_version(description, f"{title}\n{prose[0]}") or read_version(later, ""),
        requirements=() if candidates else text_requirements(description, failure),
        wrong_result=not failure and not is_request,
        is_request=is_request,
        unusable=None if candidates else unusable,
    )


def _posts(issue: Issue) -> list[str]:
    posts, room = [], MAX_CHARACTERS
    for post in [issue.body or "", *(comment.body for comment in issue.comments)]:
        if room <= 0:
            break
        posts.append(clean(post[:room]))
        room -= len(post) + 500  # many short comments cost time too
    return posts


def _candidates(
    snippets: list[Snippet], failure: Failure | None, description: str, posts: dict[str, str]
) -> tuple[list[Candidate], str | None]:
    """The likeliest script, then other scripts and other ways of running it; or why there is none."""
    found: list[Candidate] = []
    variations: list[Candidate] = []
    unusable, budget = None, Budget(100_000)
    elsewhere = {
        name: line for snippet in reversed(snippets) for name, line in own_imports(snippet.code).items()
    }
    if "np" in elsewhere and len({own_imports(snippet.code).get("np") for snippet in snippets} - {None}) > 1:
        del elsewhere["np"]  # the report compares the two
    invocations: dict[str, list[Invocation]] = {}
    for chain in ranked_chains(snippets, failure):
        if len(found) == MAX_CANDIDATES or not budget.spend(chain.code):
            break
        place = chain.snippets[-1].place
        guess = means_mxnet_numpy(chain.code, description)
        if place not in invocations:
            invocations[place] = read_invocations(posts[place])
        first, *others = invocations[place]
        candidate = _candidate(chain, first, elsewhere, guess, failure, description)
        if problem := _problem(candidate.script.code, failure):
            unusable = unusable or (problem if problem.startswith("its code uses") else None)
            continue
        if not found:
            variations = [_with(candidate, first, other) for other in others]
            if "added `import numpy as np`" in candidate.repairs or guess:
                other = _candidate(chain, first, elsewhere, not guess, failure, description)
                variations += [other] if guess or not re.search(r"\b(?:nd|sym|mx\.np)\.", chain.code) else []
        # A script that is said to work can only be a second try.
        if found or chain.snippets[-1].hint != hints.WORKS or not unusable:
            found.append(candidate)
    distinct = {c.script.hash: c for c in reversed([*found[:2], *variations, *found[2:]])}
    order = dict.fromkeys(c.script.hash for c in [*found[:2], *variations, *found[2:]])
    return [distinct[key] for key in order][:MAX_CANDIDATES], unusable


def _candidate(
    chain: Chain,
    invocation: Invocation,
    elsewhere: dict[str, str],
    mxnet_numpy: bool,
    failure: Failure | None,
    text: str,
) -> Candidate:
    echoed = bool(failure and any(call.function == "__repr__" for call in failure.calls))
    code, notes = repair(chain.code, elsewhere=elsewhere, mxnet_numpy=mxnet_numpy, echoed=echoed)
    invocation = invocation.for_code(code)
    return Candidate(
        Script(code, invocation.env, invocation.args),
        chain.origin,
        tuple(dict.fromkeys([*chain.repairs, *notes, *invocation.repairs])),
        script_requirements(code, failure, text),
    )


def _with(candidate: Candidate, old: Invocation, new: Invocation) -> Candidate:
    code = candidate.script.code
    old, new = old.for_code(code), new.for_code(code)
    repairs = (*(note for note in candidate.repairs if note not in old.repairs), *new.repairs)
    return Candidate(Script(code, new.env, new.args), candidate.origin, repairs, candidate.requirements)


def _problem(code: str, failure: Failure | None) -> str | None:
    """Why this code is no script."""
    tree = syntax.parse(code)
    if not tree or not re.search(r"\b(?:mxnet|gluon\w+|horovod|keras|sockeye|d2l)\b", syntax.skeleton(code)):
        return "its code does not use MXNet"
    missing = (
        set() if re.search(r"import \*", code) else syntax.undefined(code) | syntax.used_before_defined(tree)
    )
    if missing:
        return f"its code uses {', '.join(f'`{name}`' for name in sorted(missing)[:4])} without defining it"
    blamed = failure and any(
        call.in_script and call.code.startswith(("import ", "from ")) for call in failure.calls
    )
    return None if does_work(tree) or blamed else "its code does nothing"


def _read_script(text: str) -> Report:
    """A bare script is always tried, so of its needs only a GPU holds it back."""
    code = clean(text)
    notes: tuple[str, ...] = ()
    if not syntax.parse(code):
        pieces = read_pieces(code.split("\n"), Budget())
        if all(piece.is_code for piece in pieces) and (snippet := assemble(pieces, "", "")):
            code, notes = snippet.code, snippet.repairs
    code, more = repair(code, elsewhere={}, mxnet_numpy=means_mxnet_numpy(code, ""), echoed=False)
    gpu = tuple(found for found in script_requirements(code, None, "") if found.need is Need.GPU)
    return Report(candidates=(Candidate(Script(code), "the file", notes + more, gpu),))
