"""Retrain the network of the context method, after expansion_words.py.

    python resources/build/expansion_context.py ../shared/data

It needs no labels: a definition is cut out of an abstract that the glossary has not seen, and what
the authors wrote is the answer. It reads neither the questions nor the answers of senses/.
"""

import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from expansion_glossary import articles, glossary_of
from rapidfuzz.distance import Indel

from abbrev_core.expansion.acronyms.finder import occurrences
from abbrev_core.expansion.choosing.context import Network, features
from abbrev_core.expansion.choosing.passage import Passage
from abbrev_core.expansion.definitions import extracted
from abbrev_core.expansion.glossary.dictionary import DictionaryEntry, DictionaryLayer
from abbrev_core.expansion.glossary.layers import Glossary
from abbrev_core.expansion.glossary.library import Library, attestations_in, sense_spelling
from abbrev_core.expansion.glossary.senses import Sense
from abbrev_core.expansion.glossary.shipped import ShippedLayer
from abbrev_core.expansion.language.spellings import same_meaning, spelling_key
from abbrev_core.expansion.language.surroundings import Floats
from abbrev_core.extraction import Engine, Model
from abbrev_core.formats import read_documents, write_documents
from abbrev_core.json_text import encode
from abbrev_core.paths import resource_path
from abbrev_core.records import Document

NETWORKS, HIDDEN_UNITS, STEPS, RATE, DECAY = 4, 16, 500, 0.04, 4e-4
SENTENCE_END = re.compile(r"(?<=[.\n])\s*(?=[A-Z])")
chance = random.Random(0)


class Question(NamedTuple):
    setting: str
    known: Floats
    novel: tuple[float, ...]
    # For each sense, and last for none of them.
    right: list[bool]


def undefined(text: str, short_form: str, long_form: str) -> Iterator[tuple[str, str]]:
    """The abstract without the definition, and a sentence or two of it."""
    phrase, short = re.escape(long_form), short_form.replace("\\", r"\\")
    definition = rf"{phrase}\s*[(\[]{re.escape(short_form)}[)\]]"
    text, found = re.subn(definition, short, text, flags=re.IGNORECASE)
    if found:
        silent = re.sub(phrase, short, text, flags=re.IGNORECASE)
        yield "abstract", text if chance.random() < 0.6 else silent
        sentences = SENTENCE_END.split(silent)
        if using := [s for s in sentences if any(occurrences(s, short_form))]:
            more = chance.choice(("", chance.choice(sentences)))
            yield "sentence", f"{chance.choice(using)} {more}"


def is_right(sense: Sense, answer: str) -> bool:
    """By its name, since that is what a user is given."""
    closeness = Indel.normalized_similarity(spelling_key(sense.name), spelling_key(answer))
    return closeness >= 0.8 or same_meaning(answer, sense.name)


def ask(
    setting: str, glossary: Glossary, documents: Iterable[Document], most: int = 3
) -> Iterator[Question]:
    """Few questions about any one sense, since how often it is defined says little of its use."""
    uses = sorted(use for document in documents for use in attestations_in(document))
    chance.shuffle(uses)
    asked = Counter[tuple[str, str]]()
    for short_form, long_form, (whole, _), _ in sorted(uses, key=lambda use: use.short_form):
        profiles = glossary.look_up(short_form)
        answer = sense_spelling(short_form, long_form)
        right = [is_right(sense, answer) for sense in profiles.senses]
        meant = short_form, profiles.senses[right.index(True)].name if any(right) else answer
        asked[meant] += 1
        if len(short_form) < 2 or not profiles.senses or asked[meant] > most:
            continue
        for extent, text in undefined(whole, short_form, long_form):
            if spans := list(occurrences(text, short_form)):
                known, novel = features(Passage(text, text), spans, profiles)
                yield Question(f"{setting}, {extent}", known, novel, [*right, not any(right)])


def mined(documents: list[Document], more: list[Path]) -> ShippedLayer:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "abstracts.jsonl")
        write_documents((Document(each.id, each.text) for each in documents), file)
        return ShippedLayer(glossary_of([file, *more]))


