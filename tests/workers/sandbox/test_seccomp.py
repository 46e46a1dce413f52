"""Each call has harmless arguments, and without the filter would succeed or fail with another error."""

import json
import subprocess
import sys

import pytest

CALLS = """
import ctypes, errno, json, os, socket, sys
libc = ctypes.CDLL(None, use_errno=True)
pipe, unix, buffer = os.pipe()[1], socket.socket(socket.AF_UNIX), ctypes.create_string_buffer(256)
def call(*arguments):
    wide = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    return errno.errorcode[ctypes.get_errno()] if libc.syscall(*wide) == -1 else 'ok'
print(json.dumps({name: eval(f'call({arguments})') for name, arguments in json.loads(sys.argv[1]).items()}))
"""
ANSWERS = {
    "ptrace": ("101, 2, 999, 0, 0", "ENOSYS"),
    "process_vm_readv": ("310, 999, 0, 0, 0, 0, 0", "ENOSYS"),
    "mount": ("165, 0, 0, 0, 0, 0", "ENOSYS"),
    "unshare": ("272, 0", "ENOSYS"),
    "clone3": ("435, 0, 0", "ENOSYS"),
    "io_uring_setup": ("425, 0, 0", "ENOSYS"),
    "bpf": ("321, -1, 0, 0", "ENOSYS"),
    "keyctl": ("250, -1", "ENOSYS"),
    "userfaultfd": ("323, -1", "ENOSYS"),
    "perf_event_open": ("298, 0, 0, 0, 0, -1", "ENOSYS"),
    "a small System V segment": ("29, 0, 32768, 0o1600", "ok"),
    "a larger one": ("29, 0, 65536, 0o1600", "EPERM"),
    "one whose size has only high bits": ("29, 0, (1 << 32) + 8, 0o1600", "EPERM"),
    "System V messages": ("68, 0, 0o1600", "ENOSYS"),
    "vmsplice": ("278, pipe, 0, 0, 0", "ENOSYS"),
    "clone into a user namespace": ("56, 0x10000200", "EPERM"),
    "a thread with its own descriptors": ("56, 0x10000", "EPERM"),
    "a socket of another family": ("41, 40, 0, 0", "EPERM"),
    "a socket of another protocol": ("41, 2, 1, 253", "EPERM"),
    "netlink for the firewall": ("41, 16, 3, 12", "EPERM"),
    "hiding from the watcher": ("157, 4, 0", "EPERM"),
    "outliving its parent": ("157, 1, 0", "EPERM"),
    "growing a pipe": ("72, pipe, 1031, 1 << 20", "EPERM"),
    "the same, with high bits that the kernel ignores": ("72, pipe, 1031 + (1 << 32), 1 << 20", "EPERM"),
    # What CUDA's driver library needs.
    "ioctl": ("16, pipe, 0x541B, buffer", "ok"),
    "a reservation of address space": ("9, 0, 1 << 40, 0, 0x4022, -1, 0", "ok"),
    "memfd_create": ("319, b'name', 0", "ok"),
    "a Unix socket": ("41, 1, 5, 0", "ok"),
    "setsockopt": ("54, unix.fileno(), 1, 16, buffer, 4", "ok"),
    "eventfd": ("290, 0, 0", "ok"),
    "naming a thread": ("157, 15, b'cuda'", "ok"),
}


def test_calls_are_refused_or_let_through(run):
    outcome = run(CALLS, args=[json.dumps({name: call for name, (call, _) in ANSWERS.items()})])
    assert json.loads(outcome.output) == {name: answer for name, (_, answer) in ANSWERS.items()}


def test_numa_calls_are_answered_as_on_the_host(run):
    calls = json.dumps({"get": "239, 0, 0, 0, 0, 0", "set": "238, 0, 0, 0", "bind": "237, 0, 0, 0, 0, 0, 0"})
    outside = subprocess.run([sys.executable, "-c", CALLS, calls], capture_output=True, text=True, check=True)
    assert run(CALLS, args=[calls]).output == outside.stdout


def test_a_32_bit_call_does_not_get_round_the_filter(run):
    code = """
import ctypes, mmap
page = mmap.mmap(-1, 4096, prot=7)
page.write(bytes.fromhex('b814000000 cd80 c3'))  # getpid, whose number there is writev's here
print(ctypes.CFUNCTYPE(ctypes.c_int)(ctypes.addressof(ctypes.c_char.from_buffer(page)))())
"""
    outcome = run(code)
    if outcome.signal == "SIGSEGV":
        pytest.skip("this kernel takes no 32-bit calls")
    assert outcome.output == "-38\n"


def test_a_sockets_buffer_keeps_its_size(run):
    code = """
from socket import *
unix = socket(AF_UNIX)
before = unix.getsockopt(SOL_SOCKET, SO_SNDBUF)
unix.setsockopt(SOL_SOCKET, SO_SNDBUF, 10**7)
print(unix.getsockopt(SOL_SOCKET, SO_SNDBUF) - before)
"""
    assert run(code).output == "0\n"
