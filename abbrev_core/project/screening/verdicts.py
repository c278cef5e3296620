"""Deciding rows of the table. A verdict reaches only places that still hold what was shown."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from abbrev_core.project.ledger import entries, pooling, rules, shapes, slots
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.remarks import Conversation
from abbrev_core.project.ledger.slots import Changes, Slot
from abbrev_core.project.ledger.spellings import spelling_of
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.curator_document import CuratorDocument
from abbrev_core.project.review.editor import Align
from abbrev_core.project.screening.table import AtPlace, Place, at_place
from abbrev_core.records import Pair, PairStatus, edges
from abbrev_core.wording import counted

Action = Literal["Accept", "Reject", "Withdraw"]


@dataclass(frozen=True)
class Verdict:
    """What a curator says of one row."""

    action: Action
    shown: AtPlace
    places: Sequence[Place]
    # Another reading of the place that was shown, to accept in its stead.
    reading: Pair | None = None


def decide(
    curation: Curation, verdicts: Sequence[Verdict], align: Align, *, at_a_glance: bool = False
) -> Notice:
    """Make one step of the verdicts.

    A decision is marked as bulk unless the curator judged that very place, by a key of its own.
    """
    by_document: dict[int, list[tuple[Verdict, Place]]] = defaultdict(list)
    for verdict in verdicts:
        for place in verdict.places:
            by_document[place.document].append((verdict, place))
    changes: dict[Slot, str | None] = {}
    with curation.writing():
        curation.catch_up()
        for entry in curation.entries(by_document):
            for verdict, place in _one_reading_a_site(entry, by_document[entry.key]):
                here, shown = at_place(entry, place.spans, curation.curator.name), verdict.shown
                if here and here.row_key == shown.row_key:
                    seen = (entry.key, here.pair.spans) == (shown.entry.key, shown.pair.spans)
                    own = _changes(curation, verdict, here, align, at_a_glance or not seen)
                    if own and place.in_complete_document:
                        # The curator has ticked it on purpose, which reopens the document.
                        own[curation.slot(entry.key, "complete")] = None
                    changes |= own
                    if verdict.action != "Withdraw":
                        changes |= _lowering_flag(curation, here, own)
        return curation.apply(_label(verdicts), changes)


def _one_reading_a_site(
    entry: entries.Entry, wanted: list[tuple[Verdict, Place]]
) -> list[tuple[Verdict, Place]]:
    """Rows that are accepted together may hold two systems' readings of one site."""
    accepted = {place.spans for verdict, place in wanted if verdict.action == "Accept"}
    pairs = [pair for pair in entry.pooled if pair.spans in accepted] if entry.outputs else []
    outvoted = {p.spans for p in pairs} - {p.spans for p in pooling.without_outvoted(pairs)}
    return [(verdict, place) for verdict, place in wanted if place.spans not in outvoted]


def _lowering_flag(curation: Curation, here: AtPlace, changes: Changes) -> Changes:
    """A decision ends the curator's own doubt. Their note stays, and moves with a correction."""
    remark = Conversation.on(here.entry.document, here.pair.spans).own(curation.curator.name)
    if not remark.flagged:
        return {}
    moved = (slot for slot, value in changes.items() if slot.kind == "remark" and value)
    slot = next(moved, None) or curation.slot(here.entry.key, "remark", remark.spans)
    return {
        slot: shapes.remark_value(replace(remark, flagged=False, spans=slots.spans_of(slot.item)))
    }


def _label(verdicts: Sequence[Verdict]) -> str:
    first = verdicts[0]
    if len(verdicts) > 1:
        return f"{first.action} {counted(len(verdicts), 'pair')}"
    where = f" in {len(first.places):,} places" if len(first.places) > 1 else ""
    return f"{first.action} {(first.reading or first.shown.pair).short_form}{where}"


def _changes(
    curation: Curation, verdict: Verdict, here: AtPlace, align: Align, bulk: bool
) -> dict[Slot, str | None]:
    key, old = here.entry.key, here.pair
    if verdict.action == "Withdraw":
        gone = [curation.slot(key, "pair", old.spans)]
        # Such a pair is no longer anywhere, so its flag and note go too.
        if old.status in ("added", "corrected"):
            gone.append(curation.slot(key, "remark", old.spans))
        return dict.fromkeys(gone)
    new = _carried(verdict.reading, verdict.shown, here) if verdict.reading else old
    if new is None:
        return {}
    new = new if new.alignment else align(here.text, new)
    if verdict.action == "Reject":
        unchanged = here.state == "rejected"
        return {} if unchanged else curation.deciding(key, new, "rejected", bulk=bulk)
    status = _status_if_kept(here)
    document = CuratorDocument.of(here.entry, curation.curator.name)
    if new.spans != old.spans:
        kept = replace(old, status=status, curator=curation.curator.name)
        return curation.correcting(document, kept, new, bulk=bulk)
    if here.state == "kept":
        return curation.deciding(key, new, status, bulk=bulk) if old.by_sample else {}
    # A short form has one reading.
    rivals = {curation.slot(key, "pair", p.spans): None for p in document.kept_at(new.short_span)}
    return rivals | curation.deciding(key, new, status, bulk=bulk)


def _status_if_kept(here: AtPlace) -> PairStatus:
    if here.state == "kept":
        return here.pair.status
    if here.pair.replaces:
        return "corrected"
    suggested = any(pair.spans == here.pair.spans for pair in here.entry.pooled)
    return "accepted" if suggested else "added"


def _carried(reading: Pair, shown: AtPlace, here: AtPlace) -> Pair | None:
    """The reading of the place that was shown, at another place that has the same words."""
    if (here.entry.key, here.pair.spans) == (shown.entry.key, shown.pair.spans):
        return reading
    # Each edge keeps its distance from the nearest edge of the pair that it replaces.
    old_edges = list(zip(edges(shown.pair), edges(here.pair), strict=False))
    moved = []
    for edge in edges(reading):
        source, target = min(old_edges, key=lambda old: abs(old[0] - edge))
        moved.append(target + edge - source)
        if not 0 <= moved[-1] <= len(here.text):
            return None
        if _splits_word(here.text, moved[-1]) and not _splits_word(shown.text, edge):
            return None
    short, *fragments = zip(moved[::2], moved[1::2], strict=True)
    pair = Pair.at(here.text, short, fragments)
    is_alike = spelling_of(pair) == spelling_of(reading)
    return pair if is_alike and not rules.fault_of_pair(here.entry.document, pair) else None


def _splits_word(text: str, offset: int) -> bool:
    return 0 < offset < len(text) and text[offset - 1 : offset + 1].isalnum()
