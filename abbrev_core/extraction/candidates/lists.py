"""Lists of abbreviations: under a heading, in a legend, or one entry to a line or a table's row."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from abbrev_core.extraction.candidates.spelling import spells, stands_out
from abbrev_core.extraction.tables import layouts as c
from abbrev_core.extraction.tables.layouts import Candidate, Proposal, trimmed
from abbrev_core.records import BLOCK_BREAK, Span

# Without their first letters, which makes them quicker to find.
HEADING_WORDS = ("bbreviat", "cronym", "lossary", "omenclature")
_EOL = f"\n{BLOCK_BREAK}\0"
_HEADING = re.compile(
    rf"(?i:bbreviations?|cronyms?|lossary|omenclature)(?:[ /]\w+|\(s\)){{0,6}}?"
    rf"(?P<end> ?:|[.:]?[ \t\r]*(?=[{_EOL}])|\t[^\t{_EOL}]{{1,30}}(?=[{_EOL}])"
    r"|(?<=[sS])\.|(?<=NS) )\s*"
)
_TERM = r"(?=[^\s,;:=]*[^\W\d_])[^\s,;:=\0]{1,20}(?: [^\s,;:=]{1,8})??"
_ACRONYM = r"[^\s,;]{0,9}[A-Z][^\s,;]{0,9}[A-Z][^\s,;]{0,9}"
# A line goes on in the next one if that starts with two words in lower case.
_WRAP = r"\n(?=[a-z-]{4,}[ ;.])"
_ENTRY = re.compile(
    rf"(?:and )?({_TERM}(?<![-–—]))(?: ?[,:=] *| ?[-–—] | [-–—]|[–—])"
    rf"(?=(?:[\d(\[][^\s;]*[ -]?)?[^\W\d_]{{2}}|[^\W\d_][ .-])"
    rf"((?:[^;\t.,{_EOL}]{{1,200}}+|[.,]|{_WRAP}){{1,16}}?)"
    rf"(?: ?;\s*|\.?[ \r]*[{_EOL}]\s?|(?<!\b[A-Z])(\.) (?![a-z])"
    rf"|, (?:and )?(?={_TERM} ?[:=]|{_ACRONYM},))"
)
_VERB = r"(?:denotes|stands|means|indicates|refers|represents|is|are|was|were|and|or) "
_SPACED_ENTRY = re.compile(
    rf"({_TERM})(?<![-–—]) +(?!{_VERB})([^\s\0][^\t{_EOL}]{{2,110}}?)[ \r]*[{_EOL}]\s?"
)
_RUN_ON_ENTRY = re.compile(
    rf"(?:and )?({_ACRONYM})(?<![-–—]) (?!{_VERB})"
    rf"([^\W\d_][^,;=\t{_EOL}]{{2,110}}?)(?:[,;] |\.? *(?=[{_EOL}])|\. )"
)
_ROW = re.compile(rf"([^\t{_EOL}]{{0,400}}\t[^{_EOL}]{{0,2000}})[{_EOL}]\s?")
_CELL = re.compile(r"[^\t]*[^\t\s][^\t]*")
_CLAUSE_START = re.compile(rf"[.:)] |[(\[{_EOL}]")
_SENTENCE = re.compile(r"[a-z]{3}\. [A-Z]|\.$| (?:is|are|was|were) ")
_ORDINARY_WORDS = re.compile(r"[A-Z]?[a-z]{3,}(?: [a-z]+)?")
_REMARK = re.compile(r" \([^()]*\)\.?$")
_GLOSS = re.compile(r"(?:[:.;]| [-–—]) (?:\S+ ){4}")
_EXPLANATION = re.compile(r"(?:An?|The|Any) .*|(?:\S+ ){5}.*\.")
_CAPTION = re.compile(
    r"(?i:table|figure|fig\.?|appendix|section|listing) [A-Z]?[\d.]+\w?|Notes?|Source"
)
_HEADER = re.compile(r"(?i:meaning|definition|description|explanation|full (?:form|name|term))s?")
_LONGEST_TERM = 20
# A word of small letters in a list's first column may be a gene, such as "kanr", up to this size.
_LONGEST_GENE = 6
# A legend's first entry starts one of the last so many clauses before its semicolon.
_MOST_CLAUSES = 4
# A wider table holds data.
_MOST_CELLS = 4


class _ListEntry(NamedTuple):
    term: Span
    definition: Span
    # Where the next entry would start.
    end: int


def under_headings(text: str, places: Iterable[int]) -> Iterator[Proposal]:
    """The entries after each heading. `places` are those of `HEADING_WORDS`, in order."""
    position = 0
    for place in places:
        if place < position or not (heading := _HEADING.match(text, place)):
            continue
        # Wrapped prose may end a line with "acronym", so there a line must be a real heading.
        position, is_sure = heading.end(), text[place - 1].isupper() or ":" in heading["end"]
        is_sure |= any(mark in text[max(0, place - 30) : place] for mark in _EOL)
        while entries := _cells(text, position) or _punctuated(text, position):
            if _CAPTION.fullmatch(text, *entries[0].term):
                break
            is_row = "\t" in text[entries[0].term[1] : entries[0].definition[0]]
            for entry in entries:
                entry = _without_gloss(text, entry)
                is_term = _is_plain_term(text, entry, is_row)
                yield _proposal(text, entry, is_sure and not is_term)
            position = entries[-1].end
        yield from _run_on(text, position)
        run = [*_spaced(text, position)]
        if 2 * sum(_fits(text, entry) for entry in run) > len(run):
            yield from (_proposal(text, e, stands_out(text[slice(*e.term)])) for e in run)
            position = run[-1].end


def in_legends(text: str, semicolons: Iterable[int]) -> Iterator[Proposal]:
    """Runs of entries that semicolons part."""
    position = 0
    for place in semicolons:
        if place >= position and _ENTRY.match(text, place + 2):
            earliest = max(0, place - c.REACH, text.rfind(";", max(0, place - c.REACH), place))
            clauses = [*_CLAUSE_START.finditer(text, earliest, place)][-_MOST_CLAUSES:]
            firsts = (entry for start in clauses for entry in _punctuated(text, start.end()))
            run = [entry for entry in firsts if entry.end == place + 2][-1:]
            position = place + 2
            while entries := _punctuated(text, position):
                run += entries
                position = entries[0].end
                if text[position - 2] not in ";,":
                    break
            if len(run) > 1:
                yield from _unheaded(text, run)


def in_lines(text: str, starts: Iterable[int]) -> Iterator[Proposal]:
    """Rows of tables, and runs of lines that are entries. `starts` are where lines start."""
    position = 0
    for start in starts:
        if start < position:
            continue
        if row := _ROW.match(text, start):
            cells = [trimmed(text, *cell.span()) for cell in _CELL.finditer(text, *row.span(1))]
            for left, right in pairwise(cells) if len(cells) <= _MOST_CELLS else ():
                if _fits(text, entry := _ListEntry(left, right, row.end())):
                    yield _proposal(text, entry, False)
            continue
        yield from _run_on(text, start)
        run: list[_ListEntry] = []
        while entries := _punctuated(text, start) or [*islice(_spaced(text, start), 1)]:
            if not (_fits(text, entries[0]) and text[entries[0].end - 1].isspace()):
                break
            run += entries
            start = entries[0].end
        if len(run) > 1:
            yield from _unheaded(text, run)
            position = start


def _is_plain_term(text: str, entry: _ListEntry, is_row: bool) -> bool:
    """Whether it is a table's header or a word that a glossary explains, and so no abbreviation."""
    if _HEADER.fullmatch(text, *entry.definition):
        return True
    if not _ORDINARY_WORDS.fullmatch(text, *entry.term) or (is_row and _fits(text, entry)):
        return False
    is_explained = _EXPLANATION.fullmatch(text, *entry.definition)
    return not is_row or bool(is_explained) or entry.term[1] - entry.term[0] > _LONGEST_GENE


