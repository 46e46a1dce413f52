"""A program written against a release keeps working. No line is ever taken out of the snapshot."""

from tests.release.interface import SNAPSHOT, interface


def test_nothing_has_disappeared_and_all_that_is_new_is_promised():
    promised, offered = set(SNAPSHOT.read_text().splitlines()), interface()
    assert sorted(promised - offered) == []
    assert sorted(offered - promised) == [], "run `python -m tests.release.interface`"
