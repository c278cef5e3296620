"""An expander for whole files, from whatever a user names as libraries and dictionaries."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from abbrev_core.errors import AbbrevError
from abbrev_core.expansion import Expander
from abbrev_core.expansion.definitions import extracted, with_suggestions
from abbrev_core.expansion.glossary.dictionary import DictionaryLayer
from abbrev_core.expansion.glossary.layers import Glossary, Layer
from abbrev_core.expansion.glossary.library import Library
from abbrev_core.expansion.glossary.senses import MINED, PROJECT
from abbrev_core.expansion.glossary.shipped import shipped_layer
from abbrev_core.expansion.rewriting import rewrite
from abbrev_core.extraction import Engine, Model
from abbrev_core.formats import ReadReport, read_documents
from abbrev_core.mining.layer import MinedLayer
from abbrev_core.mining.mined_file import MinedFile, is_mined
from abbrev_core.project import gold
from abbrev_core.project.glossary import expanding
from abbrev_core.project.glossary.dictionary_files import is_dictionary, read_dictionary
from abbrev_core.project.ledger import entries
from abbrev_core.project.models import renewal, versions
from abbrev_core.project.store import Store, is_project
from abbrev_core.records import Document

# How many of a project's documents are read to learn the senses of one short form.
_TEXTS = 400
# A mined file of more documents is a literature at large, and not the user's own subject.
_LARGEST_COLLECTION = 20_000


@dataclass
class Libraries:
    """Without a project it can be sent to a worker, which then makes its own expander."""

    engine: Engine
    layers: list[Layer]
    method: str
    project: Store | None

    @classmethod
    def load(
        cls,
        libraries: Sequence[str | Path],
        dictionaries: Sequence[str | Path] = (),
        method: str = "context",
        report: ReadReport | None = None,
    ) -> Self:
        """A library is a project, a mined file, a dictionary or a file of documents."""
        projects = [path for path in libraries if is_project(path)]
        if len(projects) > 1:
            raise AbbrevError("Only one library can be a project; `abbrev merge` joins several.")
        mined = [path for path in (*libraries, *dictionaries) if is_mined(path)]
        rest = [path for path in libraries if path not in (*projects, *mined)]
        listed = [*filter(is_dictionary, rest), *(p for p in dictionaries if p not in mined)]
        store = Store(projects[0]) if projects else None
        try:
            if store and (notice := renewal.renew(store)) and report:
                report.warnings.append(notice)
            engine = versions.engine(store) if store else Engine(Model.shipped())
            texts = (d for path in rest if path not in listed for d in read_documents(path, report))
            layers: list[Layer] = [
                Library(map(_settled, extracted(engine, texts))),
                *(_mined_layer(MinedFile(path)) for path in dict.fromkeys(mined)),
                *(DictionaryLayer.of(read_dictionary(path, report)) for path in listed),
            ]
        except BaseException:
            if store:
                store.close()
            raise
        return cls(engine, layers, method, store)

    def close(self) -> None:
        if self.project:
            self.project.close()
        for layer in self.layers:
            if isinstance(layer, MinedLayer):
                layer.file.close()

    @cached_property
    def expander(self) -> Expander:
        if store := self.project:
            glossary = expanding.glossary(store, _TEXTS, self.layers)
            return Expander(glossary, expanding.identifier(store), self.method)
        return Expander(Glossary([*self.layers, shipped_layer()]), method=self.method)

    @cached_property
    def _worked_on(self) -> dict[str, int]:
        query = "SELECT digest, key FROM listed WHERE status != 'new'"
        return dict(self.project.rows(query)) if self.project else {}

    def _with_pairs(self, documents: Iterable[Document]) -> Iterator[Document]:
        return extracted(self.engine, map(self._with_decisions, documents))

    def _with_decisions(self, document: Document) -> Document:
        """A text that the project's curators have worked on takes their decisions."""
        if self.project is None or document.status != "new":
            return document
        if (key := self._worked_on.get(entries.text_hash(document.text))) is None:
            return document
        stored = entries.load_one(self.project, key).document
        return replace(stored, id=document.id, meta=document.meta)

    def with_mentions(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in self._with_pairs(documents):
            found = self.expander.expand(_settled(document), explain=False).mentions
            if decided := [m for m in document.mentions if m.status != "suggested"]:
                places = {mention.span for mention in decided}
                rest = [mention for mention in found if mention.span not in places]
                found = tuple(sorted(decided + rest, key=lambda mention: mention.span))
            yield replace(document, mentions=found)

    def rewritten(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in map(_settled, self._with_pairs(documents)):
            text = rewrite(document, self.expander.expand(document, explain=False))
            yield Document(document.id, text, document.meta)


def _mined_layer(file: MinedFile) -> MinedLayer:
    return MinedLayer(file, layer=PROJECT if file.documents <= _LARGEST_COLLECTION else MINED)


def _settled(document: Document) -> Document:
    """Without the decisions that curators dispute."""
    if document.status == "new":
        return document
    suggestions = [pair for pair in document.pairs if pair.status == "suggested"]
    decided = replace(
        with_suggestions(document, ()),
        mentions=tuple(mention for mention in document.mentions if mention.status != "suggested"),
    )
    return with_suggestions(gold.settle(decided).document, suggestions)
