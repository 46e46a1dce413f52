"""Chooses the oracle for a script. The report says what to look for, and the runs show which of it is there."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from packaging.version import Version

from app.builds.build import Backend, Build
from app.failures.failure import Failure, Kind
from app.failures.matching import shows_any
from app.libraries.registry import library_of
from app.reports.code import syntax
from app.reports.extract.snippet import without_spaces
from app.reports.origin import DESCRIPTION
from app.reports.prose import hints
from app.reports.report import Candidate, Change, Claim, Report
from app.runs.observation import Observation
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import Judgement, Reason, Verdict
from app.verdicts.oracles.fails import Fails, checks_itself
from app.verdicts.oracles.oracle import Oracle
from app.verdicts.oracles.raises import is_refusal, raises_in
from app.verdicts.oracles.transcripts import Sample, Transcripts

_ERROR_MARK = re.compile(r"(?i)\b(?:\w*error|exception|fail|crash|raise|throw)")


class _Judged(NamedTuple):
    build: Build
    seen: Observation
    judgement: Judgement


def choose_oracle(report: Report, claim: Claim, candidate: Candidate, samples: Sequence[Sample]) -> Oracle:
    """`samples` are the script's finished runs, from old builds to new ones."""
    code, fails = candidate.script.code, _as_reported(report, claim, candidate)
    title = report.quotes[0].text if report.quotes else ""
    judged = _judge_all(samples, fails)
    quoted = [each for each in judged if each.judgement.quote]
    if report.may_want_error and (error := _error_that_came_later(quoted, judged, claim)):
        return raises_in(code, error, title, is_inferred=True)
    if narrower := _narrowed(fails, judged, claim, report):
        fails, judged = narrower, _judge_all(samples, narrower)
    shown = [each for each in judged if each.judgement.verdict is Verdict.REPRODUCED]
    is_only_named = report.is_surely_wrong_result and _with_reason(shown, Reason.NAMED) == shown
    if shown and not _is_always_caught(shown, judged):
        fails = _without_needless_conditions(fails, shown)
        if not is_only_named:
            return fails
    transcripts = Transcripts(claim, candidate, report.quotes, samples, library_of(report))
    errors = _errors_caught_by_all(samples)
    if changing := transcripts.changing_result():
        is_an_error = any(error.message[:20] in each.wrong for error in errors for each in changing.results)
        if not is_an_error:
            return replace(changing, usual_errors=errors)
    steady = transcripts.steady_result()
    if steady and steady.results and ((shown and is_only_named) or (errors and report.wanted_error)):
        return replace(steady, usual_errors=errors)
    # A script that checks for the error itself is judged by that check.
    if report.wanted_error and not candidate.is_guess and not re.search(r"assert|\braises?\b", code):
        return raises_in(code, report.wanted_error, title)
    if shown or fails.is_conclusive:
        return fails
    if report.may_want_error and not (report.failures or candidate.is_guess or (steady and steady.results)):
        refusals = _with_reason(judged, Reason.OTHER_FAILURE)
        if error := _error_that_came_later(refusals, judged, claim):
            return raises_in(code, error, title, is_inferred=True)
    return replace(steady, usual_errors=errors) if steady else fails


def _judge_all(samples: Sequence[Sample], fails: Fails) -> list[_Judged]:
    return [
        _Judged(build, seen, judge(seen, fails, build.backend is Backend.GPU)) for build, _, seen in samples
    ]


def _with_reason(judged: list[_Judged], *reasons: Reason) -> list[_Judged]:
    return [each for each in judged if each.judgement.reason in reasons]


def _is_always_caught(shown: list[_Judged], judged: list[_Judged]) -> bool:
    """An error that the script catches on every build may be the right behaviour, shown for contrast."""
    return len(shown) == len(judged) and all(each.seen.outcome.finished for each in judged)


def _errors_caught_by_all(samples: Sequence[Sample]) -> tuple[Failure, ...]:
    errors = [(*each.seen.failures, *each.seen.hidden) for each in samples if each.seen.outcome.finished]
    first = errors[0] if errors else ()
    return tuple(error for error in first if all(shows_any([error], each) for each in errors))


