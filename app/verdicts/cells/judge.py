"""Judges one run: first the host, then how the script ended, and last what the oracle makes of that."""

from collections.abc import Iterable
from dataclasses import replace

from app.builds.build import Backend, Build
from app.failures.failure import Failure, Kind
from app.libraries.registry import library_of
from app.runs import signs
from app.runs.observation import Observation
from app.runs.outcome import Limit, Outcome
from app.runs.run import Run
from app.verdicts.cells.reasons import Judgement, Reason, Verdict
from app.verdicts.oracles.oracle import Oracle


def judge(observation: Observation, oracle: Oracle, on_gpu: bool = False) -> Judgement:
    judgement = _judge_host(observation, on_gpu)
    if not judgement:
        judgement = oracle.judge(observation, _judge_ending(observation, oracle))
        if observation.shortage and not _stands_despite_shortage(judgement, observation):
            judgement = _judge_shortage(observation)
    return replace(judgement, outcome=observation.outcome)


def judge_runs(runs: Iterable[Run], oracle: Oracle, build: Build) -> list[Judgement]:
    """Judge those of one build's runs that have finished."""
    return [judge(run.observation, oracle, build.backend is Backend.GPU) for run in runs if run.observation]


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
    if refused := next(filter(signs.is_refused_by_sandbox, failures), None):
        what = "something that the sandbox refuses"
        return Judgement(Verdict.SKIPPED, Reason.FAILED_FOR_A_NEED, refused, what)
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


def _stands_despite_shortage(judgement: Judgement, observation: Observation) -> bool:
    """The shortage may be the reported bug, or the error that the report asks for. Its side effects are neither."""
    failures = observation.failures
    is_abort_by_check = judgement.observed in failures[-1:] and _root_cause(failures) != judgement.observed
    reasons = Reason.AS_REPORTED, Reason.AS_EDITED, Reason.QUOTED, Reason.WRONG_RESULT, Reason.WANTED_ERROR
    return judgement.reason in reasons and not is_abort_by_check


def _judge_ending(observation: Observation, oracle: Oracle) -> Judgement:
    outcome, failures = observation.outcome, observation.failures
    if outcome.limit is Limit.TIME:
        reason = Reason.TIME_LIMIT if outcome.imported else Reason.SLOW_IMPORT
        return Judgement(Verdict.TIMED_OUT, reason, next(reversed(failures), None))
    if failures:
        return _judge_failure(outcome, oracle, _root_cause(failures))
    return _judge_exit(observation, oracle)


def _root_cause(failures: tuple[Failure, ...]) -> Failure:
    """A failed check that nothing catches ends in an abort. The check says more than the abort."""
    aborted = len(failures) > 1 and failures[-1].signal == "SIGABRT" and failures[-2].kind is Kind.CHECK
    return failures[-2] if aborted else failures[-1]


def _judge_failure(outcome: Outcome, oracle: Oracle, failure: Failure) -> Judgement:
    if signs.is_missing_api(failure):
        return Judgement(Verdict.INCOMPATIBLE, Reason.MISSING_API, failure)
    option = library_of(outcome).signs.missing_feature.search(failure.message)
    if option and oracle.may_need_build_option:
        return Judgement(Verdict.SKIPPED, Reason.NEEDS_BUILD_OPTION, failure, option[option.lastindex or 0])
    if not outcome.imported and failure.kind is Kind.EXCEPTION:
        return Judgement(Verdict.SKIPPED, Reason.FAILED_BEFORE_IMPORT, failure)
    reason = Reason.PRINTED_ERROR if outcome.exit_code == 0 else Reason.OTHER_FAILURE
    return Judgement(Verdict.OTHER_FAILURE, reason, failure)


def _judge_exit(observation: Observation, oracle: Oracle) -> Judgement:
    outcome = observation.outcome
    if observation.wants_arguments:
        return Judgement(Verdict.SKIPPED, Reason.NEEDS_ARGUMENTS)
    if not outcome.imported:
        return Judgement(Verdict.SKIPPED, Reason.NO_IMPORT)
    if outcome.was_idle and oracle.needs_work:
        return Judgement(Verdict.SKIPPED, Reason.NO_WORK)
    if outcome.exit_code != 0:
        return Judgement(Verdict.OTHER_FAILURE, Reason.EXIT_STATUS)
    if not outcome.finished:
        return Judgement(Verdict.ERROR, Reason.EXITED_AT_ONCE)
    if outcome.missed_errors:
        return Judgement(Verdict.ERROR, Reason.UNWATCHED)
    return Judgement(Verdict.PASSED, Reason.PASSED)
