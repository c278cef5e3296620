"""Senses learnt from the abstracts that define them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nlargest
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

from abbrev_core.expansion.acronyms.finder import occurrences
from abbrev_core.expansion.glossary.senses import PROJECT, Sense, add_to
from abbrev_core.expansion.language.spellings import base_form, glossary_key, group_spellings
from abbrev_core.expansion.language.surroundings import Topic, Vector, neighbours
from abbrev_core.expansion.language.words import in_number, mid_sentence, starts_sentence
from abbrev_core.records import GOLD_STATUSES, Document, Pair, fold

Source = TypeVar("Source")

# A short form that this many abstracts define is an acronym whatever it looks like.
WELL_ATTESTED = 2
# A suggestion below this teaches the glossary nothing.
LEAST_CONFIDENCE = 0.7
_MOST_WORDS = 2000
_MOST_CHARACTERS = 5000


class Use(NamedTuple, Generic[Source]):
    """One abstract's word for what a short form means. `source` leads to its text."""

    short_form: str
    long_form: str
    source: Source
    decided: bool = False


def sense_spelling(short_form: str, long_form: str) -> str:
    """The long form as the glossary lists it: on one line, and singular if it can tell."""
    spelling = " ".join(long_form.split())
    return spelling if base_form(short_form) == short_form else in_number(spelling, many=False)


def uses_in(document: Document) -> Iterator[Use[str]]:
    """What a document's pairs and its curators' decisions on mentions say, once each."""
    text = document.text
    said: dict[tuple[str, str], Use[str]] = {}
    for pair in sorted(document.pairs, key=lambda pair: pair.status in GOLD_STATUSES):
        doubtful = pair.status == "suggested" and (pair.confidence or 1) < LEAST_CONFIDENCE
        if pair.status != "rejected" and not doubtful:
            words = long_form_mid_sentence(text, pair)
            said[pair.forms] = Use(pair.short_form, words, text, pair.status in GOLD_STATUSES)
    for mention in document.mentions:
        if mention.status in GOLD_STATUSES and mention.expansion:
            use = Use(mention.text, mention.expansion, text, decided=True)
            said.setdefault((mention.text, fold(mention.expansion)), use)
    return iter(said.values())


def long_form_mid_sentence(text: str, pair: Pair) -> str:
    """Without the capital that it has if it opens a sentence."""
    opens = pair.long_form[:1].isupper() and starts_sentence(text, pair.long_spans[0][0])
    return mid_sentence(pair.long_form) if opens else pair.long_form


def group_uses(
    uses: Sequence[Use[Source]], layer: str = PROJECT
) -> list[tuple[Sense, list[Use[Source]]]]:
    """The senses that the uses of one glossary key make, as yet without context."""
    by_spelling = defaultdict(list)
    for use in uses:
        by_spelling[sense_spelling(use.short_form, use.long_form)].append(use)
    counts = {spelling: len(members) for spelling, members in by_spelling.items()}
    decided = Counter(sense_spelling(use.short_form, use.long_form) for use in uses if use.decided)
    grouped = []
    for group in group_spellings(counts, decided):
        name = max(group, key=decided.__getitem__)
        members = [use for spelling in group for use in by_spelling[spelling]]
        sense = Sense(
            name,
            Counter({spelling: counts[spelling] for spelling in group}),
            Counter(base_form(use.short_form) for use in members),
            Counter({layer: len(members)}),
            decided=name in decided,
        )
        grouped.append((sense, members))
    return sorted(grouped, key=lambda entry: -len(entry[1]))


def learn_context(
    sense: Sense, uses: Sequence[Use[Source]], text_of: Callable[[Source], str], most: int
) -> None:
    """Fills in a sense's context from an even sample of at most `most` of its uses."""
    sample = uses[:: -(-len(uses) // most)]
    times = len(uses) / len(sample)
    for short_form, long_form, source, _ in sample:
        text = text_of(source)
        start = max(0, text.find(short_form) - _MOST_CHARACTERS // 2)
        text = text[start : start + _MOST_CHARACTERS]
        words = Topic(text).as_vector()
        words.pop(short_form.lower(), None)
        add_to(sense.words, words, times)
        # An undefined use stands where the whole definition does here.
        for spelling in {long_form, long_form[:1].upper() + long_form[1:]}:
            for brackets in (f"({short_form})", f"[{short_form}]"):
                text = text.replace(f"{spelling} {brackets}", short_form)
        add_to(sense.neighbours, neighbours(text, occurrences(text, short_form)), times)
    sense.words = heaviest(sense.words, _MOST_WORDS)


def heaviest(vector: Vector, most: int) -> Vector:
    return vector if len(vector) <= most else dict(nlargest(most, vector.items(), itemgetter(1)))


class Library:
    """The layer that documents with pairs make. A short form is learnt when it is asked for."""

    def __init__(self, documents: Iterable[Document], layer: str = PROJECT) -> None:
        self._layer = layer
        self._uses: dict[str, list[Use[str]]] = defaultdict(list)
        self.forms: Counter[str] = Counter()
        for document in documents:
            for use in uses_in(document):
                self._uses[glossary_key(use.short_form)].append(use)
                self.forms[base_form(use.short_form)] += 1

    def knows(self, form: str) -> bool:
        return self.forms[form] >= WELL_ATTESTED

    def senses(self, form: str) -> list[Sense]:
        grouped = group_uses(self._uses.get(glossary_key(form), ()), self._layer)
        for sense, uses in grouped:
            learn_context(sense, uses, str, most=200)
        return [sense for sense, _ in grouped]
