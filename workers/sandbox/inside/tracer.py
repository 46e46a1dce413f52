"""The tracer reports each error that a script raises, even a caught one, and whether the library did any work.

The sandbox has this file as `sitecustomize`, so every Python that starts there loads it. It runs on the
build's Python, and uses only the standard library. Importing pathlib would cost every run 10 ms.
"""

from __future__ import annotations

import atexit
import faulthandler
import gc
import os
import signal
import sys
import threading
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType, ModuleType, TracebackType

import library_hooks as hooks  # type: ignore[import-not-found]  # the sandbox has `Running.hooks` by this name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

# Without namespaces, the sandbox's paths lie in a folder of the run, and the harness leads its process group.
ROOT = __file__.rpartition("/opt/harness/")[0]
HARNESS_PID = os.getpgrp() if ROOT else 1
HARNESS_FILE = f"{ROOT}/opt/harness/harness.py"
EVENTS, ERRORS = 200, 201  # descriptors of the harness
SEPARATOR = "\x1e"  # sent before and after each traceback; all other text comes from faulthandler
MAX_ERRORS = 100  # how many different errors each process may send
MAX_PRINTS, MAX_PRINTED_AT_ONCE, MAX_PRINTED = 200, 4000, 16_000  # the last two count characters
NO_ERRORS = ("StopIteration", "GeneratorExit", "SystemExit", "KeyboardInterrupt", "CancelledError")
CHILD_WAIT_SECONDS = 5
FATAL_SIGNALS = (signal.SIGSEGV, signal.SIGFPE, signal.SIGBUS, signal.SIGILL, signal.SIGABRT)

LIBRARY = (
    f"{ROOT}/opt/site-packages/{hooks.PACKAGE}/",
    f"{ROOT}/opt/python/lib/python3.{sys.version_info[1]}/site-packages/{hooks.PACKAGE}/",
)
# These standard modules call functions of the script or of the library, and may hide their errors.
CALLERS = ("/concurrent/", "/multiprocessing/", "/asyncio/", "/unittest/", "/threading.py", "/contextlib.py")

main_pid = 0  # the script's first process, in which the harness waits for pending work
has_worked = has_wait_timed_out = False
kinds: dict[str, str] = {}  # for each source file: "script", "library", "idle", "caller" or "other"
sent_errors: set[tuple[type, str]] = set()
printed: list[Any] = []  # each item has the lines of a statement and its callers, and the text
exit_at_once = os._exit  # the original, whatever replaces it later


def send(descriptor: int, text: str) -> None:
    """Use the harness's descriptor, because a script may close its descriptors, or not pass them on."""
    with open(f"/proc/{HARNESS_PID}/fd/{descriptor}", "wb", buffering=0) as pipe:  # noqa: PTH123
        pipe.write(text.encode(errors="replace"))


def report(event: str) -> None:
    send(EVENTS, f"{event}\n")


def report_finished() -> None:
    report("finished" if sys.gettrace() is on_call else "finished\nunwatched")


def should_wait_at_end() -> bool:
    return os.environ.get("HARNESS_FINAL_WAIT") != "0"


def record(error: BaseException, frames: TracebackType | None) -> None:
    """Send an error's traceback, unless one that differs only in its numbers has been sent."""
    import re
    import traceback

    key = type(error), re.sub(r"\b(?:\d+|0x\w+)\b", "", str(error)[:2000]) or str(frames and frames.tb_lineno)
    if key in sent_errors or len(sent_errors) > MAX_ERRORS:
        return
    sent_errors.add(key)
    if len(sent_errors) > MAX_ERRORS:
        report("unwatched")
    # Send it with and without its chain, because the important error may be this one or its cause.
    for chain in {False, bool(error.__context__ or error.__cause__)}:
        lines = traceback.format_exception(type(error), error, frames, limit=-20, chain=chain)
        send(ERRORS, f"{SEPARATOR}{''.join(lines)[-20_000:].replace(SEPARATOR, ' ')}{SEPARATOR}")


def stack(frame: FrameType | None) -> list[FrameType]:
    """A frame and its callers, up to the harness. Beyond that lies the fork server, which looks like a script."""
    frames = []
    while frame is not None and frame.f_code.co_filename != HARNESS_FILE:
        frames.append(frame)
        frame = frame.f_back
    return frames


def script_lines() -> list[int]:
    return [each.f_lineno for each in stack(sys._getframe(1)) if each.f_code.co_filename == "script.py"]


def run_variant_hook(name: str) -> None:
    if os.environ.get("HARNESS_COMPILE") and hooks.PACKAGE in sys.modules:
        import library_variants  # type: ignore[import-not-found]  # the sandbox has `Compiling.hooks` by this name

        getattr(library_variants, name)(sys.modules[hooks.PACKAGE])


def send_call(call: dict[str, Any]) -> None:
    import json

    send(ERRORS, f"{SEPARATOR}call {json.dumps(call)}{SEPARATOR}")


