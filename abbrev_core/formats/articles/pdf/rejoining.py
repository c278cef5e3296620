"""Making whole the paragraphs that a column, a page, a figure or a footnote has cut in two."""

import re

from abbrev_core.formats.articles.assembly import is_caption, is_references_heading
from abbrev_core.formats.articles.pdf.paragraphs import (
    Paragraph,
    are_alike,
    ends_sentence,
    font_of,
    is_next_entry,
)

# As in "E. coli".
_INITIAL = re.compile(r"[ (][A-Z]\.$")


def rejoined(paragraphs: list[Paragraph]) -> list[Paragraph]:
    whole: list[Paragraph] = []
    # For each font and size, the latest paragraph if it stops in the middle of a sentence.
    unfinished: dict[tuple[str, int], Paragraph] = {}
    for paragraph in paragraphs:
        start = unfinished.get(paragraph.look)
        if whole and _is_unfinished(whole[-1]) and _goes_on(whole[-1], paragraph, is_next=True):
            start = whole[-1]
        elif not (start and _goes_on(start, paragraph, is_next=False)):
            start = None
        if start:
            start.lines += paragraph.lines
            start.is_cut, paragraph = paragraph.is_cut, start
        else:
            whole.append(paragraph)
        if is_caption(paragraph.lines[0].text):
            continue
        for other in unfinished.values():
            is_text = paragraph.size > 0.97 * other.size and not paragraph.lines[0].is_row
            other.is_passed = other is not paragraph and (other.is_passed or is_text)
        if _is_unfinished(paragraph):
            unfinished[paragraph.look] = paragraph
        elif paragraph is unfinished.get(paragraph.look) or len(paragraph.lines) > 2:
            unfinished.pop(paragraph.look, None)
    return whole


def _is_unfinished(paragraph: Paragraph) -> bool:
    first, last = paragraph.lines[0], paragraph.lines[-1]
    has_ended = ends_sentence(last.text) and not _INITIAL.search(last.text)
    return paragraph.is_cut and not first.is_row and not has_ended


def _goes_on(start: Paragraph, rest: Paragraph, *, is_next: bool) -> bool:
    last, first = start.lines[-1], rest.lines[0]
    if first.page > last.page + 3 or is_caption(first.text) or is_references_heading(first.text):
        return False
    has_font = font_of([last]) in first.fonts or start.font in first.fonts
    if (
        first.is_row
        or is_next_entry(last, first)
        or not has_font
        or not are_alike(last.size, first.size)
    ):
        return False
    is_prose = len(first.text) > 25 or ends_sentence(first.text)
    if first.text[:1].islower():
        return is_next or is_prose
    if (
        is_caption(start.lines[0].text)
        or ends_sentence(last.text)
        or not start.is_body
        or start.is_passed
    ):
        return False
    has_moved = first.page > last.page or first.baseline < last.baseline
    is_whole_line = len(rest.lines) > 1 or ends_sentence(first.text) or rest.is_cut
    return (
        has_moved
        and (is_next or len(start.lines) > 1 or len(last.text) > 50)
        and is_whole_line
        and is_prose
    )
