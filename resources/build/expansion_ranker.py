"""Train the ranker, after expansion_glossary.py.

    python resources/build/expansion_ranker.py ../shared/data

Most questions are made by cutting a definition out of an abstract. The others are real uses, with
the model-made labels of expansion_uses.tsv. It reads neither undefined.jsonl.gz, nor the questions
of senses/, nor ADAM.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from zlib import crc32

import numpy as np
from expansion_corpus import is_held_out, passages_of, read_corpus, with_pairs
from expansion_glossary import glossary_of
from expansion_listed import read_listed
from expansion_questions import Question, cut_outs, real_uses

from abbrev_core.expansion.choosing.ranker import Network
from abbrev_core.expansion.glossary.dictionary import DictionaryEntry, DictionaryLayer
from abbrev_core.expansion.glossary.layers import Glossary
from abbrev_core.expansion.glossary.library import Library, attestations_in
from abbrev_core.expansion.glossary.shipped import ShippedLayer
from abbrev_core.expansion.language.surroundings import Floats
from abbrev_core.formats import read_documents
from abbrev_core.json_text import encode
from abbrev_core.paths import resource_path
from abbrev_core.records import Document

NETWORKS, HIDDEN_UNITS, ROUNDS, BATCHES, RATE, DECAY = 4, 24, 40, 30, 0.02, 3e-4
# Real uses are few beside the cut-outs, and are what users meet.
WEIGHT_OF_REAL_USES = 4.0


def in_small_glossary(document: Document) -> bool:
    return not is_held_out(document) and crc32(document.id.encode()) % 4 == 0


def definitions_of(documents: Sequence[Document]) -> Counter[tuple[str, str]]:
    return Counter(each[:2] for document in documents for each in attestations_in(document))


def questions(
    documents: list[Document], library: list[Document], large: ShippedLayer, small: ShippedLayer
) -> Iterator[Question]:
    """From glossaries of each kind that users have. Neither layer has seen the held-out texts."""
    held_out = [document for document in documents if is_held_out(document)]
    abstracts = [document for document in held_out if not document.blocks]
    yield from cut_outs("built-in", Glossary([large]), abstracts)
    yield from real_uses("real uses", Glossary([large]), held_out, WEIGHT_OF_REAL_USES)
    # The other half is kept from this setting, for choosing the floor of confidence.
    yield from cut_outs("built-in, other subjects", Glossary([large]), library[::2])
    for fold in range(4):
        own = Library(document for number, document in enumerate(library) if number % 4 != fold)
        yield from cut_outs("library", Glossary([own, large]), library[fold::4], most=6)
    for size in (10, 30, 80):
        own = Library(library[1::size])
        yield from cut_outs("small library", Glossary([own, large]), library[size::12])
    for start in range(0, 1200, 200):
        texts = abstracts[start::37]
        # A user's list has the commonest meaning of each short form in their own texts.
        pairs = dict(
            forms for forms, _ in reversed(definitions_of(texts[::2] + texts[1::4]).most_common())
        )
        listed = DictionaryLayer.of(DictionaryEntry(*forms) for forms in pairs.items())
        yield from cut_outs("short list", Glossary([listed, large]), texts)
    # A large dictionary knows far more text than the glossary beside it.
    counts = definitions_of([document for document in documents if not is_held_out(document)])
    for counted in (True, False):
        entries = (DictionaryEntry(*forms, n if counted else 1) for forms, n in counts.items())
        glossary = Glossary([DictionaryLayer.of(entries), small])
        yield from cut_outs("dictionary", glossary, library[::2] if counted else abstracts[::4])
        yield from real_uses("real uses, dictionary", glossary, held_out, 0.5)


class Batch:
    """Some questions' senses as rows, end to end."""

    def __init__(self, asked: Sequence[Question], to_standard: Floats) -> None:
        self.rows = np.hstack([question.features for question in asked]).T @ to_standard
        self.right = np.concatenate([question.right[:-1] for question in asked])
        self.none_is_right = np.array([question.right[-1] for question in asked])
        self.sizes = np.array([len(question.right) - 1 for question in asked])
        weights = np.array([question.weight for question in asked])
        self.weights = (weights / weights.sum()).repeat(self.sizes)

    def errors(self, scores: Floats) -> Floats:
        """The slope, in each score, of the right answers' negative log likelihood."""
        starts = self.sizes.cumsum() - self.sizes

        def shares(odds: np.ndarray, of_none: np.ndarray | int) -> np.ndarray:
            return odds / (np.add.reduceat(odds, starts) + of_none).repeat(self.sizes)

        odds = np.exp(scores, dtype=np.float64)
        errors = shares(odds, 1) - shares(odds * self.right, self.none_is_right)
        return (errors * self.weights).astype(np.float32)


def train(asked: list[Question]) -> Network:
    """The mean of several networks, which is itself one. A single one is erratic on rare senses."""
    to_standard = standardiser(np.hstack([question.features for question in asked]).T)
    batches = [Batch(asked[first::BATCHES], to_standard) for first in range(BATCHES)]
    hidden, output = zip(*(train_one(batches, seed) for seed in range(NETWORKS)), strict=True)
    return Network((to_standard @ np.hstack(hidden)).T, np.concatenate(output) / NETWORKS)


def train_one(batches: list[Batch], seed: int) -> list[Floats]:
    """By Adam."""
    chance, steps = np.random.default_rng(seed), ROUNDS * len(batches)
    shapes = (batches[0].rows.shape[1], HIDDEN_UNITS), HIDDEN_UNITS
    weights = hidden, output = [chance.normal(0, 0.15, s).astype(np.float32) for s in shapes]
    means, squares = ([np.zeros_like(w) for w in weights] for _ in range(2))
    for step in range(1, steps + 1):
        batch = batches[step % len(batches)]
        active = np.maximum(batch.rows @ hidden, 0)
        errors = batch.errors(active @ output)
        slopes = batch.rows.T @ ((active > 0) * errors[:, None]) * output, errors @ active
        for weight, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            slope = slope + DECAY * weight
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            pace = RATE * (1 - step / steps) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
            weight -= pace * mean / (np.sqrt(square) + 1e-8)
    return weights


def standardiser(rows: Floats) -> Floats:
    """The matrix that gives every column but the first, a constant 1, mean 0 and deviation 1."""
    mean, deviation = rows[:, 1:].mean(0, np.float64), rows[:, 1:].std(0, np.float64)
    matrix = np.diag([1, *(1 / deviation)])
    matrix[0, 1:] = -mean / deviation
    return matrix.astype(np.float32)


def write_network(network: Network) -> None:
    stored = {name: w.astype(float).round(4).tolist() for name, w in network._asdict().items()}
    resource_path("expansion/ranker.json").write_bytes(encode(stored) + b"\n")


if __name__ == "__main__":
    data = Path(sys.argv[1])
    documents, listed = with_pairs(read_corpus(data)), read_listed(data)
    large, small = (
        ShippedLayer(*glossary_of([p for each in kept for p in passages_of(each)], *listed))
        for kept in (
            [document for document in documents if not is_held_out(document)],
            list(filter(in_small_glossary, documents)),
        )
    )
    library = with_pairs(read_documents(data / "senses/library.jsonl.gz"))
    write_network(train(list(questions(documents, library, large, small))))
