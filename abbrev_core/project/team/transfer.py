"""Copying documents and revisions from one project file to another."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from abbrev_core.progress import Progress
from abbrev_core.project import gold
from abbrev_core.project.decisions import edits
from abbrev_core.project.decisions.edits import Moves, Revision
from abbrev_core.project.documents import entries
from abbrev_core.project.glossary import carrying
from abbrev_core.project.importing import corrections, importer
from abbrev_core.project.importing.revisions import Stored, histories, standing
from abbrev_core.project.importing.text_change import TextChange
from abbrev_core.project.models import suggestions, versions
from abbrev_core.project.storage import curators, slots
from abbrev_core.project.storage.slots import Slot
from abbrev_core.project.storage.store import Store
from abbrev_core.project.storage.values import MalformedValue
from abbrev_core.records import Document
from abbrev_core.wording import counted

_BATCH = 500


@dataclass
class Transfer:
    """One copy into `store`. The caller holds its import turn and a transaction."""

    store: Store
    source: Store
    progress: Progress

    # The key here of each document that both files hold, by its key in the source.
    matched: dict[int, int] = field(default_factory=dict)
    # Those of them whose text has been corrected here since.
    changed_texts: dict[int, TextChange] = field(default_factory=dict)
    added: list[int] = field(default_factory=list)
    differing: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    changes: dict[Slot, str | None] = field(default_factory=dict)
    moves: Moves = field(default_factory=dict)
    _adopted: set[str] = field(default_factory=set)

    def bring_setup(self, guidelines: str, handed_out: float, model: versions.Portable) -> None:
        """The guidelines, the glossary, and the model unless the last batch had the same."""
        store = self.store
        store.set_setting("guidelines", guidelines)
        store.set_setting("handed out", handed_out)
        carrying.carry(self.source, store)
        version = versions.receive(store, model)
        if version != store.setting("received model"):
            store.set_setting("received model", version)
            versions.activate(store, version)
            suggestions.refresh(store, progress=self.progress)

    def bring_documents(self, keys: Sequence[int], name: str) -> None:
        """Match these documents of the source by id and text, and add those that are missing."""
        missing: dict[int, Document] = {}
        wanted = set(
            self.source.column("SELECT key FROM imported WHERE NOT removed OR status != 'new'")
        )
        for batch in entries.batches(keys, _BATCH):
            documents = entries.bare_documents(self.source, batch)
            if len(documents) < len(batch):
                raise MalformedValue("a document has no text")
            for key in batch:
                if not self._match(key, documents[key]) and key in wanted:
                    missing[key] = documents[key]
        # The version that a correction has left behind would pass for a document of its own.
        missing = {k: d for k, d in missing.items() if entries.EARLIER_TEXT_OF not in d.meta}
        if missing:
            self.progress("Adding documents", None)
            importer.import_documents(self.store, missing.values(), name, progress=self.progress)
        for key, document in missing.items():
            self.matched[key] = self.store.value(
                "SELECT key FROM documents WHERE id = ?", document.id
            )
            self.added.append(self.matched[key])
        for key, digest in self.source.rows("SELECT document, digest FROM former_texts"):
            if key in self.matched:
                corrections.remember_text(self.store, self.matched[key], digest)

    def _match(self, key: int, document: Document) -> bool:
        """Whether a document here has its id."""
        store, digest = self.store, entries.text_hash(document.text)
        if not (rows := store.rows("SELECT key, digest FROM imported WHERE id = ?", document.id)):
            return False
        [(here, our_digest)] = rows
        if digest == our_digest:
            pass
        elif store.setting("assignee") and corrections.was_text_of(self.source, key, our_digest):
            corrections.correct(store, here, document)
            suggestions.refresh(store, [here])
            self.warnings.append(f"document {document.id}: its text has been corrected")
        elif corrections.was_text_of(store, here, digest):
            old = entries.load_one(self.source, key).document
            text = entries.bare_documents(store, [here])[here].text
            self.changed_texts[key] = TextChange(old, text, versions.engine(store).align)
        else:
            self.differing.append(document.id)
            return True
        self.matched[key] = here
        return True

    def bring_revisions(self, wanted: Callable[[Slot], bool]) -> None:
        """In each wanted slot of the matched documents, let the later revision stand."""
        left: Counter[int] = Counter()
        for done, batch in enumerate(entries.batches(self.matched, _BATCH)):
            self.progress("Copying decisions", done * _BATCH / len(self.matched))
            ours = histories(self.store, [self.matched[key] for key in batch])
            offered: set[Slot] = set()
            for slot, theirs in histories(self.source, batch).items():
                if not (wanted(slot) and (last := standing(theirs))):
                    continue
                # What ranks above the standing revision came with a merge that was undone.
                history = [stored.revision for stored in theirs[: theirs.index(last) + 1]]
                change = self.changed_texts.get(slot.document)
                if moved := change.moved(slot, history) if change else (slot, history):
                    here = moved[0]._replace(document=self.matched[slot.document])
                    self._join(here, ours.get(here, []), moved[1])
                    if slots.kept_pair(here, last.revision.value):
                        offered.add(here)
                elif last.revision.value:
                    left[slot.document] += 1
            self._drop_earlier_readings(ours, offered)
        entries.refresh_summaries(self.store, {slot.document for slot in self.changes})
        self.warnings += [
            f"document {document.id}: it was read before its text was corrected; "
            f"{counted(left[key], 'decision')} on changed words, completion included, left out"
            for key, document in entries.bare_documents(self.source, list(left)).items()
        ]

    def _drop_earlier_readings(self, ours: dict[Slot, list[Stored]], offered: set[Slot]) -> None:
        """A curator who read one definition in two ways, in two files, meant the later one."""
        only_here = defaultdict(list)
        for slot in ours.keys() - offered:
            if slot.kind == "pair":
                only_here[slot.document, slot.owner].append(slot)
        for arrived in sorted(offered & self.changes.keys()):
            for rival in sorted(only_here[arrived.document, arrived.owner]):
                self._keep_the_later(arrived, rival)

    def _keep_the_later(self, *rivals: Slot) -> None:
        readings = []
        for slot in rivals:
            for key, (revision, stands) in edits.history_of(self.store, slot).items():
                if stands and (pair := slots.kept_pair(slot, revision.value)):
                    readings.append((revision, key, slot, pair))
        if len(readings) < 2 or not gold.same_site(readings[0][3], readings[1][3]):
            return
        (revision, key, slot, earlier), (*_, later) = sorted(readings, key=lambda r: r[0].rank)
        # The same in every file that merges the two, and below whatever the curator decides next.
        withdrawal = revision._replace(
            number=revision.number + 1, uid=f"{revision.uid}-", value=None
        )
        edits.let_stand(self.store, slot, new := edits.keep(self.store, slot, withdrawal, key))
        self.moves[slot] = self.moves.get(slot, (key,))[0], new
        self.changes[slot] = None
        id_ = self.store.value("SELECT id FROM documents WHERE key = ?", slot.document)
        self.warnings.append(
            f"document {id_}: {curators.names(self.store)[slot.owner]} read {later.short_form} in "
            f"two ways; the later, “{later.long_form}”, replaces “{earlier.long_form}”"
        )

    def _join(self, slot: Slot, ours: list[Stored], theirs: list[Revision]) -> None:
        known = {stored.revision.uid: stored.key for stored in ours}
        previous = None
        for revision in theirs:
            self._adopt(slot.owner)
            self._adopt(revision.author)
            previous = known.get(revision.uid) or edits.keep(self.store, slot, revision, previous)
        stands, last = standing(ours), theirs[-1]
        if previous and (not stands or stands.revision.rank < last.rank):
            edits.let_stand(self.store, slot, previous)
            self.moves[slot] = stands.key if stands else None, previous
            if last.value != (stands.revision.value if stands else None):
                self.changes[slot] = last.value

    def _adopt(self, curator: str) -> None:
        if curator and curator not in self._adopted:
            self._adopted.add(curator)
            if warning := curators.adopt(self.store, self.source, curator):
                self.warnings.append(warning)
