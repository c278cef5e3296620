"""A file, a folder or pasted text that is about to be imported, and what it turns out to hold."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Self

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import READERS, ReadReport
from abbrev_core.formats.annotations.annotators import annotators_of, unnamed_if_alone
from abbrev_core.formats.read import read_text
from abbrev_core.progress import Progress
from abbrev_core.project.importing import importer
from abbrev_core.records import Document

# The preview opens after this much of each file, and the count goes on behind it.
_FIRST_DOCUMENTS = 500
_FIRST_SECONDS = 1.0


@dataclass
class Contents:
    report: ReadReport = field(default_factory=ReadReport)
    first: Document | None = None
    count: int = 0
    is_counted: bool = False
    error: AbbrevError | None = None
    has_decisions: bool = False
    has_pairs: bool = False
    # A system's file may have a record for each pair of a document.
    ids_without_text: set[str] = field(default_factory=set)
    # Our own JSONL names its curators, and says which documents are complete.
    says_what_is_complete: bool = False
    # Whom another tool's export names.
    annotators: set[str] = field(default_factory=set)
    named_by_export: bool = False

    def add(self, document: Document) -> None:
        self.first = self.first or document
        self.count += document.id not in self.ids_without_text
        if not document.text:
            self.ids_without_text.add(document.id)
        pairs = document.pairs
        self.has_pairs |= bool(pairs or document.mentions)
        self.has_decisions |= any(pair.status != "suggested" for pair in pairs)
        self.annotators |= (annotators := annotators_of(document))
        self.named_by_export |= document.named_by_export
        has_curators = not annotators and any(pair.curator for pair in pairs)
        self.says_what_is_complete |= document.status == "complete" or has_curators

    @property
    def may_be_complete(self) -> bool:
        """Whether only the curator can say that its pairs are all that there are."""
        return self.has_decisions and not self.says_what_is_complete

    @property
    def may_be_own(self) -> bool:
        """Whether the curator can take its pairs as their own, though it names someone."""
        return len(self.annotators) == 1 or self.named_by_export

    @property
    def taken_for(self) -> str:
        kinds = self.report.taken_for.most_common()
        if len(kinds) == 1 and kinds[0][1] == 1:
            return kinds[0][0]
        return ", ".join(f"{label} ({count:,})" for label, count in kinds)


@dataclass
class ImportItem:
    name: str
    reader: Callable[..., Iterator[Document]]
    # What stands before its name in a reader's messages.
    folder: str = ""
    is_pasted: bool = False
    # What the curator has chosen, where the content did not say or misled.
    format: str | None = None
    text_column: str | None = None
    encoding: str | None = None
    is_own: bool = False
    of_a_system: bool = False
    contents: Contents = field(default_factory=Contents)

    @classmethod
    def of_path(cls, path: Path) -> Self:
        return cls(
            path.absolute().name,
            partial(importer.read_file, path),
            str(path).removesuffix(path.name),
        )

    @classmethod
    def of_text(cls, text: str, *, paragraphs: bool) -> Self:
        reader = partial(read_text, text, "Pasted text", paragraphs=paragraphs)
        return cls("Pasted text", reader, is_pasted=True)

    def read(self, report: ReadReport, progress: Progress) -> Iterator[Document]:
        options = {"format": self.format, "text_column": self.text_column}
        if self.encoding:
            options["encoding"] = self.encoding
        found = self.reader(report, of_a_system=self.of_a_system, progress=progress, **options)
        return unnamed_if_alone(found) if self.is_own else found

    @property
    def is_surely_a_systems(self) -> bool:
        """Whether it is Ab3P's output, or could not be read because its pairs have no texts."""
        contents = self.contents
        faults = (str(contents.error), *contents.report.problems[:1])
        is_ab3p = READERS["ab3p"].label in contents.report.taken_for
        return is_ab3p or any("--suggestions" in fault for fault in faults)

    def look(self, progress: Progress, *, to_the_end: bool = False) -> Contents:
        contents, deadline = Contents(), time.monotonic() + _FIRST_SECONDS
        try:
            for document in self.read(contents.report, progress):
                contents.add(document)
                is_enough = contents.count == _FIRST_DOCUMENTS or time.monotonic() > deadline
                if is_enough and contents.count > 1 and not to_the_end:
                    return contents
        except AbbrevError as error:
            contents.error = error
        contents.is_counted = True
        return contents
