"""From the parts of a paper to one text with blocks, by the same rules in every format."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from abbrev_core.formats.articles.authors_list import is_list_heading, with_list_entries
from abbrev_core.formats.articles.formulas import plain_letters
from abbrev_core.formats.articles.parts import Part
from abbrev_core.formats.articles.superscripts import without_marks
from abbrev_core.formats.fields.citation import cited, identified
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Block, Document

# No-break and thin spaces are part of the text; these are only layout.
_LAYOUT = re.compile("[\x00-\x08\n-\x1f\x85\u2028\u2029]")
_SPACES = re.compile("  +")
# With the private area, whose characters mean something in one font only.
_INVISIBLE = re.compile("[\xad\u200b\u2060-\u2064\ufeff\ue000-\uf8ff\U000f0000-\U0010ffff]")
_REFERENCES = re.compile(
    r"\W*(?:[\dIVX]{1,4}\.? )?"
    r"(?:(?:supplementa\w+ |selected |list of )?references?(?: cited| list)?"
    r"|references (?:and|&) (?:notes|recommended reading)|notes and references|bibliography"
    r"|(?:literature|works) cited|cited literature|literatur|références|referencias)\W*",
    re.I,
)
_CAPTION = re.compile(
    r"(?:(?i:supplementa\w+|extended data|appendix|online) |S\d+ )?"
    r"(?:Fig(?:ure)?|FIG(?:URE)?|Table|TABLE|Scheme|Box)\.?\s?(?:[A-Z]?\d+|[IVX]+\b)"
    r"(?:\s?[.:|—–](?!\d)|\s+[A-Z(]|\s*$)"
)


def is_caption(text: str) -> bool:
    """True of "Table 2. Outcomes", and false of "Table 2 shows the outcomes"."""
    return bool(_CAPTION.match(text))


def with_captions(parts: Iterable[Part]) -> Iterator[Part]:
    """For formats that show only by their words which parts are captions."""
    for part in parts:
        is_misread = part.kind in ("paragraph", "heading") and is_caption(part.text)
        yield replace(part, kind="caption", level=None) if is_misread else part


def is_references_heading(text: str) -> bool:
    return len(text) < 50 and bool(_REFERENCES.fullmatch(text))


def without_references(parts: Iterable[Part]) -> Iterator[Part]:
    """For formats that show only by a heading where the references begin."""
    in_references = False
    for part in parts:
        if part.kind in ("heading", "paragraph") and is_references_heading(part.text):
            in_references = True
        elif part.kind in ("heading", "caption") or is_list_heading(part.text):
            in_references = False
        if not in_references or part.kind == "table_row":
            yield part


def _is_printable(text: str) -> bool:
    """Several times quicker than a search for what is not."""
    return text.replace("\t", " ").isprintable()


def tidied(parts: Iterable[Part], *, citations_are_linked: bool = False) -> Iterator[Part]:
    """Each part on one line, without marks. Empty parts are left out."""
    for part in parts:
        text = part.text
        if not _is_printable(text):
            text = without_marks(text, part.kind, citations_are_linked=citations_are_linked)
            if not _is_printable(text):
                text = _LAYOUT.sub(" ", _INVISIBLE.sub("", text))
        text = plain_letters(_SPACES.sub(" ", text) if "  " in text else text)
        if "\t" in text:
            text = "\t".join(map(str.strip, text.split("\t")))
        if text := text.strip():
            yield part if text == part.text else Part(part.kind, text, part.level, part.page)


def assembled(
    source: Source, parts: Iterable[Part], meta: Mapping[str, Any], key: str = ""
) -> Document:
    """The document of these tidied parts, one a line."""
    lines, blocks, start = [], [], 0
    for part in with_list_entries(parts):
        has_cells = part.kind in ("table_row", "list_entry")
        lines.append(part.text if has_cells else part.text.replace("\t", " "))
        blocks.append(Block((start, start + len(part.text)), part.kind, part.page, part.level))
        start += len(part.text) + 1
    if [block.kind for block in blocks] == ["title"]:
        return cited(source, lines[0], "", meta, key)
    return replace(identified("\n".join(lines), meta, key), blocks=tuple(blocks))
