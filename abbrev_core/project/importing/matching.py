"""One import at work: telling new documents from known ones, and giving decisions their owners."""

import re
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from abbrev_core.formats import ReadReport
from abbrev_core.formats.fields.citation import FILE_KEY
from abbrev_core.json_text import as_json, decode
from abbrev_core.project.decisions import edits
from abbrev_core.project.documents import entries
from abbrev_core.project.documents.entries import AMONG
from abbrev_core.project.importing import writer
from abbrev_core.project.importing.extracting import Analysed, Analyst
from abbrev_core.project.models import suggestions, versions
from abbrev_core.project.storage import curators, slots
from abbrev_core.project.storage.store import Store
from abbrev_core.records import Document, Review
from abbrev_core.wording import counted

LONGEST_TITLE = 400
_BATCHES_AHEAD = 4


@dataclass
class ImportSummary:
    name: str
    added: int = 0
    # Already there; a removed one is listed again.
    known: int = 0
    # Had only a title before.
    extended: int = 0
    # Added under a longer id, since another record has their key.
    renamed: int = 0
    pairs: int = 0
    # Decisions of the file that differ from what the same curator has since decided here.
    outdated: int = 0
    report: ReadReport = field(default_factory=ReadReport)

    @property
    def outcome(self) -> str:
        counts = {
            "already in the project": self.known,
            "given their abstract": self.extended,
            "without an abstract": self.report.without_abstract,
            "under a longer id because other text has theirs": self.renamed,
            f"annotated pair{'s' * (self.pairs != 1)}": self.pairs,
            "decisions left as the project has them": self.outdated,
            "other annotations passed over": self.report.other_annotations,
            "skipped": len(self.report.problems),
        }
        rest = "".join(f", {count:,} {what}" for what, count in counts.items() if count)
        return f"{counted(self.added, 'document')} added{rest}"

    def __str__(self) -> str:
        return f"{self.name}: {self.outcome}"


