"""Bringing documents with their histories from another project file, or from a log."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from abbrev_core.progress import Progress, silent
from abbrev_core.project.importing import corrections, importer, matching
from abbrev_core.project.ledger import entries, events, exchange, papers, slots, state, text_change
from abbrev_core.project.ledger.exchange import Receiver, Wanted
from abbrev_core.project.ledger.slots import WHOLE_PROJECT
from abbrev_core.project.ledger.text_change import TextChange
from abbrev_core.project.models import suggestions, versions
from abbrev_core.project.store import Store
from abbrev_core.records import Document, Event
from abbrev_core.wording import counted

_BATCH = 500


@dataclass
class Transfer:
    """One copy into `store`. The caller holds its import turn and a transaction."""

    store: Store
    receiver: Receiver
    progress: Progress = silent
    # Whether a text that the sender has corrected is corrected here too.
    takes_corrections: bool = False

    # The key here of each document that both sides hold with the same text, by id.
    matched: dict[str, int] = field(default_factory=dict)
    # The keys of the documents that were not listed here before.
    added: list[int] = field(default_factory=list)
    # The documents whose decisions could not be taken, since the texts have nothing in common.
    differing: list[Document] = field(default_factory=list)
    # The sender's curators, who become known here with the first event that names them.
    _strangers: list[Event] = field(default_factory=list)

    def bring_file(self, source: Store, keys: Sequence[int], wanted: Wanted, name: str) -> None:
        """The wanted events of the project as a whole, and of these documents."""

        def is_taken(event: Event) -> bool:
            return event.kind in slots.OF_A_CURATOR or (
                exchange.is_for_other_files(event) and wanted(event)
            )

        self.bring_project(exchange.project_history(source, is_taken))
        documents = exchange.documents_of(source, keys, is_taken)
        # The version that a correction has left behind would pass for a document of its own.
        self.bring_documents(documents, name, len(keys), with_earlier_texts=False)

    def bring_project(self, history: Sequence[Event]) -> None:
        self._strangers = [event for event in history if event.kind in slots.OF_A_CURATOR]
        self._receive({WHOLE_PROJECT: [e for e in history if e.kind not in slots.OF_A_CURATOR]})

    def bring_documents(
        self,
        documents: Iterable[Document],
        name: str,
        total: int,
        *,
        with_earlier_texts: bool = True,
        digests: Mapping[str, str] | None = None,
    ) -> None:
        """Match them by id and text, and add those that are missing as an import of that name.

        `digests` has the hashes of texts that the sender knows only by those.
        """
        missing: list[Document] = []
        for done, batch in enumerate(entries.batches(documents, _BATCH)):
            self.progress("Copying decisions", done * _BATCH / total)
            arriving: dict[int, Sequence[Event]] = {}
            for document in batch:
                digest = (digests or {}).get(document.id) or entries.text_hash(document.text)
                if self._is_twin_under_one_id(document, digest):
                    document = replace(document, id=f"{document.id}-{digest[:8]}")
                if here := self._find(document.id):
                    arriving |= self._match(document, digest, *here)
                elif not document.text:
                    self.differing.append(document)
                elif with_earlier_texts or entries.EARLIER_TEXT_OF not in document.meta:
                    missing.append(document)
            self._receive(arriving)
        known = [*self.matched.values()]
        papers.PaperIndex(self.store).catch_up(known)
        self.added = self.receiver.show(self._add(missing, name), known)

    def introduce(self, ids: set[str]) -> None:
        """Make these curators of the sender known here."""
        if found := [event for event in self._strangers if event.owner in ids]:
            self._strangers = [event for event in self._strangers if event.owner not in ids]
            self.receiver.meet(found)

    def _receive(self, arriving: Mapping[int, Sequence[Event]]) -> None:
        self.introduce(events.people_in(event for own in arriving.values() for event in own))
        self.receiver.receive(arriving)

    def _find(self, id_: str) -> tuple[int, str] | None:
        rows = self.store.rows("SELECT key, digest FROM imported WHERE id = ?", id_)
        return rows[0] if rows else None

    def _is_twin_under_one_id(self, document: Document, digest: str) -> bool:
        """Two databases' records of a paper, of which the sender's has decisions to keep."""
        here = self._find(document.id)
        if not here or here[1] == digest or text_change.was_text_of(self.store, here[0], digest):
            return False
        kinds = {event.kind for event in document.history}
        if "former text" in kinds or kinds.isdisjoint(slots.ON_THE_TEXT):
            return False
        known = entries.bare_documents(self.store, [here[0]])[here[0]]
        return matching.differ_in_notice(known, document)

    def _match(
        self, document: Document, digest: str, key: int, our_digest: str
    ) -> dict[int, Sequence[Event]]:
        """Its events, as they apply to the document here that has its id."""
        their_former = {event.item for event in document.history if event.kind == "former text"}
        if digest != our_digest:
            if document.text and self.takes_corrections and our_digest in their_former:
                corrections.correct(self.store, key, document)
                suggestions.refresh(self.store, [key])
                self.receiver.warnings.append(
                    f"document {document.id}: its text has been corrected"
                )
            elif document.text and text_change.was_text_of(self.store, key, digest):
                return {key: self._carried(document, key)}
            else:
                self.differing.append(document)
                return {}
        self.matched[document.id] = key
        return {key: document.history}

    def _carried(self, document: Document, key: int) -> list[Event]:
        """The events of a document that was read before its text was corrected here."""
        text = entries.bare_documents(self.store, [key])[key].text
        old = state.assembled(document, document.history)
        moved = TextChange(old, text, versions.engine(self.store).align).moved(document.history)
        counts = text_change.tally(document.history, moved)
        if left := counts["left"] + counts["reopened"]:
            self.receiver.warnings.append(
                f"document {document.id}: it was read before its text was corrected; "
                f"{counted(left, 'decision')} on changed words, completion included, left out"
            )
        return [event for event in moved if event]

    def _add(self, missing: Sequence[Document], name: str) -> list[int]:
        if missing:
            self.progress("Adding documents", None)
            bare = [replace(document, history=()) for document in missing]
            importer.import_documents(
                self.store, bare, name, keep_twins=True, progress=self.progress
            )
        keys = {}
        for batch in entries.batches(missing, _BATCH):
            for document in batch:
                here = self._find(document.id)
                assert here, "an import adds every document whose id is free"
                keys[document.id] = here[0]
            self._receive({keys[document.id]: document.history for document in batch})
        self.matched |= keys
        return [*keys.values()]
