"""The compiled kernels against every alignment, enumerated from the paper's rules."""

import random
from itertools import pairwise
from math import exp, log, prod

import numpy as np
import pytest

from abbrev_core.extraction.alignment.aligner import Aligner
from abbrev_core.extraction.alignment.hmm import Counts
from abbrev_core.extraction.model import Model
from abbrev_core.extraction.tables import operations as op
from abbrev_core.extraction.training import em


def operations_at(short, long, row, column):
    """State, operation and next cell, for strings of a, b, spaces and a hyphen in `short`."""
    gap = op.IG if row else op.LG
    if row and short[row : row + 1] == "-":
        yield op.IG, op.DROP_MARK, row + 1, column
    if column == len(long):
        return
    if long[column] == " ":
        yield op.M if row else op.LG, op.SKIP_GAP, row, column + 1
        return
    starts_word, word_end = f" {long}"[column] == " ", f"{long} ".index(" ", column)
    yield gap, op.SKIP_CHAR, row, column + 1
    if starts_word:
        yield gap, op.SKIP_WORD, row, word_end
    if short[row : row + 1] == long[column]:
        for end in range(column + 1, word_end + 1):
            if starts_word:
                match = op.MATCH_WORD if end == word_end else op.MATCH_HEAD
            elif end == word_end:
                match = op.MATCH_TAIL
            else:
                match = op.MATCH_CHAR if end == column + 1 else op.MATCH_INNER
            yield op.M, match, row + 1, end


def alignments(short, long, row=0, column=0):
    if (row, column) == (len(short), len(long)):
        yield ()
    for state, operation, *cell in operations_at(short, long, row, column):
        yield from (((state, operation), *rest) for rest in alignments(short, long, *cell))


def moves(path):
    return list(pairwise([op.START, *(state for state, _ in path), op.END]))


@pytest.mark.parametrize("seed", range(40))
def test_viterbi_and_forward_backward_equal_enumeration(seed):
    chance, noise = random.Random(seed), np.random.default_rng(seed)
    long = " ".join("".join(chance.choices("ab", k=chance.randint(1, 3))) for _ in range(3))
    short = chance.choice(["a", "b", "ab", "ba", "a-b", "bb", "aba"])
    untrained = Counts.untrained(extended=False)
    counts = Counts(
        *(table * noise.uniform(0.2, 5, table.shape) for table in vars(untrained).values())
    )
    transitions, emissions = counts.probabilities()
    paths = list(alignments(short, long))
    weights = [
        prod(transitions[move] for move in moves(path)) * prod(emissions[step] for step in path)
        for path in paths
    ]
    total, aligner = sum(weights), Aligner(counts, extended=False)

    expected, [likelihood] = aligner.expect([(short, long)])
    assert likelihood == pytest.approx(total, rel=1e-9, abs=0)
    if total:
        [best] = aligner.best_paths([(short, long)]).log_probabilities
        # A given long form starts with a match, unless that is far less likely.
        anchored = [w for path, w in zip(paths, weights, strict=True) if path[0][0] == op.M]
        is_near = max(anchored, default=0) > max(weights) * exp(-8)
        assert best == pytest.approx(log(max(anchored if is_near else weights)))
        wanted = untrained * 0
        for path, weight in zip(paths, weights, strict=True):
            np.add.at(wanted.transitions, tuple(zip(*moves(path), strict=True)), weight / total)
            np.add.at(wanted.emissions, tuple(zip(*path, strict=True)), weight / total)
        assert expected.transitions == pytest.approx(wanted.transitions)
        assert expected.emissions == pytest.approx(wanted.emissions)


@pytest.mark.parametrize("name", ["hmm", "default"])
def test_the_likelihood_never_falls_during_em(name):
    forms = [
        ("MAR", "by indirect mixed anti-globulin reaction test"),
        ("PS", "in the postsynaptic"),
        ("EDI-2", "on the Eating Disorders Inventory"),
        ("NaB", "given sodium butyrate"),
        ("QoL", "their quality of life"),
        ("dex", "dexamethasone"),
    ]
    untrained = Counts.untrained(extended=name == "default")
    fit = em.maximise(Model(name, untrained), untrained * 0, forms, iterations=100)
    history = fit.log_likelihoods
    assert fit.converged
    assert history[-1] > history[0] + 1
    assert all(later >= earlier - 1e-9 for earlier, later in pairwise(history))
