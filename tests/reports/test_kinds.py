"""Which kind of problem an issue reports, and which failure is the reporter's."""

import pytest

from app.reports.issue import Comment, Issue
from app.reports.kind import describe_clue
from app.reports.read import read_report

CODE = "```python\nimport mxnet as mx\nprint(mx.nd.ones(2).sum())\n```\n"
ERROR = "```\nValueError: the mask has no rows\n```\n"
TEMPLATE = (
    "For bugs or installation issues, please provide the following information.\n## Error Message:\n"
    "Please paste the full error message, including stack trace.\n## Steps to reproduce\n1.\n2.\n"
)


@pytest.mark.parametrize(
    ("kind", "title", "body", "labels"),
    [
        ("crash", "How do I mask a batch?", ERROR, ["HowTo"]),
        ("crash", "Support masks", ERROR, ["Feature request"]),
        ("crash", "Training is slow, and then it hangs", "After an hour it uses no CPU.", ["Performance"]),
        ("crash", "test_pad is flaky", "See the log of the nightly job.", []),
        ("crash", "Reading records", "It is slow at first, and then it hangs.", []),
        ("crash", "Exporter: KeyError", "See the nightly job.", []),
        ("crash", "Masked sum", CODE, []),
        ("crash", "The example in the docs does not run", CODE, ["Doc"]),
        (
            "wrong_result",
            "LeakyReLU gives garbage",
            "I installed it with pip, and memory usage is normal.",
            [],
        ),
        ("crash", "Nightly job", "```\n[  FAILED  ] Engine.Push\nmake: *** [test] Error 1\n```", []),
        ("wrong_result", "argsort gives the wrong order", CODE, []),
        ("wrong_result", "Clipping doesn't touch the last row", "The documentation says that it does.", []),
        ("wrong_result", "Momentum", "It is never read, so training is slow to converge.", ["Bug"]),
        ("wrong_result", "Two hosts", "The same model gives different predictions on them.", []),
        ("wrong_result", "The momentum option is broken", "It is never read.", []),
        ("wrong_result", "Loss becomes NaN", "Accuracy is stuck at 0.1 from then on.", []),
        ("performance", "take is slower than in 1.4", CODE, ["Bug"]),
        ("performance", "Long compile time of a wide graph", "It seems to hang, but ends after an hour.", []),
        ("performance", "RAM", "Memory usage grows with every batch.", []),
        ("build", "Trouble on Alpine", "```\nsrc/io/io.cc:12:3: error: 'uint' was not declared\n```", []),
        ("build", "Cannot import", "```\nOSError: libcudart.so.9.0: cannot open shared object file\n```", []),
        ("build", "Cannot import", "```\nImportError: No module named 'mxnet'\n```", []),
        ("build", "pip install fails on ARM", "There seems to be no wheel.", []),
        ("none", "How can I freeze a layer?", f"What am I doing wrong?\n{TEMPLATE}", []),
        ("none", "Which loss has the lowest error rate?", "I use the mean squared error.", []),
        ("none", "Broken links in the docs", "Both lead nowhere.", ["Bug", "Doc"]),
        ("none", "[RFC] A masked sum", CODE, []),
    ],
)
def test_kind(kind, title, body, labels):
    report = read_report(Issue(title, body, labels=tuple(labels)))
    assert report.kind == kind
    assert report.failure is None or kind != "wrong_result"


def test_the_clues_quote_the_issue_and_the_heaviest_comes_first():
    report = read_report(Issue("Why is take so slow?", "", labels=("Memory",)))
    assert [describe_clue(clue) for clue in report.clues[:2]] == [
        "The title says “slow”, which suggests a performance problem.",
        "It has the label “Memory”, which suggests a performance problem.",
    ]


