"""Copying documents and revisions from one project file to another."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from abbrev_core.json_text import as_json, decode
from abbrev_core.progress import Progress
from abbrev_core.project.decisions import edits
from abbrev_core.project.decisions.edits import Moves, Revision
from abbrev_core.project.documents import entries
from abbrev_core.project.documents.entries import AMONG
from abbrev_core.project.glossary import carrying
from abbrev_core.project.importing import importer
from abbrev_core.project.models import suggestions, versions
from abbrev_core.project.storage import curators
from abbrev_core.project.storage.slots import Slot
from abbrev_core.project.storage.store import Store
from abbrev_core.records import Document

_BATCH = 500


class _Stored(NamedTuple):
    revision: Revision
    key: int
    stands: bool


def _revisions(store: Store, keys: Sequence[int]) -> dict[Slot, list[_Stored]]:
    """The revisions of these documents by slot, oldest first."""
    found = defaultdict(list)
    for row in store.rows(
        f"SELECT document, owner, kind, item, {', '.join(Revision._fields)}, key, "
        "EXISTS (SELECT 1 FROM standing WHERE revision = key) "
        f"FROM revisions WHERE document {AMONG} ORDER BY number, at, uid",
        as_json(keys),
    ):
        found[Slot(*row[:4])].append(_Stored(Revision(*row[4:-2]), *row[-2:]))
    return found


def _standing(history: Sequence[_Stored]) -> _Stored | None:
    return next((stored for stored in history if stored.stands), None)


@dataclass
class Transfer:
    """One copy into `store`, inside a transaction of the caller's."""

    store: Store
    source: Store
    progress: Progress

    # The key here of each document that both files hold, by its key in the source.
    matched: dict[int, int] = field(default_factory=dict)
    added: list[int] = field(default_factory=list)
    differing: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    changes: dict[Slot, str | None] = field(default_factory=dict)
    moves: Moves = field(default_factory=dict)
    _adopted: set[str] = field(default_factory=set)

    def bring_setup(self, guidelines: str, handed_out: float) -> None:
        """The guidelines, the glossary, and the source's active model if it is new here."""
        store, source = self.store, self.source
        store.set_setting("guidelines", guidelines)
        store.set_setting("handed out", handed_out)
        carrying.carry(source, store)
        query = "SELECT uid, at, details, data FROM models WHERE version = ?"
        for uid, at, details, data in source.rows(query, versions.active_version(source)):
            if not store.value("SELECT 1 FROM models WHERE uid = ?", uid):
                # Refuses a damaged model before it can become the active one.
                versions.load(source)
                version = store.write(
                    "INSERT INTO models (uid, at, details, data) VALUES (?, ?, ?, ?)",
                    *(uid, at, as_json(decode(details) | {"revision": 0}), data),
                )
                versions.activate(store, version)
                suggestions.refresh(store, progress=self.progress)

    def bring_documents(self, keys: Sequence[int], name: str) -> None:
        """Match these documents of the source by id and text, and add those that are missing."""
        missing: dict[int, Document] = {}
        for key in keys:
            [(id_, text, wanted)] = self.source.rows(
                "SELECT id, text, NOT removed OR status != 'new' "
                "FROM documents JOIN texts ON document = key WHERE key = ?",
                key,
            )
            here = self.store.rows("SELECT key, digest FROM imported WHERE id = ?", id_)
            if here and here[0][1] == entries.text_hash(text):
                self.matched[key] = here[0][0]
            elif here:
                self.differing.append(id_)
            elif wanted:
                missing[key] = entries.bare_documents(self.source, [key])[key]
        if missing:
            self.progress("Adding abstracts", None)
            importer.import_documents(self.store, missing.values(), name, progress=self.progress)
        for key, document in missing.items():
            self.matched[key] = self.store.value(
                "SELECT key FROM documents WHERE id = ?", document.id
            )
            self.added.append(self.matched[key])
        if self.store.setting("blind"):
            self.store.write("DELETE FROM suggestions")
            self.store.write("UPDATE documents SET miss_score = 0, open = 0, certainty = NULL")

    def bring_revisions(self, wanted: Callable[[Slot], bool]) -> None:
        """In each wanted slot of the matched documents, let the later revision stand."""
        for done, batch in enumerate(entries.batches(self.matched, _BATCH)):
            self.progress("Copying decisions", done * _BATCH / len(self.matched))
            ours = _revisions(self.store, [self.matched[key] for key in batch])
            for slot, theirs in _revisions(self.source, batch).items():
                # What ranks above the standing revision came with a merge that was undone.
                if wanted(slot) and (last := _standing(theirs)):
                    here = slot._replace(document=self.matched[slot.document])
                    history = [stored.revision for stored in theirs[: theirs.index(last) + 1]]
                    self._join(here, ours.get(here, []), history)
        entries.refresh_summaries(self.store, {slot.document for slot in self.changes})

    def _join(self, slot: Slot, ours: list[_Stored], theirs: list[Revision]) -> None:
        known = {stored.revision.uid: stored.key for stored in ours}
        previous = None
        for revision in theirs:
            self._adopt(slot.owner)
            self._adopt(revision.author)
            previous = known.get(revision.uid) or edits.keep(self.store, slot, revision, previous)
        standing, last = _standing(ours), theirs[-1]
        if previous and (not standing or standing.revision.rank < last.rank):
            edits.let_stand(self.store, slot, previous)
            self.moves[slot] = standing.key if standing else None, previous
            if last.value != (standing.revision.value if standing else None):
                self.changes[slot] = last.value

    def _adopt(self, curator: str) -> None:
        if curator and curator not in self._adopted:
            self._adopted.add(curator)
            if warning := curators.adopt(self.store, self.source, curator):
                self.warnings.append(warning)
