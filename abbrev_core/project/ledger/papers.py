"""Which documents of a project are twins, that is, texts of one paper."""

import struct
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from abbrev_core.hashes import text_key
from abbrev_core.json_text import as_json
from abbrev_core.project.ledger import entries
from abbrev_core.project.storage.database import AMONG, Database
from abbrev_core.records import Document
from abbrev_core.twins.finder import Marks, TwinFinder, marks_of
from abbrev_core.twins.likeness import Likeness

# A condition on the view `listed`: in the test set, or a twin of one that is.
OF_A_TEST_PAPER = """(reserved OR listed.key IN (SELECT document FROM twins WHERE paper IN
    (SELECT paper FROM twins CROSS JOIN listed ON listed.key = document WHERE listed.reserved)))"""


def of_twins(store: Database) -> dict[int, int]:
    """For each document that has twins, its paper: the least key among them."""
    return dict(store.rows("SELECT document, paper FROM twins"))


def with_twins(store: Database, keys: Collection[int]) -> set[int]:
    own = f"SELECT paper FROM twins WHERE document {AMONG}"
    query = f"SELECT document FROM twins WHERE paper IN ({own})"
    return {*keys, *store.column(query, as_json([*keys]))}


def text_keys_of_twins(store: Database) -> set[int]:
    return set(store.column("SELECT text_key FROM twins"))


def text_keys_with_twins(store: Database, text_keys: Collection[int]) -> set[int]:
    """These text keys, and those of their twins in this project."""
    by_paper = defaultdict(set)
    for paper, key in store.rows("SELECT paper, text_key FROM twins"):
        by_paper[paper].add(key)
    found = set(text_keys)
    return found.union(*(own for own in by_paper.values() if not own.isdisjoint(found)))


def link(store: Database, keys: Collection[int]) -> None:
    """Record that these documents, and the twins that they have, are one paper."""
    wanted = as_json([*keys])
    known = store.column(f"SELECT paper FROM twins WHERE document {AMONG}", wanted)
    paper = min([*keys, *known])
    if known:
        store.write(f"UPDATE twins SET paper = ? WHERE paper {AMONG}", paper, as_json(known))
    texts = store.rows(f"SELECT document, text FROM texts WHERE document {AMONG}", wanted)
    rows = [(key, paper, text_key(text)) for key, text in texts]
    store.write_many("INSERT OR REPLACE INTO twins VALUES (?, ?, ?)", rows)


def forget_marks(store: Database, key: int) -> None:
    """For a text that has changed. It keeps its twins, and `catch_up` looks for further ones."""
    store.write("DELETE FROM marks WHERE document = ?", key)


class PaperIndex:
    """Finds the twins of new documents, also among those that wait to be stored.

    Whoever uses it holds the import turn, so that no other document arrives meanwhile.
    """

    def __init__(self, store: Database) -> None:
        self._store = store
        # By id: each with its marks and the ids of its twins.
        self._waiting: dict[str, tuple[Document, Marks, Collection[str]]] = {}
        # The stored documents that turned out to have a twin.
        self.linked: list[int] = []

    @cached_property
    def _finder(self) -> TwinFinder[str]:
        finder = TwinFinder(self.document)
        query = "SELECT id, marks FROM marks CROSS JOIN documents ON key = document"
        for id_, data in self._store.rows(f"{query} WHERE typeof(marks) = 'blob'"):
            finder.add(id_, struct.unpack_from(f"<{len(data) // 4}I", data))
        return finder

    def is_waiting(self, id_: str) -> bool:
        return id_ in self._waiting

    def key_of(self, id_: str) -> int:
        return int(self._store.value("SELECT key FROM documents WHERE id = ?", id_))

    def document(self, id_: str) -> Document:
        if id_ in self._waiting:
            return self._waiting[id_][0]
        query = "SELECT id, text, meta, blocks FROM documents JOIN texts ON document = key"
        return entries.bare_document(*self._store.rows(f"{query} WHERE id = ?", id_)[0])

    def twins_of(self, document: Document, marks: Marks) -> dict[str, Likeness]:
        found = dict(self._finder.twins_of(document, marks))
        if isinstance(now := document.meta.get(entries.EARLIER_TEXT_OF), str):
            query = "SELECT 1 FROM documents WHERE id = ?"
            if self.is_waiting(now) or self._store.value(query, now):
                found[now] = "relative"
        found.pop(document.id, None)
        return found

    def expect(self, document: Document, marks: Marks, twins: Collection[str]) -> None:
        self._waiting[document.id] = document, marks, twins
        self._finder.add(document.id, marks)

    def save(self, stored: Mapping[int, Document]) -> None:
        """Once documents that were expected have their keys, and in their transaction."""
        rows = []
        for key, document in stored.items():
            _, marks, twins = self._waiting.pop(document.id)
            rows.append((key, struct.pack(f"<{len(marks)}I", *marks)))
            if twins:
                link(self._store, {key, *map(self.key_of, twins)})
                self.linked.append(key)
        self._store.write_many("INSERT INTO marks VALUES (?, ?)", rows)

    def catch_up(self, keys: Iterable[int]) -> None:
        """Look for the twins of those of these documents that have no marks yet."""
        store = self._store
        query = "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT document FROM marks)"
        with store.writing():
            for batch in entries.batches(store.column(query, as_json(sorted({*keys}))), 500):
                documents = entries.bare_documents(store, batch)
                for document in documents.values():
                    marks = marks_of(document)
                    self.expect(document, marks, self.twins_of(document, marks))
                self.save(documents)
