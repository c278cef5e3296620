"""PubMed's "Abstract (text)": hard-wrapped paragraphs, whose meaning follows from their order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from abbrev_core.formats.fields.citation import cited, describe
from abbrev_core.formats.streams.report import BadRecord
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.streams.white_space import unwrap
from abbrev_core.records import Document

_NUMBER = re.compile(r"\d+[.:] +")
_CITATION = re.compile(r"(.{2,250}?)\.? ((?:1[89]|20)\d\d)(?:[;:.(-]| [A-Z\d])")
_IDS = re.compile(r"(?:(?:DOI|PMCID): .{0,300}?)?PMID: (\d+)")
_ID_START = re.compile(r"(DOI|PMCID|PMID):")
_ID_LINE = re.compile(r"(DOI:( \S*[^\s\].)])?|PMCID: PMC\d+.*|PMID: \d+\s*(\[.*\])?)\s*")
_BOOK = re.compile(r"In: |.{0,300}(?:\[Internet\]|; (?:19|20)\d\d)")
_ASIDE = re.compile(
    r"\[Article in |Author information:|Collaborators?( \(\d+\))?:|Contributors?:|Publisher:"
    r"|(Comment|Erratum|Update|Retraction|Expression of concern|(Corrected and r|R)epublished"
    r"|Reprint(ed)?|Dataset (described|use reported)|Original report|Summary for patients"
    r"|Retracted and republished|Partial retraction) (in|on|of|for|from)\n"
    r"|Conflict of interest statement:|Plain Language Summary:|(DOI|PMCID): |RETRACTED ARTICLE$"
)
_COPYRIGHT = re.compile(
    r"©|\(c\) ?\d|(Crown )?Copyright|Published by|This article is protected|.*rights reserved", re.I
)
_SECTION = re.compile(r"[A-Z][A-Z ,&/-]{2,40}: ")


@dataclass
class _Paragraph:
    line: int
    blank_lines_before: int
    lines: list[str]

    @property
    def text(self) -> str:
        return unwrap(" ".join(self.lines))

    @property
    def is_aside(self) -> bool:
        return bool(_ASIDE.match("\n".join(self.lines[:2])))


def _paragraphs(source: Source) -> Iterator[_Paragraph]:
    paragraph, blank = None, 2
    for number, line in source.lines():
        if not line.strip():
            blank += 1
            continue
        # After some translations, no empty line comes before the ids.
        if (
            not paragraph
            or blank
            or (_ID_LINE.fullmatch(line) and not _ID_START.match(paragraph.lines[0]))
        ):
            if paragraph:
                yield paragraph
            paragraph, blank = _Paragraph(number, blank, []), 0
        paragraph.lines.append(line.strip(" \t\r\n"))
    if paragraph:
        yield paragraph


def read(source: Source) -> Iterator[Document]:
    record: list[_Paragraph] = []
    begun = False
    for paragraph in _paragraphs(source):
        text = paragraph.text
        cites = _CITATION.match(text)
        numbered = _NUMBER.match(text) and (cites or paragraph.blank_lines_before > 1)
        if record and numbered and cites and paragraph.blank_lines_before > 1:
            with source.record(f"line {record[0].line}"):
                raise BadRecord("has no PMID")
            record = []
        if ids := _IDS.match(text):
            with source.record(f"line {(record or [paragraph])[0].line}"):
                yield _document(source, record, ids)
            record = []
        elif record or numbered or (cites and not begun):
            record.append(paragraph)
            begun = True
    if record:
        raise source.cut_short(f"the record at line {record[0].line}")


def _is_prose(text: str) -> bool:
    words = text.split()
    return len(words) > 30 and sum(word.islower() for word in words) > len(words) / 2


def _document(source: Source, record: list[_Paragraph], ids: re.Match[str]) -> Document:
    parts = [paragraph.text for paragraph in record if not paragraph.is_aside]
    if parts:
        parts[0] = re.sub(rf"^{_NUMBER.pattern}(RETRACTED ARTICLE\W*)?", "", parts[0])
    parts = list(filter(None, parts))
    if len(parts) < 2:
        raise BadRecord("lacks its citation or its title")
    # An article begins with its citation; a book has its title and its authors first.
    book = [part for part in parts[1:3] if _BOOK.match(part) and not _is_prose(part)]
    citation = parts[0] if _CITATION.match(parts[0]) or not book else book[0]
    title, *rest = (part for part in parts if part is not citation)
    if rest and not _is_prose(rest[0]):
        del rest[0]  # The authors.
    # What follows the abstract is a translation or a notice, unless it is a further section.
    sections = [part for part in rest[:1] if len(part) > 400 or not _COPYRIGHT.match(part)]
    sections += [part for part in rest[1:] if _SECTION.match(part) and not _COPYRIGHT.match(part)]
    # PubMed labels an abstract that is not its own.
    others = [p.text.removeprefix("Publisher:") for p in record if p.text.startswith("Publisher:")]
    sections = sections or [other.strip() for other in others[:1]]
    cites = _CITATION.match(citation)
    meta = describe(
        pmid=ids[1],
        doi=f"{ids[0]} {citation}",
        year=cites[2] if cites else citation,
        journal=cites[1] if cites and citation is parts[0] else "",
    )
    return cited(source, title, " ".join(sections), meta)
