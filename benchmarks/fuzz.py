"""`fuzz TARGET SECONDS` feeds a group of crashgrid's parsers with Atheris, starting from the tests' fixtures.

It stops at an exception, at an input that takes over 2 s, or at 500 MB, and saves that input in the current folder.
Atheris is no dependency: run this with `uv run --with atheris python -m benchmarks.fuzz reports 600`.
"""

import ast
import contextlib
import json
import subprocess
import sys
import tempfile
import time
import tomllib
from dataclasses import replace
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter

from benchmarks.sizes import IS_MOMENT

# A slow input is timed again on its own, without the counting that makes Atheris ten times as slow.
IS_TIMING = sys.argv[2:] == ["once"]
with contextlib.ExitStack() as instrumenting:
    if not (IS_TIMING or IS_MOMENT):
        import atheris

        instrumenting.enter_context(atheris.instrument_imports(include=["app", "pypi_simple"]))
    import pypi_simple  # noqa: F401 (crashgrid would import it too late to be counted)

    from app.builds.build import Backend
    from app.errors import HostError, InputError
    from app.failures.matching import is_same_failure
    from app.failures.parse.demangle import demangled_name
    from app.failures.parse.traces import find_failures
    from app.failures.signature import signature_of
    from app.failures.similarity import index_terms
    from app.indexes import look_for_releases
    from app.libraries.general import general_library
    from app.libraries.record import Contents, LibraryRecord, LibrarySettings, Release
    from app.libraries.registry import LIBRARIES, register
    from app.libraries.settings_file import read_library_settings
    from app.reports.edits import parse_typed_failure, parse_typed_script, read_typed_failure
    from app.reports.formats.files import read_paste
    from app.reports.formats.merge import merge_all
    from app.reports.issue import MAX_BODY_BYTES, Comment, Issue
    from app.reports.read import read_report
    from app.reports.report import Report
    from app.runs.observation import observe
    from app.runs.outcome import Outcome
    from app.runs.run import Run, State
    from app.verdicts.assess import assess
    from tests.support.index_pages import INDEX, answering, json_page, wheel

STORED, SLOWEST_SECONDS = TypeAdapter(Report), 2
# An index and an operator's file are trusted, so their long inputs are cut. pypi-simple takes quadratic
# time on a huge file name, and on links that are never closed.
MAX_TRUSTED = 2048
ROOT = Path(__file__).parents[1]
GENERAL_RECORD = LibraryRecord(
    LibrarySettings("tally", prelude="from tally import *"),
    tuple(Release(version, python="3.13", dependencies=()) for version in ("1.0", "1.1", "1.2")),
    Contents("1.2", "tally", exports={"tally.sums": "total Table"}, has_native_code=True),
)


