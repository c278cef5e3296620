"""The flags and notes on one pair or document, read as a conversation.

Each curator writes only their own remark. One who settles a conversation lists in it the remarks
that they have seen, so a remark that a merge brings later opens it again.
"""

import hashlib
from dataclasses import dataclass, replace

from abbrev_core.records import Document, Remark, Span, overlap


def _digest(remark: Remark) -> str:
    return hashlib.sha256(f"{remark.turn} {remark.flagged} {remark.note}".encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Conversation:
    spans: tuple[Span, ...]
    # With each one's curator, earliest first.
    remarks: tuple[tuple[str, Remark], ...]

    @classmethod
    def on(cls, document: Document, spans: tuple[Span, ...]) -> "Conversation":
        """With no spans, on the document. The readings of one short form share a conversation."""
        found = (
            (review.curator, remark)
            for review in document.reviews
            for remark in review.remarks
            if remark.spans == spans
            or (remark.spans and spans and overlap(remark.spans[0], spans[0]))
        )
        return cls(spans, tuple(sorted(found, key=lambda each: each[1].turn)))

    @property
    def said(self) -> list[tuple[str, Remark]]:
        return [(name, remark) for name, remark in self.remarks if remark.flagged or remark.note]

    @property
    def unsettled(self) -> list[tuple[str, Remark]]:
        settled = {digest for _, remark in self.remarks for digest in remark.settles}
        return [(name, remark) for name, remark in self.said if _digest(remark) not in settled]

    @property
    def flagged_by(self) -> list[str]:
        return [name for name, remark in self.unsettled if remark.flagged]

    @property
    def settled_by(self) -> str | None:
        settlers = [name for name, remark in self.remarks if remark.settles]
        return settlers[-1] if settlers and self.said and not self.unsettled else None

    def own(self, curator: str) -> Remark:
        return next((r for name, r in self.remarks if name == curator), Remark(self.spans))

    def with_note(self, curator: str, note: str) -> Remark:
        own = self.own(curator)
        return own if note == own.note else replace(self._in_turn(curator), note=note)

    def with_flag_toggled(self, curator: str) -> Remark:
        """Nobody can lower a colleague's flag, so that settles the conversation."""
        if set(self.flagged_by) - {curator}:
            return self.settled(curator, self.own(curator).note)
        return replace(self._in_turn(curator), flagged=not self.flagged_by)

    def settled(self, curator: str, note: str) -> Remark:
        """With `note` as the curator's last word."""
        own = replace(self.with_note(curator, note), flagged=False)
        others = (remark for name, remark in self.said if name != curator)
        return replace(own, settles=tuple(sorted({_digest(each) for each in (own, *others)})))

    def _in_turn(self, curator: str) -> Remark:
        """The curator's remark, placed after all that it answers."""
        own = self.own(curator)
        if not any(name != curator or remark.settles for name, remark in self.remarks):
            return own
        turn = 1 + max(remark.turn for _, remark in self.remarks)
        return replace(own, turn=turn, flagged=curator in self.flagged_by)


def flagged(document: Document) -> list[Conversation]:
    """The conversations in which a flag is up."""
    places = {r.spans for review in document.reviews for r in review.remarks if r.flagged}
    found = (Conversation.on(document, spans) for spans in sorted(places))
    return [conversation for conversation in found if conversation.flagged_by]
