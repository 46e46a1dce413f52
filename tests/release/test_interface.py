"""A program that follows the manual keeps working, unless the changelog gives the upgrade step."""

import pytest

from tests.release.interface import SNAPSHOT, has_upgrade_step, interface, still_promised


def test_nothing_has_disappeared_and_all_that_is_new_is_promised():
    offered = interface()
    assert sorted(still_promised() - offered) == [], "keep it, or give its upgrade step in CHANGELOG.md"
    assert offered == set(SNAPSHOT.read_text().splitlines()), "run `python -m tests.release.interface`"


@pytest.mark.parametrize(
    ("line", "may_go"),
    [
        ("json GET /api/runs 200 .runs[].old_field: boolean", True),
        ("command crashgrid check --old", True),
        ("json GET /api/runs 200 .runs[].new_field: string", False),
        ("command crashgrid check --older", False),
        ("setting CRASHGRID_OLD", False),
    ],
)
def test_a_line_may_go_only_with_an_upgrade_step(line, may_go):
    changelog = (
        "- `CRASHGRID_OLD` is faster.\n\n| `old_field` and `check --old` have gone. | Use `new_field`. |\n"
    )
    assert has_upgrade_step(line, changelog) is may_go
