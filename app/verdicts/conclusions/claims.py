"""Finds the state of each claim, and draws the issue's conclusion from them all."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property

from packaging.version import Version

from app.builds.build import Build
from app.failures.failure import Failure
from app.failures.matching import shows_any
from app.libraries.registry import library_of
from app.reports.origin import describe_post
from app.reports.prose.other_cases import names_used
from app.reports.report import Candidate, Claim, Report, describe_version
from app.runs.run import Run
from app.verdicts.cells.cell import Cell, reproduced_cells
from app.verdicts.cells.reasons import Reason
from app.verdicts.conclusions.doubts import doubts_about_output
from app.verdicts.conclusions.findings import Conclusion, Fact, Finding, Status, Unproved, as_code
from app.verdicts.oracles.agrees import Agrees
from app.verdicts.oracles.oracle import Oracle
from app.verdicts.oracles.prints import Prints

_WORST_FIRST = [
    Status.STILL_BROKEN,
    Status.PENDING,
    Status.BLOCKED,
    Status.CHANGED,
    Status.LIKELY_FIXED,
    Status.FIXED,
]
_AS_REPORTED = (Reason.AS_REPORTED, Reason.HANG, Reason.CRASH)


class ClaimState(StrEnum):
    OPEN = auto()  # No run has shown it.
    SHOWN = auto()
    GONE = auto()  # It was shown, and is proved to be gone.
    DISMISSED = auto()


@dataclass(frozen=True)
class Tried:
    """One candidate, and what its own runs show."""

    candidate: Candidate
    oracle: Oracle
    cells: list[Cell]
    conclusion: Conclusion
    control_runs: list[Run] | None = None  # those to ask for, while its oracle waits for control runs
    by_report: "Tried | None" = None  # if control runs judge it, and the report's own oracle shows it too

    @cached_property
    def shown_in(self) -> list[Cell]:
        """A GPU build runs the reporter's own code, so it cannot confirm an adaptation to the CPU."""
        script_hash = self.candidate.script.hash
        return [cell for cell in reproduced_cells(self.cells) if cell.script_hash == script_hash]

    @property
    def newest_judged(self) -> Version:
        return max(cell.build.release for cell in self.cells if cell.can_judge)

    def cells_since(self, first: Cell) -> list[Cell]:
        return [cell for cell in self.cells if cell.build.release >= first.build.release]

    def fails_on(self, release: Version) -> bool:
        """Does it still show the defect on this release or a later one, or may it yet?"""
        if self.conclusion.status is Status.STILL_BROKEN:
            return self.shown_in[-1].build.release >= release
        return self.conclusion.status is Status.PENDING

    @property
    def severity(self) -> int:
        """The worst has the lowest number."""
        status = self.conclusion.status
        return _WORST_FIRST.index(status) if status in _WORST_FIRST else len(_WORST_FIRST)


@dataclass(frozen=True)
class JudgedClaim:
    claim: Claim
    state: ClaimState
    tried: Tried | None = None  # the script that speaks for it


def judge_claims(report: Report, tried: list[Tried]) -> list[JudgedClaim]:
    judged = [_judge_claim(report, claim, tried) for claim in report.claims]
    return [*judged[:1], *(each for each in judged[1:] if not _is_control(each, judged[0]))]


def _is_control(other: JudgedClaim, main: JudgedClaim) -> bool:
    """A second script claims nothing if nobody says that it fails, it prints nothing, and it passes on every build."""
    is_said_to_fail = other.claim.failure or other.claim.is_edited
    if is_said_to_fail or not (other.tried and main.tried and main.tried.shown_in):
        return False
    candidate, passing = other.tried.candidate, {cell.build for cell in other.tried.cells if cell.is_clear}
    is_silent = candidate.is_contrast and "print" not in candidate.script.code
    return is_silent and all(cell.build in passing for cell in main.tried.cells if cell.can_judge)


