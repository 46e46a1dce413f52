"""Reports whose layout invites a wrong conclusion, each on real builds."""

from pathlib import Path

import pytest

from app.verdicts.conclusions.findings import summarize


@pytest.mark.parametrize(
    ("name", "builds", "status", "says"),
    [
        ("several-bugs", ["1.6.0-cpu", "1.8.0-cpu"], "still_broken", "Still broken on 1.8.0-cpu"),
        ("one-failure-per-version", ["1.5.1-cpu", "1.8.0-cpu"], "still_broken", "as far back as 1.5.1"),
        ("error-in-a-screenshot", ["1.5.1-cpu", "1.6.0-cpu"], "fixed", "on the line that it marks"),
        ("annotation-lines", ["1.5.1-cpu", "1.8.0-cpu"], "fixed", "Fixed between"),
        ("innocent-words", ["1.8.0-cpu"], "still_broken", "Still broken"),
        ("line-to-enable", ["1.5.1-cpu"], "still_broken", "a line was uncommented"),
        ("no-error-is-raised", ["1.8.0-cpu"], "still_broken", "by comparing its output"),
        ("reported-on-the-newest", ["1.5.1-cpu", "1.8.0-cpu"], "likely_fixed", "reported on 1.8.0"),
        ("needs-newer-numpy", ["1.5.1-cpu"], "blocked", "blames NumPy 2.4.6"),
    ],
)
def test_conclusion(triage, name, builds, status, says):
    title, _, body = (Path(__file__).with_name("misleading") / f"{name}.md").read_text().partition("\n")
    conclusion = triage(body, *builds, title=title.removeprefix("# ")).conclusion
    assert conclusion.status == status
    assert says in summarize(conclusion)


@pytest.mark.parametrize(
    "lines",
    [
        "x[0]  # Error\nx[..., 0]",
        "x[..., 0]  # no error here",
        "x.no_such_method()  # Error",
        "int('x')  # Error",
    ],
    ids=["another line", "said to work", "a missing API", "not the library"],
)
def test_only_the_librarys_error_on_the_marked_line_counts(triage, lines):
    found = triage(
        f"See the picture.\n```python\nimport mxnet as mx\nx = mx.nd.ones((2, 2))\n{lines}\n```", "1.5.1-cpu"
    )
    assert found.conclusion.status == "blocked"
