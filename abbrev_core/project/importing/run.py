"""One import under way: new documents are stored in batches, and known ones change at the end."""

import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace

from abbrev_core.formats.fields.citation import FILE_KEY
from abbrev_core.project.importing import corrections, matching, writer
from abbrev_core.project.importing.annotations import (
    AnnotationWriter,
    has_annotations,
    prepared,
)
from abbrev_core.project.importing.extracting import Analysed, Extraction
from abbrev_core.project.importing.links import LinkWriter
from abbrev_core.project.importing.summary import ImportSummary, Question
from abbrev_core.project.ledger import commands, entries, papers, text_change
from abbrev_core.project.ledger.slots import PROJECT, Slot
from abbrev_core.project.models import suggestions, versions
from abbrev_core.project.store import Store
from abbrev_core.records import Document
from abbrev_core.twins.finder import marks_of
from abbrev_core.twins.likeness import Likeness

_BATCHES_AHEAD = 2


class RunningImport:
    def __init__(
        self,
        store: Store,
        summary: ImportSummary,
        curator: str | None,
        *,
        complete: bool,
        keep_twins: bool,
        parallel: bool,
    ) -> None:
        self._store, self._summary, self._complete = store, summary, complete
        self._annotations = AnnotationWriter(store, summary, curator)
        self._links = LinkWriter(store, summary, self._annotations.owner)
        self._version = versions.active_version(store)
        self._key: int | None = None
        self._extraction = Extraction(store, self._version, parallel=parallel)
        self._fresh: list[Document] = []
        self._queue: deque[tuple[list[Document], Callable[[], list[Analysed]]]] = deque()
        self._papers, self._keeps_twins = papers.PaperIndex(store), keep_twins
        # The hash of the text with which the file first gave each id.
        self._seen: dict[str, str] = {}
        # Changes to documents that users can already see wait for the last transaction.
        self._revisited: list[tuple[int, Document]] = []
        self._corrected: list[tuple[int, Document, matching.Relation]] = []
        self._removed: dict[int, Document] = {}
        self._with_project_history: list[Document] = []

    def add(self, batch: list[Document]) -> None:
        for document in batch:
            if document.local_id:
                document = replace(document, meta={**document.meta, FILE_KEY: document.id})
            if document.project_history:
                self._with_project_history.append(document)
            self._links.note(document)
            self._sort_out(prepared(document, self._summary, complete=self._complete))
        self._insert_fresh(leaving=_BATCHES_AHEAD)

    def finish(self) -> None:
        self._insert_fresh()
        store = self._store
        with store.writing():
            # First, since these decisions are on the texts as they stand.
            self._annotations.write(self._revisited)
            for key, document, relation in self._corrected:
                self._correct(key, document, relation)
            self._papers.catch_up(key for key, _, _ in self._corrected)
            for document in self._with_project_history:
                self._annotations.write_project_history(document)
            self._links.write()
            for key, document in self._removed.items():
                self._meet_removed(key, document)
            store.write("UPDATE imports SET finished = 1 WHERE key = ?", self._key)
        query = "SELECT key FROM documents WHERE id = ?"
        self._summary.first_key = store.value(query, next(iter(self._seen), None))
        # A trained model may have learnt a colleague's decisions from a new document's twin.
        linked = self._papers.linked if self._version != versions.SHIPPED else []
        suggestions.outdate(store, linked)
        suggestions.refresh(store, [*linked, *(key for key, _, _ in self._corrected)])

    def close(self) -> None:
        self._extraction.close()

    def _sort_out(self, document: Document, renamed: bool = False) -> None:
        if self._papers.is_waiting(document.id):
            self._insert_fresh()
        digest = entries.text_hash(document.text)
        query = "SELECT key, digest, removed FROM documents WHERE id = ?"
        if not (rows := self._store.rows(query, document.id)):
            marks = marks_of(document)
            twins = self._papers.twins_of(document, marks)
            if twins and self._is_needless(document, twins):
                return
            self._fresh.append(self._aligned(document))
            self._papers.expect(document, marks, twins)
            self._summary.renamed += renamed
            self._summary.beside_a_twin += bool(twins)
        else:
            key, known_digest, removed = rows[0]
            if digest == known_digest:
                self._summary.known += 1
                if self._annotations.has_news(key, document):
                    self._revisited.append((key, self._aligned(document)))
            elif not self._meet_other_text(key, document, renamed):
                longer = f"{document.id}-{digest[:8]}"
                self._sort_out(replace(document, id=longer, local_id=False), renamed=True)
                return
            if removed:
                self._removed[key] = document
        self._seen.setdefault(document.id, digest)

    def _is_needless(self, document: Document, twins: Mapping[str, Likeness]) -> bool:
        """Whether the project has the paper already, or takes this text for a bare title's."""
        if self._keeps_twins or has_annotations(document):
            return False
        for id_, likeness in twins.items():
            if self._store.value("SELECT removed FROM documents WHERE id = ?", id_):
                continue
            known = self._papers.document(id_)
            if likeness == "copy" or matching.is_title_of(document, known):
                self._summary.twins.append((entries.text_hash(document.text), id_))
                self._seen.setdefault(id_, entries.text_hash(known.text))
                return True
            if matching.is_title_of(known, document):
                self._insert_fresh()
                key = self._papers.key_of(id_)
                if not corrections.has_decisions(self._store, key):
                    self._corrected.append((key, replace(document, id=id_), "abstract for title"))
                    return True
        return False

    def _meet_other_text(self, key: int, document: Document, renamed: bool) -> bool:
        """False if the document is to stand beside the known one, under a longer id."""
        store, digest = self._store, entries.text_hash(document.text)
        known = entries.bare_documents(store, [key])[key]
        relation = matching.relation(known, document, renamed=renamed)
        if relation == "other record" or (
            relation == "paper for abstract" and corrections.has_decisions(store, key)
        ):
            return False
        first = self._seen.get(document.id)
        if relation == "twin":
            if self._keeps_twins or has_annotations(document):
                return False
            self._summary.twins.append((digest, document.id))
        elif (first == digest or relation == "part") and not has_annotations(document):
            self._summary.known += 1
        elif first not in (None, digest) and relation not in ("abstract for title", "revision"):
            remark = "an earlier record of the file has this id and another text"
            self._summary.report.problems.append(self._summary.about(document, remark))
        elif text_change.was_text_of(store, key, digest):
            self._ask(key, document, "has a text that the project has since replaced")
        elif relation in ("part", "unlike"):
            self._ask(key, document, "the project has other text under this id, and keeps it")
        else:
            self._corrected.append((key, self._aligned(document), relation))
        return True

    def _correct(self, key: int, document: Document, relation: matching.Relation) -> None:
        known = entries.bare_documents(self._store, [key])[key]
        is_outdated = relation == "revision" and matching.is_outdated(document, known)
        if known.text == document.text or is_outdated:
            self._summary.known += 1
        elif corrections.has_decisions(self._store, key):
            self._ask(key, document, "the project has decisions on another text, and keeps it")
            return
        else:
            corrections.correct(self._store, key, document)
            self._summary.extended += relation == "abstract for title"
            self._summary.corrected += relation != "abstract for title"
        self._annotations.write([(key, document)])

    def _ask(self, key: int, document: Document, remark: str) -> None:
        line, curator = self._summary.about(document, remark), self._annotations.curator
        question = Question("text", key, self._digest(key), line, self._aligned(document), curator)
        self._summary.questions.append(question)

    def _meet_removed(self, key: int, document: Document) -> None:
        store, summary = self._store, self._summary
        # It came with a merge that was undone, and is wanted after all.
        commands.note(store, {Slot(key, PROJECT, "absent"): None}, "import")
        if not document.removed and store.value("SELECT removed FROM documents WHERE key = ?", key):
            line = summary.about(document, "was removed from the project, and stays so")
            summary.questions.append(Question("removed", key, self._digest(key), line))

    def _digest(self, key: int) -> str:
        return str(self._store.value("SELECT digest FROM documents WHERE key = ?", key))

    def _aligned(self, document: Document) -> Document:
        if not document.pairs:
            return document
        align = versions.engine(self._store, self._version).align
        pairs = (pair if pair.alignment else align(document.text, pair) for pair in document.pairs)
        return replace(document, pairs=tuple(pairs))

    def _insert_fresh(self, leaving: int = 0) -> None:
        """Queue the new documents for extraction, and store all but the last `leaving` batches."""
        store, fresh = self._store, self._fresh
        if fresh:
            self._queue.append((fresh, self._extraction.begin([d.text_with_breaks for d in fresh])))
            self._fresh = []
        while len(self._queue) > leaving:
            batch, result = self._queue.popleft()
            found = result()
            with store.writing():
                self._key = self._key or store.write(
                    "INSERT INTO imports (name, at) VALUES (?, ?)", self._summary.name, time.time()
                )
                keyed = writer.add(store, self._key, versions.stamp(self._version), batch, found)
                self._papers.save(keyed)
                self._annotations.write(list(keyed.items()))
            self._summary.added += len(batch)
