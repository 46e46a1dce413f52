"""Turns a smaller script into an edit that is judged like the original."""

from collections.abc import Mapping
from dataclasses import replace

from app.builds.build import Build
from app.builds.catalogue import Catalogue
from app.failures.failure import Kind
from app.minimize.defect import defect_on
from app.minimize.target_failure import target_failure_in
from app.reports.edits import MAX_FIELD, Edit, apply_edit
from app.reports.origin import Origin, OriginKind
from app.reports.report import Report
from app.runs.observation import Observation, observe
from app.runs.outcome import Outcome
from app.runs.run import Run, State
from app.verdicts.assess import Assessment, assess
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import Verdict
from app.verdicts.oracles.prints import Prints
from app.verdicts.oracles.raises import Raises


def report_for_edit(report: Report, edit: Edit) -> Report:
    """Return the report with only the edit's script."""
    edited = apply_edit(report, edit, Origin(OriginKind.MINIMIZED))
    return edited.with_only(edited.candidates[0].hashes)


def choose_edit(
    report: Report,
    original: Assessment,
    plain: Edit,
    build: Build,
    outcomes: Mapping[str, Outcome],
    catalogue: Catalogue,
) -> Edit | None:
    """Return `plain` if the report still matches it, or else an edit that also says what to expect.

    `outcomes` are the smaller script's, by build id. Return None if no edit reproduces the original's own claim.
    """
    original = original.without_controls()
    seen = {build_id: observe(outcome, plain.script.code) for build_id, outcome in outcomes.items()}
    runs = [Run(plain.script.hash, each, state=State.DONE, observation=seen[each]) for each in seen]
    owners = [each for each in original.claims if original.candidate in each.claim.candidates]
    shown = [each for each in original.claims if each.tried and each.tried.candidate == original.candidate]
    keys = {each.claim.key for each in owners or shown}
    for edit in filter(None, [plain, _with_expectation(plain, original, build, seen[build.id])]):
        edited = report_for_edit(report, edit)
        oracle = assess(edited, list(seen), runs, catalogue=catalogue).oracle
        is_own = any(claim.is_edited and claim.key in keys for claim in edited.claims)
        # A wrong result must not turn into a crash, nor the reverse.
        is_alike = type(oracle) is type(original.oracle)
        if is_own and is_alike and judge(seen[build.id], oracle).verdict is Verdict.REPRODUCED:
            return edit
    return None


def _with_expectation(plain: Edit, original: Assessment, build: Build, seen: Observation) -> Edit | None:
    """Only the report can call a result right. What the control build prints may be wrong too."""
    defect, edit = defect_on(build, original), Edit(plain.script)
    if isinstance(defect, Prints):
        cells = [cell.settled_by for cell in original.cells if cell.settled_by and cell.settled_by.lines]
        best = max(reversed(cells), key=lambda each: each.verdict is Verdict.PASSED, default=None)
        wrong = "\n".join(result.wrong for result in defect.results)
        right = "\n".join(line.right for line in best.lines if line.right) if best else ""
        return replace(edit, wrong=wrong, right=right or None)
    if isinstance(defect, Raises):
        return None if defect.is_inferred else replace(edit, right=defect.error.headline)
    if not (defect and (target := target_failure_in(seen, defect))):
        return None
    failure = target.failure
    texts = {
        Kind.EXCEPTION: f"{failure.exception}: {failure.message}".removesuffix(": "),
        Kind.CHECK: failure.message,
        Kind.SIGNAL: failure.signal or "",
        Kind.HANG: "it hangs",
    }
    return replace(edit, expected=texts[failure.kind][:MAX_FIELD] or None)