def questions(
    abstracts: list[Document], library: list[Document], papers: list[Path]
) -> Iterator[Question]:
    """From glossaries of each kind that users have."""
    seen = [document for number, document in enumerate(abstracts) if number % 12]
    shipped = mined(seen, papers)
    yield from ask("built-in", Glossary([shipped]), abstracts[::12])
    # The other half is kept from this setting, for choosing the floor of confidence.
    yield from ask("built-in, other subjects", Glossary([shipped]), library[::2])
    for fold in range(4):
        own = Library(document for number, document in enumerate(library) if number % 4 != fold)
        yield from ask("library", Glossary([own, shipped]), library[fold::4], most=8)
    for size in (10, 30, 80):
        own = Library(library[1::size])
        yield from ask("small library", Glossary([own, shipped]), library[size::12])
    small = mined(seen[::8], [])
    counts = Counter(use[:2] for document in seen for use in attestations_in(document))
    for counted in (0, 1):
        entries = (
            DictionaryEntry(*forms, count if counted else 1) for forms, count in counts.items()
        )
        glossary = Glossary([DictionaryLayer.of(entries), small])
        yield from ask("dictionary", glossary, abstracts[12 * counted :: 24])


def train(asked: list[Question]) -> Network:
    """The mean of several networks, which is itself one. A single one is erratic on rare senses."""
    hidden, output, novel = zip(*(train_one(asked, seed) for seed in range(NETWORKS)), strict=True)
    return Network(np.vstack(hidden), np.concatenate(output) / NETWORKS, np.mean(novel, axis=0))


def train_one(asked: list[Question], seed: int) -> Network:
    """By Adam, on the likelihood of the right answers."""
    known = np.hstack([question.known for question in asked]).T
    novel = np.array([question.novel for question in asked], np.float32)
    right = np.concatenate([question.right for question in asked])
    sizes = np.array([len(question.right) for question in asked])
    ends = np.cumsum(sizes)
    starts, is_sense = ends - sizes, np.ones(len(right), bool)
    is_sense[ends - 1] = False
    to_standard, to_standard_novel = standardiser(known), standardiser(novel)
    known, novel = known @ to_standard, novel @ to_standard_novel
    normal = np.random.default_rng(seed).normal
    shapes = (known.shape[1], HIDDEN_UNITS), HIDDEN_UNITS, novel.shape[1]
    weights = hidden, output, of_novel = [normal(0, 0.2, s).astype(np.float32) for s in shapes]
    means, squares = ([np.zeros_like(w) for w in weights] for _ in range(2))

    def shares(odds: np.ndarray) -> np.ndarray:
        return odds / np.repeat(np.add.reduceat(odds, starts), sizes)

    scores = np.zeros(len(right))
    for step in range(1, STEPS + 1):
        active = np.maximum(known @ hidden, 0)
        scores[is_sense], scores[~is_sense] = active @ output, novel @ of_novel
        odds = np.exp(scores)
        error = ((shares(odds) - shares(odds * right)) / len(asked)).astype(np.float32)
        of_senses = error[is_sense]
        slopes = (
            (known.T * of_senses) @ (active > 0).astype(np.float32) * output,
            of_senses @ active,
            error[~is_sense] @ novel,
        )
        for weight, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            slope = slope + DECAY * weight
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            pace = RATE * (1 - step / STEPS) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
            weight -= pace * mean / (np.sqrt(square) + 1e-8)
    return Network((to_standard @ hidden).T, output, to_standard_novel @ of_novel)


def standardiser(rows: Floats) -> Floats:
    """The matrix that gives every column but the first, a constant 1, mean 0 and deviation 1."""
    mean, deviation = rows[:, 1:].mean(0, np.float64), rows[:, 1:].std(0, np.float64)
    matrix = np.diag([1, *(1 / deviation)])
    matrix[0, 1:] = -mean / deviation
    return matrix.astype(np.float32)


def report(network: Network, asked: list[Question]) -> None:
    total, correct = Counter[str](), Counter[str]()
    for setting, known, _, right in asked:
        if not right[-1]:
            total[setting] += 1
            correct[setting] += right[network.scores(known).argmax()]
    for setting, count in total.items():
        print(f"{setting}: {correct[setting] / count:.1%} of {count:,} with the sense known")


if __name__ == "__main__":
    engine = Engine(Model.shipped())
    abstracts, library = (
        list(extracted(engine, read_documents(Path(sys.argv[1]) / name)))
        for name in ("abstracts.jsonl.gz", "senses/library.jsonl.gz")
    )
    asked = list(questions(abstracts, library, articles(Path(sys.argv[1]))))
    network = train(asked)
    report(network, asked)
    stored = {name: w.astype(float).round(4).tolist() for name, w in network._asdict().items()}
    resource_path("expansion/context.json").write_bytes(encode(stored) + b"\n")
