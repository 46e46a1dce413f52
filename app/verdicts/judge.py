"""Compares the outcome of one run with the expected failure or result."""

from dataclasses import replace

from app.failures.failure import Failure, Kind
from app.libraries.registry import library_of
from app.runs import signs
from app.runs.observation import Observation
from app.runs.outcome import Limit, Outcome
from app.verdicts.expectation import Expectation
from app.verdicts.reasons import Judgement, Reason, Verdict
from app.verdicts.results import Match


def judge(observation: Observation, expected: Expectation, on_gpu: bool = False) -> Judgement:
    judgement = _judge_host(observation, on_gpu) or _judge_result(observation, expected)
    return replace(judgement, outcome=observation.outcome)


def _judge_host(observation: Observation, on_gpu: bool) -> Judgement | None:
    """A run says nothing about the bug if the host did not let the script run properly."""
    outcome, failures = observation.outcome, observation.failures
    if outcome.lacks:
        return Judgement(Verdict.SKIPPED, Reason.NEEDS, detail=outcome.lacks)
    if outcome.error:
        return Judgement(Verdict.ERROR, Reason.OUR_ERROR)
    if outcome.limit not in (None, Limit.TIME):
        return Judgement(Verdict.ERROR, Reason.LIMIT)
    if outcome.signal == "SIGKILL":
        return Judgement(Verdict.ERROR, Reason.KILLED)
    if refused := next(filter(signs.is_refusal, failures), None):
        return Judgement(
            Verdict.SKIPPED, Reason.FAILED_FOR_A_NEED, refused, "something that the sandbox refuses"
        )
    # An unfit or busy card counts even if the report has that error, as a run cannot show whose fault it is.
    if on_gpu and observation.gpu_need:
        cause = _root_cause(failures) if failures else None
        return Judgement(Verdict.SKIPPED, Reason.UNFIT_GPU, cause, observation.gpu_need)
    if observation.shortage:  # any other shortage may be the reported bug
        return _judge_shortage(observation) if signs.is_busy_gpu(observation.shortage) else None
    if failures and outcome.exit_code != 0 and (need := signs.unmet_need(failures[-1], on_gpu)):
        return Judgement(Verdict.SKIPPED, Reason.FAILED_FOR_A_NEED, failures[-1], need)
    return None


def _judge_shortage(observation: Observation) -> Judgement:
    shortage = observation.shortage or ""
    is_memory = signs.is_out_of_memory(shortage, library_of(observation.outcome))
    reason = Reason.OUT_OF_MEMORY if is_memory else Reason.SHORTAGE
    return Judgement(Verdict.ERROR, reason, next(reversed(observation.failures), None), shortage)


def _is_reported_despite_shortage(observation: Observation, expected: Expectation) -> bool:
    """The shortage may be the reported bug, or the error that the report asks for. Its side effects are neither."""
    if wanted := expected.wanted_error:
        names_shortage = wanted.message or (wanted.exception or "").endswith("MemoryError")
        return bool(names_shortage) and any(map(expected.is_wanted, observation.failures[-1:]))
    if expected.match_printed(observation) is Match.WRONG:
        return True
    if not (expected.failure and (failure := expected.find_in(observation))):
        return False
    is_abort_by_check = failure in observation.failures[-1:] and _root_cause(observation.failures) != failure
    return not is_abort_by_check


def _judge_result(observation: Observation, expected: Expectation) -> Judgement:
    if observation.shortage and not _is_reported_despite_shortage(observation, expected):
        return _judge_shortage(observation)
    judgement = _judge_script(observation, expected)
    if expected.wanted_error:
        errors = (*observation.failures[-1:], *observation.hidden[-1:])
        if not observation.outcome.signal and (wanted := next(filter(expected.is_wanted, errors), None)):
            return Judgement(Verdict.PASSED, Reason.WANTED_ERROR, wanted)
        if judgement.verdict is Verdict.PASSED and errors:
            return Judgement(Verdict.OTHER_FAILURE, Reason.OTHER_FAILURE, errors[0])
        return (
            Judgement(Verdict.REPRODUCED, Reason.NO_ERROR)
            if judgement.verdict is Verdict.PASSED
            else judgement
        )
    if not expected.outputs or judgement.verdict is Verdict.REPRODUCED:
        return judgement
    match = expected.match_printed(observation)
    if match is Match.WRONG:  # What the script does after printing it does not matter.
        return Judgement(Verdict.REPRODUCED, Reason.WRONG_RESULT)
    if judgement.verdict is not Verdict.PASSED:
        return judgement
    if match is Match.NEITHER and expected.has_shown_wrong:
        return Judgement(Verdict.OTHER_FAILURE, Reason.OTHER_RESULT)
    reasons = {Match.RIGHT: Reason.RIGHT_RESULT, Match.NEITHER: Reason.UNKNOWN_RESULT}
    return Judgement(Verdict.PASSED, reasons.get(match, Reason.UNCLEAR_RESULT))