def _judge_claim(report: Report, claim: Claim, tried: list[Tried]) -> JudgedClaim:
    if claim.is_dismissed:
        return JudgedClaim(claim, ClaimState.DISMISSED)
    offered = [each for each in tried if each.candidate in claim.candidates and not each.candidate.is_guess]
    showing = [each for each in tried if _shows(report, claim, each)]
    if whole := [each for each in showing if each in offered]:
        # Beside the claim's own script, another counts only if it still fails on a build that is as new.
        newest = max(each.newest_judged for each in whole)
        reported = [each for each in showing if each.shown_in[-1].reason in _AS_REPORTED]
        showing = whole + [each for each in reported if each.fails_on(newest)]
    if not showing:
        return JudgedClaim(claim, ClaimState.OPEN, next(iter(offered), None))
    worst = min(showing, key=lambda each: (each.severity, not each.candidate.gpu_script))
    if worst.conclusion.status.is_gone and (gone_on := worst.conclusion.gone_on):
        doubts = list(_doubts_about_claim(report, claim, worst, gone_on, offered))
        doubts += () if worst.candidate.is_commenters else _doubts_from_commenters(claim, tried, gone_on)
        all_cells = (cell for each in tried for cell in each.cells_since(gone_on))
        doubts += doubts_about_output(report, claim, worst.oracle, worst.cells_since(gone_on), all_cells)
        worst = replace(worst, conclusion=worst.conclusion.with_doubts(doubts))
    state = ClaimState.GONE if worst.conclusion.status is Status.FIXED else ClaimState.SHOWN
    return JudgedClaim(claim, state, worst)


def _shows(report: Report, claim: Claim, tried: Tried) -> bool:
    if not tried.shown_in or claim.is_unread:
        return False
    if tried.candidate in claim.candidates or (claim.failure and _has_failure(report, tried, claim.failure)):
        return True
    if claim.names:
        return set(claim.names) <= names_used(tried.candidate.script.code, library_of(report).operators)
    # A guess that gives something else from the report is taken to be about its main claim.
    may_be_main = claim is report.claims[0] and tried.candidate in report.guesses
    return may_be_main and not any(_has_failure(report, tried, failure) for failure in report.failures)


def _has_failure(report: Report, tried: Tried, failure: Failure) -> bool:
    """One error may be pasted wrapped, so it is enough that the run's words are in the same block."""
    judgements = [cell.settled_by for cell in tried.shown_in if cell.settled_by]
    if isinstance(tried.oracle, Agrees):  # It may be the error that compiled code has lost.
        errors = (each.difference.eager for each in judgements if each.difference)
        is_lost = bool(failure.message) and any(failure.message[:40] in error for error in errors)
        return is_lost or bool(tried.by_report and _has_failure(report, tried.by_report, failure))
    if isinstance(tried.oracle, Prints) and shows_any([failure], tried.oracle.usual_errors):
        return True
    observed = list(dict.fromkeys(each.observed for each in judgements if each.observed))
    if failure.is_wrapper or shows_any([failure], observed):
        return True
    matches = {each.quote for each in judgements if each.reason is Reason.QUOTED}
    blocks = (quote.text for match in matches for quote in report.quotes if match in quote.text)
    return bool(failure.message) and any(failure.message[:40] in block for block in blocks)


def _doubts_about_claim(
    report: Report, claim: Claim, tried: Tried, gone_on: Cell, offered: list[Tried]
) -> Iterator[Finding]:
    """The script no longer shows the defect. Yield why that may not answer this claim."""
    if claim.version and not _is_later(gone_on.build, tried.shown_in[-1].build, Version(claim.version)):
        yield Finding(Unproved.REPORTED_LATER, [gone_on], describe_version(claim.version))
    is_own = tried.candidate in claim.candidates
    if tried.candidate.is_commenters and (claim is report.claims[0] or not is_own):
        yield Finding(Unproved.COMMENTERS_SCRIPT)
    if not is_own and any(each.conclusion.status is not Status.NOT_REPRODUCED for each in offered[:1]):
        yield Finding(Unproved.OWN_SCRIPT)
    if claim.failure and not _has_failure(report, tried, claim.failure):
        yield Finding(Unproved.OPEN_FAILURE, text=as_code(claim.text))


