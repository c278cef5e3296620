"""JATS full text, as PubMed Central and publishers have it. The references are left out."""

import re
from collections.abc import Iterator

from lxml import etree

from abbrev_core.formats.articles.assembly import assembled, tidied
from abbrev_core.formats.articles.authors_list import is_list_heading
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
from abbrev_core.formats.streams.xml_records import Element, elements, first_prose, prose
from abbrev_core.records import Document

_FRONT = "front/article-meta"
_ROLES = role_table(
    unread="object-id alt-text long-desc permissions sec-meta kwd-group"
    " contrib-group index-term processing-meta",
    spaced="break disp-formula hr",
    superscript="sup",
    block="abstract trans-abstract body back list list-item def-list def-item disp-quote table"
    " array floats-group floats-wrap app-group fn-group statement speech verse-line attrib",
    paragraph="p preformat code",
    section="sec app ack glossary notes bio",
    heading="title subtitle",
    label="label",
    float="fig fig-group table-wrap table-wrap-group boxed-text supplementary-material"
    " chem-struct-wrap",
    caption="caption",
    note="fn table-wrap-foot",
    row="tr row",
    term="term",
    definition="def",
)
_STYLES = ("italic", "bold", "sub", "sc", "underline", "named-content", "ext-link")
_CITED = frozenset({"bibr", "fn", "table-fn", "author-notes"})
_ABOUT_ABBREVIATIONS = re.compile(r".{0,30}(abbreviation|acronym)", re.I)


def read(source: Source) -> Iterator[Document]:
    for article in elements(source, "article"):
        with source.record(f"line {article.sourceline}"):
            yield _document(source, article)


def _role(element: Element) -> Role:
    tag = element.tag
    if tag == "xref":
        return "citation" if element.get("ref-type", "bibr") in _CITED else "inline"
    if tag == "tex-math":
        return "unread" if _has_other_form(element) else "tex"
    if tag == "def" and next(element.iterancestors("abbrev"), None) is not None:
        return "unread"  # It is shown only when the reader points at the abbreviation.
    # Tables may be in the namespace of OASIS.
    return _ROLES.get(tag.rpartition("}")[2] if tag[0] == "{" else tag, "inline")


def _has_other_form(tex: Element) -> bool:
    return bool(tex.xpath("../textual-form | ../*[local-name() = 'math']"))


def _explained_abbreviations(article: Element) -> Iterator[Part]:
    """Those whose meaning is in the markup alone, as a list."""
    entries = {
        f"{prose(abbreviation, ['def'])}\t{line_of(meaning, _role)}": None
        for abbreviation in article.iter("abbrev")
        for meaning in abbreviation.iterchildren("def")
        if next(abbreviation.iterancestors("contrib-group"), None) is None
    }
    if entries:
        yield Part("heading", "Abbreviations", 1)
        yield from (Part("list_entry", entry) for entry in entries)


def _keywords(group: Element) -> Iterator[Part]:
    """Some publishers keep the list of abbreviations among the keywords."""
    name = first_prose(group, "title", "label") or group.get("kwd-group-type", "")
    words = [
        "\t".join(line_of(piece, _role) for piece in word.findall("compound-kwd-part") or [word])
        for word in group.iterchildren("kwd", "compound-kwd")
    ]
    if name.lower().startswith("abbr") or is_list_heading(name):
        yield Part("heading", "Abbreviations", 1)
        yield from (Part("paragraph", word) for word in words)


def _abbreviation_notes(article: Element) -> Iterator[Part]:
    """Of the notes on the first page, only these are about the text."""
    for note in article.iterfind("front//fn"):
        is_typed = note.get("fn-type", "").startswith("abbr")
        is_named = _ABOUT_ABBREVIATIONS.match(prose(note))
        if (is_typed or is_named) and next(note.iterancestors("abstract"), None) is None:
            if not is_named:
                yield Part("heading", "Abbreviations", 1)
            yield from parts_of(note, _role)


def _title(article: Element) -> str:
    title = ""
    for tag in ("article-title", "subtitle"):
        for element in article.iterfind(f"{_FRONT}/title-group/{tag}"):
            line = line_of(element, lambda e: "unread" if e.tag == "xref" else _role(e)).strip()
            if title and line:
                title += " " if title[-1] in ":.?!–—" else ": "
            title += line
    return title


def _parts(article: Element) -> Iterator[Part]:
    yield Part("title", _title(article))
    # The main abstract has no type; summaries and highlights follow it.
    abstracts = article.findall(f"{_FRONT}/abstract")
    yield from parts_of(
        sorted(abstracts, key=lambda a: "abstract-type" in a.attrib), _role, depth=1
    )
    yield from parts_of(article.findall("body"), _role)
    yield from parts_of(article.findall("floats-group") + article.findall("floats-wrap"), _role)
    for section in article.iterfind("back/*"):
        parts = parts_of([section], _role)
        if section.tag == "glossary" and parts and parts[0].kind != "heading":
            yield Part("heading", "Abbreviations", 1)
        yield from parts
    for notes in article.iterfind("front/notes"):
        if notes.find(".//def-list") is not None:
            yield from parts_of([notes], _role)
    yield from _abbreviation_notes(article)
    for group in article.iterfind(f"{_FRONT}/kwd-group"):
        yield from _keywords(group)
    yield from _explained_abbreviations(article)


def _document(source: Source, article: Element) -> Document:
    # The walk would leave out these and the styles too, but lxml is many times quicker.
    etree.strip_elements(article, "{*}ref-list", with_tail=False)
    check_size(article)
    if article.tag != "article":
        drop_namespaces(article)
    etree.strip_tags(article, *_STYLES)
    ids = {
        found.get("pub-id-type"): prose(found) for found in article.findall(f"{_FRONT}/article-id")
    }
    meta = describe(
        pmid=ids.get("pmid", ""),
        doi=ids.get("doi", ""),
        year=first_prose(article, f"{_FRONT}/pub-date/year"),
        journal=first_prose(article, "front/journal-meta//journal-title"),
    )
    number = (ids.get("pmc") or ids.get("pmcid") or "").removeprefix("PMC")
    is_linked = article.find("body//xref[@ref-type='bibr']") is not None
    parts = tidied(_parts(article), citations_are_linked=is_linked)
    return assembled(source, parts, meta, number and f"PMC{number}")
