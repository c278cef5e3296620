"""BioC as XML: a translation to and from the records of `bioc`."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from lxml import etree

from abbrev_core.formats.annotations import bioc
from abbrev_core.formats.annotations.losses import NOT_IN_XML
from abbrev_core.formats.streams.json_records import Record
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.streams.xml_records import Element, elements, verbatim
from abbrev_core.records import Document

# In the order that the DTD demands. Annotations and relations have their id as an attribute.
_CHILDREN = (
    *("source", "date", "key", "id", "infons", "offset", "locations", "text"),
    *("passages", "sentences", "annotations", "relations", "nodes"),
)
_LISTS = {"passage", "sentence", "annotation", "relation", "location", "node"}


def read(source: Source) -> Iterator[Document]:
    for element in elements(source, "document"):
        with source.record(f"line {element.sourceline}"):
            yield bioc.document_of(source, _record(element))


def _record(element: Element) -> Record:
    record: Record = {str(name): value for name, value in element.items()} | {"infons": {}}
    for child in element.iterchildren("{*}*"):
        name = re.sub(r"{.*}", "", child.tag)
        if name in _LISTS:
            record.setdefault(f"{name}s", []).append(_record(child))
        elif name == "infon":
            record["infons"][child.get("key", "")] = verbatim(child)
        elif name == "text":
            record[name] = verbatim(child)
        elif name in ("id", "offset"):
            record[name] = verbatim(child).strip() or None
    return record


def _element(tag: str, record: Record) -> Element:
    if tag in ("location", "node"):
        return etree.Element(tag, {name: str(value) for name, value in record.items()})
    element = etree.Element(tag)
    for name in filter(record.__contains__, _CHILDREN):
        value = record[name]
        if name == "infons":
            for key, text in value.items():
                etree.SubElement(element, "infon", key=key).text = NOT_IN_XML.sub(" ", text)
        elif isinstance(value, list):
            element.extend([_element(name.removesuffix("s"), item) for item in value])
        elif name == "id" and tag != "document":
            element.set(name, value)
        else:
            etree.SubElement(element, name).text = NOT_IN_XML.sub(" ", str(value))
    return element


def write(documents: Iterable[Document], stream: BinaryIO) -> None:
    stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
    stream.write(b'<!DOCTYPE collection SYSTEM "BioC.dtd">\n')
    head = etree.tostring(_element("collection", bioc.collection()))
    stream.write(head.removesuffix(b"</collection>") + b"\n")
    for document in documents:
        element = _element("document", bioc.record_of(document))
        stream.write(etree.tostring(element, encoding="utf-8") + b"\n")
    stream.write(b"</collection>\n")