def _without_gloss(text: str, entry: _ListEntry) -> _ListEntry:
    """Less the sentence that explains it, as in "adverse event: Any harm that …"."""
    if gloss := _GLOSS.search(text, *entry.definition):
        shorter = entry._replace(definition=(entry.definition[0], gloss.start()))
        return shorter if _fits(text, shorter) else entry
    return entry


def _run_on(text: str, position: int) -> Iterator[Proposal]:
    """Entries with nothing between their forms, as in "BMI body mass index, HR heart rate"."""
    run = []
    while entry := _RUN_ON_ENTRY.match(text, position):
        position = entry.end()
        run.append(_ListEntry(entry.span(1), entry.span(2), position))
    if len(run) > 1 and 2 * sum(_fits(text, entry) for entry in run) > len(run):
        yield from _unheaded(text, run)


def _cells(text: str, position: int) -> list[_ListEntry]:
    row = _ROW.match(text, position)
    cells = [trimmed(text, *c.span()) for c in _CELL.finditer(text, *row.span(1))] if row else []
    if not row or len(cells) not in (2, 4):
        return []
    return [_ListEntry(cells[at], cells[at + 1], row.end()) for at in range(0, len(cells), 2)]


def _punctuated(text: str, position: int) -> list[_ListEntry]:
    if not (entry := _ENTRY.match(text, position)):
        return []
    start, end = trimmed(text, *entry.span(2))
    if end - start > c.REACH:
        return []
    # The last entry inside a bracket ends with it.
    if (closer := text.find(")", start, end)) >= 0 and "(" not in text[start:closer]:
        return [_ListEntry(entry.span(1), (start, closer), closer + 1)]
    return [_ListEntry(entry.span(1), (start, end), entry.end())]


