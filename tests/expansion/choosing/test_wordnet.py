from math import log

import pytest

from abbrev_core.expansion.choosing.wordnet import Clusters, Taxonomy, top_words, wordnet

BIT = 1 / log(2)
# entity (64) > animal (16) > dog (4), cat (8); entity > stone (1)
SMALL = Taxonomy(
    {"entity": [0], "animal": [1], "dog": [2], "cat": [3], "stone": [4]},
    [[], [0], [1], [1], [0]],
    [64, 16, 4, 8, 1],
)


def test_jiang_conrath_on_a_worked_example():
    # In bits: dog 4, cat 3, animal 2, stone 6. So dog to cat is 4 + 3 - 2 × 2.
    assert SMALL.distances([2], [2, 3, 4])[0] / log(2) == pytest.approx([0, 3, 10])
    assert SMALL.similarities([2], [2, 3, 4])[0] == pytest.approx([10, BIT / 3, BIT / 10])


def test_clusters_and_their_score():
    clusters = Clusters(SMALL, ["animal", "cat", "stone"])
    assert clusters.members == [[0, 1], [2]]
    # Each cluster's size, times the similarity of its nearest member: animal, and stone.
    assert clusters.score("dogs") == (pytest.approx(2 * BIT / 2 + BIT / 10), ["animal", "cat"])
    assert clusters.score("zzz") == (0, [])


def test_the_top_words_are_the_commonest_fifteen_percent():
    assert top_words("The kidneys and a kidney: blood flow, salt, water, urine. CKD CKD") == [
        "kidney"
    ]


def test_real_wordnet_ships():
    kidney, liver, piano = (wordnet().senses(word)[:1] for word in ("kidneys", "liver", "piano"))
    assert wordnet().similarities(kidney, liver) > wordnet().similarities(kidney, piano)
