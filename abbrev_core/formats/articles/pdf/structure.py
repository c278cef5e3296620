"""Telling what each paragraph is: the title, a heading, a caption, a row or a note."""

import re
from collections import Counter
from itertools import takewhile

from abbrev_core.formats.articles.assembly import is_caption, is_references_heading
from abbrev_core.formats.articles.authors_list import is_list_heading
from abbrev_core.formats.articles.pdf.paragraphs import (
    Paragraph,
    Typography,
    ends_sentence,
    is_bold,
)

_NUMBER = re.compile(r"([1-9]\d?(?:\.\d{1,2})*)\.?\s(?:\| )?(?=[A-Z])")
_MAIN_SECTION = re.compile(
    r"\W*[\dIVX]*\W*(?:abstract|introduction|background|(?:materials? (?:and|&) )?methods?"
    r"|results(?: (?:and|&) discussion)?|discussion|conclusions?|acknowledge?ments?)\W*",
    re.I,
)
_NO_TITLE = re.compile(r"journal of|www\.|https?:|\bvol(?:ume|\.) ?\d|\bISSN\b|@", re.I)
_LONGEST_HEADING = 150
_SHORTEST_PROSE = 80


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", text.casefold())


def title_among(paragraphs: list[Paragraph], stated: str, body_size: float) -> Paragraph | None:
    """The one that the file's properties name, or else the most prominent on the first page."""
    first_page = [each for each in paragraphs if each.page == paragraphs[0].page]
    possible = [
        each
        for each in first_page
        if 8 < len(each.text) < 400
        and not _NO_TITLE.search(each.text)
        and not _MAIN_SECTION.fullmatch(each.text)
    ]
    beginning = _letters(stated)[:40]
    named = [p for p in possible if len(beginning) > 20 and _letters(p.text).startswith(beginning)]
    large = [each for each in possible if each.size > 1.05 * body_size]
    # A manuscript may set its title like the rest, and a journal's name may be larger than it.
    plain = [
        each for each in possible[:1] if each is first_page[0] and not ends_sentence(each.text)
    ]
    return max(
        named or large or plain,
        key=lambda each: each.size * min(len(each.text.split()), 8) ** 0.5,
        default=None,
    )


def classify(paragraphs: list[Paragraph], typography: Typography) -> None:
    """Sets each paragraph's kind and level."""
    following = None
    for paragraph in reversed(paragraphs):
        if is_caption(paragraph.text):
            paragraph.kind = "caption"
        elif _is_heading(paragraph, following, typography):
            paragraph.kind = "heading"
        elif paragraph.lines[0].is_row:
            paragraph.kind = "table_row"
        following = paragraph
    # Before the text begins, what stands out is the authors' names.
    for paragraph in takewhile(lambda each: each.page == 1 and len(each.text) < 400, paragraphs):
        if paragraph.kind == "heading" and re.search(r"[,•·*]| and ", paragraph.text):
            paragraph.kind = "heading" if _MAIN_SECTION.fullmatch(paragraph.text) else "paragraph"
    _find_notes(paragraphs, typography)
    _set_levels([each for each in paragraphs if each.kind == "heading"])


def _is_heading(this: Paragraph, following: Paragraph | None, typography: Typography) -> bool:
    text = this.text
    if not text[:1].islower() and (is_references_heading(text) or is_list_heading(text)):
        return True
    if (
        not following
        or this.lines[0].is_listed
        or len(text) > _LONGEST_HEADING
        or len(this.lines) > 3
    ):
        return False
    number = _NUMBER.match(text)
    words = text[number.end() if number else 0 :]
    is_wordy = sum(map(str.isalpha, words)) > max(0.6 * len(words), 3)
    if not (is_wordy and words[0].isupper()) or "\t" in words or text.endswith((",", ";")):
        return False
    is_set_apart = this.font != typography.font or this.size > 1.05 * typography.size
    if is_set_apart and _MAIN_SECTION.fullmatch(text) and following.kind != "table_row":
        return True
    if following.kind == "heading":
        return is_set_apart and this.size >= following.size and not ends_sentence(text)
    least_size = (0.7 if is_bold(this.font) else 0.9) * following.size
    if following.kind != "paragraph" or this.size < least_size:
        return False
    leads_prose = len(following.text) > _SHORTEST_PROSE and not following.text[0].islower()
    if this.font != following.font or this.size > 1.05 * following.size:
        is_prose = leads_prose or ends_sentence(following.text)
        return is_prose and (bool(number) or not ends_sentence(text))
    is_plain = len(this.lines) == 1 and text[-1] not in ".:" and this.size >= 0.95 * typography.size
    return leads_prose and is_plain and not this.is_cut


def _find_notes(paragraphs: list[Paragraph], typography: Typography) -> None:
    """Small type is a note, unless a heading leads to it, as one may to an abstract."""
    led_size = None
    for paragraph in paragraphs:
        if paragraph.kind == "heading":
            led_size = 0.0
        elif paragraph.kind == "paragraph":
            led_size = paragraph.size if led_size == 0 else led_size
            is_abstract = paragraph.page == 1 and len(paragraph.text) > 600
            if paragraph.size < 0.93 * typography.size and paragraph.size != led_size:
                paragraph.kind = "paragraph" if is_abstract else "note"


def _set_levels(headings: list[Paragraph]) -> None:
    def look(heading: Paragraph) -> tuple[float, str, bool]:
        return heading.size, heading.font, heading.text.isupper()

    main = [each for each in headings if _MAIN_SECTION.fullmatch(each.text)]
    # The parts of an abstract have the names of main sections too.
    looks = Counter(map(look, [each for each in main if each.page > 1] or main))
    top = looks.most_common(1)[0][0] if looks else max(map(look, headings), default=(0, "", False))
    for heading in headings:
        if number := _NUMBER.match(heading.text):
            heading.level = number[1].count(".") + 1
        else:
            is_own_section = is_list_heading(heading.text) or heading.text.lower() == "abstract"
            is_main = look(heading) == top or heading.size > top[0] or is_own_section
            heading.level = 1 if is_main else 2
