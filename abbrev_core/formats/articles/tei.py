"""TEI, as GROBID makes it from a PDF. The references are left out."""

from collections.abc import Iterator

from abbrev_core.formats.articles.assembly import assembled, tidied
from abbrev_core.formats.articles.markup import (
    Role,
    check_size,
    drop_namespaces,
    line_of,
    parts_of,
    role_table,
)
from abbrev_core.formats.articles.parts import Part
from abbrev_core.formats.fields.citation import describe
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.streams.xml_records import Element, elements, first_prose
from abbrev_core.records import Document

_ROLES = role_table(
    unread="listBibl graphic fw label",
    spaced="s lb formula",
    block="abstract body back list item table",
    paragraph="p ab",
    section="div",
    heading="head",
    float="figure",
    caption="figDesc",
    note="note",
    row="row",
)


def read(source: Source) -> Iterator[Document]:
    for paper in elements(source, "TEI"):
        with source.record(f"line {paper.sourceline}"):
            yield _document(source, paper)


def _role(element: Element) -> Role:
    tag, parent = element.tag, element.getparent()
    if tag == "ref" and element.get("type") in ("bibr", "foot"):
        return "citation"
    if tag == "hi" and "sup" in element.get("rend", ""):
        return "superscript"
    if tag == "head" and parent is not None and parent.tag == "figure":
        return "label" if first_prose(parent, "figDesc") else "caption"
    if tag == "div" and element.get("type") == "references":
        return "unread"
    # GROBID wraps the sections of the back matter in divisions that have a type and no heading.
    if tag == "div" and element.find("head") is None:
        return "block"
    if parent is not None and parent.tag == "list" and parent.find("label") is not None:
        return "term" if tag == "label" else "definition" if tag == "item" else "heading"
    return _ROLES.get(tag, "inline")


def _document(source: Source, paper: Element) -> Document:
    check_size(paper)
    drop_namespaces(paper)
    citation = "teiHeader/fileDesc/sourceDesc/biblStruct"
    date = paper.find("teiHeader/fileDesc//date[@when]")
    meta = describe(
        pmid=first_prose(paper, f"{citation}//idno[@type='PMID']"),
        doi=first_prose(paper, f"{citation}//idno[@type='DOI']"),
        year="" if date is None else date.get("when", ""),
        journal=first_prose(paper, f"{citation}/monogr/title[@level='j']"),
    )
    parts = [
        Part("title", line_of(paper.find("teiHeader/fileDesc/titleStmt/title"), _role)),
        *parts_of(paper.findall("teiHeader/profileDesc/abstract"), _role, depth=1),
        *parts_of(paper.findall("text"), _role),
    ]
    return assembled(source, tidied(parts), meta)
