"""The acronyms that are used in one part of a document, and what they may stand for."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from abbrev_core.project.review.curator_document import CuratorDocument
from abbrev_core.project.review.host import Host
from abbrev_core.records import Document, Mention, Pair, Span, overlap

if TYPE_CHECKING:
    from abbrev_core.expansion import Undefined


def _shifted(span: Span, by: int) -> Span:
    return span[0] + by, span[1] + by


def _excerpt(document: CuratorDocument, part: Span) -> Document:
    """The part as a document of its own, with its pairs and the curator's decisions on acronyms."""
    start, end = part
    text = document.text[start:end]
    pairs = tuple(
        Pair.at(text, spans[0], spans[1:], status=pair.status)
        for pair in document.pairs_between(start, end)
        if all(start <= a and b <= end for a, b in pair.spans)
        and (spans := [_shifted(span, -start) for span in pair.spans])
    )
    mentions = tuple(
        replace(mention, span=_shifted(mention.span, -start))
        for mention in document.document.mentions
        if document.is_own(mention) and start <= mention.span[0] and mention.span[1] <= end
    )
    return Document(
        document.document.id, text, document.document.meta, pairs=pairs, mentions=mentions
    )


class Acronyms:
    """Found in a pause, because that takes longer than a key may."""

    def __init__(self, session: Host) -> None:
        self._session = session
        self._source: tuple[CuratorDocument, Span] | None = None
        self._prepared_text = ""
        self.undefined: tuple[Undefined, ...] = ()
        self.mentions: tuple[Mention, ...] = ()

    def forget(self) -> None:
        self._source, self.undefined, self.mentions = None, (), ()

    def at(self, span: Span) -> "Undefined | None":
        return next((u for u in self.undefined if any(overlap(span, s) for s in u.spans)), None)

    def preparing(self, document: CuratorDocument, part: Span) -> Iterator[None]:
        """Short steps, after which `find` is quick."""
        text = document.text[slice(*part)]
        if self._prepared_text != text and (expander := self._session.expander):
            yield from expander.preparing(_excerpt(document, part))
            self._prepared_text = text
            yield

    def find(self, document: CuratorDocument, part: Span) -> None:
        is_known = self._source and self._source[0] is document and self._source[1] == part
        if is_known or not (expander := self._session.expander):
            return
        self._source, excerpt = (document, part), _excerpt(document, part)
        found, blind = expander.expand(excerpt), self._session.curation.blind
        defined = {
            p.short_form.removesuffix("s")
            for p in document.distinct_pairs
            if p.status != "rejected"
        }
        undefined = [
            replace(acronym, spans=tuple(_shifted(span, part[0]) for span in acronym.spans))
            for acronym in found.undefined
            if acronym.text.removesuffix("s") not in defined
        ]
        if blind:
            undefined = [replace(acronym, candidates=(), best=None) for acronym in undefined]
        self.undefined = tuple(undefined)
        mentions = excerpt.mentions if blind else found.mentions
        self.mentions = tuple(replace(m, span=_shifted(m.span, part[0])) for m in mentions)
