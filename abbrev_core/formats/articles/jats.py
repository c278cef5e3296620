"""JATS full text, as PubMed Central has it: title, abstracts and body, a paragraph a line."""

from collections.abc import Iterator

from abbrev_core.formats.fields.citation import cited, describe
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.streams.xml_records import Element, elements, first_prose, prose
from abbrev_core.records import Document

_LINES = frozenset({"p", "title", "def-item"})
# These can stand inside a paragraph, but are no part of its sentences.
_FLOATS = frozenset({"fig", "table-wrap", "boxed-text", "supplementary-material", "fn"})
_UNREAD = frozenset({"table", "ref-list", "object-id"})


def read(source: Source) -> Iterator[Document]:
    for article in elements(source, "article"):
        with source.record(f"line {article.sourceline}"):
            yield _document(source, article)


def _lines(element: Element, in_line: bool = False) -> Iterator[str]:
    if element.tag in _LINES and not in_line:
        yield prose(element, _FLOATS | _UNREAD)
        in_line = True
    for child in element:
        if child.tag not in _UNREAD:
            yield from _lines(child, in_line and child.tag not in _FLOATS)


def _document(source: Source, article: Element) -> Document:
    for element in article.iter("{*}*"):
        if "MathML" not in element.tag:
            element.tag = element.tag.rpartition("}")[2]
    front = "front/article-meta"
    # The main abstract has no type; summaries and highlights follow it.
    abstracts = sorted(
        article.findall(f"{front}/abstract"), key=lambda a: "abstract-type" in a.attrib
    )
    lines = [line for part in abstracts for line in [*_lines(part)] or [prose(part)]]
    for path in ("body", "floats-group", "floats-wrap", "back/glossary"):
        lines += [line for part in article.findall(path) for line in _lines(part)]
    ids = {
        found.get("pub-id-type"): prose(found) for found in article.findall(f"{front}/article-id")
    }
    meta = describe(
        pmid=ids.get("pmid", ""),
        doi=ids.get("doi", ""),
        year=first_prose(article, f"{front}/pub-date/year"),
        journal=first_prose(article, "front/journal-meta//journal-title"),
    )
    number = (ids.get("pmc") or ids.get("pmcid") or "").removeprefix("PMC")
    title = prose(article.find(f"{front}/title-group/article-title"), _FLOATS | {"xref"})
    return cited(source, title, "\n".join(filter(None, lines)), meta, number and f"PMC{number}")
