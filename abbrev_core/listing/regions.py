"""The regions of a paper, which differ in what journals ask of their abbreviations."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal

from abbrev_core.formats.articles.authors_list import is_list_heading
from abbrev_core.records import Block, Document

# A legend is a caption, a table or a note. Credits are acknowledgements, funding and the like.
Region = Literal["heading", "abstract", "body", "legend", "list", "credits"]

_ABSTRACT = re.compile(r"\W*(?:abstract|summary|highlights|importance|significance)\W*", re.I)
_INTRODUCTION = re.compile(r"[\W\dI]*introduction\W*", re.I)
_CREDITS = re.compile(
    r"[\W\d]*(?:acknowledg|authors?\W*s? ?(?:contrib|detail|inform)|contribut(?:ions|ors)\W*$|fund"
    r"|financial (?:supp|discl)|(?:competing|conflicts? of|declaration of.*) interest|disclosure"
    r"|declarations|ethics (?:approval|declar)|data availab|availability of|accession|consent for"
    r"|publisher|pre-publication|(?:electronic )?supplementary|supporting info"
    r"|additional (?:file|material))",
    re.I,
)
# Who did what, by their initials.
_CONTRIBUTIONS = re.compile(
    r"^Author contributions|[A-Z]{2} (?:conceived|designed)|^Conceived and designed", re.M
)
_KEYWORDS = re.compile(r"key ?words?\b", re.I)
_LONGEST_ABSTRACT = 7000


class Regions:
    def __init__(self, document: Document) -> None:
        self._text = document.text
        self._blocks = document.blocks or tuple(_lines_as_blocks(document))
        self._starts = [block.span[0] for block in self._blocks]
        self._regions = list(self._regions_of_blocks())

    def at(self, offset: int) -> Region:
        number = bisect_right(self._starts, offset) - 1
        return self._regions[number] if number >= 0 else "body"

    def list_entries(self) -> Iterator[Block]:
        for block, region in zip(self._blocks, self._regions, strict=True):
            if region == "list" and block.kind == "list_entry":
                yield block

    def _words(self, block: Block) -> str:
        return self._text[block.span[0] : min(block.span[1], block.span[0] + 200)]

    def _regions_of_blocks(self) -> Iterator[Region]:
        abstract_start, abstract_end = self._abstract()
        section: Region = "body"
        section_level = 0
        for block in self._blocks:
            words = self._words(block)
            if block.kind == "heading" and (
                section != "credits" or (block.level or 1) <= section_level
            ):
                section_level = block.level or 1
                is_credits = bool(_CREDITS.match(words))
                section = "list" if is_list_heading(words) else "credits" if is_credits else "body"
            if block.kind in ("heading", "caption") and is_list_heading(words):
                section = "list"
            # Prose that follows a list with no heading of its own is no part of the list.
            elif section == "list" and block.kind == "paragraph" and self._is_prose(block):
                section = "body"
            if block.kind in ("title", "heading") or _KEYWORDS.match(words):
                yield "heading"
            elif section == "list" and block.kind in ("list_entry", "paragraph", "table_row"):
                yield "list"
            elif block.kind in ("caption", "table_row", "note", "list_entry"):
                yield "legend"
            elif block.span[0] < abstract_start or _CONTRIBUTIONS.search(words):
                yield "credits"
            else:
                yield "abstract" if block.span[0] < abstract_end else section

    def _is_prose(self, block: Block) -> bool:
        text = self._text[slice(*block.span)]
        sentences = len(re.findall(r"[a-z)\]]\.(?: [A-Z]|$)", text))
        entries = len(re.findall(r"[;:=\t]|\), ", text))
        return sentences > entries and len(text.split()) > 6 and not text.endswith(":")

    def _abstract(self) -> tuple[int, int]:
        """Where it begins and ends. A text with no headings is taken to have none."""
        headings = [block for block in self._blocks if block.kind == "heading"]
        early = [block for block in headings if block.span[0] < _LONGEST_ABSTRACT]
        named = [b.span[0] for b in early[:3] if self._words(b).lower().strip(":") == "abstract"]
        start = named[0] if named else 0
        ends = [block for block in early if _INTRODUCTION.fullmatch(self._words(block))] or [
            block
            for block in headings
            if block.span[0] > start
            and (block.level or 1) == 1
            and not _ABSTRACT.fullmatch(words := self._words(block))
            and not is_list_heading(words)
        ]
        if ends and ends[0].span[0] - start < _LONGEST_ABSTRACT:
            return start, ends[0].span[0]
        first = (b.span[1] for b in self._blocks if b.kind == "paragraph" and b.span[0] >= start)
        return start, next(first, 0) if ends or named else 0


def _lines_as_blocks(document: Document) -> Iterator[Block]:
    """For an abstract or plain text: its title, and such headings as matter here."""
    is_cited = "pmid" in document.meta or "doi" in document.meta
    for line in re.finditer(r"[^\n]+", document.text):
        text = line[0].strip()
        is_first = line.start() == 0 and line.end() < len(document.text)
        if is_first and (is_cited or (len(text) < 300 and not text.endswith("."))):
            yield Block(line.span(), "title")
        elif is_list_heading(text) or _INTRODUCTION.fullmatch(text) or _ABSTRACT.fullmatch(text):
            yield Block(line.span(), "heading")
        else:
            lead_in, colon, _ = line[0].partition(":")
            start = line.start()
            if colon and is_list_heading(lead_in):
                yield Block((start, start := start + len(lead_in) + 1), "heading")
            yield Block((start, line.end()), "paragraph")
