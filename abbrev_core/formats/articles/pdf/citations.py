"""What a paper says about itself and other papers: its DOI, its imprint and its references."""

import re
from collections import Counter
from collections.abc import Iterator

from abbrev_core.formats.articles.assembly import is_references_heading
from abbrev_core.formats.articles.authors_list import is_list_heading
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
    r"|Creative Commons|[Cc]orrespond|Received|Accepted|Citation:|[Cc]ite this"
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
    """Without the first page's addresses, dates and licence."""
    for paragraph in paragraphs:
        words = paragraph.text.split()
        is_sentences = sum(word.islower() for word in words) > len(words) / 2
        is_licence = "Creative Commons" in paragraph.text and len(paragraph.text) < 900
        is_text = paragraph.kind == "paragraph" and is_sentences and not is_licence
        is_list = "abbreviations" in paragraph.text[:40].lower()
        if paragraph.page > 1 or is_text or is_list or not _IMPRINT.search(paragraph.text):
            yield paragraph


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
        if not heading or in_float:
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