def _judge_script(observation: Observation, expected: Expectation) -> Judgement:
    outcome, failures = observation.outcome, observation.failures
    last = failures[-1] if failures else None
    if failure := expected.find_in(observation):
        reason = Reason.AS_REPORTED if expected.failure else Reason.SCRIPT_ASSERTION
        is_hidden = failure not in failures and failure.kind is not Kind.SIGNAL
        return Judgement(Verdict.REPRODUCED, reason, failure, is_hidden=is_hidden)
    if outcome.limit is Limit.TIME:
        return _judge_timeout(outcome, expected, last)
    if last:
        return _judge_other_failure(observation, expected, _root_cause(failures))
    return _judge_exit(observation, expected)


def _root_cause(failures: tuple[Failure, ...]) -> Failure:
    """A failed check that nothing catches ends in an abort. The check says more than the abort."""
    aborted = len(failures) > 1 and failures[-1].signal == "SIGABRT" and failures[-2].kind is Kind.CHECK
    return failures[-2] if aborted else failures[-1]


def _judge_timeout(outcome: Outcome, expected: Expectation, last: Failure | None) -> Judgement:
    if not outcome.imported:
        return Judgement(Verdict.TIMED_OUT, Reason.SLOW_IMPORT)
    if all(failure.kind is not Kind.HANG for failure in expected.failures):
        return Judgement(Verdict.TIMED_OUT, Reason.TIME_LIMIT, last)
    if last and signs.is_missing_api(last):  # a child process died of it, and its parent waits for ever
        return Judgement(Verdict.INCOMPATIBLE, Reason.MISSING_API, last)
    if outcome.starved_seconds > outcome.seconds / 4 and not outcome.was_asleep:
        return Judgement(Verdict.TIMED_OUT, Reason.BUSY_HOST)
    if outcome.silent_seconds >= outcome.seconds / 3:
        return Judgement(Verdict.REPRODUCED, Reason.HANG, Failure(Kind.HANG, library=outcome.library))
    return Judgement(Verdict.TIMED_OUT, Reason.STILL_PRINTING)


def _judge_other_failure(observation: Observation, expected: Expectation, failure: Failure) -> Judgement:
    outcome = observation.outcome
    if signs.is_missing_api(failure):
        return Judgement(Verdict.INCOMPATIBLE, Reason.MISSING_API, failure)
    option = library_of(outcome).signs.missing_feature.search(failure.message)
    if option and expected.may_need_build_option:
        return Judgement(Verdict.SKIPPED, Reason.NEEDS_BUILD_OPTION, failure, option[option.lastindex or 0])
    if expected.is_marked(failure) and outcome.exit_code != 0:
        return Judgement(Verdict.REPRODUCED, Reason.MARKED_LINE, failure)
    is_crash = failure.kind in (Kind.CHECK, Kind.SIGNAL) and failure not in observation.staged
    if not expected.failure and expected.any_crash_counts and is_crash and outcome.exit_code != 0:
        return Judgement(Verdict.REPRODUCED, Reason.CRASH, failure)
    if not outcome.imported and failure.kind is Kind.EXCEPTION:
        return Judgement(Verdict.SKIPPED, Reason.FAILED_BEFORE_IMPORT, failure)
    reason = Reason.PRINTED_ERROR if outcome.exit_code == 0 else Reason.OTHER_FAILURE
    return Judgement(Verdict.OTHER_FAILURE, reason, failure)


def _judge_exit(observation: Observation, expected: Expectation) -> Judgement:
    outcome = observation.outcome
    if observation.wants_arguments:
        return Judgement(Verdict.SKIPPED, Reason.NEEDS_ARGUMENTS)
    if not outcome.imported:
        return Judgement(Verdict.SKIPPED, Reason.NO_IMPORT)
    if outcome.was_idle and expected.needs_work:
        return Judgement(Verdict.SKIPPED, Reason.NO_WORK)
    if outcome.exit_code != 0:
        return Judgement(Verdict.OTHER_FAILURE, Reason.EXIT_STATUS)
    if not outcome.finished:
        return Judgement(Verdict.ERROR, Reason.EXITED_AT_ONCE)
    if outcome.missed_errors:
        return Judgement(Verdict.ERROR, Reason.UNWATCHED)
    return Judgement(Verdict.PASSED, Reason.PASSED)
