"""Text with no structure: a file is a document, or each of its paragraphs is."""

import re
from collections.abc import Iterator

from abbrev_core.formats.fields.citation import identified
from abbrev_core.formats.streams import limits
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.streams.white_space import with_line_feeds
from abbrev_core.records import Document


def read(source: Source) -> Iterator[Document]:
    with source.record("the text"):
        yield _document(source, with_line_feeds(source.text(limits.DOCUMENT_FILE)))


def read_paragraphs(source: Source) -> Iterator[Document]:
    paragraphs = re.split(r"\n\s*\n", with_line_feeds(source.text()).strip())
    for number, paragraph in enumerate(paragraphs, 1):
        with source.record(f"paragraph {number}"):
            yield _document(source, paragraph)


def _document(source: Source, text: str) -> Document:
    return identified(text.strip(), {"file": source.file_name} if source.file_name else {})