def keep_printed() -> None:
    """Note which statement writes each text. The stream stays the same object, so the script sees no change."""
    write = sys.stdout.write

    def write_and_keep(text: str) -> int:
        count = write(text)
        lines = script_lines()
        if printed and printed[-1][0] == lines:
            printed[-1][1] = (printed[-1][1] + text)[: MAX_PRINTED_AT_ONCE + 1]
        elif len(printed) <= MAX_PRINTS:
            printed.append([lines, text[: MAX_PRINTED_AT_ONCE + 1]])
        else:
            sys.stdout.write = write  # type: ignore[method-assign]
        return count

    sys.stdout.write = write_and_keep  # type: ignore[method-assign]


def send_printed() -> None:
    """A long text becomes an ellipsis, which equals no pasted result. If there are too many, none is sent."""
    if 0 < len(printed) <= MAX_PRINTS:
        import json

        kept = [(lines, text if len(text) <= MAX_PRINTED_AT_ONCE else "... ...\n") for lines, text in printed]
        send(ERRORS, f"{SEPARATOR}printed {json.dumps(kept, ensure_ascii=False)[:MAX_PRINTED]}{SEPARATOR}")


def kind_of(frame: FrameType) -> str:
    file = frame.f_code.co_filename
    if file == "<string>":  # the library's generated operators, or a script's `exec` or `python -c`
        if str(frame.f_globals.get("__name__")).startswith(f"{hooks.PACKAGE}."):
            return "library"
        return "other" if frame.f_back and kind_of(frame.f_back) in ("library", "other") else "script"
    if file not in kinds:
        if file.startswith(LIBRARY):
            in_package = file.partition(f"/site-packages/{hooks.PACKAGE}/")[2]
            kinds[file] = "idle" if in_package.startswith(hooks.IDLE_FILES) else "library"
        elif file.startswith(f"{ROOT}/opt/packages/"):  # importing one may call the library, which is no work
            kinds[file] = "idle"
        elif file.startswith(f"{ROOT}/opt/python/") and any(name in file for name in CALLERS):
            kinds[file] = "caller"
        else:
            is_outside = file.startswith(("/", "<")) and not file.startswith(f"{ROOT}/tmp/")
            kinds[file] = "other" if is_outside else "script"
    return kinds[file]


def is_work(called: FrameType) -> bool:
    """A call does not count as work if it is part of the library's import, of an idle function, or of its exit."""
    is_for_script = False
    for frame in stack(called):
        is_for_script |= kind_of(frame) in ("script", "caller")
        name = frame.f_code.co_name
        if (name == "<module>" or name in hooks.IDLE_FUNCTIONS) and kind_of(frame) in ("library", "idle"):
            return False
    return is_for_script


def on_call(frame: FrameType, event: str, argument: object) -> Any:
    global has_worked
    kind = kinds.get(frame.f_code.co_filename) or kind_of(frame)
    if kind == "library":
        if not has_worked and is_work(frame):
            has_worked = True
            report("worked")
    elif kind in ("script", "caller"):
        frame.f_trace_lines = False
        return on_event
    return None


def on_native_call(frame: FrameType, event: str, function: Any) -> None:
    """A call of the library's native code makes no frame, so only a profile function sees it. One call is enough."""
    global has_worked
    if event == "c_call" and kind_of(frame) == "script" and function.__name__ not in hooks.IDLE_FUNCTIONS:
        module = function.__module__ or type(function.__self__).__module__
        if module.partition(".")[0] == hooks.PACKAGE and is_work(frame):
            has_worked = True
            report("worked")
    if has_worked:
        sys.setprofile(None)


def on_event(frame: FrameType, event: str, argument: Any) -> Any:
    try:
        if event == "exception":
            _, error, frames = argument
            below = frames and frames.tb_next
            is_relevant = kind_of(frame) == "script" or (below and kind_of(below.tb_frame) != "caller")
            if is_relevant and type(error).__name__ not in NO_ERRORS:
                record(error, frames)
        elif event == "return" and has_worked and kind_of(frame) == "script" and ends_a_task(frame):
            wait_in_child()
    except Exception:  # an error in a trace function would be raised in the script
        report("unwatched")
    return on_event


def ends_a_task(frame: FrameType) -> bool:
    """A pool ends its workers with a signal, so the end of each task is the last chance to wait."""
    caller = frame.f_back
    return caller is None or caller.f_code.co_filename.endswith(("/process.py", "/pool.py"))


def wait_in_child() -> None:
    """Wait in a thread with a timeout, because a child forked while work was pending would wait for ever."""
    global has_wait_timed_out
    library = sys.modules.get(hooks.PACKAGE)
    if os.getpid() == main_pid or not (library and has_worked and should_wait_at_end()) or has_wait_timed_out:
        return
    waiting = threading.Thread(target=hooks.wait_for_pending_work, args=[library], daemon=True)
    waiting.start()
    waiting.join(CHILD_WAIT_SECONDS)
    has_wait_timed_out = waiting.is_alive()


