"""A run reproduces a bug if the report has the words of its error, however they were pasted."""

import pytest

from tests.support.outcomes import made_up_outcome
from tests.support.scripted import BUILDS, PASS, SEGFAULT, code, raised, read

ERROR = (
    "RuntimeError: Cannot broadcast the padded mask 'rows' of size 12 onto a float16 batch. Use a dense mask."
)
MESSAGE = ERROR.removeprefix("RuntimeError: ")


def verdicts(settle, text, outcomes, title="About relu"):
    found = settle(
        read(code("relu") + text, title=title), BUILDS, lambda _, build: outcomes[BUILDS.index(build)]
    )[0]
    return "".join(cell.verdict[0] for cell in found.cells), found.conclusion.status


@pytest.mark.parametrize(
    "text",
    [
        f"```\n{MESSAGE}\n```",
        f"```\nstep two went badly -> {MESSAGE}\n```",
        MESSAGE.replace("'rows'", "“rows”").replace("12", "7"),
        f"```\n{MESSAGE[:32]}...\n```",
        f"```\n{MESSAGE.replace(' of', chr(10) + 'of')}\n```",
        "All I see is `cannot broadcast the padded mask`, and nothing more.",
        f"{MESSAGE.partition('. ')[0]}. What now?",
        "It ends in an IndexError.",
    ],
)
def test_the_error_is_found(settle, text):
    error = ERROR.replace("Runtime", "Index") if "IndexError" in text else ERROR
    assert verdicts(settle, text, [raised(error), PASS]) == ("rp", "fixed")


def test_the_title_may_have_it(settle):
    assert verdicts(settle, "", [raised(ERROR)] * 2, title=MESSAGE[:50]) == ("rr", "still_broken")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (MESSAGE.replace("float16", "int8"), ERROR),
        (MESSAGE.replace("'rows'", "'columns'"), ERROR),
        ("Use a dense mask.", ERROR),
        ("It ends in a RuntimeError.", ERROR),
        (f"It should raise: {MESSAGE}", ERROR),
        (f"## Expected behavior\n```\n{MESSAGE}\n```", ERROR),
        ("The list index out of range.", "RuntimeError: list index out of range"),
        ("That is not supported.", "RuntimeError: not supported"),
    ],
)
def test_other_words_match_nothing(settle, text, error):
    assert "r" not in verdicts(settle, text, [raised(error)] * 2)[0]


def test_an_error_that_comes_only_after_the_reporters_version_is_not_the_bug(settle):
    assert (
        "r"
        not in verdicts(settle, f"mxnet 1.5.1. Others say:\n```\n{MESSAGE}\n```", [PASS, raised(ERROR)])[0]
    )


def test_it_is_likely_the_fix_if_the_report_misses_an_error(settle):
    text = f"mxnet 1.5.1 silently accepts this. On a GPU:\n```\n{ERROR}\n```"
    assert verdicts(settle, text, [PASS, raised(ERROR)]) == ("rp", "likely_fixed")


def test_a_clean_error_that_the_report_of_a_crash_quotes_is_not_the_crash(settle):
    outcomes = [made_up_outcome(signal="SIGSEGV", imported=True), raised(ERROR)]
    assert verdicts(settle, f"{SEGFAULT}Elsewhere it says:\n```\n{MESSAGE}\n```", outcomes) == (
        "ro",
        "likely_fixed",
    )
    assert (
        "r"
        not in verdicts(settle, f"{SEGFAULT}Elsewhere it says:\n```\n{MESSAGE}\n```", [raised(ERROR)] * 2)[0]
    )
