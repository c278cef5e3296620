"""What a text's own pairs say about an acronym, its plural and its numbered variants."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from abbrev_core.expansion.language.spellings import base_form
from abbrev_core.expansion.language.words import in_number, with_plain_marks
from abbrev_core.extraction import Engine
from abbrev_core.extraction.ranking.ranker import document_batches
from abbrev_core.records import GOLD_STATUSES, Document, Mention, Pair, Span, overlap

# Below this, about a third of the extractor's suggestions are wrong.
SURE_SUGGESTION = 0.9


def agree(expansion: str, given_for: str, wanted_for: str) -> str:
    """The expansion of one short form, put in the number of the other."""
    if given_for == wanted_for or abs(len(given_for) - len(wanted_for)) != 1:
        return expansion
    return in_number(expansion, many=len(wanted_for) > len(given_for))


def with_suggestions(document: Document, suggestions: Iterable[Pair]) -> Document:
    """The document's decided pairs, and the suggestions that none of those has answered."""
    decided = [pair for pair in document.pairs if pair.status != "suggested"]
    unanswered = [
        suggestion
        for suggestion in (() if document.status == "complete" else suggestions)
        if not any(
            pair.spans == suggestion.spans
            or (pair.status != "rejected" and overlap(pair.short_span, suggestion.short_span))
            for pair in decided
        )
    ]
    return replace(document, pairs=tuple(sorted(decided + unanswered, key=lambda p: p.spans)))


def extracted(engine: Engine, documents: Iterable[Document]) -> Iterator[Document]:
    """Each document with the engine's suggestions beside its curators' pairs."""
    for batch in document_batches(documents):
        found = engine.extract_many([document.text_with_breaks for document in batch])
        yield from map(with_suggestions, batch, found)


class Definitions:
    def __init__(self, pairs: Iterable[Pair]) -> None:
        self._by_form: dict[str, list[Pair]] = defaultdict(list)
        standing = [pair for pair in pairs if pair.status != "rejected"]
        for pair in sorted(standing, key=lambda pair: pair.short_span):
            self._by_form[base_form(with_plain_marks(pair.short_form))].append(pair)
        curated_last = sorted(standing, key=lambda pair: pair.status in GOLD_STATUSES)
        self.sites = {pair.short_span: pair for pair in curated_last}
        self.forms = {with_plain_marks(pair.short_form) for pair in standing}

    def of(self, form: str) -> list[Pair]:
        """The pairs that define a form, in text order: the curators' if there are any."""
        pairs = self._by_form.get(base_form(form))
        if pairs is None:
            # Plurals such as "Tregs", whose singular ends in a small letter.
            pairs = self._by_form.get(form[:-1] if form.endswith("s") else form + "s", [])
        return [pair for pair in pairs if pair.status in GOLD_STATUSES] or pairs

    def mention(self, form: str, span: Span, pairs: list[Pair]) -> Mention:
        """By the nearest of `pairs` before the span, or else by the first."""
        pair = pairs[0]
        for later in pairs[1:]:
            if later.short_span[0] <= span[0]:
                pair = later
        if (own := self.sites.get(span)) and own.short_form == form:
            pair = own
        expansion = agree(" ".join(pair.long_form.split()), pair.short_form, form)
        if pair.status in GOLD_STATUSES:
            return Mention(form, span, expansion, "curator")
        return Mention(form, span, expansion, "local", pair.confidence)
