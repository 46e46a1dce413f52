"""Chooses the oracle for a script. The report says what to look for, and the runs show which of it is there."""

import re
from collections.abc import Sequence
from dataclasses import replace

from packaging.version import Version

from app.builds.build import Backend
from app.failures.failure import Failure, Kind
from app.failures.matching import shows_any
from app.libraries.registry import library_of
from app.reports.code import syntax
from app.reports.extract.snippet import without_spaces
from app.reports.origin import DESCRIPTION
from app.reports.prose import hints
from app.reports.report import Candidate, Change, Claim, Report
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import Judgement, Reason, Verdict
from app.verdicts.oracles.fails import Fails, checks_itself
from app.verdicts.oracles.oracle import Oracle
from app.verdicts.oracles.raises import is_refusal, raises_in
from app.verdicts.oracles.transcripts import Sample, Transcripts

_ERROR_MARK = re.compile(r"(?i)\b(?:\w*error|exception|fail|crash|raise|throw)")
Judged = list[tuple[Sample, Judgement]]


def choose_oracle(
    report: Report, claim: Claim, candidate: Candidate, samples: Sequence[Sample] = ()
) -> Oracle:
    """`samples` are the script's finished runs, from old builds to new ones."""
    code, fails = candidate.script.code, _as_reported(report, claim, candidate)
    title = report.quotes[0].text if report.quotes else ""
    judged = [(sample, judge(sample.seen, fails)) for sample in samples]
    quoted = [(sample, each) for sample, each in judged if each.quote]
    if report.may_want_error and (error := _error_that_came_later(quoted, samples, claim)):
        return raises_in(code, error, title, is_inferred=True)
    fails = _narrowed(fails, judged, claim, report)
    judged = [(sample, judge(sample.seen, fails)) for sample in samples]
    shown = [(sample, each) for sample, each in judged if each.verdict is Verdict.REPRODUCED]
    is_only_named = report.is_surely_wrong_result and all(each.reason is Reason.NAMED for _, each in shown)
    if shown and not (_is_always_caught(shown, judged) or is_only_named):
        return _without_needless_conditions(fails, shown)
    transcripts = Transcripts(claim, candidate, report.quotes, samples, library_of(report))
    errors = _errors_caught_by_all(samples)
    changing = transcripts.changing_result()
    if changing and not any(
        error.message[:20] in each.wrong for error in errors for each in changing.results
    ):
        return replace(changing, usual_errors=errors)
    steady = transcripts.steady_result()
    if steady and steady.results and ((shown and is_only_named) or (errors and report.wanted_error)):
        return replace(steady, usual_errors=errors)
    # A script that checks for the error itself is judged by that check.
    if report.wanted_error and not candidate.is_guess and not re.search(r"assert|\braises?\b", code):
        return raises_in(code, report.wanted_error, title)
    if shown or fails.is_conclusive:
        return (
            fails
            if _is_always_caught(shown, judged) or not shown
            else _without_needless_conditions(fails, shown)
        )
    refusals = [(sample, each) for sample, each in judged if each.reason is Reason.OTHER_FAILURE]
    may_be_wanted = report.may_want_error and not (
        report.failures or candidate.is_guess or (steady and steady.results)
    )
    if may_be_wanted and (error := _error_that_came_later(refusals, samples, claim)):
        return raises_in(code, error, title, is_inferred=True)
    return replace(steady, usual_errors=errors) if steady else fails


def _is_always_caught(shown: Judged, judged: Judged) -> bool:
    """An error that the script catches on every build may be the right behaviour, shown for contrast."""
    return len(shown) == len(judged) and all(sample.seen.outcome.finished for sample, _ in judged)


def _errors_caught_by_all(samples: Sequence[Sample]) -> tuple[Failure, ...]:
    errors = [(*each.seen.failures, *each.seen.hidden) for each in samples if each.seen.outcome.finished]
    return tuple(
        error for first in errors[:1] for error in first if all(shows_any([error], each) for each in errors)
    )


