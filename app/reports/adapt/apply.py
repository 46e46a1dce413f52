"""Makes adapted candidates from those that the reporter offered."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from app.libraries.library import Library
from app.reports.adapt.unused_code import enable_unused_code
from app.reports.code import syntax
from app.reports.needs import GPU, Requirements
from app.reports.notes import Doubt
from app.reports.report import Adaptation, Candidate, Change
from app.reports.script import Script

MAX_ADAPTED = 6


def adapt(
    candidates: Sequence[Candidate], library: Library, find_requirements: Callable[[Script], Requirements]
) -> list[Candidate]:
    """A script for the CPU comes after the one that GPU builds run instead."""

    def changed(candidate: Candidate, code: str, adaptation: Adaptation) -> Candidate:
        script = replace(candidate.script, code=code)
        needed = find_requirements(script)
        avoided = tuple(each for each in (*candidate.avoided, *candidate.requirements) if each not in needed)
        changes = (*candidate.adaptations, adaptation)
        return replace(candidate, script=script, requirements=needed, avoided=avoided, adaptations=changes)

    def runnable(candidate: Candidate) -> Iterator[Candidate]:
        if candidate.needs - {GPU.need} and (code := _with_untrained_weights(candidate.script.code, library)):
            candidate = changed(candidate, code, Adaptation(Change.UNTRAINED))
        if candidate.needs - {GPU.need}:
            return  # Rules invent no data.
        yield candidate
        if GPU in candidate.requirements:
            code = library.adaptations.to_cpu(candidate.script.code)
            on_cpu = changed(candidate, code, Adaptation(Change.ON_CPU))
            if not on_cpu.requirements:
                yield replace(on_cpu, gpu_script=candidate.script)

    offered = [each for each in candidates if each.doubt in (None, Doubt.BROKEN_LINE, Doubt.UNDEFINED_NAMES)]
    enabled = ((own, each) for own in offered for each in enable_unused_code(own.script.code, library))
    guesses = (changed(own, *each) for own, each in enabled)
    adapted = {each.script.hash: each for each in candidates}
    for candidate in itertools.chain(offered, guesses):  # A guess must not displace a move to the CPU.
        new = {each.script.hash: each for each in runnable(candidate) if each.script.hash not in adapted}
        if len(adapted) + len(new) > len(candidates) + MAX_ADAPTED:
            break
        adapted |= new
    return [*list(adapted.values())[len(candidates) :], *_without_avx512(candidates, library)]


def _without_avx512(candidates: Sequence[Candidate], library: Library) -> Iterator[Candidate]:
    """A host with AVX-512 uses other kernels than most reporters' machines do."""
    first = next((each for each in candidates if not each.is_guess), None)
    variables = library.running.without_avx512
    if first and variables and not first.requirements and not variables.keys() & first.script.env.keys():
        script = replace(first.script, env={**first.script.env, **variables})
        yield replace(first, script=script, adaptations=(Adaptation(Change.WITHOUT_AVX512),))


def _with_untrained_weights(code: str, library: Library) -> str | None:
    tree, rules = syntax.parse(code), library.adaptations
    edits: syntax.Edits = []
    for _, call in syntax.find_calls(tree) if tree else ():  # An outer call comes before the calls inside it.
        is_inside_an_edit = any(call in syntax.walk(node) for node, _ in edits)
        if len(edits) < 10 and not is_inside_an_edit and (replacement := rules.without_weights(call)):
            edits.append((call, replacement))
    if not (tree and edits):
        return None
    lines = syntax.replace_nodes(code, edits).split("\n")
    first = next(statement for statement in tree.body if not syntax.imported_packages(statement))
    start = min(node.lineno for node in [first, *getattr(first, "decorator_list", [])]) - 1
    adapted = "\n".join([*lines[:start], rules.untrained_helper, *lines[start:]])
    return adapted if syntax.compiles(adapted) else None
