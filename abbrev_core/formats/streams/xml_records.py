"""Streaming XML, with no DTD or entity loaded from anywhere."""

import html
import re
from collections.abc import Collection, Iterator
from typing import cast

from lxml import etree

from abbrev_core.formats.streams import limits
from abbrev_core.formats.streams.report import BadRecord
from abbrev_core.formats.streams.source import Source, decode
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
        encoding="utf-8",
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    held, unfinished, begun = 0, b"", False
    try:
        for block in source.blocks():
            held += len(block)
            if held > limits.XML_RECORD:
                most = limits.in_megabytes(limits.XML_RECORD)
                raise source.error(f"has a record of over {most}, the limit for XML")
            # Cut between characters, and decode by content: editors leave declarations stale.
            finished, bracket, unfinished = (unfinished + block).rpartition(b">")
            text = decode(finished + bracket)
            parser.feed((text if begun else text.lstrip()).encode())
            begun = begun or bool(text)
            for _, element in cast(Iterator[tuple[str, Element]], parser.read_events()):
                yield element
                held = 0
                element.clear()
                parent = element.getparent()
                while element.getprevious() is not None and parent is not None:
                    del parent[0]
        parser.feed(unfinished)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r",? (use|try) XML_PARSE_HUGE.*|, line \d+, column \d+$", "", error.msg)
        raise source.error(f"line {error.lineno}: malformed XML: {cause}") from None
    try:
        parser.close()
    except etree.XMLSyntaxError:
        raise source.cut_short("the XML") from None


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