def exit_after_waiting(status: int) -> NoReturn:
    """A script that ends itself with `os._exit` would skip the harness's final wait, so that is done here."""
    try:
        wait_in_child()
        if os.getpid() == main_pid:
            send_printed()
            run_variant_hook("finish")
            if status == 0 and hooks.PACKAGE in sys.modules and should_wait_at_end():
                hooks.wait_for_pending_work(sys.modules[hooks.PACKAGE])
            if status == 0:
                report_finished()
    except Exception as error:
        record(error, error.__traceback__)
    finally:
        exit_at_once(status)


def forget_work() -> None:
    global has_worked
    has_worked = False


def print_native_stack_on_crash() -> None:
    """glog unwinds the stack inside the dying process, so this run needs no `ptrace` or any other extra right."""
    import ctypes

    glog = ctypes.CDLL(f"{ROOT}/opt/unwinder/lib/libglog.so")
    glog._ZN6google27InstallFailureSignalHandlerEv()  # google::InstallFailureSignalHandler()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # glog handles it too, but a pool ends its workers with it


class ImportWatcher:
    """After the library's import, this resets its handlers of fatal signals, which exit with a random status.

    The script does the import itself, since it may set environment variables first.
    """

    def __init__(self) -> None:
        self.importing = 0  # how many of the watched imports are in progress

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        # A library imports its larger parts only when a script first needs them.
        is_late_part = not self.importing and name.startswith(f"{hooks.PACKAGE}.")
        is_watched = is_late_part or name in (hooks.PACKAGE, "numpy", *hooks.PATCHED_MODULES)
        is_watched = is_watched or bool(ROOT and name.startswith("_sysconfigdata"))
        spec = PathFinder.find_spec(name, path) if is_watched else None
        if spec is None or spec.loader is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_watch(module: ModuleType) -> None:
            # For speed, pause tracing and garbage collection. An import makes many calls and frees few objects.
            was_collecting, trace_function, profile_function = (
                gc.isenabled(),
                sys.gettrace(),
                sys.getprofile(),
            )
            gc.disable()
            sys.settrace(None)
            sys.setprofile(None)
            self.importing += 1
            try:
                if name == hooks.PACKAGE:
                    self.import_library(execute, module)
                    profile_function = sys.getprofile() or profile_function
                else:
                    execute(module)
                    move_recorded_paths(vars(module).get("build_time_vars", {}))
                if name in hooks.PATCHED_MODULES:
                    hooks.patch(module)
            finally:
                self.importing -= 1
                sys.setprofile(profile_function)
                sys.settrace(trace_function)
                if was_collecting:
                    gc.freeze()  # These two calls move the new objects to the oldest generation, without a pass.
                    gc.unfreeze()
                    gc.enable()

        spec.loader.exec_module = execute_and_watch  # type: ignore[method-assign]
        return spec

    def import_library(self, execute: Any, module: ModuleType) -> None:
        hooks.before_import()
        execute(module)
        hooks.after_import(module)
        run_variant_hook("start")
        faulthandler.disable()
        for number in FATAL_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        faulthandler.enable(os.open(f"/proc/{HARNESS_PID}/fd/{ERRORS}", os.O_WRONLY))
        # If the script called these, the dump of a child's crash would not reach the runner.
        faulthandler.enable = faulthandler.disable = lambda *_, **__: None  # type: ignore[assignment]
        if os.environ.get("HARNESS_UNWINDER"):
            print_native_stack_on_crash()
        report("imported")
        watch_native_calls()


def watch_native_calls() -> None:
    if hooks.HAS_NATIVE_FUNCTIONS:
        threading.setprofile(on_native_call)
        sys.setprofile(on_native_call)


def move_recorded_paths(variables: dict[str, object]) -> None:
    """`sysconfig` has Python's paths as they were at the install. A compiler finds its headers through them."""
    for name, value in variables.items():
        if isinstance(value, str):
            variables[name] = value.replace("/opt/python", f"{ROOT}/opt/python")


def watch() -> None:
    if ROOT:
        import quick_imports  # type: ignore[import-not-found]  # it lies beside this file

        quick_imports.install()
    sys.meta_path.insert(0, ImportWatcher())
    os._exit = exit_after_waiting
    os.register_at_fork(after_in_child=forget_work)
    atexit.register(sys.settrace, None)  # these run last, just before Python destroys this module
    atexit.register(sys.setprofile, None)
    atexit.register(gc.disable)  # This saves one slow pass. Python still collects all garbage in the next.
    threading.settrace(on_call)
    sys.settrace(on_call)


if __name__ == "sitecustomize" and os.getpid() != HARNESS_PID:
    watch()
