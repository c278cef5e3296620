"""Senses learnt from the documents that define them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from abbrev_core.expansion.glossary.contexts import Context, extent_of, learn_context, sample_sizes
from abbrev_core.expansion.glossary.senses import PROJECT, Sense
from abbrev_core.expansion.language.spellings import base_form, glossary_key, group_spellings
from abbrev_core.expansion.language.words import in_number, mid_sentence, starts_sentence
from abbrev_core.records import GOLD_STATUSES, Document, Pair, Span, fold

Source = TypeVar("Source")

# A suggestion with a lower confidence adds nothing to the glossary.
LEAST_CONFIDENCE = 0.7
_TEXTS = 1000


class InText(NamedTuple):
    text: str
    # Of the whole definition, or of the decided acronym.
    extent: Span


class Attestation(NamedTuple, Generic[Source]):
    """One document's words for what a short form means. `source` leads to its text."""

    short_form: str
    long_form: str
    source: Source
    decided: bool = False


def sense_spelling(short_form: str, long_form: str) -> str:
    """The long form as the glossary lists it: on one line, and singular if it can tell."""
    spelling = " ".join(long_form.split())
    return spelling if base_form(short_form) == short_form else in_number(spelling, many=False)


def attestations_in(document: Document) -> Iterator[Attestation[InText]]:
    """What a document's pairs and its curators' decisions on mentions say, once each."""
    text = document.text
    said: dict[tuple[str, str], Attestation[InText]] = {}
    for pair in sorted(document.pairs, key=lambda pair: pair.status in GOLD_STATUSES):
        doubtful = pair.status == "suggested" and (pair.confidence or 1) < LEAST_CONFIDENCE
        if pair.status != "rejected" and not doubtful:
            words = long_form_mid_sentence(text, pair)
            place = InText(text, extent_of(pair.spans))
            said[pair.forms] = Attestation(
                pair.short_form, words, place, pair.status in GOLD_STATUSES
            )
    for mention in document.mentions:
        if mention.status in GOLD_STATUSES and mention.expansion:
            use = Attestation(
                mention.text, mention.expansion, InText(text, mention.span), decided=True
            )
            said.setdefault((mention.text, fold(mention.expansion)), use)
    return iter(said.values())


def long_form_mid_sentence(text: str, pair: Pair) -> str:
    """Without the capital that it has if it opens a sentence."""
    opens = pair.long_form[:1].isupper() and starts_sentence(text, pair.long_spans[0][0])
    return mid_sentence(pair.long_form) if opens else pair.long_form


def group_by_sense(
    uses: Sequence[Attestation[Source]],
) -> list[tuple[Sense, list[Attestation[Source]]]]:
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
            Counter({PROJECT: len(members)}),
            decided=name in decided,
        )
        grouped.append((sense, members))
    return sorted(grouped, key=lambda entry: -len(entry[1]))


def learn_senses(
    grouped: Sequence[tuple[Sense, list[Attestation[Source]]]],
    place_of: Callable[[Source], InText],
    texts: int,
) -> list[Sense]:
    """The senses with their contexts, from an even sample of about `texts` of all their uses."""
    senses = [sense for sense, _ in grouped]
    for (sense, uses), size in zip(grouped, sample_sizes(senses, texts), strict=True):
        places = ((use, place_of(use.source)) for use in uses[:: -(-len(uses) // size)])
        learn_context(sense, [Context.at(at.text, use.short_form, at.extent) for use, at in places])
    return senses


class Library:
    """The layer that documents with pairs make. A short form is learnt when it is asked for."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._uses: dict[str, list[Attestation[InText]]] = defaultdict(list)
        self._forms: Counter[str] = Counter()
        for document in documents:
            for use in attestations_in(document):
                self._uses[glossary_key(use.short_form)].append(use)
                self._forms[base_form(use.short_form)] += 1

    def times_defined(self, form: str) -> float:
        return self._forms[form]

    def senses(self, form: str) -> list[Sense]:
        grouped = group_by_sense(self._uses.get(glossary_key(form), ()))
        return learn_senses(grouped, lambda place: place, _TEXTS)
