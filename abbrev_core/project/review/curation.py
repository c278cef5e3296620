"""What a curator can decide, each as the changes that make one edit."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from abbrev_core.errors import AbbrevError
from abbrev_core.project import gold
from abbrev_core.project.ledger import commands, curators, entries, pooling, shapes, slots, state
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.entries import Entry
from abbrev_core.project.ledger.queries import help
from abbrev_core.project.ledger.slots import PROJECT, SET, Changes, Kind, Slot
from abbrev_core.project.review.curator_document import CuratorDocument
from abbrev_core.project.store import Store
from abbrev_core.records import GOLD_STATUSES, Mention, Pair, PairStatus, Remark, Span
from abbrev_core.wording import counted


def _is_kept(document: CuratorDocument, pair: Pair) -> bool:
    return document.is_own(pair) and pair.status in GOLD_STATUSES


class Curation:
    """One curator at work on one project."""

    def __init__(self, store: Store, name: str | None = None) -> None:
        self.store = store
        self.curator = curators.current(store, name)
        # A blind project shows no suggestions, and says so in each decision.
        self.blind: bool = store.setting("blind", False)
        # Decisions that are on their way to the file, and are shown as if they were there.
        self.unsaved: Changes = {}

    def entries(self, keys: Iterable[int]) -> Iterable[Entry]:
        if not self.unsaved:
            return entries.load(self.store, keys)
        curator = self.curator.id, self.curator.name
        return entries.load_as_if(self.store, [*keys], self.unsaved, curator)

    def entry(self, key: int) -> Entry:
        return next(iter(self.entries([key])))

    def writing(self) -> AbstractContextManager[object]:
        """For an edit that first reads what it is going to change."""
        return self.store.writing()

    def document(self, key: int, *, as_in: CuratorDocument | None = None) -> CuratorDocument:
        """With `as_in`, the suggestions stay that document's, whatever a new model has stored."""
        entry = self.entry(key)
        if as_in and as_in.text == entry.document.text:
            entry = replace(entry, suggestions=as_in.suggestions, misses=as_in.misses)
        return self.view_of(entry)

    def view_of(self, entry: Entry) -> CuratorDocument:
        is_hidden = bool(help.hidden_from(self.store, self.curator.id, [entry.key]))
        return CuratorDocument.of(entry, self.curator.name, blind=self.blind, alone=is_hidden)

    def show_colleagues(self, key: int) -> None:
        """From now on, and on the record: their reading of it no longer counts as independent."""
        with self.store.writing():
            self.catch_up()
            if not self.blind and help.hidden_from(self.store, self.curator.id, [key]):
                self.curator = curators.enrol(self.store, self.curator)
                commands.note(self.store, {self.slot(key, "shown"): SET})

    def show_senses(self, key: int) -> None:
        """On the record too: a use that they decide there from now on is not independent."""
        with self.store.writing():
            if not state.value_in(self.store, self.slot(key, "senses shown")):
                self.curator = curators.enrol(self.store, self.curator)
                commands.note(self.store, {self.slot(key, "senses shown"): SET})

    def slot(self, key: int, kind: Kind, spans: Iterable[Span] = ()) -> Slot:
        self.catch_up()
        return Slot(key, self.curator.id, kind, slots.item_of(spans))

    def catch_up(self) -> None:
        """Follow another window that has enrolled or renamed this curator."""
        self.curator = curators.stored(self.store, self.curator)

    def apply(self, label: str, changes: Changes) -> Notice:
        return commands.apply(self.store, self.curator, label, changes)

    def undo(self) -> Notice | None:
        self.catch_up()
        return commands.undo(self.store, self.curator)

    def redo(self) -> Notice | None:
        self.catch_up()
        return commands.redo(self.store, self.curator)

    def deciding(
        self, key: int, pair: Pair, status: PairStatus, *, bulk: bool = False
    ) -> dict[Slot, str | None]:
        decided = replace(pair, status=status, bulk=bulk, blind=self.blind, by_sample=False)
        return {self.slot(key, "pair", pair.spans): shapes.pair_value(decided)}

    def accept(self, document: CuratorDocument, pair: Pair, repeats: Iterable[Pair] = ()) -> Notice:
        """`repeats` are other places of the pair in the document, which are decided in bulk."""
        changes = self._accepting(document, pair, bulk=False)
        for repeat in repeats:
            if not _is_kept(document, repeat):
                changes |= self._accepting(document, repeat, bulk=True)
        return self._apply_to(document, f"Accept {pair.short_form}", changes)

    def reject(self, document: CuratorDocument, pair: Pair, repeats: Iterable[Pair] = ()) -> Notice:
        changes = self.deciding(document.key, pair, "rejected")
        for repeat in repeats:
            if repeat.status != "rejected" or not document.is_own(repeat):
                changes |= self.deciding(document.key, repeat, "rejected", bulk=True)
        return self._apply_to(document, f"Reject {pair.short_form}", changes)

    def add(self, document: CuratorDocument, pair: Pair, *, second: bool = False) -> Notice:
        """It replaces the curator's other reading at its site, unless it is a `second` one."""
        known, rivals = document.pair_at(pair.spans), document.rivals_of(pair)
        if known and (_is_kept(document, known) or not second):
            return self.accept(document, known)
        if rivals and not second:
            changes = self._withdrawing(document, rivals) | self.correcting(
                document, rivals[0], pair
            )
            return self._apply_to(document, f"Correct {pair.short_form}", changes)
        changes = self.deciding(document.key, pair, "added")
        if second:
            # An open pair would count as answered by the new one, so it is accepted with it.
            for first in document.open_pairs:
                if gold.same_site(first, pair):
                    changes |= self._accepting(document, first, bulk=False)
        return self._apply_to(document, f"Add {pair.short_form}", changes)

    def correct(
        self,
        document: CuratorDocument,
        old: Pair,
        new: Pair,
        repeats: Iterable[tuple[Pair, Pair]] = (),
    ) -> Notice:
        """Put `new` in the place of `old`, whose flag and note go with it.

        `repeats` has the old and the new pair at other places, which are corrected in bulk.
        """
        if new.spans == old.spans:
            return self.accept(document, old, [repeat for repeat, _ in repeats])
        changes = self.correcting(document, old, new)
        for repeat, moved in repeats:
            changes |= self.correcting(document, repeat, moved, bulk=True)
        return self._apply_to(document, f"Correct {new.short_form}", changes)

    def delete(self, document: CuratorDocument, pair: Pair, repeats: Iterable[Pair] = ()) -> Notice:
        """Withdraw the decision on a pair: an added one goes, a suggested one is open again."""
        pairs = [pair, *repeats]
        changes = self._withdrawing(document, pairs)
        for gone in pairs:
            if gone.status in ("added", "corrected"):
                changes[self.slot(document.key, "remark", gone.spans)] = None
        return self._apply_to(document, f"Delete {pair.short_form}", changes)

    def complete(
        self, document: CuratorDocument, *, open_pairs: PairStatus | None = None
    ) -> Notice:
        """Mark the document complete. Pairs that are still open get `open_pairs`, in bulk."""
        slot = self.slot(document.key, "complete")
        given = help.given(self.store, document.key, self.curator.id)
        changes: dict[Slot, str | None] = {slot: shapes.completion_value(self.blind, given)}
        waiting = document.open_pairs
        for pair in waiting if open_pairs == "rejected" else pooling.without_outvoted(waiting):
            if open_pairs is None:
                raise AbbrevError("This document still has open suggestions")
            changes |= self.deciding(document.key, pair, open_pairs, bulk=True)
        for pair in document.pairs:
            # Now it has been read.
            if pair.by_sample and document.is_own(pair):
                changes |= self.deciding(document.key, pair, pair.status, bulk=True)
        return self._apply_to(document, "Complete document", changes)

    def reopen(self, document: CuratorDocument) -> Notice:
        return self._apply_to(
            document, "Reopen document", {self.slot(document.key, "complete"): None}
        )

    def remark(self, document: CuratorDocument, remark: Remark) -> Notice:
        before = document.remark(remark.spans)
        label = "Note" if remark.flagged == before.flagged else "Flag"
        label = label if remark.settles == before.settles else "Settle"
        slot = self.slot(document.key, "remark", remark.spans)
        return self._apply_to(document, label, {slot: shapes.remark_value(remark)})

    def exclude(self, document: CuratorDocument, reason: str | None) -> Notice:
        """Leave the document out of gold and training or, with no reason, let it back in."""
        slot = self.slot(document.key, "excluded")
        if reason is None:
            return self._apply_to(document, "Include document", {slot: None})
        return self._apply_to(document, "Exclude document", {slot: shapes.exclusion_value(reason)})

    def decide_mentions(self, document: CuratorDocument, mentions: Sequence[Mention]) -> Notice:
        """Mark or decide the uses of one acronym. This never finishes the document's uses."""
        changes = self.deciding_uses(document.key, mentions)
        return self._apply_to(document, f"Mark {mentions[0].text}", changes)

    def deciding_uses(self, key: int, mentions: Sequence[Mention]) -> dict[Slot, str | None]:
        """The status "suggested" withdraws a decision. A use with no answer reopens the uses."""
        changes = {
            self.slot(key, "mention", [use.span]): (
                None if use.status == "suggested" else shapes.mention_value(use)
            )
            for use in mentions
        }
        if not all(use.is_answered for use in mentions):
            changes[self.slot(key, "uses finished")] = None
        return changes

    def set_removed(self, keys: Sequence[int], removed: bool) -> Notice:
        label = f"{'Remove' if removed else 'Restore'} {counted(len(keys), 'document')}"
        if not removed:
            standing = state.decisions(self.store, *slots.HIDING, documents=keys)
            return self.apply(label, {decision.slot: None for decision in standing})
        # A curator who was handed a file removes a document for themselves, not for colleagues.
        owner = self.store.setting("assignee", PROJECT)
        return self.apply(label, {Slot(key, owner, "removed"): SET for key in keys})

    def set_reserved(self, keys: Sequence[int], reserved: bool) -> Notice:
        label = f"{'Reserve' if reserved else 'Release'} {counted(len(keys), 'document')}"
        return self.apply(
            label, {Slot(key, PROJECT, "reserved"): SET if reserved else None for key in keys}
        )

    def check_text(self, key: int, text: str) -> None:
        """An import may have replaced the text that the curator is looking at."""
        digest = self.store.value("SELECT digest FROM documents WHERE key = ?", key)
        if digest != entries.text_hash(text):
            raise AbbrevError("The text of this document has just been corrected; look again")

    def _apply_to(self, document: CuratorDocument, label: str, changes: Changes) -> Notice:
        with self.writing():
            self.check_text(document.key, document.text)
            return self.apply(label, changes)

    def _accepting(
        self, document: CuratorDocument, pair: Pair, *, bulk: bool
    ) -> dict[Slot, str | None]:
        if _is_kept(document, pair):
            return self.deciding(document.key, pair, pair.status, bulk=bulk)
        status: PairStatus = "corrected" if pair.replaces else "accepted"
        changes = self._withdrawing(document, document.kept_at(pair.short_span))
        return changes | self.deciding(document.key, pair, status, bulk=bulk)

    def correcting(
        self, document: CuratorDocument, old: Pair, new: Pair, *, bulk: bool = False
    ) -> dict[Slot, str | None]:
        """The changes that put `new`, which has other spans, in the place of `old`."""
        original = old.replaces or old.spans
        status: PairStatus
        if document.is_own(old) and old.status == "added":
            status, original = "added", ()
        elif new.spans == original:
            status, original = "accepted", ()
        else:
            status = "corrected"
        gone = [old]
        # Two readings that the curator keeps on purpose can each be corrected.
        if not (_is_kept(document, old) and old.short_span == new.short_span):
            gone += document.kept_at(new.short_span)
        changes = self._withdrawing(document, gone)
        changes |= self.deciding(document.key, replace(new, replaces=original), status, bulk=bulk)
        if remark := shapes.remark_value(replace(document.remark(old.spans), spans=new.spans)):
            changes[self.slot(document.key, "remark", old.spans)] = None
            changes[self.slot(document.key, "remark", new.spans)] = remark
        return changes

    def _withdrawing(
        self, document: CuratorDocument, pairs: Iterable[Pair]
    ) -> dict[Slot, str | None]:
        return {self.slot(document.key, "pair", pair.spans): None for pair in pairs}


class Rehearsal(Curation):
    """Tells what an edit would change, and writes nothing."""

    def __init__(self, curation: Curation) -> None:
        vars(self).update(vars(curation))

    def writing(self) -> AbstractContextManager[object]:
        return nullcontext()

    def apply(self, label: str, changes: Changes) -> Notice:
        commands.check_gold(self.store, changes)
        return Notice(label, changes)
