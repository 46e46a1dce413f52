"""A script learns nothing by asking about the host's paths, and its own paths behave as on any host."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

# The target arrives reversed, because the Landlock sandbox would move a path in /tmp into the run's own folder.
ASK = """
import ctypes, errno, json, os, socket, stat, sys
libc, buffer, answers = ctypes.CDLL(None, use_errno=True), ctypes.create_string_buffer(4096), []
os.O_PATH = 0o10000000  # The build's Python lacks it.
def call(*arguments):
    wide = (ctypes.c_long(a) if isinstance(a, int) else a.encode() if isinstance(a, str) else a for a in arguments)
    if libc.syscall(*wide) == -1: raise OSError(ctypes.get_errno(), '')
def link_to(target):
    os.symlink(target, f'link{len(answers)}')
    return f'link{len(answers)}'
def kind(status): return stat.filemode(status.st_mode)[0]
for path, question in json.loads(sys.argv[1]):
    path = path[::-1]
    try: answers.append(repr(eval(question)))
    except OSError as error: answers.append(errno.errorcode[error.errno])
print(json.dumps(answers))
"""
QUESTIONS = [
    *(
        f"os.{name}(path)"
        for name in ("stat", "lstat", "readlink", "statvfs", "listdir", "listxattr", "chdir")
    ),
    *(f"os.{name}(path)" for name in ("mkdir", "rmdir", "unlink", "mkfifo", "utime")),
    *(f"os.open(path, os.{flags})" for flags in ("O_RDONLY", "O_PATH", "O_NOCTTY", "O_DIRECTORY", "O_CREAT")),
    "os.open(path, os.O_PATH | os.O_NOFOLLOW)",
    *(f"call({number}, path, buffer)" for number in (4, 6)),  # stat, lstat
    *(f"call({number}, path, 0)" for number in (21, 76, 85, 90)),  # access, truncate, creat, chmod
    *(
        f"call({number}, -100, path, 0, 0)" for number in (258, 263, 269, 439)
    ),  # mkdirat, unlinkat, two of access
    "call(262, 0, path, buffer, 0x1000)",  # newfstatat, with the flag that `fstat` uses
    "call(267, -100, path, buffer, 100)",  # readlinkat
    "call(332, -100, path, 0, 0xFFF, buffer)",  # statx
    "call(303, -100, path, buffer, buffer, 0)",  # name_to_handle_at
    "call(254, -1, path, 1)",  # inotify_add_watch
    "call(437, -100, path, buffer, 24)",  # openat2
    "os.execv(path, ['program'])",
    "os.chown(path, -1, -1)",
    "os.symlink('target', path)",
    "os.link(path, 'hard')",
    "os.link(link_to(path), 'hard', src_dir_fd=os.open('.', 0))",
    "os.rename(path, 'moved')",
    "os.rename('script.py', path)",
    "socket.socket(socket.AF_UNIX).connect(path)",
    "socket.socket(socket.AF_UNIX).bind(path)",
    "os.stat(link_to(path))",
    "os.lstat(link_to(os.path.dirname(path)) + '/' + os.path.basename(path))",
    "os.stat('../' * 20 + path)",
    "os.stat('../' * 20 + path, dir_fd=os.open('/opt/base', 0))",
    "os.stat(f'/proc/self/fd/{os.open(os.curdir, 0)}/' + '../' * 20 + path)",
    "os.stat('/proc/self/root' + path)",
    "os.stat('/proc/self/cwd/' + '../' * 20 + path)",
    "os.stat(path + '/..' * 20)",
]
ON_ITS_OWN_FILES = [
    "os.makedirs('a/b/'), open('a/file', 'w').write('text'), os.symlink('a/b', 'short'), os.symlink('loop', 'loop')",
    "os.symlink('nothing', 'broken'), os.symlink(os.path.abspath('a/file'), 'absolute'), os.mkfifo('pipe')",
    *(
        f"{question}({path!r}))"
        for question in ("kind(os.stat", "kind(os.lstat", "len(os.readlink")
        for path in ("", ".", "a//b/.", "a/file", "a/file/", "a/file/..", "a/no/..", "short", "short/", "short/../file", "loop", "broken", "pipe", "x" * 300)
    ),
    "os.stat('absolute').st_size, os.path.samefile('absolute', 'a/file'), os.path.relpath(os.path.realpath('short'))",
    "os.stat('file', dir_fd=os.open('a', os.O_PATH)).st_size, os.fstat(os.open('absolute', os.O_PATH)).st_size",
    "os.stat('file', dir_fd=os.pipe()[0])",
    "os.fstat(999)",
    "kind(os.stat(f'/dev/fd/{os.pipe()[0]}')), kind(os.stat('/dev/null')), os.readlink('/proc/self') == str(os.getpid())",
    "[os.access('a/file', mode) for mode in (os.F_OK, os.R_OK, os.W_OK, os.X_OK)], os.statvfs('a').f_namemax",
    "open('broken', 'x')",
    "open('broken', 'w').write('made'), os.stat('nothing').st_size",
    "os.open('absolute', os.O_NOFOLLOW)",
    "os.rename('a/file', 'short/../renamed'), os.unlink('absolute'), sorted(os.listdir('a'))",
    "os.chdir('short'), os.getcwd().endswith('/a/b'), os.stat('../renamed').st_size",
    "[(os.unlink('../renamed'), os.stat(f'/proc/self/fd/{kept}').st_size) for kept in [os.open('../renamed', 0)]]",
    "os.rmdir('../b'), os.getcwd()",
]  # fmt: skip
# One thread keeps changing what the other asks about, between a file of the run and a file of the host.
RACING = """
import ctypes, os, struct, sys, threading
libc, host = ctypes.CDLL(None), sys.argv[1][::-1]
os.mkdir('folder'); open('folder/file', 'w').write('own'); os.symlink(host, 'link')
path, status = ctypes.create_string_buffer(4096), ctypes.create_string_buffer(144)
def change():
    while True:
        for each in (f'{host}/file', 'folder/file'):
            libc.strcpy(path, each.encode())
            libc.syscall(316, -100, b'folder', -100, b'link', 2)  # exchanges the two
        libc.syscall(316, -100, b'folder', -100, b'link', 2)
