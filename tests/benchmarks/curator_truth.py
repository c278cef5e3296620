"""A simulated gold for 10,000 real abstracts, since no gold of that size exists."""

import random
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import islice

from real_window import SHARED

from abbrev_core import Document
from abbrev_core.extraction import Engine, Model
from abbrev_core.formats import read_documents
from abbrev_core.project.ledger import rules
from abbrev_core.project.ledger.spellings import spelling_of
from abbrev_core.project.review import reshaping
from abbrev_core.project.screening.table import SURE

ABSTRACTS = 10_000
# As among the sure suggestions for the reference gold, by models that were trained without it.
SURE_AND_RIGHT = 0.993


@cache
def analysed():
    """Each distinct text with what the shipped model finds in it."""
    documents = islice(read_documents(SHARED / "abstracts.jsonl.gz"), ABSTRACTS)
    texts = [*dict.fromkeys(document.text for document in documents)]
    return dict(zip(texts, Engine(Model.shipped()).analyse_many(texts), strict=True))


def suggested_rows():
    """The confidences of each row's places."""
    rows = defaultdict(list)
    for analysis in analysed().values():
        for pair in analysis.pairs:
            rows[spelling_of(pair)].append(pair.confidence)
    return rows


def simulated_gold():
    """A doubtful row or a miss is true as often as the model says.

    Of the suggestions that are not, half are no pair, and half begin a word too late.
    """
    least = {spelling: min(confidences) for spelling, confidences in suggested_rows().items()}

    def true_pair(text, pair):
        chance, confidence = random.Random(spelling_of(pair)), least[spelling_of(pair)]
        if chance.random() < (SURE_AND_RIGHT if confidence >= SURE else confidence):
            return pair
        return chance.random() < 0.5 and reshaping.moved(text, pair, 2, -1, by_word=True)

    gold = []
    for text, analysis in analysed().items():
        pairs = [true_pair(text, pair) for pair in analysis.pairs]
        for miss in analysis.misses:
            if (
                miss.readings
                and random.Random(spelling_of(miss.readings[0])).random() < miss.probability
            ):
                pairs.append(miss.readings[0])
        bare = Document("", text)
        sound = (p for p in pairs if p and not rules.fault_of_pair(bare, p))
        gold.append(replace(bare, pairs=tuple(replace(p, status="accepted") for p in sound)))
    return gold
