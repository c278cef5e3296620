"""The compiled kernels against every alignment, enumerated from each model's rules."""

import os
import random
import subprocess
import sys
from functools import cache
from itertools import pairwise
from math import exp, log, prod
from pathlib import Path

import numpy as np
import pytest

from abbrev_core.extraction.alignment.aligner import Aligner
from abbrev_core.extraction.alignment.hmm import Counts
from abbrev_core.extraction.model import Model
from abbrev_core.extraction.tables import operations as op
from abbrev_core.extraction.tables.arrays import PART_CONTEXTS, PART_SLOTS
from abbrev_core.extraction.training import em
from tests.extraction.kernels import default_rules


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


def paper_operations_at(short, long, row, column):
    for state, operation, *cell in operations_at(short, long, row, column):
        yield state, operation, 0, *cell


def alignments(rules, short, long):
    @cache
    def onward(row, column):
        found = [()] if (row, column) == (len(short), len(long)) else []
        for *step, next_row, next_column in rules(short, long, row, column):
            # No path returns to the leading gap, so such paths would only take time.
            rests = onward(next_row, next_column)
            found += ((step, *r) for r in rests if step[0] == op.LG or not r or r[0][0] != op.LG)
        return found

    return onward(0, 0)


def moves(path):
    return list(pairwise([op.START, *(step[0] for step in path), op.END]))


def compare(rules, short, long, seed, extended):
    """Returns the operations that some alignment uses."""
    noise, untrained = np.random.default_rng(seed), Counts.untrained(extended)
    counts = Counts(
        *(table * noise.uniform(0.2, 5, table.shape) for table in vars(untrained).values())
    )
    transitions, emissions = counts.probabilities()
    paths = alignments(rules, short, long)
    weights = [
        prod(transitions[move] for move in moves(path))
        * prod(emissions[state, operation] * exp(-penalty) for state, operation, penalty in path)
        for path in paths
    ]
    word_parts = np.full(PART_SLOTS * extended, -1.5 / PART_CONTEXTS, np.float32)
    total, aligner = sum(weights), Aligner(counts, extended, word_parts=word_parts)

    expected, [likelihood] = aligner.expect([(short, long)])
    assert likelihood == pytest.approx(total, rel=1e-6, abs=0), (short, long)
    if total:
        [best] = aligner.best_paths([(short, long)]).log_probabilities
        # A given long form starts with a match, unless that is far less likely.
        anchored = [w for path, w in zip(paths, weights, strict=True) if path[0][0] == op.M]
        is_near = max(anchored, default=0) > max(weights) * exp(-8)
        assert best == pytest.approx(log(max(anchored if is_near else weights)))
        wanted = untrained * 0
        for path, weight in zip(paths, weights, strict=True):
            for move in moves(path):
                wanted.transitions[move] += weight / total
            for state, operation, _ in path:
                wanted.emissions[state, operation] += weight / total
        assert expected.transitions == pytest.approx(wanted.transitions, rel=1e-5)
        assert expected.emissions == pytest.approx(wanted.emissions, rel=1e-5)
    return set(np.flatnonzero(expected.emissions.any(axis=0)).tolist())


@pytest.mark.parametrize("seed", range(40))
def test_the_papers_lattice_equals_enumeration(seed):
    chance = random.Random(seed)
    long = " ".join("".join(chance.choices("ab", k=chance.randint(1, 3))) for _ in range(3))
    short = chance.choice(["a", "b", "ab", "ba", "a-b", "bb", "aba"])
    compare(paper_operations_at, short, long, seed, extended=False)


def test_the_default_lattice_equals_enumeration():
    words = ["ab", "ba", "bab", "abs", "bsas", "bsa", "a", "as", "2", "two", "and", "(ab)", "b-a"]
    shorts = ["AB", "BAs", "ABs", "Bs", "bas", "A2", "A&B", "B-A", "XB", "Bab", "ab"]
    chance, used = random.Random(0), set()
    longs = (" ".join(chance.choices(words, k=chance.randint(1, 3))) for _ in range(150))
    pairs = [("A2", "ab two"), ("BAB", "bassab"), *((chance.choice(shorts), own) for own in longs)]
    for seed, (short, long) in enumerate(pairs):
        used |= compare(default_rules.operations_at, short, long, seed, extended=True)
    assert used >= set(range(op.SKIP_PART, op.NUMBER_NAME + 1))


_RUN = """
import sys
from dataclasses import replace
from abbrev_core.extraction import Engine, Model
from abbrev_core.extraction.ranking.lexicon import Lexicon
for name, texts in (("default", sys.argv[1:]), ("hmm", sys.argv[1::8])):
    # Uncompiled, hashing the whole lexicon would take a minute.
    model = replace(Model.shipped(name), lexicon=Lexicon({"BNP": {"natriuretic peptide": 2}}))
    for pairs in Engine(model).extract_many(texts):
        print([(p.spans, round(p.confidence, 2), p.alignment) for p in pairs])
    print(model.aligner().expect([("SNPs", "snips")])[0].emissions.round(3).tolist())
"""


def test_the_kernels_give_the_same_without_the_compiler(monkeypatch, capsys):
    lines = (Path(__file__).parents[1] / "sentences.txt").read_text("utf-8").splitlines()[1:]
    texts = [line.split(" | ")[1] for line in lines]
    monkeypatch.setattr(sys, "argv", ["", *texts])
    exec(_RUN)
    settings = {**os.environ, "NUMBA_DISABLE_JIT": "1", "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, "-W", "error::RuntimeWarning", "-c", _RUN, *texts]
    root = Path(__file__).parents[3]
    assert subprocess.check_output(command, env=settings, cwd=root, text=True) == (
        capsys.readouterr().out
    )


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
