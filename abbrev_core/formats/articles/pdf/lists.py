"""Finding the lines of the authors' list of abbreviations, and where each term ends."""

import re
from collections import Counter
from itertools import groupby

from abbrev_core.formats.articles.authors_list import is_list_heading
from abbrev_core.formats.articles.pdf.lines import Line

_SENTENCES = re.compile(r"[a-z]{3}\. (?:[A-Z][a-z]+ [a-z]+ )|^(?:The|We|In|This) [a-z]+ (?!abbrev)")
_LONGEST_LIST = 400
_LONGEST_TERM = 25
# In points: how far from a tab stop a word may begin.
_SLIP = 0.5


def arrange_lists(columns: list[list[Line]]) -> None:
    """Changes the lines, so that an entry's term and definition are the cells of one."""
    _mark([line for lines in columns for line in lines])
    for lines in columns:
        listed = [line for line in lines if line.is_listed]
        # With semicolons, the entries run on in a paragraph.
        if listed and sum(";" in line.text for line in listed) < len(listed) / 3:
            _lift_centred_terms(lines)
            listed = [line for line in lines if line.is_listed]
            if stops := _tab_stops(listed):
                _cut_at_stops(listed, stops)
            else:
                _cut_at_change_of_font(listed)


def _mark(lines: list[Line]) -> None:
    """A list runs from its heading to the next line in larger type or in the heading's font."""
    for at, heading in enumerate(lines[:-1]):
        if not is_list_heading(heading.text):
            continue
        first = lines[at + 1]
        for line in lines[at + 1 : at + _LONGEST_LIST]:
            is_set_alike = line.fonts.keys() == heading.fonts.keys() != first.fonts.keys()
            if line.size > 1.05 * first.size or is_set_alike or _SENTENCES.search(line.text):
                break
            line.is_listed = line.size > 0.95 * first.size


def _lift_centred_terms(lines: list[Line]) -> None:
    """Where each term stands level with the middle of its definition, moves it to the top."""
    listed = [line for line in lines if line.is_listed]
    # Only a term between the two lines of a definition shows that the list is set so.
    starts = (
        above.left - _SLIP
        for above, term, below in zip(listed, listed[1:], listed[2:], strict=False)
        if term.right < above.left
        and abs(above.left - below.left) < _SLIP
        and below.baseline - above.baseline < 1.7 * term.size
    )
    if (start := next(starts, None)) is None:
        return
    above: list[Line] = []
    owed = 0
    for line in listed:
        if line.left < start:
            term = [word for word in line.words if word.left < start]
            if above and sum(len(word.text) for word in term) <= _LONGEST_TERM:
                above[0].set_cells([term, above[0].words])
                if rest := line.words[len(term) :]:
                    line.set_cells([rest])
                else:
                    lines.remove(line)
            # As many lines of its definition follow a term as come before it.
            above, owed = [], len(above)
        elif owed:
            owed -= 1
        else:
            above.append(line)


def _tab_stops(lines: list[Line]) -> list[float]:
    """Where cells begin, though after the widest terms the gap may be no more than a space."""
    cells = Counter(round(start, 1) for line in lines for start in line.cell_starts[1:])
    words = Counter(
        round(word.left, 1) for line in lines for word in line.words[1:] if word.after_space
    )
    stops = [start for start, count in cells.items() if count >= max(2, len(lines) / 5)]
    shared = [start for start, count in words.items() if count >= max(3, 0.6 * len(lines))]
    # Later words line up wherever definitions begin alike.
    return stops + sorted(shared + stops)[:1]


def _cut_at_stops(lines: list[Line], stops: list[float]) -> None:
    for line in lines:
        cells = [line.words[:1]]
        for word in line.words[1:]:
            if any(abs(word.left - stop) < _SLIP for stop in stops):
                cells.append([])
            cells[-1].append(word)
        # A lone cell that begins at a stop goes on with a definition, whatever gaps it has.
        if len(cells) > 1 or any(abs(line.left - stop) < _SLIP for stop in stops):
            line.set_cells(cells)


def _cut_at_change_of_font(lines: list[Line]) -> None:
    """Where the terms are bold or italic, and only a space follows each."""
    usual = sum((line.fonts for line in lines), Counter[str]()).most_common(1)[0][0]
    cuts = {}
    for line in lines:
        is_usual, group = next(groupby(line.words, lambda word: word.font == usual))
        term = list(group)
        is_short = sum(len(word.text) for word in term) <= _LONGEST_TERM
        if not is_usual and is_short and len(term) < len(line.words):
            cuts[line] = len(term)
    if len(cuts) >= max(2, len(lines) / 2):
        for line, at in cuts.items():
            line.set_cells([line.words[:at], line.words[at:]])
