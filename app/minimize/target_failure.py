"""The failure that a smaller script has to keep."""

import ast
from dataclasses import dataclass

from app.failures.failure import Failure, Kind
from app.failures.signature import signature_of
from app.reports import syntax
from app.runs.observation import Observation
from app.verdicts.expectation import Expectation
from app.verdicts.judge import judge
from app.verdicts.reasons import Verdict

_HARNESS_WAIT = "wait_for_pending_work"


@dataclass(frozen=True)
class TargetFailure:
    failure: Failure
    original: Observation
    on_gpu: bool = False

    @property
    def may_go_unread(self) -> bool:
        """Can a script keep this failure only because the harness waits for its pending work?"""
        return self.failure.kind is Kind.SIGNAL or _needs_harness(self.failure)

    def shows_in(self, seen: Observation) -> bool:
        """Stricter than a cell's verdict, which allows for another release's wording."""
        observed = self._observed(seen)
        if observed is None or self.failure.kind in (Kind.SIGNAL, Kind.HANG):
            return observed is not None  # a signal's trace shows only where the main thread happened to be
        signature = signature_of(self.failure).text
        return (
            signature_of(observed).text == signature
            and self._ending(seen) in (signature, self._ending(self.original))
            # The maintainer will run it with no harness to wait for an error that nobody reads.
            and (_needs_harness(self.failure) or not _needs_harness(observed))
        )

    def signature_in(self, seen: Observation) -> str | None:
        """The key of this failure's signature there. In a synchronous run, a signal has one too."""
        observed = self._observed(seen)
        return signature_of(observed).key if observed else None

    def allows(self, original: str, code: str) -> bool:
        """A `while` that has lost its way out would pass for any hang."""
        return self.failure.kind is not Kind.HANG or _loops(code) <= _loops(original)

    def _observed(self, seen: Observation) -> Failure | None:
        judgement = judge(seen, Expectation(self.failure), self.on_gpu)
        return judgement.observed if judgement.verdict is Verdict.REPRODUCED else None

    def _ending(self, seen: Observation) -> str | None:
        """What ended the run. A script may print one error and then die of another."""
        last = judge(seen, Expectation(), self.on_gpu).observed
        return signature_of(last).text if last and seen.outcome.exit_code != 0 else None


def target_failure_in(
    seen: Observation, reported: Failure | None, on_gpu: bool = False
) -> TargetFailure | None:
    """The reported failure as this outcome shows it; with none reported, whatever failure it shows."""
    judgement = judge(seen, Expectation(reported or Failure(Kind.HANG)), on_gpu)
    counts = judgement.verdict is Verdict.REPRODUCED or (
        judgement.verdict is Verdict.OTHER_FAILURE and not reported
    )
    return TargetFailure(judgement.observed, seen, on_gpu) if counts and judgement.observed else None


def _needs_harness(failure: Failure) -> bool:
    return any(call.function == _HARNESS_WAIT for call in failure.calls)


def _loops(code: str) -> set[str]:
    tree = syntax.parse(code)
    return {ast.dump(node) for node in ast.walk(tree) if isinstance(node, ast.While)} if tree else set()
