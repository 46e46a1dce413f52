"""The failure that a smaller script has to keep."""

import ast
from dataclasses import dataclass

from app.failures.failure import Failure, Kind
from app.failures.signature import sign
from app.reports import syntax
from app.verdicts.judge import Verdict, judge
from app.verdicts.outcome import Outcome

_HARNESS_WAIT = "wait_for_pending_work"


@dataclass(frozen=True)
class Symptom:
    failure: Failure
    outcome: Outcome  # the original's
    on_gpu: bool = False

    @property
    def may_go_unread(self) -> bool:
        """Can a script keep this failure only because the harness waits for its pending work?"""
        return self.failure.kind is Kind.SIGNAL or _needs_harness(self.failure)

    def shows_in(self, outcome: Outcome) -> bool:
        """Stricter than a cell's verdict, which allows for another release's wording."""
        observed = self._observed(outcome)
        if observed is None or self.failure.kind in (Kind.SIGNAL, Kind.HANG):
            return observed is not None  # a signal's trace shows only where the main thread happened to be
        signature = sign(self.failure).text
        return (
            sign(observed).text == signature
            and self._ending(outcome) in (signature, self._ending(self.outcome))
            # The maintainer will run it with no harness to wait for an error that nobody reads.
            and (_needs_harness(self.failure) or not _needs_harness(observed))
        )

    def signature_in(self, outcome: Outcome) -> str | None:
        """The key of this failure's signature there. Under NaiveEngine a signal has one too."""
        observed = self._observed(outcome)
        return sign(observed).key if observed else None

    def allows(self, original: str, code: str) -> bool:
        """A `while` that has lost its way out would pass for any hang."""
        return self.failure.kind is not Kind.HANG or _loops(code) <= _loops(original)

    def _observed(self, outcome: Outcome) -> Failure | None:
        judgement = judge(outcome, self.failure, self.on_gpu)
        return judgement.observed if judgement.verdict is Verdict.REPRODUCED else None

    def _ending(self, outcome: Outcome) -> str | None:
        """What ended the run. A script may print one error and then die of another."""
        last = judge(outcome, None, self.on_gpu).observed
        return sign(last).text if last and outcome.exit_code != 0 else None


def symptom_of(outcome: Outcome, reported: Failure | None, on_gpu: bool = False) -> Symptom | None:
    """The reported failure as this outcome shows it; with none reported, whatever failure it shows."""
    judgement = judge(outcome, reported or Failure(Kind.HANG), on_gpu)
    counts = judgement.verdict is Verdict.REPRODUCED or (
        judgement.verdict is Verdict.OTHER_FAILURE and not reported
    )
    return Symptom(judgement.observed, outcome, on_gpu) if counts and judgement.observed else None


def _needs_harness(failure: Failure) -> bool:
    return any(call.function == _HARNESS_WAIT for call in failure.calls)


def _loops(code: str) -> set[str]:
    tree = syntax.parse(code)
    return {ast.dump(node) for node in ast.walk(tree) if isinstance(node, ast.While)} if tree else set()
