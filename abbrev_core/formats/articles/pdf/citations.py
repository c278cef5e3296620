"""What a paper says about itself and other papers: its DOI, its imprint and its references."""

import re
from collections import Counter
from collections.abc import Iterator

from abbrev_core.formats.articles.assembly import is_references_heading
from abbrev_core.formats.articles.authors_list import is_list_heading, is_run_in_list
from abbrev_core.formats.articles.pdf.paragraphs import Paragraph, are_alike

_DOI = re.compile(r"(?<!\d)10\.\d{4,9}/[!-~]+")
_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")
_SIGN_OF_REFERENCE = re.compile(rf"{_YEAR.pattern}|\bet al\b|[a-z],? [A-Z]{{1,2}}[.,] |^\[?1[.\]] ")
_NUMBERED_REFERENCE = re.compile(
    r"\[?\d{1,3}[.\]]?\s(?:.{0,40}?[a-z],? [A-Z]{1,3}[.,:]|(?:[A-Z]\.[ -]?)+[A-Z][a-z])"
)
_AFTER_REFERENCES = re.compile(
    r"\W*(?:appendi|annex|supplement|supporting|acknowledg|(?:online |star\W*)?methods\W*$"
    r"|(?:figures?|tables?)(?: legends?| captions?)?\W*$|legends)",
    re.I,
)
_IMPRINT = re.compile(
    r"Universi|Department|Institut|Faculty|College|School of|Laborator|Hospital|@|©|Copyright"
    r"|[Cc]orrespond|Received|Accepted|Citation:|[Cc]ite this"
)
_ADDRESSES = re.compile(r"\W*(?:author details|(?:authors?\W*s? (?:and )?)?affiliations)\W*", re.I)
_LICENCE = re.compile(r"Creative ?Commons|creativecommons\.org|\bCC[ -]BY\b")
_NOTICE_START = re.compile(
    r"©|\bCopyright\b|\bOpen Access\b|\bPublished by\b|\bThis (?:article )?is an [Oo]pen.[Aa]ccess"
    r"|\bThis (?:article|work) is (?:licen[cs]ed|distributed|published|made available) under"
)
_FEWEST_REFERENCES = 5


def own_doi(paragraphs: list[Paragraph], elsewhere: list[str]) -> str:
    """From the file's properties, its margins, or the small print of its first page."""
    texts = elsewhere + [
        each.text
        for each in paragraphs
        if each.page == 1 and (each.kind != "paragraph" or len(each.text) < 300)
    ]
    found = Counter(doi.rstrip(".,;)]") for text in texts for doi in _DOI.findall(text))
    return max(found, key=found.__getitem__, default="")


def without_imprint(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """Without the authors' addresses, the licence, and the first page's dates."""
    in_addresses = False
    for paragraph in paragraphs:
        paragraph.text = _without_licence(paragraph)
        is_imprint = bool(_IMPRINT.search(paragraph.text))
        in_addresses = bool(_ADDRESSES.fullmatch(paragraph.text)) or (in_addresses and is_imprint)
        words = paragraph.text.split()
        is_sentences = sum(word.islower() for word in words) > len(words) / 2
        is_text = paragraph.kind == "paragraph" and is_sentences
        is_list = paragraph.lines[0].is_listed or "abbreviations" in paragraph.text[:40].lower()
        if not in_addresses and (paragraph.page > 1 or is_text or is_list or not is_imprint):
            yield paragraph


def _without_licence(paragraph: Paragraph) -> str:
    """The notice may stand on any page, and may end the abstract."""
    text = paragraph.text
    if paragraph.kind == "caption" or not (named := _LICENCE.search(text)):
        return text
    if start := _NOTICE_START.search(text, max(named.start() - 500, 0), named.start()):
        return text[: start.start()]
    is_small_print = not paragraph.is_body and len(text) < (900 if paragraph.page == 1 else 300)
    return "" if is_small_print else text


def without_references(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    return _without_numbered(list(_without_headed(paragraphs)))


def _without_headed(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    heading, in_float = None, False
    for at, paragraph in enumerate(paragraphs):
        text = paragraph.text
        if is_references_heading(text) and _are_references(paragraphs[at + 1 : at + 12]):
            heading, in_float = paragraph, False
            continue
        if heading and paragraph.kind == "heading":
            looks_alike = paragraph.font == heading.font and paragraph.size >= heading.size
            is_new_section = looks_alike and not _are_references(paragraphs[at : at + 3])
            if is_new_section or _AFTER_REFERENCES.match(text) or is_list_heading(text):
                heading = None
        # Figures and tables may stand among the references, or after them with no heading.
        is_reference = paragraph.kind != "table_row" and _YEAR.search(text)
        in_float = paragraph.kind == "caption" or (in_float and not is_reference)
        if not heading or in_float or is_run_in_list(text):
            yield paragraph


def _are_references(paragraphs: list[Paragraph]) -> bool:
    """A table's column, or a table of contents, may say "References" too."""
    prose = " ".join(each.text for each in paragraphs if each.kind != "table_row")
    return len(_SIGN_OF_REFERENCE.findall(prose)) * 600 > len(prose) > 0


def _without_numbered(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """Some journals give their references no heading."""
    runs: list[list[int]] = [[]]
    for at, paragraph in enumerate(paragraphs):
        if _NUMBERED_REFERENCE.match(paragraph.text):
            if runs[-1] and at - runs[-1][-1] > 8:
                runs.append([])
            runs[-1].append(at)
    dropped = {
        at
        for run in runs
        if len(run) >= _FEWEST_REFERENCES and _are_references(paragraphs[run[0] : run[-1] + 1])
        for at in range(run[0], run[-1] + 1)
        if are_alike(paragraphs[at].size, paragraphs[run[0]].size)
        and paragraphs[at].kind != "caption"
    }
    return (paragraph for at, paragraph in enumerate(paragraphs) if at not in dropped)
