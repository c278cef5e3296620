"""A Word manuscript, with its tracked changes accepted. Comments and references are left out."""

import re
from collections.abc import Iterator
from dataclasses import replace
from zipfile import ZipFile

from lxml import etree

from abbrev_core.formats.articles.assembly import (
    assembled,
    tidied,
    with_captions,
    without_references,
)
from abbrev_core.formats.articles.markup import drop_namespaces
from abbrev_core.formats.articles.parts import Part
from abbrev_core.formats.articles.superscripts import raised
from abbrev_core.formats.articles.symbol_font import from_symbol_font
from abbrev_core.formats.streams import limits
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.streams.xml_records import Element
from abbrev_core.formats.streams.zips import opened_zip
from abbrev_core.records import BlockKind, Document

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# Deleted and moved-away text, the formatting that a change replaced, and a drawing's second copy.
_UNREAD = ("del", "moveFrom", "rPrChange", "pPrChange", "Fallback", "rt")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNREAD_STYLE = re.compile(r"bibliography|^toc \d|^table of figures")
_NUMBERED = re.compile(r"\d(?:\.\d+)*")
_LONGEST_HEADING = 120
_LONGEST_TITLE = 400


def read(source: Source) -> Iterator[Document]:
    data = source.whole()
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise source.error("is encrypted; open it in Word, and save a copy with no password")
        raise source.error("is in Word's old format (.doc); save it as .docx")
    with opened_zip(source, data, 2 * limits.WHOLE_FILE) as package:
        text, styles, *notes = (
            _member(source, package, name)
            for name in (r"document\d*", "styles", "footnotes", "endnotes")
        )
    if text is None:
        raise source.error("is not a Word document: it has no word/document.xml")
    manuscript = _Manuscript(styles)
    body = list(without_references(with_captions(tidied(manuscript.parts(text, "paragraph")))))
    footnotes = [
        part for root in notes if root is not None for part in manuscript.parts(root, "note")
    ]
    if not body:
        raise source.error("is a Word document with no text")
    with source.record("the document"):
        meta = {"file": source.file_name} if source.file_name else {}
        yield assembled(source, [*_with_title(body), *tidied(footnotes)], meta)


def _member(source: Source, package: ZipFile, name: str) -> Element | None:
    found = [at for at in package.infolist() if re.fullmatch(rf"word/{name}\.xml", at.filename)]
    if not found:
        return None
    if found[0].file_size > limits.XML_RECORD:
        most = limits.in_megabytes(limits.XML_RECORD)
        raise source.error(f"has over {most} of text and markup, the limit for Word; split it")
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(package.read(found[0]), parser)
    except etree.XMLSyntaxError as error:
        raise source.error(f"is damaged: {found[0].filename}, line {error.lineno}") from None
    drop_namespaces(root)
    _accept_changes(root)
    return root


def _accept_changes(root: Element) -> None:
    for deletion in root.iterfind(".//tr/trPr/del/../.."):
        deletion.tag = "del"
    for mark in root.iterfind(".//pPr/rPr/*"):
        if mark.tag in ("del", "moveFrom"):
            mark.tag = "runsOn"
    etree.strip_elements(root, *_UNREAD)


def _attribute(element: Element | None, name: str = "val") -> str | None:
    """Whichever of Word's two namespaces it is in."""
    values = () if element is None else element.items()
    return next((str(value) for key, value in values if str(key).endswith(f"}}{name}")), None)


def _with_title(parts: list[Part]) -> list[Part]:
    """Most manuscripts begin with their title, and few give it the style."""
    styled = [part for part in parts if part.kind == "title"]
    first = (styled or parts)[0]
    may_be_title = first.kind in ("title", "heading") or (first.kind == "paragraph" and parts[1:])
    if may_be_title and len(first.text) <= _LONGEST_TITLE:
        parts = [Part("title", first.text), *(part for part in parts if part is not first)]
    top = min((part.level for part in parts if part.level), default=1)
    return [replace(part, level=part.level - top + 1) if part.level else part for part in parts]