@pytest.mark.parametrize(
    ("title", "body", "headline"),
    [
        ("A report", "Exception: no such layer", "Exception: no such layer"),
        ("A report", 'Exception in thread "main" java.lang.IllegalStateException: closed', "IllegalStateException: closed"),
        ("A report", "java.lang.NullPointerException\n\tat org.acme.Net.fit(Net.scala:4)", "NullPointerException"),
        ("A report", "Error in predict(net, x) : no such column", "Error: no such column"),
        ("A report", "ERROR: LoadError: MethodError: no method matching fit", "MethodError: no method matching fit"),
        ("A report", "```\ntest_io.R:9: error: reads\nobject 'x' not found\n```", "Failed test: test_io.R:9: error: reads"),
        ("A report", "```\n- pads a batch *** FAILED ***\n```", "Failed test: - pads a batch *** FAILED ***"),
        ("A report", "```\nFAIL: test_pad\nsubprocess.CalledProcessError: it returned 1\n```", "Failed test: FAIL: test_pad"),
        ("A report", "OSError: [WinError -1] Windows Error 0xe06d7363", "SIGABRT: [WinError -1] Windows Error 0xe06d7363"),
        ("A report", "Process finished with exit code -1073741676", "SIGFPE: Process finished with exit code -1073741676"),
        ("A report", "```\nThe kernel appears to have died.\n```", "kernel appears to have died"),
        ("A report", "Then python.exe has stopped working.", ".exe has stopped working"),
        ('It says "pooling needs a window size"', "", "Error: pooling needs a window size"),
        ("A report", "It gives this error:\n```\nBLAS : cannot start more threads\n```", "Error: BLAS : cannot start more threads"),
        ("A report", '```\nThe mask has no rows.\n\nin this call:\n  File "a.py", line 3, in f\n```', "Error: The mask has no rows."),
        ("A report", "MXNetError: [10:00:00] C:/Program Files/ci\n/src/rnn.cu:2: No kernel for it", "No kernel for it"),
        ("A report", "After a day the server stops responding.", "Never finishes"),
        ("KeyError: 'pad' in the exporter", "", "KeyError: 'pad' in the exporter"),
        ("A report", "".join(f"/lib/libc.so.6(f{n}+0x10) [0x7f{n}]\n" for n in range(3)), "Fatal signal"),
        ("A report", "Exception ignored in: <x>\nTraceback (most recent call last):\nKeyError: 3", "KeyError: 3"),
        ("A report", "Exception ignored in: <x>\nTraceback (most recent call last):\nKeyError: 3\n\nIt hangs.", "Never finishes"),
        ("A report", "net.py:3: UserWarning: an error may follow\nsrc/a.cc:1:2: warning: unused", None),
        ("A conv with no kernel crashes", "", None),
    ],
)  # fmt: skip
def test_failure(title, body, headline):
    failure = read_report(Issue(title, body)).failure
    assert (failure and failure.headline) == headline


@pytest.mark.parametrize(
    ("author", "words", "is_taken"),
    [
        ("ann", "Here is the log:", True),
        ("bob", "I can reproduce it:", True),
        ("bob", "Mine ends like this:", False),
        (None, "Here is the log:", True),
        (None, "I have a similar problem:", False),
    ],
)
def test_a_comment_supplies_the_failure_only_if_it_is_about_the_reporters_problem(author, words, is_taken):
    report = read_report(Issue("It crashes", CODE, (Comment(f"{words}\n{ERROR}", author),), author="ann"))
    assert bool(report.failure) == is_taken


def test_a_failure_in_a_comment_does_not_make_a_question_a_crash():
    assert read_report(Issue("How do I mask a batch?", "Thanks.", (Comment(ERROR),))).kind == "none"


@pytest.mark.parametrize(
    ("title", "text", "versions", "blamed"),
    [
        (
            "A report",
            "Python 3.6.5, numpy==1.16.4\n$ python3 train.py",
            {"python": "3.6.5", "numpy": "1.16.4"},
            None,
        ),
        ("[Numpy] sum fails", "", {}, None),
        ("sum fails with numpy 1.24", "numpy: 1.24.2", {"numpy": "1.24.2"}, "numpy"),
        ("A report", "It fails on Python 2.7. It works on Python 3.6.", {"python": "2.7"}, "python"),
        ("A report", "It began when I upgraded numpy.", {}, "numpy"),
    ],
)
def test_environment(title, text, versions, blamed):
    environment = read_report(Issue(title, text)).environment
    assert (environment.versions, environment.blamed) == (versions, blamed)
