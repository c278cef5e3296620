"""The authors' own list of abbreviations, however it is laid out, as one entry a block."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from abbrev_core.formats.articles.parts import Part

_NAME = r"(?:abbreviations?|acronyms?|glossary|nomenclature)"
_QUALIFIER = (
    r"(?:a|and|&|of|in|the|this|list|table|index|key|to|non-?standard|selected|frequently|commonly"
    r"|common|main|used|terms?|symbols?|notations?|definitions?|units|text|paper|article"
    rf"|manuscript|study|{_NAME})"
)
_LABEL = r"(?:(?:(?:supplementary )?table|appendix|box) \w{1,3}\W*|[\dA-Z][\d.]{0,5}[.)]? |\W{1,3})"
_HEADING = rf"(?:{_QUALIFIER},? ){{0,5}}{_NAME}(?:[,/]? ?{_QUALIFIER}\b){{0,7}}"
_LIST_HEADING = re.compile(rf"{_LABEL}?{_HEADING}\W*", re.I)
_LEAD_IN = re.compile(
    rf"\W{{0,3}}\d?(?:the following )?({_HEADING})(?: are| is)?(?: used)?"
    r"(?: in (?:this|the) \w+)?(?: as follows)?(?:\s?(?P<mark>[:.—–])\s*|\s+)",
    re.I,
)
_COLUMN_NAME = re.compile(r"(?:abbreviation|acronym|abbr|short form)s?\W*", re.I)

_TERM = r"(?:(?![,:;] )[^\s=;]|(?<!\w\w\.) (?![=–—-] )){1,28}?"
_NO_GENUS = r"(?!(?<=\b[A-Z])\. [a-z])"
# What stands between a term and its definition, and what then can stand between entries.
_STYLES = [
    (
        re.compile(rf"({_TERM})(?:{inside})(\S.*)"),
        re.compile(rf"{_NO_GENUS}({between})(?={_TERM}(?:{inside}))"),
    )
    for inside, between in (
        (r"\s?\t\s?", r";\s"),
        (r"\s?=\s?", r"[;.,]\s"),
        (r"\s?:\s", r"[;.,]\s"),
        (r"\s[–—-]\s|\s?—\s?", r"[;.,]\s"),
        (r"\s?,\s", r"[;.]\s"),
    )
]
_SPACED_ENTRY = re.compile(r"((?=\S*[A-Z]\S*[A-Z\d])\S{2,12}) ([^.;]{3,100})")
_SENTENCE_END = re.compile(r"[a-z]{3}\. [A-Z]")
# What parts a term from its definition may stand in either cell. A minus is part of "Cl−".
_TERM_END = re.compile(r"(?<=\S)(?:\s?[:：=,]|\s[–—-])$")
_DEFINITION_START = re.compile(r"^(?:[:：=,]\s?|[–—-]\s)(?=\S)")
_LONGEST_DEFINITION = 200
_LONGEST_LIST = 50_000
_LAST_PAGE_OF_A_FOOTNOTE = 3
_FEWEST_WITHOUT_MARK = 3

_Entry = tuple[str, str]


def is_list_heading(text: str) -> bool:
    return len(text) < 100 and bool(_LIST_HEADING.fullmatch(text))


def is_run_in_list(text: str) -> bool:
    """True of a paragraph such as "Abbreviations: BMI, body mass index; HR, heart rate"."""
    lead_in = _LEAD_IN.match(text)
    return bool(lead_in and _entries_after(lead_in))


def _is_term(text: str) -> bool:
    words = text.split()
    if re.search(r"[a-z]{3} \(", text):
        return False  # A long form, with its short form in brackets.
    is_shortened = "." in text or any(not word[1:].islower() for word in words)
    return len(words) <= 3 and (len(text) <= 6 or is_shortened)


def _are_entries(entries: list[_Entry]) -> bool:
    plausible = sum(
        _is_term(term) and len(text) < _LONGEST_DEFINITION and not _SENTENCE_END.search(text)
        for term, text in entries
    )
    terms, definitions = (sum(len(entry[side]) for entry in entries) for side in (0, 1))
    return plausible > len(entries) / 2 and terms < definitions


def _split(text: str, entry: re.Pattern[str], divider: re.Pattern[str]) -> list[_Entry]:
    first, *rest = divider.split(text)
    pieces = [first]
    has_semicolons = sum(between[0] == ";" for between in rest[::2]) * 4 >= len(rest)
    for between, piece in zip(rest[::2], rest[1::2], strict=True):
        found = entry.fullmatch(piece)
        is_in_brackets = pieces[-1].count("(") > pieces[-1].count(")") and ")" in piece
        divides = between[0] == ";" or (found and _is_term(found[1]) and not has_semicolons)
        if found and divides and not is_in_brackets:
            pieces.append(piece)
        else:
            pieces[-1] += between + piece
    matches = [entry.fullmatch(piece) for piece in pieces]
    return [(found[1], found[2]) for found in matches if found] if all(matches) else []


def _entries_of_prose(text: str) -> list[_Entry]:
    """Of "A, b; C, d", of "A = b" and the like. Nothing, unless the whole text is entries."""
    if len(text) > _LONGEST_LIST:
        return []
    readings = [_split(text, *style) for style in _STYLES]
    if spaced := _SPACED_ENTRY.fullmatch(text):
        readings.append([(spaced[1], spaced[2])])
    entries = max(filter(_are_entries, readings), key=len, default=[])
    return [(term, definition.rstrip(".;, ") or definition) for term, definition in entries]


def _entries_after(lead_in: re.Match[str]) -> list[_Entry]:
    entries = _entries_of_prose(lead_in.string[lead_in.end() :])
    return entries if lead_in["mark"] or len(entries) >= _FEWEST_WITHOUT_MARK else []


def _entries_of_row(text: str) -> list[_Entry]:
    cells = [cell for cell in text.split("\t") if cell.strip(" :=–—-")]
    if len(cells) not in (2, 4, 6) or _COLUMN_NAME.fullmatch(cells[0]):
        return []
    entries = [
        (_TERM_END.sub("", term), _DEFINITION_START.sub("", definition))
        for term, definition in zip(cells[::2], cells[1::2], strict=True)
    ]
    return entries if all(len(term) <= 30 for term, _ in entries) else []


def _is_header(row: str) -> bool:
    return row.count("\t") == 1 and bool(_COLUMN_NAME.fullmatch(row.partition("\t")[0]))


def _as_parts(entries: list[_Entry], origin: Part) -> list[Part]:
    texts = ("\t".join(side.replace("\t", " ").strip() for side in entry) for entry in entries)
    return [Part("list_entry", text, page=origin.page) for text in texts]


def with_list_entries(parts: Iterable[Part]) -> Iterator[Part]:
    """The parts, with rows and run-on paragraphs that make up such a list turned into entries."""
    finder = _ListFinder()
    footnotes: list[Part] = []
    floats: list[Part] = []
    for part in parts:
        found = finder.converted(part)
        # At the end, its heading does not seem to head the text around the footnote.
        if part.kind == "note" and len(found) > 1 and found[0].kind == "heading":
            footnotes += found
        elif finder.is_interrupted_by(part) and found == [part]:
            floats += found
        else:
            if floats and found and found[0].kind != "list_entry":
                yield from floats
                floats = []
            yield from found
    yield from floats + footnotes


class _ListFinder:
    def __init__(self) -> None:
        self._in_list = False
        # After a caption or a table, "Abbreviations: ..." is its legend and no list.
        self._under_float = False
        # A table of something else may stand in the middle of the list.
        self._in_other_table = False
        self._page_of_float: int | None = None

    def converted(self, part: Part) -> list[Part]:
        found = [part]
        if part.kind in ("heading", "caption"):
            is_named = is_list_heading(part.text)
            self._in_list = is_named or (self._in_list and part.kind == "caption")
            self._in_other_table = not (is_named or part.text[:3].lower() == "fig")
        elif part.kind == "table_row":
            if self._in_list and not self._in_other_table and _is_header(part.text):
                return []
            found = self._row(part) or found
        elif part.kind in ("paragraph", "note"):
            found = self._prose(part) or found
        kind = found[-1].kind
        if kind in ("caption", "table_row"):
            self._page_of_float = part.page
        self._under_float = kind in ("caption", "table_row") or (
            self._under_float and kind == "note"
        )
        return found

    def is_interrupted_by(self, part: Part) -> bool:
        """On a printed page, a figure or a table may stand between two entries."""
        if not (self._in_list and part.page):
            return False
        if part.kind == "caption":
            return not is_list_heading(part.text)
        return self._in_other_table and part.kind in ("table_row", "note")

    def _row(self, row: Part) -> list[Part]:
        if _is_header(row.text):
            self._in_list, self._in_other_table = True, False
        is_listed = self._in_list and not self._in_other_table
        return _as_parts(_entries_of_row(row.text), row) if is_listed else []

    def _prose(self, part: Part) -> list[Part]:
        text, lead_in = part.text, _LEAD_IN.match(part.text)
        if self._under_float and (part.kind == "note" or (lead_in and lead_in["mark"])):
            return []
        if is_list_heading(text):
            self._in_list, self._in_other_table = True, False
            return [replace(part, kind="heading", level=1)]
        if self._in_list:
            entries = _as_parts(_entries_of_prose(text[lead_in.end() if lead_in else 0 :]), part)
            self._in_list = bool(entries) or len(text) < _LONGEST_DEFINITION
            return entries
        # Further on in a PDF, it may be the legend of a table whose last rows were read as text.
        page = part.page or 1
        if not lead_in or (page > _LAST_PAGE_OF_A_FOOTNOTE and page == self._page_of_float):
            return []
        entries = _as_parts(_entries_after(lead_in), part)
        return entries and [Part("heading", lead_in[1], 1, part.page), *entries]
