"""One document as one curator sees it."""

from dataclasses import dataclass
from typing import Self

from abbrev_core.project.documents.entries import Entry, answers
from abbrev_core.records import Document, Mention, Pair, Remark, Review, Span


@dataclass(frozen=True)
class Sheet:
    key: int
    document: Document
    # The curator's own decisions; elsewhere a colleague's; elsewhere the model's suggestions.
    pairs: tuple[Pair, ...]
    review: Review
    removed: bool

    @classmethod
    def of(cls, entry: Entry, curator: str, *, blind: bool = False) -> Self:
        document = entry.document
        review = next((r for r in document.reviews if r.curator == curator), Review(curator))
        shown = [pair for pair in document.pairs if pair.curator == curator]
        if not review.complete and not blind:
            for pair in (pair for pair in document.pairs if pair.curator != curator):
                if not any(o.curator != pair.curator and answers(o, pair) for o in shown):
                    shown.append(pair)
            shown += entry.open_suggestions
        shown.sort(key=lambda pair: pair.spans)
        return cls(entry.key, document, tuple(shown), review, entry.removed)

    @property
    def text(self) -> str:
        return self.document.text

    def is_own(self, item: Pair | Mention | Review) -> bool:
        return item.curator == self.review.curator

    @property
    def open_pairs(self) -> list[Pair]:
        """The pairs that wait for this curator's word."""
        return [p for p in self.pairs if not self.is_own(p) and p.status != "rejected"]

    def pair_at(self, spans: tuple[Span, ...] | None) -> Pair | None:
        return next((pair for pair in self.pairs if pair.spans == spans), None)

    def remark(self, spans: tuple[Span, ...] = ()) -> Remark:
        return next((r for r in self.review.remarks if r.spans == spans), Remark(spans))

    def mention_at(self, span: Span) -> Mention | None:
        own = (m for m in self.document.mentions if self.is_own(m) and m.span == span)
        return next(own, None)