class Intake:
    def __init__(
        self, store: Store, summary: ImportSummary, curator: str, *, complete: bool, parallel: bool
    ) -> None:
        self._store, self._summary, self._curator = store, summary, curator
        self._complete = complete
        self._version = versions.active_version(store)
        self._key: int | None = None
        self._ids: dict[str, str] = {}
        self._analyst = Analyst(store, self._version, parallel=parallel)
        self._fresh: list[Document] = []
        self._queue: deque[tuple[list[Document], Callable[[], list[Analysed]]]] = deque()
        self._unstored: set[str] = set()
        # Changes to documents that users can already see wait for the last transaction.
        self._revisited: list[tuple[int, Document]] = []
        self._extended: list[tuple[int, Document]] = []
        self._restored: list[int] = []

    def add(self, batch: list[Document]) -> None:
        for document in batch:
            self._sort_out(self._with_completion(document))
        self._insert_fresh(leaving=_BATCHES_AHEAD)

    def _with_completion(self, document: Document) -> Document:
        """The document without its suggestions, and with its completion given an owner."""
        if not (document.pairs or self._complete or document.status == "complete"):
            return document
        pairs = tuple(pair for pair in document.pairs if pair.status != "suggested")
        reviews = document.reviews
        is_whole = pairs == document.pairs and document.id not in self._summary.report.partly_read
        complete = document.status == "complete" or (self._complete and is_whole)
        if complete and not any(review.complete for review in reviews):
            owners = sorted({pair.curator or self._curator for pair in pairs} or {self._curator})
            reviews += tuple(Review(owner, complete=True) for owner in owners)
        return replace(document, pairs=pairs, reviews=reviews)

    def _aligned(self, document: Document) -> Document:
        if not document.pairs:
            return document
        align = versions.engine(self._store, self._version).align
        pairs = (pair if pair.alignment else align(document.text, pair) for pair in document.pairs)
        return replace(document, pairs=tuple(pairs))

    def _sort_out(self, document: Document, renamed: bool = False) -> None:
        if document.id in self._unstored:
            self._insert_fresh()
        if document.local_id:
            document = replace(document, meta={**document.meta, FILE_KEY: document.id})
        digest = entries.text_hash(document.text)
        query = "SELECT key, digest, removed FROM documents WHERE id = ?"
        if not (rows := self._store.rows(query, document.id)):
            self._fresh.append(self._aligned(document))
            self._unstored.add(document.id)
            self._summary.renamed += renamed
            return
        key, known_digest, removed = rows[0]
        if digest == known_digest:
            self._summary.known += 1
            self._restored += [key] if removed else []
            if self._has_news(key, document):
                self._revisited.append((key, self._aligned(document)))
            return
        known = self._stored(key, document.id)
        if not renamed and _only_share_a_key(known, document):
            longer = f"{document.id}-{digest[:8]}"
            self._sort_out(replace(document, id=longer, local_id=False), renamed=True)
        elif _is_title_of(known, document):
            self._extended.append((key, self._aligned(document)))
        elif _is_title_of(document, known) and not _holds_decisions(document):
            self._summary.known += 1
        else:
            self._conflict(document)

    def _stored(self, key: int, id_: str) -> Document:
        [(text, meta)] = self._store.rows("SELECT text, meta FROM texts WHERE document = ?", key)
        return Document(id_, text, decode(meta))

    def _conflict(self, document: Document) -> None:
        self._summary.report.problems.append(
            f"{self._summary.name}: document {' '.join(document.id.split())}: "
            "the project has other text under this id, and keeps it"
        )

    def _insert_fresh(self, leaving: int = 0) -> None:
        """Queue the new documents for analysis, and store all but the last `leaving` batches."""
        store, fresh = self._store, self._fresh
        if fresh:
            self._queue.append((fresh, self._analyst.begin([d.text_with_breaks for d in fresh])))
            self._fresh = []
        while len(self._queue) > leaving:
            batch, analysis = self._queue.popleft()
            found = analysis()
            with store.writing():
                self._key = self._key or store.write(
                    "INSERT INTO imports (name, at) VALUES (?, ?)", self._summary.name, time.time()
                )
                keyed = writer.add(store, self._key, self._version, batch, found)
                self._write_decisions(list(keyed.items()))
            self._summary.added += len(batch)
            self._unstored -= {document.id for document in batch}

    def close(self) -> None:
        self._analyst.close()

    def _id_of(self, name: str | None) -> str:
        name = name if name and name.strip() else self._curator
        if name not in self._ids:
            self._ids[name] = curators.enrol(self._store, curators.named(self._store, name)).id
        return self._ids[name]

    def _has_news(self, key: int, document: Document) -> bool:
        """Looked at beforehand, so that importing a file again holds no lock for long."""

        def id_of(name: str | None) -> str:
            return curators.named(self._store, name if name and name.strip() else self._curator).id

        return any(
            not slots.same_verdict(slot, edits.standing_value(self._store, slot), value)
            for slot, value, _ in slots.disassemble(key, document, id_of)
        )

    def _write_decisions(self, keyed: list[tuple[int, Document]]) -> None:
        store, keyed = self._store, [each for each in keyed if _holds_decisions(each[1])]
        for slot, value, author in self._decisions(keyed):
            # An old export must not undo what its curator has decided since.
            if not edits.was_ever_decided(store, slot):
                edits.revise(store, slot, value, author, None)
                self._summary.pairs += slot.kind == "pair"
            elif not slots.same_verdict(slot, edits.standing_value(store, slot), value):
                self._summary.outdated += 1
        if keyed:
            entries.refresh_summaries(store, [key for key, _ in keyed])

    def _decisions(
        self, keyed: list[tuple[int, Document]]
    ) -> Iterator[tuple[slots.Slot, str, str]]:
        for key, document in keyed:
            yield from slots.disassemble(key, document, self._id_of)

    def _extend(self, key: int, document: Document) -> None:
        store, known = self._store, self._stored(key, document.id)
        annotated = "SELECT 1 FROM standing WHERE document = ? AND owner != ''"
        if known.text == document.text:
            self._summary.known += 1
        elif store.value(annotated, key) or not _is_title_of(known, document):
            self._conflict(document)
            return
        else:
            writer.replace_text(store, key, replace(document, meta={**known.meta, **document.meta}))
            self._summary.extended += 1
        self._revisited.append((key, document))

    def finish(self) -> None:
        self._insert_fresh()
        store = self._store
        with store.writing():
            for key, document in self._extended:
                self._extend(key, document)
            self._write_decisions(self._revisited)
            query = f"SELECT key FROM documents WHERE removed AND key {AMONG}"
            restored = store.column(query, as_json(self._restored))
            for key in restored:
                slot = slots.Slot(key, slots.PROJECT, "removed")
                edits.revise(store, slot, None, self._id_of(None), None)
            entries.refresh_summaries(store, restored)
            store.write("UPDATE imports SET finished = 1 WHERE key = ?", self._key)
        suggestions.refresh(store, [key for key, _ in self._extended])


def _title(document: Document) -> str:
    # Databases differ in a title's case, brackets and full stop.
    return re.sub(r"\W+", "", document.text.partition("\n")[0]).casefold()


def _only_share_a_key(known: Document, new: Document) -> bool:
    """Whether two texts under one id are different records, rather than versions of one."""
    if new.local_id or (known.meta.get(FILE_KEY) == known.id != known.meta.get("pmid")):
        return True
    # All the abstracts of a conference can have the DOI of their supplement.
    return new.id == new.meta.get("doi") and _title(known) != _title(new)


def _is_title_of(title: Document, whole: Document) -> bool:
    if "\n" in title.text or "\n" not in whole.text:
        return False
    same_paper = title.id == title.meta.get("pmid") == whole.meta.get("pmid")
    return _title(title) == _title(whole) or (same_paper and len(title.text) <= LONGEST_TITLE)


def _holds_decisions(document: Document) -> bool:
    return bool(
        document.pairs
        or document.mentions
        or document.reviews
        or document.adjudications
        or document.reserved
    )
