"""`fuzz PARSER SECONDS` feeds one of crashgrid's parsers with Atheris, starting from the tests' fixtures.

It stops at an exception, at an input that takes over 2 s, or at 500 MB, and saves that input in the current folder.
Atheris is no dependency: run this with `uv run --with atheris python -m benchmarks.fuzz reports 600`.
"""

import contextlib
import json
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

from pydantic import TypeAdapter

from app.failures.signature import signature_of
from app.libraries.mxnet import MXNET
from benchmarks.sizes import IS_MOMENT

# A slow input is timed again on its own, without the counting that makes Atheris ten times as slow.
IS_TIMING = sys.argv[2:] == ["once"]
with contextlib.ExitStack() as instrumenting:
    if not (IS_TIMING or IS_MOMENT):
        import atheris

        instrumenting.enter_context(atheris.instrument_imports(include=["app"]))
    from app.errors import InputError
    from app.failures.matching import is_same_failure
    from app.failures.parse.demangle import demangled_name
    from app.failures.parse.traces import find_failures
    from app.failures.similarity import index_terms
    from app.reports.edits import parse_typed_failure, parse_typed_script, read_typed_failure
    from app.reports.formats.files import read_paste
    from app.reports.formats.merge import merge_all
    from app.reports.issue import MAX_BODY_BYTES, Comment, Issue
    from app.reports.read import read_report
    from app.reports.report import Report

STORED, SLOWEST_SECONDS = TypeAdapter(Report), 2
FIXTURES = [tomllib.loads(path.read_text()) for path in Path(__file__).parents[1].glob("tests/*/*/*.toml")]
TEXTS = [fixture.get("body") or fixture["text"] for fixture in FIXTURES]
URL = "https://github.com/a/b/issues/1"
POST = {"id": 1, "body": "b", "user": {"login": "a"}, "updated_at": "2020-01-01T00:00:00Z", "html_url": URL}
ISSUE = POST | {"number": 1, "title": "t", "labels": [{"name": "x"}], "comments": [POST], "state": "open"}
FILES = [
    *map(json.dumps, [ISSUE, [ISSUE, POST], [[ISSUE]], {"issue": ISSUE, "comment": POST, "repository": {}}]),
    f"Subject: [I] t [b]\na opened a new issue #1: t\nURL: {URL}\nb\nb closed issue #1:\nURL: {URL}\n",
    "# A title\n\nA body",
]
SYMBOLS = ["_ZN1a1bIJPfLi3ELNS_1cE1EXadL_ZNS0_1dEvEEEE1eB5cxx11EvT_", "_ZZNSt1fIiEC1EvENKUlvE0_clEv"]


def reports(text):
    body, _, comment = text.partition("\x1f")
    STORED.dump_json(read_report(Issue(body[:40], body, (Comment(comment),))))


def traces(text):
    for failure in (sighting.failure for sighting in find_failures(text, MXNET)):
        signature_of(failure), index_terms(failure), is_same_failure(failure, failure)


def files(text):
    with contextlib.suppress(InputError):
        merge_all(read_paste(text))


def forms(text):
    with contextlib.suppress(InputError):
        if expected := parse_typed_failure(text, MXNET):
            signature_of(read_typed_failure(expected, MXNET))
    with contextlib.suppress(InputError):
        code, env, args, *_ = [*text.split("\x1f"), "", ""]
        parse_typed_script(code, env, args, MXNET, {}, ())


PARSERS = {
    "reports": (reports, TEXTS),
    "traces": (traces, TEXTS),
    "symbols": (demangled_name, SYMBOLS),
    "files": (files, FILES),
    "forms": (forms, [*TEXTS, "x = 1\x1fA='b c'\x1f--flag"]),
}


def seconds_for(parse, text):
    started = time.process_time()
    parse(text)
    return time.process_time() - started


def main(name, seconds):
    parse, seeds = PARSERS[name]

    def try_one(data):
        text = data.decode(errors="replace")
        # Mutation keeps inputs short, so one in 256 has a stretch of it repeated up to GitHub's limit.
        if len(text) > 8 and sum(data) % 256 == 0:
            start = data[0] * len(text) // 256
            stretch = text[start : start + 1 + data[1] % 64]
            text = text[:start] + stretch * (MAX_BODY_BYTES // len(stretch.encode())) + text[start:]
        if seconds_for(parse, text) > SLOWEST_SECONDS:
            subprocess.run(
                [sys.executable, "-m", "benchmarks.fuzz", name, "once"], input=text.encode(), check=True
            )

    if IS_TIMING:
        sys.exit(seconds_for(parse, sys.stdin.buffer.read().decode()) > SLOWEST_SECONDS)
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_text(seed)
        atheris.Setup(
            [sys.argv[0], corpus, f"-max_total_time={seconds}", "-rss_limit_mb=500", "-timeout=120"], try_one
        )
        atheris.Fuzz()


def parse_the_seeds():
    for name, (parse, seeds) in PARSERS.items():
        print(
            f"{name}: {len(seeds)} seeds, the slowest in {max(seconds_for(parse, seed) for seed in seeds):.2f} s"
        )


if __name__ == "__main__":
    if IS_MOMENT:
        parse_the_seeds()
    else:
        main(*sys.argv[1:])
