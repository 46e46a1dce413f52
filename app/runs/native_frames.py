"""Reads the native stack that glog's signal handler prints in a debugger run."""

import re

from app.failures.parse.demangle import demangled_name

MAX_NAME = 300
_STACK = re.compile(r"^\*\*\* SIG\w+ .* stack trace: \*\*\*\n((?: +@ +0x\w+ .*\n)+)", re.M)
_HANDLER_FRAMES = 2  # glog's handler, and the code through which the kernel calls it


def read_native_frames(output: str) -> tuple[str, ...]:
    """Return the function of each frame, innermost first. A frame that has no name is empty."""
    if not (stacks := _STACK.findall(output)):
        return ()
    symbols = [line.split(maxsplit=2)[-1] for line in stacks[-1].rstrip("\n").split("\n")]
    return tuple(_function_name(symbol)[:MAX_NAME] for symbol in symbols[_HANDLER_FRAMES:])


def _function_name(symbol: str) -> str:
    """glog leaves a long symbol mangled, and cuts it short."""
    if symbol == "(unknown)":
        return ""
    return demangled_name(symbol, may_be_partial=True) or symbol.removesuffix("()")