def _as_reported(report: Report, claim: Claim, candidate: Candidate) -> Fails:
    code, is_strict = candidate.script.code, candidate.needs_specific_match
    # An error in a comment may be what a fixed build rightly raises, so it counts only for that comment's script.
    shared = [each for each in report.claims if each.post == DESCRIPTION or each is report.claims[0]]
    claims = [claim] if claim.is_overridden else [each for each in (*shared, claim) if not each.is_dismissed]
    failures = tuple(dict.fromkeys(each.failure for each in claims if each.failure))
    may_be_silent = report.may_be_wrong_result or (report.may_want_error and not failures)
    is_offered = not is_strict and not candidate.doubt
    counts_any_crash = not (failures or report.is_surely_wrong_result)
    ends_the_process = report.aborts or any(failure.kind in (Kind.SIGNAL, Kind.HANG) for failure in failures)
    is_in_an_import = any(failure.is_in_an_import for failure in failures)
    fails_in_import = is_in_an_import or (failures and syntax.only_imports(code))
    if any(each.change is Change.UNTRAINED for each in candidate.adaptations):
        # Untrained weights would fail almost any check of the values.
        failures = tuple(failure for failure in failures if failure.exception != "AssertionError")
    return Fails(
        failures,
        quotes=() if claim.is_overridden or claim.typed or report.wanted_error else report.quotes,
        needs_specific_match=is_strict,
        counts_assertion=is_offered and not claim.failure,
        counts_exit_status=is_offered and not failures and "exit(" in code,
        counts_any_crash=counts_any_crash,
        marked_lines=_find_marked_lines(code) if counts_any_crash else frozenset(),
        is_conclusive=not may_be_silent or checks_itself(code),
        is_overridden=claim.is_overridden,
        may_come_at_exit=ends_the_process or counts_any_crash,
        needs_work=not fails_in_import,
    )


def _find_marked_lines(code: str) -> frozenset[str]:
    """A comment marks its own line, or else the line below it."""
    lines, marked = code.split("\n"), set()
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        comments = syntax.comments_in(line)
        if comments and _ERROR_MARK.search(comments[0]) and hints.hint_of(comments[0]) == hints.FAILS:
            marked.add(without_spaces(line) or without_spaces(below))
    return frozenset(marked - {""})


def _came_after_report(build: Build, judged: list[_Judged], claim: Claim) -> bool:
    """Does the script end well on the reporter's version or a later one, before this build?"""
    series = Version(claim.version or "0").release[:2]
    ending_well = (each.build for each in judged if each.seen.outcome.finished)
    releases = (each.release for each in ending_well if each.backend is build.backend)
    return any(release.release[:2] >= series and release < build.release for release in releases)


def _error_that_came_later(failing: list[_Judged], judged: list[_Judged], claim: Claim) -> Failure | None:
    """If a report misses an error, and only builds after the reporter's raise one, that may be the wanted one."""
    if not (failing and (error := failing[0].judgement.observed) and is_refusal(error)):
        return None
    pasted = claim.failure
    if pasted and (not claim.version or any(call.in_script and call.code for call in pasted.calls)):
        return None
    return error if _came_after_report(failing[0].build, judged, claim) else None


def _narrowed(fails: Fails, judged: list[_Judged], claim: Claim, report: Report) -> Fails | None:
    """Stop counting the errors that may be the right behaviour. Return None if there are none."""
    asserting = _with_reason(judged, Reason.SCRIPT_ASSERTION)
    if asserting and claim.version == report.version and not claim.is_edited:
        reported = [each for each in judged if each.build.is_release(report.version)]
        holds_there = reported and all(each.seen.outcome.finished for each in reported)
        if holds_there and asserting[0].build.release > reported[-1].build.release:
            # It held for the reporter, so it may state the bug.
            return replace(fails, counts_assertion=False, is_conclusive=False)
    if not (found := _with_reason(judged, Reason.QUOTED, Reason.NAMED)):
        return None
    earlier = (each.judgement for each in judged if each.build.release < found[0].build.release)
    replaces_another = any(each.verdict is Verdict.REPRODUCED for each in earlier)
    came_later = replaces_another or (claim.version and _came_after_report(found[0].build, judged, claim))
    reports_a_crash = any(failure.kind is Kind.SIGNAL for failure in fails.failures[:1])
    is_contrast = report.may_want_error and _is_always_caught(found, judged)
    return replace(fails, quotes=()) if came_later or reports_a_crash or is_contrast else None


def _without_needless_conditions(fails: Fails, shown: list[_Judged]) -> Fails:
    """A run that showed the failure also shows what the failure does not need."""
    outcomes = [each.seen.outcome for each in shown]
    has_plain_build = any(each.build.backend is Backend.CPU and not each.build.name for each in shown)
    caught = (error for each in shown if each.judgement.is_hidden for error in each.seen.hidden)
    return replace(
        fails,
        caught_with_it=tuple(dict.fromkeys(caught)),
        is_conclusive=True,
        needs_work=fails.needs_work and not any(each.was_idle and each.limit is None for each in outcomes),
        may_need_build_option=not has_plain_build,
    )
