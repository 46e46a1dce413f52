"""The messages of these errors are written for the user, and are shown without a traceback."""


class CrashgridError(Exception):
    pass


class InputError(CrashgridError):
    """A file, argument or setting cannot be used."""


class HostError(CrashgridError):
    """An install, the sandbox or a service failed on this host."""


class RetryLater(CrashgridError):
    """Nothing failed, but the work cannot be done yet. Try again after `seconds`."""

    def __init__(self, seconds: float, awaited: str) -> None:
        super().__init__(f"waiting for {awaited}")
        self.seconds = seconds


class Conflict(CrashgridError):
    """Something has changed since the user last saw it."""
