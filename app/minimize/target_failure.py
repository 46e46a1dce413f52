"""Decides whether a run shows the failure that every smaller script must keep."""

import ast
from dataclasses import dataclass

from app.failures.failure import Failure, Kind
from app.failures.signature import signature_of
from app.minimize.target import RunCheck, Target
from app.reports.code import syntax
from app.reports.script import SCRIPT_FILE
from app.runs.observation import Observation
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import Verdict
from app.verdicts.oracles.fails import Fails
from app.verdicts.oracles.oracle import Oracle

_HARNESS_WAIT = "wait_for_pending_work"  # a function in `workers/sandbox/inside/harness.py`
_SCRIPT_ERROR_NOTE = (
    "The script raises this error itself, and the result was not checked on a passing build. "
    "Check that the result still shows the bug."
)


@dataclass(frozen=True)
class TargetFailure(Target):
    failure: Failure

    @property
    def description(self) -> str:
        return f"fails with: {signature_of(self.failure).text}"

    @property
    def blamed_lines(self) -> set[int]:
        return {call.line for call in self.failure.calls if call.file == SCRIPT_FILE}

    @property
    def may_need_final_wait(self) -> bool:
        return self.failure.kind is Kind.SIGNAL or _needs_harness(self.failure)

    def is_shown_in(self, observation: Observation) -> bool:
        """This is stricter than a cell's verdict, which accepts another release's wording."""
        observed = self._matching_failure(observation)
        if observed is None or self.failure.kind in (Kind.SIGNAL, Kind.HANG):
            return observed is not None  # a signal's trace shows only where the main thread happened to be
        signature = signature_of(self.failure).text
        return (
            signature_of(observed).text == signature
            and self._fatal_signature(observation) in (signature, self._fatal_signature(self.original))
            # The maintainer runs the script without the harness, so an error must appear without its wait.
            and (_needs_harness(self.failure) or not _needs_harness(observed))
        )

    def signature_key_in(self, observation: Observation) -> str | None:
        """In a synchronous run, even a signal has a signature key."""
        observed = self._matching_failure(observation)
        return signature_of(observed).key if observed else None

    def control_check(self, on_control: Observation) -> RunCheck | None:
        return _passes if _passes(on_control) else None

    def notes(self, is_guarded: bool) -> list[str]:
        is_script_error = self.failure.kind is Kind.EXCEPTION and signature_of(self.failure).key is None
        return [_SCRIPT_ERROR_NOTE] if is_script_error and not is_guarded else []

    def allows_edit(self, original: str, code: str, has_control: bool) -> bool:
        """For a hang, reject a changed `while` loop. If it became endless, it would look like any hang."""
        return self.failure.kind is not Kind.HANG or _while_loops(code) <= _while_loops(original)

    def _matching_failure(self, observation: Observation) -> Failure | None:
        target = target_failure_in(observation, self.failure, self.on_gpu)
        return target.failure if target else None

    def _fatal_signature(self, observation: Observation) -> str | None:
        """A script may print one error and then be ended by another."""
        last = judge(observation, Oracle(), self.on_gpu).observed
        return signature_of(last).text if last and observation.outcome.exit_code != 0 else None


def target_failure_in(
    observation: Observation, reported: Failure | None, on_gpu: bool = False
) -> TargetFailure | None:
    """Return the reported failure as this run shows it. If none was reported, any failure counts."""
    judgement = judge(observation, Fails((reported or Failure(Kind.HANG),), counts_assertion=False), on_gpu)
    accepted = [Verdict.REPRODUCED] if reported else [Verdict.REPRODUCED, Verdict.OTHER_FAILURE]
    failure = judgement.observed if judgement.verdict in accepted else None
    return TargetFailure(observation, on_gpu, failure) if failure else None


def _passes(observation: Observation) -> bool:
    return judge(observation, Oracle(needs_work=False)).verdict is Verdict.PASSED


def _needs_harness(failure: Failure) -> bool:
    return any(call.function == _HARNESS_WAIT for call in failure.calls)


def _while_loops(code: str) -> set[str]:
    tree = syntax.parse(code)
    return {ast.dump(node) for node in ast.walk(tree) if isinstance(node, ast.While)} if tree else set()