threading.Thread(target=change, daemon=True).start()
sizes, count = set(), 0
while count < 300:
    if libc.syscall(4, path, status) == 0:
        sizes.add(struct.unpack_from('q', status, 48)[0]); count += 1
print(sizes)
"""


@pytest.fixture
def ask(run):
    def ask(paths, questions):
        pairs = [(str(path)[::-1], question) for path in paths for question in questions]
        outcome = run(ASK, args=[json.dumps(pairs)])
        assert outcome.exit_code == 0, outcome.output
        answers = iter(json.loads(outcome.output))
        return [{question: next(answers) for question in questions} for _ in paths]

    return ask


@pytest.fixture(params=[None, "/dev/shm"], ids=["temporary", "shared memory"])
def folder(request):
    with tempfile.TemporaryDirectory(dir=request.param) as name:
        Path(name).chmod(0o777)
        Path(name, "file").write_text("a token")
        Path(name, "link").symlink_to("file")
        Path(name, "folder").mkdir()
        yield Path(name)


def test_a_path_of_the_host_gets_the_same_errors_as_a_missing_one(ask, folder):
    missing, *present = ask([folder / name for name in ("missing", "file", "link", "folder")], QUESTIONS)
    assert present == [missing] * 3
    assert all(answer.startswith("E") for answer in missing.values()), missing
    assert missing["os.stat(path)"] == missing["os.readlink(path)"] == "ENOENT"


def test_the_usual_places_do_not_exist(ask):
    paths = [
        "/etc/passwd",
        "/etc/os-release",
        "/usr/bin/env",
        "/sys/kernel",
        f"/proc/{os.getpid()}",
        __file__,
    ]
    assert ask(paths, ["os.lstat(path)"]) == [{"os.lstat(path)": "ENOENT"}] * len(paths)


def test_a_folder_on_the_way_to_the_build_shows_nothing_of_itself(ask, cache):
    question = "os.path.exists(path) and os.stat(path)[3:]"
    assert ask([cache], [question])[0][question] in ("False", "(1, 0, 0, 0, 0, 0, 0)")


def test_changing_the_path_during_the_call_does_not_reach_the_host(run, folder):
    assert run(RACING, args=[str(folder)[::-1]]).output == "{3}\n"


def test_its_own_paths_behave_as_on_the_host(ask, tmp_path):
    command = [sys.executable, "-c", ASK, json.dumps([("", question) for question in ON_ITS_OWN_FILES])]
    outside = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout)
    assert ask([""], ON_ITS_OWN_FILES) == [dict(zip(ON_ITS_OWN_FILES, outside, strict=True))]


def test_the_hosts_name_and_command_line_are_hidden(run):
    code = """
import os, socket
print(socket.gethostname(), os.uname().nodename, os.uname().release)
print([path for path in ('/proc/cmdline', '/proc/keys') if os.path.exists(path) and open(path).read()])
"""
    assert run(code).output == f"sandbox sandbox {os.uname().release}\n[]\n"


def test_signals_do_not_make_a_module_seem_missing(run):
    code = """
import importlib.util, signal
signal.signal(signal.SIGALRM, lambda *_: None)
importlib.util.find_spec('colorsys')
signal.setitimer(signal.ITIMER_REAL, 0.0005, 0.0005)
found = all(importlib.util.find_spec('colorsys') for _ in range(1000))
signal.setitimer(signal.ITIMER_REAL, 0)
print(found)
"""
    assert run(code).output == "True\n"