def texts_in(*patterns):
    """Return the strings of several lines in these test files."""
    trees = [ast.parse(path.read_text()) for pattern in patterns for path in sorted(ROOT.glob(pattern))]
    values = [node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    return [value for value in values if isinstance(value, str) and "\n" in value.strip()]


FIXTURES = [tomllib.loads(path.read_text()) for path in ROOT.glob("tests/*/*/*.toml")]
TEXTS = [fixture.get("body") or fixture["text"] for fixture in FIXTURES]
SESSION = """\
It should give 3.
```python
>>> import tally
>>> total([1, 2])
array([2., 1.])
>>> total([])
Traceback (most recent call last):
  File "/usr/lib/python3/site-packages/tally/sums.py", line 2, in total
ValueError: the list has no rows
```"""
DEFINED_TEST = """\
```python
import tally
class TestSums(TestCase):
    @parametrize("size", [1, 2])
    def test_total(self, device, size):
        self.assertEqual(tally.total([size]), size)
```"""
PYTORCH_TEXTS = [
    *(path.read_text() for path in LIBRARIES["pytorch"].samples.iterdir()),
    *texts_in("tests/libraries/test_pytorch_*.py", "tests/failures/test_wrappers.py"),
    *(text.replace("tally", "torch") for text in (SESSION, DEFINED_TEST)),
]
GENERAL_TEXTS = [SESSION, DEFINED_TEST, *(text.replace("mxnet", "tally") for text in TEXTS[::4])]
TEXTS_OF = {"mxnet": TEXTS, "pytorch": PYTORCH_TEXTS, "tally": GENERAL_TEXTS}
URL = "https://github.com/a/b/issues/1"
POST = {"id": 1, "body": "b", "user": {"login": "a"}, "updated_at": "2020-01-01T00:00:00Z", "html_url": URL}
ISSUE = POST | {"number": 1, "title": "t", "labels": [{"name": "x"}], "comments": [POST], "state": "open"}
FILES = [
    *map(json.dumps, [ISSUE, [ISSUE, POST], [[ISSUE]], {"issue": ISSUE, "comment": POST, "repository": {}}]),
    f"Subject: [I] t [b]\na opened a new issue #1: t\nURL: {URL}\nb\nb closed issue #1:\nURL: {URL}\n",
    "# A title\n\nA body",
]
SYMBOLS = ["_ZN1a1bIJPfLi3ELNS_1cE1EXadL_ZNS0_1dEvEEEE1eB5cxx11EvT_", "_ZZNSt1fIiEC1EvENKUlvE0_clEv"]
DETAILS = {"requires-python": ">=3.8", "upload-time": "2021-01-01T00:00:00Z", "hashes": {"sha256": "ab"}}
PAGES = [
    json_page(wheel("1.0", **DETAILS), wheel("1.1", yanked="why"), wheel("2.0.dev1+cpu-1", **DETAILS)),
    '<meta name="pypi:repository-version" content="1.0"><a href="a" data-yanked>tally-1.1.tar.gz</a>'
    '<a href="/b#sha256=ab" data-requires-python="&gt;=3.9">tally-2.dev1-cp39-abi3-manylinux1_x86_64.whl</a>',
]
SETTINGS = [
    'name = "a.b"\nmodule = "a"\nrepositories = ["a/b"]\nprelude = "from a import *"\npackages = ["c=d[e]<2"]',
    f'name = "torch"\nindex = "http://a:b@[::1]:1/c"\nnightly_index = "{INDEX}"\nclone = "~/a"',
    'name = "a"\nbuild = "make"\nbuild_packages = ["b==1"]',
]


def report(name, text):
    """A separator divides the body, a comment, and what the script prints. By default, it prints the body's end."""
    body, comment, output, *_ = [*text.split("\x1f"), "", ""]
    read = read_report(Issue(body[:40], body, (Comment(comment),), library=name))
    STORED.dump_json(read)
    builds = [build.id for build in LIBRARIES[name].releases.usable if build.backend is Backend.CPU][-3:]
    runs = [
        Run(script.hash, build_id, state=State.DONE, observation=observe(outcome, script.code))
        for script in [candidate.script for candidate in read.candidates[:2]]
        for build_id, outcome in zip(
            builds, made_up_outcomes(name, script.code, output or body[-2000:]), strict=True
        )
    ]
    assess(read, builds, runs)


def made_up_outcomes(name, code, output):
    """The first build fails with this output, the second prints it, and the third prints it in another order."""
    yield Outcome(output, exit_code=1, imported=True, raised=(output,), printed=(), library=name)
    passed = Outcome(output, exit_code=0, imported=True, finished=True, library=name)
    lines = output.splitlines(keepends=True)[-200:]
    for ordered in lines, lines[::-1]:
        printed = (((1 + index % (code.count("\n") or 1),), line) for index, line in enumerate(ordered))
        yield replace(passed, printed=tuple(printed))


def trace(name, text):
    for failure in (sighting.failure for sighting in find_failures(text, LIBRARIES[name])):
        signature_of(failure), index_terms(failure), is_same_failure(failure, failure)


def form(name, text):
    library = LIBRARIES[name]
    with contextlib.suppress(InputError):
        if expected := parse_typed_failure(text, library):
            signature_of(read_typed_failure(expected, library))
    with contextlib.suppress(InputError):
        code, env, args, *_ = [*text.split("\x1f"), "", ""]
        parse_typed_script(code, env, args, library, {}, ())


def issue_file(text):
    with contextlib.suppress(InputError):
        merge_all(read_paste(text))


def index_page(text):
    record = LibraryRecord(LibrarySettings("tally", index=INDEX, nightly_index=INDEX))
    with contextlib.suppress(HostError, InputError), answering(text[:MAX_TRUSTED]):
        general_library(record.with_found(look_for_releases(record)))


def library_file(text):
    with contextlib.suppress(InputError), tempfile.NamedTemporaryFile(suffix=".toml") as file:
        Path(file.name).write_text(text[:MAX_TRUSTED])
        general_library(LibraryRecord(read_library_settings(file.name)))


# Each target has several parsers with their seeds. An input's first character chooses the parser.
TARGETS = {
    "reports": [(partial(report, name), texts) for name, texts in TEXTS_OF.items()],
    "traces": [
        *((partial(trace, name), texts) for name, texts in TEXTS_OF.items()),
        *(
            (partial(form, name), [*texts[::4], "x = 1\x1fA='b c'\x1f--flag"])
            for name, texts in TEXTS_OF.items()
        ),
        (demangled_name, SYMBOLS),
    ],
    "files": [(issue_file, FILES), (index_page, PAGES), (library_file, SETTINGS)],
}


def seeds_of(name):
    return [chr(number) + seed for number, (_, seeds) in enumerate(TARGETS[name]) for seed in seeds]


def seconds_for(name, text):
    parse, _ = TARGETS[name][ord(text[:1] or "\0") % len(TARGETS[name])]
    started = time.process_time()
    parse(text[1:])
    return time.process_time() - started


def main(name, seconds):
    def try_one(data):
        text = data.decode(errors="replace")
        # Mutation keeps inputs short, so one in 256 has a stretch of it repeated up to GitHub's limit.
        if len(text) > 8 and sum(data) % 256 == 0:
            start = 1 + data[-1] * (len(text) - 1) // 256
            stretch = text[start : start + 1 + data[-2] % 64]
            text = text[:start] + stretch * (MAX_BODY_BYTES // len(stretch.encode())) + text[start:]
        if seconds_for(name, text) > SLOWEST_SECONDS:
            subprocess.run(
                [sys.executable, "-m", "benchmarks.fuzz", name, "once"], input=text.encode(), check=True
            )

    if IS_TIMING:
        sys.exit(seconds_for(name, sys.stdin.buffer.read().decode()) > SLOWEST_SECONDS)
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds_of(name)):
            Path(corpus, str(number)).write_text(seed)
        atheris.Setup(
            [sys.argv[0], corpus, f"-max_total_time={seconds}", "-rss_limit_mb=500", "-timeout=120"], try_one
        )
        atheris.Fuzz()


def parse_the_seeds():
    for name in TARGETS:
        seconds = [seconds_for(name, seed) for seed in seeds_of(name)]
        print(f"{name}: {len(seconds)} seeds, the slowest in {max(seconds):.2f} s")


if __name__ == "__main__":
    register(GENERAL_RECORD)
    if IS_MOMENT:
        parse_the_seeds()
    else:
        main(*sys.argv[1:])
