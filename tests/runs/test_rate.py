import random

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from app.runs.rate import Rate

RATES = st.integers(0, 60).flatmap(lambda runs: st.builds(Rate, st.integers(0, runs), st.just(runs)))


def test_one_more_run_follows_the_rule_of_succession():
    assert Rate(3, 4).chance_of(Rate(0, 1)) == pytest.approx(2 / 6)
    assert Rate().chance_of(Rate(0, 1)) == 0.5


def test_a_rarer_hit_takes_more_runs_up_to_the_limit():
    assert [Rate(hits, 10).runs_to_see(0.01, 20) for hits in (10, 5, 1)] == [3, 10, 20]


@seed(1)
@given(RATES, RATES)
def test_the_chance_grows_with_the_other_hits_and_ends_at_one(rate, other):
    chances = [rate.chance_of(Rate(hits, other.runs)) for hits in range(other.runs + 1)]
    assert chances == sorted(chances)
    assert chances[0] > 0
    assert chances[-1] == 1


def test_the_chance_is_what_dice_give_if_any_rate_is_as_likely():
    dice, later_hits = random.Random(1), []
    for _ in range(20_000):
        share = dice.random()
        first, later = (sum(dice.random() < share for _ in range(runs)) for runs in (4, 6))
        later_hits += [later] if first == 3 else []
    seen = sum(hits <= 2 for hits in later_hits) / len(later_hits)
    assert seen == pytest.approx(Rate(3, 4).chance_of(Rate(2, 6)), abs=0.02)