class _Manuscript:
    def __init__(self, styles: Element | None) -> None:
        found = () if styles is None else styles.iter("style")
        self._styles = {_attribute(style, "styleId"): style for style in found}

    def parts(self, holder: Element, kind: BlockKind) -> Iterator[Part]:
        begun = ""
        for element in holder:
            cells = element.xpath("tc | sdt/sdtContent/tc") if element.tag == "tr" else []
            assert isinstance(cells, list)
            if element.tag == "p":
                begun += self._text(element)
                # The paragraph's own end has been deleted, so it runs on into the next.
                if element.find("pPr/rPr/runsOn") is None:
                    yield from self._paragraph(element, begun, kind)
                    begun = ""
                for box in element.iter("txbxContent"):
                    yield from self.parts(box, kind)
            elif len(cells) > 1:
                texts = (self._cell(cell) for cell in cells if isinstance(cell, Element))
                yield Part("table_row", "\t".join(texts))
            else:
                yield from self.parts(element, kind)
        yield Part(kind, begun)

    def _cell(self, cell: Element) -> str:
        return " ".join(part.text for part in self.parts(cell, "note")).replace("\t", " ")

    def _paragraph(self, paragraph: Element, text: str, kind: BlockKind) -> Iterator[Part]:
        styles = self._inherited(paragraph.find("pPr/pStyle"))
        names = [(_attribute(style.find("name")) or "").lower() for style in styles]
        if names and _UNREAD_STYLE.search(names[0]):
            return
        if kind != "paragraph":
            yield Part(kind, text)
        elif names[:1] == ["title"]:
            yield Part("title", text)
        elif "caption" in names:
            yield Part("caption", text)
        elif level := _level([paragraph, *styles], names) or _level_by_look(paragraph, text):
            yield Part("heading", text, level)
        else:
            yield from (Part(kind, line) for line in re.split(r"\n(?![a-z(][^\t:=]*$)", text))

    def _inherited(self, reference: Element | None) -> list[Element]:
        """The style that is referred to, then those that it is based on."""
        styles: list[Element] = []
        while (style := self._styles.get(_attribute(reference))) is not None and len(styles) < 10:
            styles.append(style)
            reference = style.find("basedOn")
        return styles

    def _text(self, paragraph: Element) -> str:
        styles = self._inherited(paragraph.find("pPr/pStyle"))
        return "".join(self._run(run, styles) for run in _runs(paragraph))

    def _run(self, run: Element, paragraph_styles: list[Element]) -> str:
        run_styles = self._inherited(run.find("rPr/rStyle"))

        def is_set(name: str) -> bool:
            """The run's own word is final. Otherwise each kind of style turns the setting over."""
            if (own := run.find(f"rPr/{name}")) is not None:
                return _is_on(own)
            return _is_on_in(run_styles, name) != _is_on_in(paragraph_styles, name)

        if is_set("vanish"):
            return ""
        text = "".join(map(_characters, run))
        if _attribute(run.find("rPr/rFonts"), "ascii") == "Symbol":
            text = from_symbol_font(text)
        elif is_set("caps"):
            text = "".join(map(_as_capital, text))
        holders = [run, *run_styles]
        heights = (_attribute(holder.find("rPr/vertAlign")) for holder in holders)
        is_raised = next(filter(None, heights), "") == "superscript"
        is_exponent = next(run.iterancestors("sup"), None) is not None
        return raised(text) if text and (is_raised or is_exponent) else text


def _runs(paragraph: Element) -> Iterator[Element]:
    """Not those of the text boxes that are anchored in it."""
    return (run for run in paragraph.iter("r") if next(run.iterancestors("p")) is paragraph)


def _characters(element: Element) -> str:
    if element.tag == "sym" and re.fullmatch(r"[\dA-Fa-f]{4}", _attribute(element, "char") or ""):
        character = chr(int(_attribute(element, "char") or "", 16) & 0xFF)
        return from_symbol_font(character) if _attribute(element, "font") == "Symbol" else ""
    return element.text or "" if element.tag == "t" else _CHARACTERS.get(element.tag, "")


def _is_on(switch: Element | None) -> bool:
    return switch is not None and _attribute(switch) not in ("0", "false", "off")


def _is_on_in(styles: list[Element], name: str) -> bool:
    switches = (style.find(f"rPr/{name}") for style in styles)
    return _is_on(next((switch for switch in switches if switch is not None), None))


def _as_capital(character: str) -> str:
    """Not Greek, which in a paper is a symbol: "TNF-α" is not "TNF-Α", nor "µg" "ΜG"."""
    return character if character in "µß" or "α" <= character <= "ω" else character.upper()


def _level(holders: list[Element], style_names: list[str]) -> int | None:
    levels = (_attribute(holder.find("pPr/outlineLvl")) for holder in holders)
    if (outline := next(filter(None, levels), "")).isdecimal():
        return int(outline) + 1 if int(outline) < 9 else None
    named = (re.fullmatch(r"heading ([1-9])", name) for name in style_names)
    return next((int(found[1]) for found in named if found), None)


def _level_by_look(paragraph: Element, text: str) -> int | None:
    """Many authors make a heading by setting a short line in bold."""
    text = text.strip()
    if not 2 < len(text) <= _LONGEST_HEADING or text.endswith((".", ",")) or "\t" in text[8:]:
        return None
    written = [run for run in _runs(paragraph) if run.findtext("t", "").strip()]
    if not written or not all(_is_on(run.find("rPr/b")) for run in written):
        return None
    return number[0].count(".") + 1 if (number := _NUMBERED.match(text)) else 1
