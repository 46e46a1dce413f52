"""A build's page compares each issue with the latest earlier release that has judged it."""

import pytest

from tests.support.pages import Page
from tests.support.reports import SIGFPE, SIGFPE_ERROR, TOPK, issue
from tests.support.store import Store


@pytest.mark.both_databases
def test_an_old_signal_is_no_break_and_the_first_release_has_nothing_to_compare_with(home):
    store = Store(home, ["1.5.1-cpu", "1.6.0-cpu"])
    store.add(issue(1, TOPK))
    store.add(issue(2, SIGFPE, SIGFPE_ERROR))
    store.settle()

    def page(build, effect):
        return Page(store.http.get(f"/builds/{build}", params={"effect": effect}))

    def numbers(build, effect):
        links = [link for link in page(build, effect).links if link.startswith("/issues/")]
        return [int(link.partition("?")[0].rpartition("/")[2]) for link in links]

    assert [numbers("1.6.0-cpu", effect) for effect in ("fixed", "still fails", "broke")] == [[1], [2], []]
    assert "1.5.1-cpu" in page("1.6.0-cpu", "fixed").text
    assert numbers("1.5.1-cpu", "cannot be compared") == [2, 1]
