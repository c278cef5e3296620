"""Running the finder of each layout over a batch."""

import numpy as np

from abbrev_core.extraction.candidates import layouts as c
from abbrev_core.extraction.candidates import lists
from abbrev_core.extraction.candidates.batch import Batch
from abbrev_core.extraction.candidates.characters import BREAK_CODE, DIGIT, OPENER, UPPER
from abbrev_core.extraction.candidates.coordination import (
    LONGEST_LINK,
    Member,
    coordinated,
    nested,
)
from abbrev_core.extraction.candidates.enumeration import enumerated
from abbrev_core.extraction.candidates.vocabulary import vocabulary
from abbrev_core.extraction.kernels import compiled
from abbrev_core.extraction.kernels.tables import SITE, WINDOW

# So many brackets or capitals go to a kernel at once, which bounds the room kept for results.
_AT_ONCE = 10_000


def find_as_in_paper(batch: Batch) -> None:
    _brackets(batch, extended=False)
    batch.add_rivals(coordinated(batch.buffer, _close_together(batch), batch.stop_words))


def find_in_every_layout(batch: Batch) -> None:
    """Where two finders give the same candidate, the earlier one's stands."""
    text = batch.buffer
    _brackets(batch, extended=True)
    _enumerations(batch)
    members = _close_together(batch)
    batch.add_rivals([*coordinated(text, members, batch.stop_words), *nested(text, members)])
    headings = sorted(place for word in lists.HEADING_WORDS for place in batch.places(word))
    batch.add(
        [
            *lists.under_headings(text, headings),
            *lists.in_legends(text, batch.places("; ")),
            *lists.in_lines(text, _line_starts(batch)),
        ]
    )
    _phrases(batch)


def _brackets(batch: Batch, extended: bool) -> None:
    most = np.count_nonzero(batch.kinds == OPENER)
    sites, stack = np.zeros(most, SITE), np.empty(most, np.int64)
    sites = sites[: compiled().find_brackets(batch.kinds, batch.blocks, stack, sites)]
    text = batch.codes, batch.kinds, batch.blocks
    for start in range(0, len(sites), _AT_ONCE):
        some = sites[start : start + _AT_ONCE]
        windows = np.zeros(len(some) * (2 * c.MOST_PARTS + 3), WINDOW)
        count = compiled().propose(*text, some, vocabulary(), extended, windows)
        batch.add_arrays(some, windows[:count])


def _enumerations(batch: Batch) -> None:
    layouts = batch.windows["layout"]
    numbers = np.unique(batch.windows["site"][(layouts == c.CUT) | (layouts == c.LATER)])
    rows = batch.sites[["start", "end", "block"]][numbers].tolist()
    found = {
        number: own
        for number, (start, end, block) in zip(numbers.tolist(), rows, strict=True)
        if (own := enumerated(batch.buffer, (start, end), int(batch.blocks[block, 0])))
    }
    if found:
        batch.withdraw(list(found))
        batch.add([proposal for own in found.values() for proposal in own])


def _close_together(batch: Batch) -> list[Member]:
    """The brackets that may be members of a list, or stand inside another's long form."""
    windows = batch.windows[c.OPENS_BRACKET[batch.windows["layout"]]]
    sites = batch.sites[windows["site"]]
    close = sites["start"][1:] - sites["end"][:-1] < LONGEST_LINK
    close &= sites["block"][1:] == sites["block"][:-1]
    chosen = np.append(close, False)[: len(sites)] | np.append(False, close)[: len(sites)]
    fields = "site", "short_start", "short_end", "start", "end"
    columns = sites["start"], sites["end"], *(windows[field] for field in fields)
    return [
        Member(site, (a, b), (short_start, short_end), (start, end))
        for a, b, site, short_start, short_end, start, end in np.array(columns).T[chosen].tolist()
    ]


def _line_starts(batch: Batch) -> list[int]:
    """Where lines start, in the texts that have a tab or more than a title and a body."""
    codes, bounds = batch.codes, batch.bounds
    places = np.flatnonzero((codes == ord("\n")) | (codes == BREAK_CODE) | (codes == ord("\t")))
    texts = np.searchsorted(bounds[:, 0], places, "right") - 1
    is_inside = (texts >= 0) & (places < bounds[texts, 1])
    places, texts = places[is_inside], texts[is_inside]
    is_tab = codes[places] == ord("\t")
    has_lines = np.bincount(texts, 1 + is_tab, len(bounds)) > 1
    return sorted(np.append(bounds[has_lines, 0], places[has_lines[texts] & ~is_tab] + 1).tolist())


def _phrases(batch: Batch) -> None:
    kinds = batch.kinds
    # A capital inside a word, or before a digit, marks a short form.
    capitals = np.flatnonzero(kinds == UPPER)
    joined = (batch.codes[capitals - 1] == ord("-")) | (batch.codes[capitals - 1] == ord("&"))
    capitals = capitals[(kinds[capitals - 1] >= DIGIT) | (kinds[capitals + 1] == DIGIT) | joined]
    for start in range(0, len(capitals), _AT_ONCE):
        some = capitals[start : start + _AT_ONCE]
        windows = np.zeros(3 * len(some), WINDOW)
        count = compiled().find_phrases(batch.codes, kinds, some, vocabulary(), windows)
        windows = windows[:count]
        _, firsts, windows["site"] = np.unique(windows["site"], True, True)
        sites = np.zeros(len(firsts), SITE)
        sites["start"], sites["end"] = windows["short_start"][firsts], windows["short_end"][firsts]
        batch.add_arrays(sites, windows)
