"""How long reading takes: for usual reports, for longer and longer ones, and for the worst texts we can make."""

import statistics
import sys
import time

from app.failures import messages
from app.libraries.mxnet import MXNET
from app.reports.code import syntax
from app.reports.formats.files import read_file
from app.reports.issue import MAX_BODY_BYTES, Comment, Issue
from app.reports.read import read_report
from benchmarks import sizes

CODE = "import mxnet as mx\nx = mx.nd.ones(2)\n"
ERROR = "MXNetError: [10:00:00] src/a.cc:1: Check failed: a == b (1 vs. 2)\n"
CALL = '  File "a.py", line 1, in f\n    x = f(x)\n'

HOSTILE_BYTES = sizes.size(MAX_BODY_BYTES, 4096)
# Each unit is repeated up to GitHub's limit, after its lead.
HOSTILE = {
    "short lines": ("", "a\n"),
    "short statements": ("```\n" + CODE, "x=1\n"),
    "short calls": ("```\n" + CODE, "f(x)\n"),
    "one long line of code": (CODE + "x = ", "1+"),
    "one flattened line": ("import mxnet as mx ", "x = mx.f(1) "),
    "flattened lines": ("", "import mxnet " + "x = f(1) # a " * 500 + "\n"),
    "open brackets": (CODE, "f(\n"),
    "open brackets among long lines": ("", "('Version   :  ', '1.5.4'Pip Info-----------\n"),
    "spaces in a print": (CODE, "print " + "\t" * 1900 + "s\n"),
    "nested brackets": (CODE, "x = " + "(" * 90 + ")" * 90 + "\n"),
    "open strings": (CODE, 'x = """\n'),
    "quotes": ("x = ", "'\\"),
    "typographic quotes": ("", "“a' "),
    "fences": ("", "```\n"),
    "fences on one line": ("", "```a"),
    "small scripts": ("", f"```\n{CODE}```\nthen\n"),
    "chained blocks": (CODE, "```\nx = x + mx.f(y)\n```\n"),
    "large scripts with unknown names": (
        "",
        "```\n" + "".join(f"a{n} = mx.f(b{n})\n" for n in range(200)) + "```\n",
    ),
    "lost indentation": (CODE, "def f(x):\nwith x:\nfor i in x:\nx = f(i)\n"),
    "tests": (CODE, "@pytest.mark.parametrize('a', [1])\ndef test(a):\n    mx.f(a)\n"),
    "branches": (CODE, "if gpu:\n if gpu:\n  if gpu:\n   mx.gpu()\n"),
    "prompts": ("", ">>> mx.f()\n"),
    "prompts with errors": (ERROR, ">>> x\nKeyError: 1\n"),
    "sessions": ("", "In [1]: mx.f()\n"),
    "prompts on one line": ("", ">>> x "),
    "one-liners": ("", "python -c 'import mxnet; mxnet.f()\n"),
    "commands": (CODE, "MXNET_A=1 python a.py --b\n"),
    "settings": (CODE, "set MXNET_A=1 and MXNET_B=2 to fail " * 20 + "\n"),
    "errors": (CODE, ERROR),
    "errors on one line": ("", "Error: a.cc:1: "),
    "lines of locations": ("", "a/b.c:1:" * 240 + "\n"),
    "lines of timestamps": ("", "[10:00:00] " * 170 + "a:1:\n"),
    "lines of capitals": ("", ("A" * 50 + ".") * 35 + "Error\n"),
    "calls": ("Traceback (most recent call last):\n", CALL),
    "frames": (ERROR, "[bt] (1) lib.so(_ZN5mxnet2op1fEv+0x1) [0x1]\n"),
    "deep templates": (ERROR, "[bt] (1) lib.so(" + "a<" * 900 + ")\n"),
    "macOS frames": (ERROR, "1 a 0x1 " + "b + " * 450 + "\n"),
    "colons": ("", "a:\n"),
    "versions": ("", "mxnet 1.6.0 works "),
    "mxnet and filler": ("", "mxnet" + " _" * 30),
    "denied crashes": ("", "no segfault "),
    "quote marks": ("", "> "),
    "HTML comments": ("", "<!-- "),
    "entities": ("", "&amp;"),
    "spaces": ("", " "),
    "lines of spaces": ("", "a" + " " * 1990 + "b:\n"),
    "blank lines": (CODE, "\n"),
    "inline code": ("", "`mx.nd.f(1)` "),
    "dots": ("", "a."),
    "R": ("", "mx.a(" + "b." * 90 + "\n"),
    "table": ("", "|a" * 4000 + "\n"),
}


def seconds(issue: Issue, repeats: int) -> float:
    times = []
    for _ in range(repeats):
        for cached in (syntax.parse, syntax.missing_names, syntax._global_names, messages.stable_text):
            cached.cache_clear()
        started = time.process_time()
        read_report(issue)
        times.append(time.process_time() - started)
    return statistics.median(times)


def filled(lead: str, unit: str, size: int = HOSTILE_BYTES) -> str:
    return lead + unit * ((size - len(lead)) // len(unit.encode()))


def main() -> None:
    samples = [issue for path in sorted(MXNET.samples.iterdir()) for issue in read_file(path, sys.exit)]
    usual = [seconds(issue, sizes.size(21, 1)) * 1000 for issue in samples]
    print(f"usual report: median {statistics.median(usual):.1f} ms, slowest {max(usual):.1f} ms")

    longer = [Issue(issue.title, "\n\n".join([issue.body or ""] * 10)) for issue in samples]
    growth = [
        seconds(issue, sizes.size(7, 1)) * 1000 / once for issue, once in zip(longer, usual, strict=True)
    ]
    print(f"ten times the text: median {statistics.median(growth):.1f}×, worst {max(growth):.1f}× the time")

    issues = {name: Issue("", filled(*parts)) for name, parts in HOSTILE.items()}
    issues["many comments"] = Issue("", ERROR, (Comment(CODE + ERROR),) * sizes.size(5000, 5))
    worst = sorted(((seconds(issue, 1), name) for name, issue in issues.items()), reverse=True)
    print(f"{HOSTILE_BYTES >> 10} KB, the slowest of {len(worst)} hostile texts:")
    for taken, name in worst[:12]:
        print(f"  {taken:5.2f} s  {name}")


if __name__ == "__main__":
    main()
