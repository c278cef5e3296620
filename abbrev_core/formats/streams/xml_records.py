"""Streaming XML, with no DTD or entity loaded from anywhere."""

import codecs
import html
import re
from collections.abc import Collection, Iterator
from typing import cast

from lxml import etree

from abbrev_core.formats.streams import limits
from abbrev_core.formats.streams.report import BadRecord
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.streams.white_space import unwrap

Element = etree._Element

_MATHML = "{http://www.w3.org/1998/Math/MathML}"
_BLOCKS = frozenset({"p", "title", "list-item", "def", "term", "break", "br", "td", "th"})
# TeX repeats the MathML that stands beside it.
_UNSPOKEN = frozenset({"tex-math", f"{_MATHML}annotation", f"{_MATHML}annotation-xml"})


def elements(source: Source, *tags: str) -> Iterator[Element]:
    """The elements with these names, each dropped from memory when the next is asked for."""
    parser = etree.XMLPullParser(
        tag=[f"{{*}}{tag}" for tag in tags],
        # An editor that adds a byte order mark leaves the declaration as it was.
        encoding="utf-8" if source.first_block.startswith(codecs.BOM_UTF8) else source.encoding,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    held, begun = 0, False
    try:
        for block in source.blocks():
            held += len(block)
            if held > limits.XML_RECORD:
                most = limits.in_megabytes(limits.XML_RECORD)
                raise source.error(f"has a record of over {most}, the limit for XML")
            if not begun:
                # Nothing may stand before a declaration, but editors put empty lines there.
                block = block.removeprefix(codecs.BOM_UTF8).lstrip()
            begun = begun or bool(block)
            parser.feed(block)
            for _, element in cast(Iterator[tuple[str, Element]], parser.read_events()):
                yield element
                held = 0
                element.clear()
                parent = element.getparent()
                while element.getprevious() is not None and parent is not None:
                    del parent[0]
    except etree.XMLSyntaxError as error:
        raise source.error(_fault(error)) from None
    try:
        parser.close()
    except etree.XMLSyntaxError as error:
        if _is_bad_byte(error):
            raise source.error(_fault(error)) from None
        raise source.cut_short("the XML") from None


def _is_bad_byte(error: etree.XMLSyntaxError) -> bool:
    return bool(re.search("Invalid bytes|not proper UTF-8|input conversion", error.msg))


def _fault(error: etree.XMLSyntaxError) -> str:
    line, column = error.position
    if _is_bad_byte(error):
        return (
            f"line {line}, column {column}: has a byte that is not in the file's encoding; "
            "export it again, or save it as UTF-8"
        )
    cause = re.sub(r",? (use|try) XML_PARSE_HUGE.*|, line \d+, column \d+$", "", error.msg)
    return f"line {line}: malformed XML: {cause}"


def _pieces(element: Element, omitted: Collection[str]) -> Iterator[str]:
    if element.tag is etree.Entity:
        reference = element.text or ""
        if (character := html.unescape(reference)) == reference:
            raise BadRecord(f"uses the entity {reference}, and entities are not loaded")
        yield character
    elif element.tag not in _UNSPOKEN and element.tag not in omitted:
        # Between the parts of a formula, white space is only indentation.
        in_formula = element.tag.startswith(_MATHML) and len(element) > 0
        gap = " " if element.tag in _BLOCKS else ""
        yield gap if in_formula else gap + (element.text or "")
        for child in element:
            yield from _pieces(child, omitted)
            yield "" if in_formula else child.tail or ""
        yield gap


def verbatim(element: Element | None, omitted: Collection[str] = ()) -> str:
    return "" if element is None else "".join(_pieces(element, omitted))


def prose(element: Element | None, omitted: Collection[str] = ()) -> str:
    """The text of an element on one line, without its markup."""
    return unwrap(verbatim(element, omitted))


def first_prose(element: Element, *paths: str) -> str:
    return next(filter(None, (prose(element.find(path)) for path in paths)), "")
