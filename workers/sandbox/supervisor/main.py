"""Starts the confined program, answers its calls, and at the end kills its processes.

If the runner has died, the supervisor also removes the run's folder.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import _thread
import marshal
import os
import sys

from workers.sandbox.allowed_syscalls import ALLOWED
from workers.sandbox.supervisor import kernel
from workers.sandbox.supervisor.facts import Facts
from workers.sandbox.supervisor.files import PATHS_OF_CALL, Files
from workers.sandbox.supervisor.processes import Processes
from workers.sandbox.supervisor.request import Request, refuse, speed_up
from workers.sandbox.supervisor.segments import Segments
from workers.sandbox.supervisor.sockets import Sockets
from workers.sandbox.supervisor.view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from workers.sandbox.supervisor.plan import Plan

# Unlike `shutil.rmtree`, this manages closed folders and any depth.
REMOVE_FOLDER = ("/bin/sh", "-c", 'chmod -R u+rwx "$0"; rm -rf "$0"; exit 1')
_ENDING_SIGNALS = {_signal.SIGTERM, _signal.SIGCHLD}


def main(descriptor: str) -> NoReturn:
    with open(int(descriptor), "rb") as file:
        plan: Plan = marshal.load(file)
    _signal.pthread_sigmask(_signal.SIG_BLOCK, _ENDING_SIGNALS)
    kernel.prctl(kernel.SET_PARENT_DEATH_SIGNAL, _signal.SIGTERM)
    kernel.prctl(kernel.SET_SUBREAPER, 1)
    harness, status = 0, None
    try:
        rules = kernel.open_rules(plan["rights"])
        _confine_supervisor(plan, rules)
        near, far = _socket.socketpair()
        if not (harness := os.fork()):
            near.close()
            _become_harness(plan, rules, far)
        far.close()
        _thread.start_new_thread(_answer_calls, (_receive_listener(near, harness), harness, plan))
        os.write(plan["info"], b'{"child-pid": %d}' % harness)
        os.close(plan["info"])
        status = _wait_for_end(harness)
    except OSError as error:
        print(error, file=sys.stderr)
    finally:
        _kill_group(harness)
        if status is None or _signal.SIGTERM in _signal.sigpending():
            os.execve(REMOVE_FOLDER[0], [*REMOVE_FOLDER, plan["root"]], {"PATH": os.defpath})
        os._exit(status)


def _confine_supervisor(plan: Plan, rules: list[tuple[int, int]]) -> None:
    """It acts for the script, so it too may write only in the run's folder."""
    kernel.drop_capabilities()
    own = [("/", kernel.READ), ("/proc", kernel.USE_DEVICE), (plan["root"], kernel.WRITE)]
    own.append((os.path.dirname(plan["root"]), kernel.REMOVE_FOLDER))
    kernel.restrict(plan["abi"], rules + kernel.open_rules(own))


def _become_harness(plan: Plan, rules: list[tuple[int, int]], supervisor: _socket.socket) -> NoReturn:
    try:
        os.setpgid(0, 0)
        kernel.prctl(kernel.SET_PARENT_DEATH_SIGNAL, _signal.SIGKILL)
        kernel.prctl(kernel.SET_SUBREAPER, 1)
        _signal.pthread_sigmask(_signal.SIG_UNBLOCK, _ENDING_SIGNALS)
        os.close(plan["info"])
        os.chdir(plan["working_folder"])
        kernel.restrict(plan["abi"], rules)
        listener = kernel.install_filter(plan["seccomp"])
        supervisor.sendmsg([b"-"], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, listener.to_bytes(4, "little"))])
        if supervisor.recv(1):
            os.execve(plan["command"][0], plan["command"], plan["env"])
    except (OSError, ValueError) as error:
        print(error, file=sys.stderr)
    finally:
        os._exit(1)


def _receive_listener(socket: _socket.socket, harness: int) -> int:
    _, received, *_ = socket.recvmsg(1, _socket.CMSG_SPACE(4))
    if not received:
        raise OSError("Landlock or seccomp could not be set up")
    # Some hosts forbid this, and then nothing may run.
    os.close(os.open(f"/proc/{harness}/mem", os.O_RDONLY))
    socket.send(b"-")
    return int.from_bytes(received[0][2], "little")


def _answer_calls(listener: int, harness: int, plan: Plan) -> None:
    root, readable = plan["root"], [path for path, _ in plan["rights"]]
    view = View(root, readable, plan["writable"], plan["moved"], harness)
    files, facts = Files(view, root), Facts(view, root, plan["host_name"])
    processes = Processes(harness, plan["max_tasks"], plan["events"])
    sockets, segments = Sockets(view, root, plan["events"]), Segments()
    handlers = {
        "stat": facts.stat, "lstat": facts.lstat, "newfstatat": facts.stat_at, "statfs": facts.stat_file_system,
        "access": facts.access, "faccessat": facts.access_at, "getcwd": facts.get_working_folder,
        "readlink": facts.read_link, "readlinkat": facts.read_link_at, "uname": facts.uname,
        "open": files.open, "openat": files.open_at, **dict.fromkeys(PATHS_OF_CALL, files.check_paths),
        "chmod": files.chmod, "fchmod": files.fchmod, "fchmodat": files.chmod_at, "utimensat": files.set_times,
        "truncate": files.truncate, "socket": sockets.create, "bind": sockets.bind, "connect": sockets.connect,
        "shmget": segments.get, "shmat": segments.use, "shmctl": segments.use,
        "chown": files.chown, "fchown": files.fchown, "setsid": processes.start_group, "setpgid": processes.start_group,
        "kill": processes.kill, "setpriority": processes.set_priority,
        **dict.fromkeys(["tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo"], processes.send_signal),
        **dict.fromkeys(["prlimit64", "sched_setparam", "sched_setscheduler", "sched_setaffinity"], processes.change),
        **dict.fromkeys(["clone", "fork", "vfork"], processes.start_task),
    }  # fmt: skip
    by_number = {ALLOWED[name]: handler for name, handler in handlers.items()}
    speed_up(listener)
    while True:
        try:
            request = Request(listener)
        except (FileNotFoundError, InterruptedError):  # The caller has just been killed.
            continue
        try:
            by_number[request.number](request)
        except Exception as error:  # Whatever a script passes, the next call must be answered too.
            request.fail(error if isinstance(error, OSError) else refuse())
        finally:
            request.close()


def _wait_for_end(harness: int) -> int | None:
    """Return the harness's exit status, or None if the runner has died.

    The harness stays a zombie, so that no other group can get its id.
    """
    while _signal.sigwait(_ENDING_SIGNALS) == _signal.SIGCHLD:
        if ended := os.waitid(os.P_PID, harness, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            return ended.si_status
    return None


def _kill_group(harness: int) -> None:
    try:
        if harness:
            os.kill(harness, _signal.SIGKILL)
            os.killpg(harness, _signal.SIGKILL)
        while True:
            os.wait()
    except (ProcessLookupError, ChildProcessError):
        pass
