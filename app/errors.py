"""Errors whose message is written for the user, and is shown without a traceback."""


class CrashgridError(Exception):
    pass


class InputError(CrashgridError):
    """A file, argument or setting cannot be used."""


class HostError(CrashgridError):
    """An install, the sandbox or a service failed on this host."""
