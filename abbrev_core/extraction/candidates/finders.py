"""Running the finder of each layout over a batch."""

import numpy as np

from abbrev_core.extraction.candidates import lists
from abbrev_core.extraction.candidates.batch import Batch
from abbrev_core.extraction.candidates.coordination import (
    LONGEST_LINK,
    Bracket,
    coordinated,
    nested,
)
from abbrev_core.extraction.candidates.enumeration import alternatives, enumerated
from abbrev_core.extraction.candidates.vocabulary import vocabulary
from abbrev_core.extraction.kernels import compiled
from abbrev_core.extraction.tables import layouts as c
from abbrev_core.extraction.tables.arrays import SITE, WINDOW
from abbrev_core.extraction.tables.characters import (
    BREAK_CODE,
    CLOSER,
    DIGIT,
    EM_DASH,
    LOWER,
    OPENER,
    SPACE,
    UPPER,
)

# So many brackets or capitals go to a kernel at once, which bounds the room kept for results.
_AT_ONCE = 20_000


def find_as_in_paper(batch: Batch) -> None:
    _brackets(batch, extended=False)
    batch.add_rivals(coordinated(batch.buffer, _close_together(batch), batch.stop_words))


def find_in_every_layout(batch: Batch) -> None:
    """Where two finders give the same candidate, the earlier one's stands."""
    text = batch.buffer
    _brackets(batch, extended=True)
    enumerations = _enumerations(batch)
    members = _close_together(batch)
    batch.add_rivals([*coordinated(text, members, batch.stop_words), *nested(text, members)])
    headings = sorted(
        place for word in lists.HEADING_WORDS for place in batch.places(word).tolist()
    )
    batch.add(
        [
            *enumerations,
            *lists.under_headings(text, headings),
            *lists.in_legends(text, _semicolons(batch)),
            *lists.in_lines(text, _line_starts(batch)),
        ]
    )
    _phrases(batch)


def _brackets(batch: Batch, extended: bool) -> None:
    places = np.flatnonzero((batch.kinds == OPENER) | (batch.kinds == CLOSER))
    sites, stack = np.zeros(len(places) // 2, SITE), np.empty(len(places), np.int64)
    sites = sites[: compiled().find_brackets(batch.kinds, places, batch.blocks, stack, sites)]
    text = batch.codes, batch.kinds, batch.blocks
    room = np.empty(min(len(sites), _AT_ONCE) * 4 * c.MOST_PARTS, WINDOW)
    found = [np.zeros(0, np.int64)]
    for start in range(0, len(sites), _AT_ONCE):
        some = sites[start : start + _AT_ONCE]
        count = compiled().propose(*text, some, vocabulary(), extended, room)
        windows = room[:count].view(np.int64).copy().view(WINDOW)
        windows["site"] += start
        found.append(windows.view(np.int64))
    batch.add_arrays(sites, np.concatenate(found).view(WINDOW))


def _enumerations(batch: Batch) -> list[c.Proposal]:
    """The members of an enumeration take the place of their bracket, which is withdrawn."""
    windows = batch.windows.compress(np.isin(batch.windows["layout"], (c.CUT, c.LATER)))
    numbers, firsts = np.unique(windows["site"], return_index=True)
    brackets = batch.sites[["start", "end"]][numbers].tolist()
    befores = windows[["start", "end"]][firsts].tolist()
    found, withdrawn = list[c.Proposal](), []
    for number, bracket, before in zip(numbers.tolist(), brackets, befores, strict=True):
        if members := enumerated(batch.buffer, bracket, before[0]):
            withdrawn.append(number)
        found += members or alternatives(batch.buffer, bracket, before)
    if withdrawn:
        batch.withdraw(withdrawn)
    return found


def _close_together(batch: Batch) -> list[Bracket]:
    """The brackets that may be members of a list, or stand inside another's long form."""
    windows = batch.windows.compress(c.OPENS_BRACKET[batch.windows["layout"]])
    sites = batch.sites.take(windows["site"])
    close = sites["start"][1:] - sites["end"][:-1] < LONGEST_LINK
    close &= sites["block"][1:] == sites["block"][:-1]
    chosen = np.append(close, False)[: len(sites)] | np.append(False, close)[: len(sites)]
    fields = "site", "short_start", "short_end", "start", "end"
    columns = sites["start"], sites["end"], *(windows[field] for field in fields)
    return [
        Bracket(site, (a, b), (short_start, short_end), (start, end))
        for a, b, site, short_start, short_end, start, end in np.array(columns).T[chosen].tolist()
    ]


def _semicolons(batch: Batch) -> list[int]:
    """Those that are soon followed by what may part a term from its definition, and then a word."""
    places = batch.places("; ")
    near = places[:, None] + np.arange(3, 20)
    codes, is_word = batch.codes[near], batch.kinds[near + 3] >= LOWER
    parts = (codes == ord(",")) | (codes == ord(":")) | (codes == ord("=")) | (codes == EM_DASH)
    parts |= (codes == ord("-")) & (batch.kinds[near + 1] == SPACE)
    return [*places[(parts & is_word).any(axis=1)].tolist()]


def _line_starts(batch: Batch) -> list[int]:
    """Where lines start, in the texts that have a tab or more than a title and a body."""
    codes, bounds = batch.codes, batch.bounds
    places = np.flatnonzero((codes == ord("\n")) | (codes == BREAK_CODE) | (codes == ord("\t")))
    texts = np.searchsorted(bounds[:, 0], places, "right") - 1
    is_inside = (texts >= 0) & (places < bounds[texts, 1])
    places, texts = places[is_inside], texts[is_inside]
    is_tab = codes[places] == ord("\t")
    has_lines = np.bincount(texts, 1 + is_tab, len(bounds)) > 1
    # A text that opens with a short form may be nothing but a list.
    opens = has_lines | (batch.kinds[bounds[:, 0] + 1] == UPPER)
    return sorted(np.append(bounds[opens, 0], places[has_lines[texts] & ~is_tab] + 1).tolist())


def _phrases(batch: Batch) -> None:
    kinds = batch.kinds
    # A capital inside a word, or before a digit, marks a short form.
    capitals = np.flatnonzero(kinds == UPPER)
    joined = (batch.codes[capitals - 1] == ord("-")) | (batch.codes[capitals - 1] == ord("&"))
    capitals = capitals[(kinds[capitals - 1] >= DIGIT) | (kinds[capitals + 1] == DIGIT) | joined]
    room = np.empty(3 * min(len(capitals), _AT_ONCE), WINDOW)
    for start in range(0, len(capitals), _AT_ONCE):
        some = capitals[start : start + _AT_ONCE]
        windows = room[: compiled().find_phrases(batch.codes, kinds, some, vocabulary(), room)]
        is_first = np.diff(windows["site"], prepend=-1) > 0
        sites = np.zeros(np.count_nonzero(is_first), SITE)
        sites["start"], sites["end"] = (
            windows["short_start"][is_first],
            windows["short_end"][is_first],
        )
        windows["site"] = np.cumsum(is_first) - 1
        batch.add_arrays(sites, windows)
