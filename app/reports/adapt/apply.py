"""Makes adapted candidates from those that the reporter offered."""

import ast
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from app.libraries.library import Library
from app.reports import syntax
from app.reports.adapt.uncomment import uncomment
from app.reports.needs import GPU, Requirements
from app.reports.notes import Doubt
from app.reports.report import Adaptation, Candidate, Change
from app.reports.script import Script

MAX_ADAPTED = 4
FindRequirements = Callable[[Script], Requirements]


def adapt(
    candidates: Sequence[Candidate], text: str, library: Library, find_requirements: FindRequirements
) -> list[Candidate]:
    """`text` is what the reporter wrote. A script for the CPU comes after the one that GPU builds run instead."""

    def changed(candidate: Candidate, code: str, adaptation: Adaptation) -> Candidate:
        script = replace(candidate.script, code=code)
        requirements = find_requirements(script)
        return replace(
            candidate,
            script=script,
            requirements=requirements,
            avoided=tuple(
                each for each in (*candidate.avoided, *candidate.requirements) if each not in requirements
            ),
            adaptations=(*candidate.adaptations, adaptation),
        )

    def adapt_one(own: Candidate) -> Iterator[Candidate]:
        for candidate in [own, *(changed(own, *each) for each in uncomment(own.script.code, text))]:
            if (code := _with_untrained_weights(candidate.script.code, library)) and candidate.needs - {
                GPU.need
            }:
                candidate = changed(candidate, code, Adaptation(Change.UNTRAINED))
            if candidate.needs - {GPU.need}:
                continue  # Rules invent no data.
            yield candidate
            if GPU in candidate.requirements:
                on_cpu = changed(
                    candidate, library.adaptations.to_cpu(candidate.script.code), Adaptation(Change.ON_CPU)
                )
                yield from [] if on_cpu.requirements else [replace(on_cpu, gpu_script=candidate.script)]

    adapted = {each.script.hash: each for each in candidates}
    for own in candidates:
        if (
            own.doubt in (None, Doubt.BROKEN_LINE, Doubt.UNDEFINED_NAMES)
            and len(adapted) < len(candidates) + MAX_ADAPTED
        ):
            for each in adapt_one(own):
                adapted.setdefault(each.script.hash, each)
    return list(adapted.values())[len(candidates) :][:MAX_ADAPTED]


def _with_untrained_weights(code: str, library: Library) -> str | None:
    tree, rules = syntax.parse(code), library.adaptations
    edits: list[tuple[ast.stmt | ast.expr, str]] = []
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
