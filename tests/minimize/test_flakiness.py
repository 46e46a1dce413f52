import random

from app.minimize.flakiness import FailureCount, count_failures, shows_again
from app.minimize.search import shrink_script
from app.reports.script import Script


def never():
    return False


def test_a_steady_failure_takes_few_runs_and_a_flaky_one_more():
    results = iter([True, False, *[True] * 20])
    assert count_failures(lambda: True, 3, 16, never) == FailureCount(3, 3)
    assert count_failures(lambda: next(results), 3, 16, never) == FailureCount(16, 15)


def test_the_rarer_the_failure_the_more_tries():
    assert (
        FailureCount(3, 3).tries_needed
        == 1
        < FailureCount(16, 12).tries_needed
        < FailureCount(16, 4).tries_needed
    )


def test_one_hit_is_not_enough_for_a_flaky_failure():
    results = iter([True, *[False] * 20])
    assert not shows_again(lambda: next(results), FailureCount(16, 8), hits=1)


def test_a_search_copes_with_a_crash_in_three_runs_of_ten():
    code = "\n".join([*(f"print({n})" for n in range(15)), "crash()", *(f"print({n})" for n in range(15))])
    for seed in range(10):
        dice = random.Random(seed)

        def holds(script, dice=dice):
            return shows_again(
                lambda: "crash()" in script.code and dice.random() < 0.3, FailureCount(16, 5), 1
            )

        *_, last = shrink_script(Script(code), holds, is_flaky=True)
        assert "crash()" in last.code
        assert len(last.code.splitlines()) <= 2  # luck may still spare a line
