"""Chooses the sandbox for this host. If none works, no script runs."""

import errno
import functools
import os
from pathlib import Path

from app.errors import HostError
from app.settings import SandboxChoice, load_settings
from workers.builds.folders import make_shared_folder
from workers.builds.tools import ensure_bubblewrap
from workers.sandbox.bubblewrap import Bubblewrap
from workers.sandbox.interface import Sandbox
from workers.sandbox.landlock import Landlock
from workers.sandbox.run import find_sandbox_problem
from workers.sandbox.supervisor.kernel import find_landlock_abi

_APPARMOR_CURE = "install the system's bubblewrap 0.8 or newer, with an AppArmor profile that allows `userns`"
_NAMESPACE_SWITCHES = (
    # kernel setting, the value that forbids user namespaces, cure
    ("user/max_user_namespaces", "0", "run `sudo sysctl user.max_user_namespaces=15000`"),
    ("kernel/unprivileged_userns_clone", "0", "run `sudo sysctl kernel.unprivileged_userns_clone=1`"),
    ("kernel/apparmor_restrict_unprivileged_userns", "1", _APPARMOR_CURE),
)
_LANDLOCK_CURES = {
    errno.ENOSYS: "use Linux 5.13 or newer with Landlock built in, and in a container Docker 23 or newer",
    errno.EPERM: "let the container's seccomp profile allow the `landlock_*` calls, as Docker 23 and newer do",
    errno.EOPNOTSUPP: "add `landlock` to the `lsm=` list on the kernel's command line",
}
_SUPERVISOR_CURE = (
    "set `kernel.yama.ptrace_scope` to 0 or 1, let this user write to TMPDIR, "
    "and use a container that does not intercept system calls"
)


class NoSandbox(HostError):
    def __init__(self, problem: str, cure: str, *, may_work_later: bool = False) -> None:
        super().__init__(problem)
        self.cure, self.may_work_later = cure, may_work_later


def ensure_sandbox(cache: Path) -> Sandbox:
    return choose_sandbox(cache, _read_choice(os.environ.get("CRASHGRID_SANDBOX")))


@functools.cache
def _read_choice(variable: str | None) -> SandboxChoice:
    """Every run asks for this, and loading the settings takes 10 ms. `variable` is only the key of the cache."""
    return load_settings().sandbox


@functools.cache
def choose_sandbox(cache: Path, choice: SandboxChoice) -> Sandbox:
    """A sandbox is chosen only after a program has really run in it."""
    failures = []
    for name, find in {Bubblewrap.name: _find_bubblewrap, Landlock.name: _find_landlock}.items():
        try:
            if choice in ("auto", name):
                return find(cache)
        except NoSandbox as failure:
            failures.append(failure)
    cures = [each.cure for each in failures] + ["unset CRASHGRID_SANDBOX"] * (choice != "auto")
    may_work_later = any(each.may_work_later for each in failures)
    raise NoSandbox("; ".join(map(str, failures)), "; or ".join(cures), may_work_later=may_work_later)


def _find_bubblewrap(cache: Path) -> Sandbox:
    try:
        make_shared_folder(cache)
        sandbox = Bubblewrap(ensure_bubblewrap(cache), cache)
    except (HostError, OSError) as error:
        cure = "let this host reach conda-forge, or install bubblewrap 0.8 or newer"
        raise NoSandbox(str(error), cure, may_work_later=True) from None
    if problem := find_sandbox_problem(sandbox):
        raise NoSandbox(f"bubblewrap does not start ({problem})", _namespace_cure())
    return sandbox


def _namespace_cure() -> str:
    for name, forbidding_value, cure in _NAMESPACE_SWITCHES:
        switch = Path("/proc/sys", name)
        if os.access(switch, os.R_OK) and switch.read_text().strip() == forbidding_value:
            return cure
    return "allow user namespaces (containers often forbid them), and let programs in the cache run"


def _find_landlock(cache: Path) -> Sandbox:
    try:
        sandbox = Landlock(find_landlock_abi())
    except OSError as error:
        cure = _LANDLOCK_CURES.get(error.errno or 0, _LANDLOCK_CURES[errno.ENOSYS])
        raise NoSandbox(f"Landlock is not available ({error.strerror})", cure) from None
    if problem := find_sandbox_problem(sandbox):
        raise NoSandbox(f"the Landlock sandbox does not start ({problem})", _SUPERVISOR_CURE)
    return sandbox
