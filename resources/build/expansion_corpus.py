"""The text from which the resources of expansion are counted."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, reduce
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from abbrev_core.expansion.acronyms.finder import acronym_spans, occurrences
from abbrev_core.expansion.definitions import extracted
from abbrev_core.expansion.glossary.contexts import neighbours_in, passage_at
from abbrev_core.expansion.glossary.library import attestations_in
from abbrev_core.expansion.language.spellings import base_form
from abbrev_core.expansion.language.surroundings import (
    Topic,
    Weights,
    neighbour_tokens,
    tokens,
    vocabulary,
    weighted_neighbours,
)
from abbrev_core.expansion.language.words import STOP_WORDS, dictionary, with_plain_marks
from abbrev_core.extraction import Engine, Model
from abbrev_core.formats import read_documents
from abbrev_core.records import Document, Span

Numbers = NDArray[np.int32]
NONE = np.zeros(0, np.int32)
# So many passages stand for all that name a sense, or for all the uses of a short form.
SAMPLE = 150
# Of a pair that goes into the glossary.
LEAST_CONFIDENCE = 0.85
# Short forms that no rule tells from other words: "i.v.", "apoE", "Treg", "bp".
OTHER_FORMS = re.compile(r"(?<![\w.-])(?:(?:[a-z]\.){2,}|[A-Za-z][a-z]{1,4}[A-Z]?(?!\w))")


class Passage(NamedTuple):
    """An abstract, or a part of an article."""

    # Its words with one space around each, in lower case and without a final s.
    stems: str
    topic: Weights
    # Each is a short form, its long form, and its neighbours.
    definitions: list[tuple[str, str, Weights]]
    # The short forms that its document does not define, each with its neighbours.
    uses: dict[str, str]


def fingerprint(text: str) -> str:
    """Equal for two copies of an abstract that differ in spacing and punctuation."""
    return "".join(tokens(text[:400]))[:120]


def read_corpus(data: Path) -> Iterator[Document]:
    """The articles, the abstracts and the passages, each once. None of them is in gold/."""
    files = [data / "abstracts.jsonl.gz", *sorted(data.glob("passages/*.jsonl.gz"))]
    seen = set()
    for file in (*sorted(data.glob("articles/*.xml.gz")), *files):
        for document in read_documents(file):
            if (key := fingerprint(document.text)) not in seen:
                seen.add(key)
                yield document


def is_held_out(document: Document) -> bool:
    """Whether the ranker is trained on it, with a glossary that lacks it.

    Never a lone sentence or paragraph, since the glossary may have the rest of its paper.
    """
    is_whole = len(document.text) > 600 and not document.id.startswith("fulltext")
    return is_whole and crc32(document.id.encode()) % 7 == 0


def with_pairs(documents: Iterable[Document]) -> list[Document]:
    return list(extracted(Engine(Model.shipped()), documents))


def passage_spans(text: str) -> list[Span]:
    return sorted({passage_at(text, position) for position in range(0, len(text), 1000)})


def stems(text: str) -> str:
    return f" {' '.join(tokens(text))} ".replace("s ", " ")


def passages_of(document: Document) -> Iterator[Passage]:
    text = with_plain_marks(document.text)
    definitions = defaultdict(list)
    sure = tuple(pair for pair in document.pairs if (pair.confidence or 1) >= LEAST_CONFIDENCE)
    for short_form, long_form, (_, extent), _ in attestations_in(replace(document, pairs=sure)):
        form = with_plain_marks(short_form)
        neighbours = weighted_neighbours(neighbours_in(text, form, extent).split())
        definitions[passage_at(text, extent[0])].append((form, long_form, neighbours))
    defined = {base_form(with_plain_marks(pair.short_form)) for pair in document.pairs}
    for span in passage_spans(text):
        part = text[slice(*span)]
        others = {form for form in OTHER_FORMS.findall(part) if is_rare(form)}
        places = defaultdict(list)
        for start, end in (
            *acronym_spans(part),
            *(s for f in others for s in occurrences(part, f)),
        ):
            places[base_form(part[start:end])].append((start, end))
        uses = {
            form: " ".join(neighbour_tokens(part, spans[:2]))
            for form, spans in places.items()
            if form not in defined
        }
        yield Passage(stems(part), Topic(part).without(""), definitions[span], uses)


@cache
def is_rare(form: str) -> bool:
    return form.lower() not in dictionary() and form.lower() not in STOP_WORDS


class Corpus:
    """Passages, which are found by their words and their short forms."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        holding, using = defaultdict(list), defaultdict(list)
        for number, passage in enumerate(passages):
            for stem in set(passage.stems.split()):
                holding[stem].append(number)
            for form in passage.uses:
                using[form].append(number)
        self._holding = {stem: np.array(numbers, np.int32) for stem, numbers in holding.items()}
        self._using = {form: np.array(numbers, np.int32) for form, numbers in using.items()}
        self._defined = {base_form(form) for each in passages for form, *_ in each.definitions}

    def naming(self, name: str) -> Numbers:
        """The passages that hold these words in a row."""
        phrase = stems(name)
        lists = sorted((self._holding.get(stem, NONE) for stem in phrase.split()), key=len)
        if len(lists) < 2:
            return lists[0] if lists else NONE
        found = reduce(lambda a, b: a[b.take(b.searchsorted(a), mode="clip") == a], lists)
        return np.array([n for n in found.tolist() if phrase in self.passages[n].stems], np.int32)

    def using(self, forms: Iterable[str]) -> Numbers:
        return np.unique(np.concatenate([self._using.get(form, NONE) for form in forms]))

    def has_form(self, forms: Iterable[str]) -> bool:
        return any(form in self._using or form in self._defined for form in forms)

    def topic_of(self, numbers: Sequence[int] | Numbers, weight: float) -> Weights:
        """The mean of the passages' topics, times the weight."""
        if not (topics := [self.passages[number].topic for number in sample(numbers)]):
            return Weights()
        return Weights.joined(topics).times(weight / len(topics))

    def neighbours_of(self, forms: Iterable[str], beside_a_number: bool) -> list[Weights]:
        found = (
            self.passages[number].uses[form].split()
            for form in forms
            for number in sample(self._using.get(form, NONE))
        )
        return [
            weighted_neighbours(each)
            for each in found
            if not beside_a_number or not {"<0", ">0", "<±", ">="}.isdisjoint(each)
        ]

    @staticmethod
    def id_of(word: str) -> int:
        return vocabulary().ids[word]


def sample(numbers: Sequence[int] | Numbers) -> Sequence[int] | Numbers:
    return numbers[:: len(numbers) // SAMPLE + 1]