def _as_reported(report: Report, claim: Claim, candidate: Candidate) -> Fails:
    code, is_strict = candidate.script.code, candidate.needs_specific_match
    # An error in a comment may be what a fixed build rightly raises, so it counts only for that comment's script.
    shared = [each for each in report.claims if each.post == DESCRIPTION or each is report.claims[0]]
    claims = [claim] if claim.is_overridden else [each for each in (*shared, claim) if not each.is_dismissed]
    failures = tuple(dict.fromkeys(each.failure for each in claims if each.failure))
    is_conclusive = checks_itself(code) or not (
        report.may_be_wrong_result or (report.may_want_error and not failures)
    )
    is_offered = not is_strict and not candidate.doubt
    counts_any_crash = not (failures or report.is_surely_wrong_result)
    ends_the_process = report.aborts or any(failure.kind in (Kind.SIGNAL, Kind.HANG) for failure in failures)
    fails_in_import = failures and (
        syntax.only_imports(code) or any(each.is_in_an_import for each in failures)
    )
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
        is_conclusive=is_conclusive,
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


def _came_after_report(first: Sample, samples: Sequence[Sample], claim: Claim) -> bool:
    """Does the script end well on the reporter's version or a later one, before the build of this sample?"""
    series = Version(claim.version or "0").release[:2]
    earlier = (
        each for each in samples if each.build.release < first.build.release and each.seen.outcome.finished
    )
    return any(
        each.build.backend is first.build.backend and each.build.release.release[:2] >= series
        for each in earlier
    )


def _error_that_came_later(failing: Judged, samples: Sequence[Sample], claim: Claim) -> Failure | None:
    """If a report misses an error, and only builds after the reporter's raise one, that may be the wanted one."""
    if not (failing and (error := failing[0][1].observed) and is_refusal(error)):
        return None
    is_traced = claim.failure and (
        not claim.version or any(call.in_script and call.code for call in claim.failure.calls)
    )
    return error if not is_traced and _came_after_report(failing[0][0], samples, claim) else None


def _narrowed(fails: Fails, judged: Judged, claim: Claim, report: Report) -> Fails:
    """Stop counting the errors that may be the right behaviour."""
    asserting = [sample.build for sample, each in judged if each.reason is Reason.SCRIPT_ASSERTION]
    reported = [
        s for s, _ in judged if s.build.is_release(report.version) and claim.version == report.version
    ]
    holds_there = reported and all(sample.seen.outcome.finished for sample in reported)
    if (
        asserting
        and holds_there
        and asserting[0].release > reported[-1].build.release
        and not claim.is_edited
    ):
        # It held for the reporter, so it may state the bug.
        return replace(fails, counts_assertion=False, is_conclusive=False)
    found = [(sample, each) for sample, each in judged if each.reason in (Reason.QUOTED, Reason.NAMED)]
    if not found:
        return fails
    if report.may_want_error and _is_always_caught(found, judged):
        return replace(fails, quotes=())
    first = found[0][0]
    replaces_another = any(
        e.verdict is Verdict.REPRODUCED for s, e in judged if s.build.release < first.build.release
    )
    came_later = replaces_another or (
        claim.version and _came_after_report(first, [s for s, _ in judged], claim)
    )
    reports_a_crash = any(failure.kind is Kind.SIGNAL for failure in fails.failures[:1])
    return replace(fails, quotes=()) if came_later or reports_a_crash else fails


def _without_needless_conditions(fails: Fails, shown: Judged) -> Fails:
    """A run that showed the failure also shows what the failure does not need."""
    outcomes = [sample.seen.outcome for sample, _ in shown]
    has_plain_build = any(
        sample.build.backend is Backend.CPU and not sample.build.name for sample, _ in shown
    )
    catching = (sample.seen for sample, each in shown if each.is_hidden)
    return replace(
        fails,
        caught_with_it=tuple(dict.fromkeys(error for seen in catching for error in seen.hidden)),
        is_conclusive=True,
        needs_work=fails.needs_work and not any(each.was_idle and each.limit is None for each in outcomes),
        may_need_build_option=not has_plain_build,
    )