def _spaced(text: str, position: int) -> Iterator[_ListEntry]:
    """Lines such as "bp base pair", for as long as they follow one another."""
    while (line := _SPACED_ENTRY.match(text, position)) and not _SENTENCE.search(line[2]):
        if _ORDINARY_WORDS.fullmatch(line[1]) and not spells(line[1], line[2]):
            return
        position = line.end()
        yield _ListEntry(line.span(1), line.span(2), position)


def _forms(text: str, entry: _ListEntry) -> tuple[Span, Span]:
    """The short form and the long form, whichever comes first."""
    term, definition = entry.term, trimmed(text, *entry.definition)
    if (
        definition[1] - definition[0] > 1
        and text[definition[1] - 1] in ".;,"
        and text[definition[1] - 3] != "."
    ):
        definition = definition[0], definition[1] - 1
    first, second = text[slice(*term)], text[slice(*definition)]
    is_turned = len(second) < len(first) and spells(second, first)
    return (definition, term) if is_turned else (term, definition)


def _fits(text: str, entry: _ListEntry) -> bool:
    short, long = (text[start:end] for start, end in _forms(text, entry))
    return len(short) <= min(_LONGEST_TERM, len(long) - 2) and spells(short, long)


def _unheaded(text: str, run: list[_ListEntry]) -> Iterator[Proposal]:
    """Where most entries spell their terms, the run is a list, though no heading says so."""
    terms = [text[slice(*entry.term)] for entry in run]
    sure = [stands_out(term) and _fits(text, e) for term, e in zip(terms, run, strict=True)]
    if len(set(terms)) == 1:
        # Lines that start with the same word, as in a table of contents.
        return
    is_list = sum(sure) >= max(3, 0.6 * len(run))
    for term, entry in zip(terms, run, strict=True):
        if remark := _REMARK.search(text, *entry.definition):
            shorter = entry._replace(definition=(entry.definition[0], remark.start()))
            entry = shorter if _fits(text, shorter) else entry
        is_prose = _SENTENCE.search(text, *entry.definition)
        yield _proposal(text, entry, is_list and stands_out(term) and not is_prose)


def _proposal(text: str, entry: _ListEntry, whole: bool) -> Proposal:
    short, long = _forms(text, entry)
    if short < long:
        layout = c.ENTRY if whole else c.LEGEND
    else:
        layout = c.TURNED_ENTRY if whole else c.APPOSED
    return Proposal((entry.term[0], max(short, long)[1]), [Candidate(short, (long,), layout)])
