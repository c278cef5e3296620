"""What a curator can decide, each as the changes that make one edit."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from abbrev_core.errors import AbbrevError
from abbrev_core.project.decisions import edits
from abbrev_core.project.decisions.edits import Notice
from abbrev_core.project.documents import entries
from abbrev_core.project.documents.sheet import Sheet
from abbrev_core.project.storage import curators, slots
from abbrev_core.project.storage.slots import PROJECT, SET, Changes, Kind, Slot
from abbrev_core.project.storage.store import Store
from abbrev_core.records import Mention, Pair, PairStatus, Remark, Span
from abbrev_core.wording import counted


def check_pair(text: str, pair: Pair) -> None:
    if not pair.long_spans or not all(0 <= a < b <= len(text) for a, b in pair.spans):
        raise AbbrevError("A pair needs a short form and a long form inside the text")
    if pair.long_spans == (pair.short_span,):
        raise AbbrevError("The short form and the long form cannot be the same text")


def _marks(keys: Sequence[int], kind: Kind, on: bool) -> dict[Slot, str | None]:
    return {Slot(key, PROJECT, kind): SET if on else None for key in keys}


class Curation:
    """One curator at work on one project."""

    def __init__(self, store: Store, name: str | None = None) -> None:
        self.store = store
        self.curator = curators.current(store, name)
        # A blind project shows no suggestions, and says so in each decision.
        self.blind: bool = store.setting("blind", False)

    def sheet(self, key: int) -> Sheet:
        return Sheet.of(entries.load_one(self.store, key), self.curator.name, blind=self.blind)

    def slot(self, key: int, kind: Kind, spans: Iterable[Span] = ()) -> Slot:
        self.catch_up()
        return Slot(key, self.curator.id, kind, slots.item_of(spans))

    def catch_up(self) -> None:
        """Follow another window that has enrolled or renamed this curator."""
        name = self.store.value("SELECT name FROM curators WHERE id = ?", self.curator.id)
        if name:
            self.curator = replace(self.curator, name=name)
        elif self.store.value("SELECT 1 FROM curators WHERE name = ?", self.curator.name):
            self.curator = curators.named(self.store, self.curator.name)

    def apply(self, label: str, changes: Changes) -> Notice:
        return edits.apply(self.store, self.curator, label, changes)

    def undo(self) -> Notice | None:
        self.catch_up()
        return edits.undo(self.store, self.curator)

    def redo(self) -> Notice | None:
        self.catch_up()
        return edits.redo(self.store, self.curator)

    def deciding(
        self, key: int, pair: Pair, status: PairStatus, *, bulk: bool = False
    ) -> dict[Slot, str | None]:
        decided = replace(pair, status=status, bulk=bulk, blind=self.blind)
        return {self.slot(key, "pair", pair.spans): slots.pair_value(decided)}

    def accept(self, sheet: Sheet, pair: Pair) -> Notice:
        status: PairStatus = "accepted"
        if sheet.is_own(pair) and pair.status != "rejected":
            status = pair.status
        elif pair.replaces:
            status = "corrected"
        return self.apply(f"Accept {pair.short_form}", self.deciding(sheet.key, pair, status))

    def reject(self, sheet: Sheet, pair: Pair) -> Notice:
        return self.apply(f"Reject {pair.short_form}", self.deciding(sheet.key, pair, "rejected"))

    def add(self, sheet: Sheet, pair: Pair) -> Notice:
        check_pair(sheet.text, pair)
        if known := sheet.pair_at(pair.spans):
            return self.accept(sheet, known)
        return self.apply(f"Add {pair.short_form}", self.deciding(sheet.key, pair, "added"))

    def correct(self, sheet: Sheet, old: Pair, new: Pair) -> Notice:
        """Put `new` in the place of `old`, whose flag and note go with it."""
        check_pair(sheet.text, new)
        if new.spans == old.spans:
            return self.accept(sheet, old)
        original = old.replaces or old.spans
        status: PairStatus
        if sheet.is_own(old) and old.status == "added":
            status, original = "added", ()
        elif new.spans == original:
            status, original = "accepted", ()
        else:
            status = "corrected"
        changes = self.deciding(sheet.key, replace(new, replaces=original), status)
        changes[self.slot(sheet.key, "pair", old.spans)] = None
        if remark := slots.remark_value(replace(sheet.remark(old.spans), spans=new.spans)):
            changes[self.slot(sheet.key, "remark", old.spans)] = None
            changes[self.slot(sheet.key, "remark", new.spans)] = remark
        return self.apply(f"Correct {new.short_form}", changes)

    def delete(self, sheet: Sheet, pair: Pair) -> Notice:
        """Withdraw the decision on a pair: an added one goes, a suggested one is open again."""
        gone = [self.slot(sheet.key, "pair", pair.spans)]
        if pair.status in ("added", "corrected"):
            gone.append(self.slot(sheet.key, "remark", pair.spans))
        return self.apply(f"Delete {pair.short_form}", dict.fromkeys(gone))

    def complete(self, sheet: Sheet, *, open_pairs: PairStatus | None = None) -> Notice:
        """Mark the abstract complete. `open_pairs` says what becomes of those still open."""
        changes: dict[Slot, str | None] = {
            self.slot(sheet.key, "complete"): slots.completion_value(self.blind)
        }
        for pair in sheet.open_pairs:
            if open_pairs is None:
                raise AbbrevError("This abstract still has open suggestions")
            changes |= self.deciding(sheet.key, pair, open_pairs)
        return self.apply("Complete abstract", changes)

    def reopen(self, sheet: Sheet) -> Notice:
        return self.apply("Reopen abstract", {self.slot(sheet.key, "complete"): None})

    def remark(self, sheet: Sheet, remark: Remark) -> Notice:
        label = "Note" if remark.flagged == sheet.remark(remark.spans).flagged else "Flag"
        slot = self.slot(sheet.key, "remark", remark.spans)
        return self.apply(label, {slot: slots.remark_value(remark)})

    def exclude(self, sheet: Sheet, reason: str | None) -> Notice:
        """Leave the abstract out of gold and training or, with no reason, let it back in."""
        slot = self.slot(sheet.key, "excluded")
        if reason is None:
            return self.apply("Include abstract", {slot: None})
        return self.apply("Exclude abstract", {slot: slots.exclusion_value(reason)})

    def decide_mentions(self, sheet: Sheet, mentions: Sequence[Mention]) -> Notice:
        """Decide the uses of one acronym. The status "suggested" withdraws the decision."""
        changes = {
            self.slot(sheet.key, "mention", [mention.span]): (
                None if mention.status == "suggested" else slots.mention_value(mention)
            )
            for mention in mentions
        }
        return self.apply(f"Decide {mentions[0].text}", changes)

    def set_removed(self, keys: Sequence[int], removed: bool) -> Notice:
        label = f"{'Remove' if removed else 'Restore'} {counted(len(keys), 'abstract')}"
        return self.apply(label, _marks(keys, "removed", removed))

    def set_reserved(self, keys: Sequence[int], reserved: bool) -> Notice:
        label = f"{'Reserve' if reserved else 'Release'} {counted(len(keys), 'abstract')}"
        return self.apply(label, _marks(keys, "reserved", reserved))