def _doubts_from_commenters(claim: Claim, tried: list[Tried], gone_on: Cell) -> Iterator[Finding]:
    """A signal is too common for a commenter's script to count, but it may be the same defect."""
    for each in (each for each in tried if each.candidate.is_commenters):
        signals = [cell.observed for cell in each.cells_since(gone_on) if cell.signal and cell.observed]
        if claim.failure and shows_any([claim.failure], signals):
            yield Finding(Unproved.NOT_GONE, text=describe_post(each.candidate.origin.posts[-1]))


def _is_later(clear: Build, failing: Build, reported: Version) -> bool:
    """A version such as 2.1 stands for its whole series."""
    series = clear.release.release
    if len(reported.release) == 2 and not reported.is_devrelease:
        return series[:2] > reported.release
    # Nobody knows from which day a nightly such as `2.1.dev0` is, unless one of its series has shown the defect.
    is_same_series = Version(clear.release.base_version) == Version(reported.base_version)
    if clear.is_nightly and is_same_series and reported.dev == 0:
        return failing.release.release == series
    return clear.release > reported


def leading_script(claims: list[JudgedClaim]) -> Tried | None:
    """Return the script that speaks for the issue: the worst that shows a claim, or else the reporter's."""
    scripts = [each.tried for each in claims if each.tried]
    if not (showing := [each for each in scripts if each.shown_in]):
        return min(scripts, key=lambda each: (each.candidate.is_commenters, each.severity), default=None)
    # A commenter's script takes the lead only if it still fails on a build that is as new as the first script's.
    newest = showing[0].newest_judged
    others = (each for each in showing[1:] if not each.candidate.is_commenters or each.fails_on(newest))
    return min([showing[0], *others], key=lambda each: each.severity)


def conclude_issue(lead: Tried, claims: list[JudgedClaim]) -> Conclusion:
    """An issue is fixed only if every claim is gone."""
    conclusion = lead.conclusion
    if conclusion.status.is_gone:
        unproved = [each for each in claims if each.state in (ClaimState.OPEN, ClaimState.SHOWN)]
        conclusion = conclusion.with_doubts([doubt for each in unproved for doubt in why_unproved(each)])
    notes = [Finding(Fact.GUESS)] if lead.candidate.doubt and conclusion.status is not Status.PENDING else []
    if changes := ", and ".join(dict.fromkeys(each.change for each in lead.candidate.adaptations)):
        notes = [Finding(Fact.ADAPTED, text=changes)]
    return conclusion.with_findings(*notes, *_newer_release(lead))


def _newer_release(lead: Tried) -> list[Finding]:
    """A build that was tried and gave no answer has a finding of its own."""
    tried = [cell.build for cell in lead.cells if not (cell.build.name or cell.build.is_nightly)]
    is_judged = any(cell.can_judge for cell in lead.cells)
    if lead.conclusion.status in (Status.PENDING, Status.BLOCKED) or not is_judged:
        return []
    newest = library_of(lead.cells[0].build).releases.published[-1]
    is_newer = tried and newest.release > tried[-1].release
    return [Finding(Fact.NEWER_RELEASE, text=newest.version)] if is_newer else []


def why_unproved(judged: JudgedClaim) -> list[Finding]:
    claim = judged.claim
    if judged.tried and judged.state is ClaimState.SHOWN:
        not_gone = Finding(Unproved.NOT_GONE, text=describe_post(claim.post))
        return list(judged.tried.conclusion.doubts) or [not_gone]
    if claim.is_unread:
        return [Finding(Unproved.UNREAD)]
    if claim.names:
        return [Finding(Unproved.OPEN_CASE, text=", ".join(f"`{name}`" for name in claim.names[:5]))]
    if claim.failure and not claim.candidates:
        return [Finding(Unproved.OPEN_FAILURE, text=as_code(claim.text))]
    text = f"`{as_code(claim.text[:80])}` in {describe_post(claim.post)}"
    return [Finding(Unproved.OPEN_SCRIPT, text=text)]
