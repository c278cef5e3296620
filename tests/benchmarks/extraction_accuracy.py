"""Accuracy on the gold corpora beside Ab3P, never on text that a model was trained on.

python tests/benchmarks/extraction_accuracy.py
"""

from itertools import pairwise
from pathlib import Path

import pyab3p

from abbrev_core.evaluation import Evaluation, Score, evaluate, not_trained_on
from abbrev_core.extraction import Engine, Model
from abbrev_core.extraction.model import text_key
from abbrev_core.formats import read_documents
from abbrev_core.records import fold

DATA = Path(__file__).resolve().parents[3] / "shared/data"
BANDS = (0.4, 0.5, 0.7, 0.9, 0.98, 1.01)


def forms(document):
    return {pair.forms for pair in document.pairs}


def show(name, scores):
    cells = [
        f"{s.precision:.1f} / {s.recall:.1f} / {s.f1:.1f}" for s in (*scores, sum(scores, Score()))
    ]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def ab3p_score(ab3p, document):
    found = {(pair.short_form, fold(pair.long_form)) for pair in ab3p.get_abbrs(document.text)}
    return Score.of(forms(document), found)


def calibration(folds):
    judged = [
        (confidence, found in forms(document))
        for model, held_out in folds
        for document, pairs in zip(
            held_out, Engine(model).extract_many(d.text for d in held_out), strict=True
        )
        for found, confidence in {
            p.forms: p.confidence for p in sorted(pairs, key=lambda p: p.confidence)
        }.items()
    ]
    print("\n| Confidence | Suggestions | Mean confidence | Right |")
    for low, high in pairwise(BANDS):
        confidences, right = zip(*(each for each in judged if low <= each[0] < high), strict=True)
        rates = f"{sum(confidences) / len(right):.1%} | {sum(right) / len(right):.1%}"
        print(f"| {low} to {min(high, 1)} | {len(right):,} | {rates} |")


def main():
    corpora = {path.stem: list(read_documents(path)) for path in sorted(DATA.glob("gold/*.jsonl"))}
    gold = [document for corpus in corpora.values() for document in corpus]
    ab3p = pyab3p.Ab3p()
    print(f"| Precision / recall / F1 | {' | '.join(corpora)} | all |")
    show(
        "Ab3P", [sum((ab3p_score(ab3p, d) for d in corpus), Score()) for corpus in corpora.values()]
    )
    for name, model in (
        ("hmm", Model.shipped("hmm")),
        ("default, no ranker", Model.shipped().unsupervised()),
    ):
        show(name, [evaluate(model, corpus).score for corpus in corpora.values()])
    keys = sorted({text_key(document.text) for document in gold})
    dealt = [
        [d for d in gold if text_key(d.text) in own] for own in ({*keys[n::10]} for n in range(10))
    ]
    folds = [(not_trained_on(held_out), held_out) for held_out in dealt]
    # Each fold's model is scored on what it was not trained on, which is its own fold.
    show(
        "default, 10 folds",
        [
            Evaluation.total(evaluate(model, corpus) for model, _ in folds).score
            for corpus in corpora.values()
        ],
    )
    show(
        "default, that corpus left out",
        [evaluate(not_trained_on(corpus), corpus).score for corpus in corpora.values()],
    )
    calibration(folds)


if __name__ == "__main__":
    main()
