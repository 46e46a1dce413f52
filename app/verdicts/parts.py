"""An issue may have several scripts, for one bug or for several. Chooses the one that speaks for the issue."""

from collections import Counter
from dataclasses import dataclass, replace

from app.failures.matching import shows_any
from app.libraries.registry import library_of
from app.reports.notes import Doubt
from app.reports.prose.other_cases import names_used
from app.reports.report import Candidate, Report
from app.verdicts.cell import Cell, reproduced_cells
from app.verdicts.findings import Conclusion, Fact, Finding, Status
from app.verdicts.reasons import Verdict

_WORST_FIRST = [Status.STILL_BROKEN, Status.PENDING, Status.BLOCKED, Status.CHANGED, Status.FIXED]


@dataclass(frozen=True)
class Part:
    """One candidate, and what its own runs show."""

    candidate: Candidate
    cells: list[Cell]
    conclusion: Conclusion

    @property
    def reproduces(self) -> bool:
        """A GPU build runs the reporter's own code, so it cannot confirm an adaptation to the CPU."""
        script = self.candidate.script
        return any(self.candidate.script_on(cell.build) == script for cell in reproduced_cells(self.cells))


def worst_of_each_part(tried: list[Part]) -> list[Part]:
    """Keep one way to run each script, and put the worst first."""

    def severity(part: Part) -> int:
        status = part.conclusion.status
        if part.reproduces:
            return _WORST_FIRST.index(status) if status in _WORST_FIRST else 0
        # A script that cannot be run may be the one that shows the bug, so others cannot speak for it.
        is_unanswered = (
            status is Status.BLOCKED and part.candidate.is_in_description and part.candidate.is_said_to_fail
        )
        return len(_WORST_FIRST) + (not is_unanswered)

    # A guess counts only if it reproduces. Beside an offered script that does, it must also be still broken.
    has_offered = any(part.reproduces and not part.candidate.is_guess for part in tried)
    worst: dict[int, Part] = {}
    for part in sorted(tried, key=lambda part: (severity(part), not part.candidate.gpu_script)):
        is_telling = part.conclusion.status is Status.STILL_BROKEN if has_offered else part.reproduces
        if is_telling or not part.candidate.is_guess:
            worst.setdefault(part.candidate.part, part)
    return list(worst.values())


def conclude_for_all(report: Report, parts: list[Part], tried: list[Part]) -> Conclusion:
    """The first of `parts` speaks for the issue, but "fixed" must be true of everything that it reports."""
    first, *others = parts
    conclusion = first.conclusion
    if conclusion.status is Status.FIXED and (doubt := _doubt_about_other_bugs(report, first, others, tried)):
        newest = [cell for cell in first.cells if cell.settled is Verdict.PASSED][-1]
        findings = [
            Finding(Fact.FAILS_THEN_PASSES, [reproduced_cells(first.cells)[-1], newest]),
            Finding(doubt),
        ]
        conclusion = replace(conclusion, status=Status.CHANGED, findings=findings)
    elif (
        first.candidate.doubt and not first.candidate.adaptations and conclusion.status is not Status.PENDING
    ):
        conclusion = replace(conclusion, findings=[*conclusion.findings, Finding(Fact.GUESS)])
    if changes := ", and ".join(dict.fromkeys(each.change for each in first.candidate.adaptations)):
        conclusion = replace(conclusion, findings=[*conclusion.findings, Finding(Fact.ADAPTED, text=changes)])
    counts = Counter(part.conclusion.status for part in others if part.reproduces)
    if counts and Status.PENDING not in (conclusion.status, *counts):
        listed = ", ".join(
            f"{count} {'is' if count == 1 else 'are'} {status.label}" for status, count in counts.items()
        )
        return replace(conclusion, findings=[*conclusion.findings, Finding(Fact.OTHER_SCRIPTS, text=listed)])
    return conclusion


def _doubt_about_other_bugs(
    report: Report, first: Part, others: list[Part], tried: list[Part]
) -> Fact | None:
    if first.candidate.doubt is Doubt.ANOTHER_PROBLEM:
        return Fact.BUT_A_GUESS
    seen = [cell.observed for part in tried for cell in reproduced_cells(part.cells) if cell.observed]
    for pasted in report.all_failures:
        could_be_seen = not pasted.version or any(
            cell.build.is_release(pasted.version) for cell in first.cells
        )
        if could_be_seen and not shows_any([pasted.failure], seen):
            return Fact.BUT_FAILURE_UNSEEN
    code = "\n".join(
        part.candidate.script.code for part in tried if any(cell.can_judge for cell in part.cells)
    )
    if report.other_cases and set(report.other_cases) - names_used(code, library_of(report).operators):
        return Fact.BUT_OTHER_CASE
    for part in (part for part in others if part.candidate.is_in_description and not part.reproduces):
        newest = [cell.settled for cell in part.cells if cell.can_judge][-1:]
        if newest == [Verdict.OTHER_FAILURE] or (
            part.candidate.is_said_to_fail and first.candidate.is_in_description
        ):
            return Fact.BUT_OTHER_SCRIPT
    return Fact.BUT_OTHER_SCRIPT if report.has_unrun_scripts else None
