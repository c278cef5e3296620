import random

import numpy as np
import pytest

from abbrev_core.evaluation import Score, intervals
from abbrev_core.evaluation.intervals import Draw


def test_the_interval_of_f1_is_close_to_that_of_plain_resampling():
    rng = np.random.default_rng(5)
    counts = rng.poisson([2, 0.3, 0.2], (80, 3))
    sums = counts[rng.integers(80, size=(20_000, 80))].sum(axis=1)
    plain = np.quantile(2 * sums[:, 0] / (sums[:, 0] + sums.sum(axis=1)), [0.025, 0.975])
    found = intervals.f1_interval([Score(*row) for row in counts.tolist()])
    assert [found.low, found.high] == pytest.approx(plain, abs=0.01)


def test_a_perfect_score_on_a_few_documents_claims_no_certainty():
    found = intervals.f1_interval([Score(1)] * 10)
    assert found.low < 0.9 < found.value == found.high == 1


def test_pairing_shows_a_gain_that_two_separate_intervals_hide():
    before = [Score(2, n % 2, n % 3 == 0) for n in range(100)]
    after = [Score(2, 0, score.missed) if n < 20 else score for n, score in enumerate(before)]
    assert intervals.f1_interval(after).low < intervals.f1_interval(before).high
    assert intervals.f1_difference(before, after).low > 0
    same = intervals.f1_difference(before, before)
    assert same.low < same.value == 0 < same.high


def test_the_interval_of_a_rate_is_close_to_clopper_and_pearsons():
    # Newcombe 1998, table II: 81 of 263 give 0.2527 to 0.3676 by the exact method.
    found = intervals.rate_in_the_rest([(1, 0)] * 81 + [(0, 1)] * 182, 10**9)
    assert (found.low, found.high) == pytest.approx((0.2527, 0.3676), abs=0.012)
    assert intervals.rate_in_the_rest([(0, 0)], 10) is None


def test_without_draws_everything_may_be_wrong_and_each_error_costs():
    assert intervals.most_wrong([], 500) == 500
    clean = [Draw(False, 1, 0)] * 200
    assert 170 < intervals.most_wrong(clean, 10_000) < 200
    assert intervals.most_wrong([Draw(True, 1, 1), *clean[1:]], 10_000) > 280


@pytest.mark.parametrize("size", [1, 30])
def test_the_bound_holds_though_it_is_asked_for_again_and_again(size):
    chance, failures = random.Random(0), 0
    groups = [Draw(False, chance.choice([1, 1, 1, 2, 9]), 0) for _ in range(1000)]
    groups += [Draw(True, size, size)] * (60 // size)
    for _ in range(100):
        groups.sort(key=lambda group: chance.expovariate(group.in_group))
        failures += any(
            intervals.most_wrong(groups[:n], sum(group.in_group for group in groups[n:]))
            < sum(group.wrong_in_group for group in groups[n:])
            for n in range(60, 800, 60)
        )
    assert failures <= 5
