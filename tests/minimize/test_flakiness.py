import random

from app.minimize.flakiness import is_as_frequent, measure_rate, shows_again, tries_needed
from app.minimize.search import shrink_script
from app.reports.script import Script
from app.runs.rate import Rate


def never():
    return False


def test_a_steady_failure_takes_few_runs_and_a_flaky_one_more():
    results = iter([True, False, *[True] * 20])
    assert measure_rate(lambda: True, 3, 16, never) == Rate(3, 3)
    assert measure_rate(lambda: next(results), 3, 16, never) == Rate(15, 16)


def test_the_rarer_the_failure_the_more_tries():
    assert tries_needed(Rate(3, 3)) == 1 < tries_needed(Rate(12, 16)) < tries_needed(Rate(4, 16))


def test_only_a_much_lower_rate_is_less_frequent():
    assert [is_as_frequent(Rate(hits, 8), Rate(3, 3)) for hits in (8, 4, 2)] == [True, True, False]
    assert [is_as_frequent(Rate(hits, 8), Rate(8, 16)) for hits in (4, 1, 0)] == [True, True, False]


def test_one_hit_is_not_enough_for_a_flaky_failure():
    results = iter([True, *[False] * 20])
    assert not shows_again(lambda: next(results), Rate(8, 16), hits=1)


def test_a_search_copes_with_a_crash_in_three_runs_of_ten():
    code = "\n".join([*(f"print({n})" for n in range(15)), "crash()", *(f"print({n})" for n in range(15))])
    for seed in range(10):
        dice = random.Random(seed)

        def holds(script, dice=dice):
            return shows_again(lambda: "crash()" in script.code and dice.random() < 0.3, Rate(5, 16), 1)

        *_, last = shrink_script(Script(code), holds, is_flaky=True)
        assert "crash()" in last.code
        assert len(last.code.splitlines()) <= 2  # luck may still spare a line
