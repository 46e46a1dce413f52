"""What every smaller script must keep. Each kind of oracle has its own kind of target."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from app.runs.observation import Observation

RunCheck = Callable[[Observation], bool]


@dataclass(frozen=True)
class Target(ABC):
    original: Observation  # a run of the unedited script that shows the defect
    on_gpu: bool

    @property
    @abstractmethod
    def description(self) -> str:
        """Ends the sentence "It still …"."""

    @property
    def blamed_lines(self) -> set[int]:
        """The lines of the unedited script that are known to matter."""
        return set()

    @property
    def may_need_final_wait(self) -> bool:
        """May a smaller script show the defect only because the harness waits for its pending work?"""
        return False

    @abstractmethod
    def is_shown_in(self, observation: Observation) -> bool: ...

    @abstractmethod
    def control_check(self, on_control: Observation) -> RunCheck | None:
        """Given the unedited script's run on the control build, return what a smaller one must do there.

        Return None if that run is not clear of the defect.
        """

    def allows_edit(self, original: str, code: str, has_control: bool) -> bool:
        return True

    def notes(self, is_guarded: bool) -> list[str]:
        """Return what the search cannot check. It `is_guarded` if a second condition keeps it on the same bug."""
        return []
