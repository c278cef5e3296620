"""Many texts and their candidates, laid out as arrays for the kernels."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from abbrev_core.extraction.candidates.characters import BREAK_CODE, OPENER, STOP_WORDS, encode
from abbrev_core.extraction.candidates.coordination import LONGEST_LINK, Member, coordinated
from abbrev_core.extraction.candidates.layouts import MOST_PARTS, OPENS_BRACKET, Candidate, Proposal
from abbrev_core.extraction.candidates.phrases import find_phrases
from abbrev_core.extraction.candidates.vocabulary import string_bounds, vocabulary
from abbrev_core.extraction.kernels import compiled
from abbrev_core.extraction.kernels.tables import MAX_LONG, MAX_SHORT, SITE, WINDOW
from abbrev_core.records import BLOCK_BREAK, Span

# Kernels look a few characters past either end of a text, and run on over white space.
_PADDING = "\n\n\0\0\n\n"
_END = "\0" * (MAX_SHORT + 1)
# The readings of so many candidates fit in the processor's cache.
_PART = 1000
# No feature of a site depends on text that is further from it than this.
_CONTEXT = 2600
_LONGEST_TITLE = 2000
_GIVEN = ("site", "layout", "short_start", "short_end", "start", "end")


class Batch:
    """One buffer holds the texts and, after them, each window of several fragments, joined.

    Positions are the buffer's. Each candidate has one window. With `within`, the batch has only
    the sites that touch that stretch of each text, and holds only the text around them.
    """

    def __init__(
        self, texts: Sequence[str], within: Span | None = None, function_words: Iterable[str] = ()
    ) -> None:
        self.texts, self._within = texts, within
        self.stop_words = STOP_WORDS.union(function_words)
        stretches = [surroundings(text, within) for text in texts] if within else []
        held = [text[a:b] for text, (a, b) in zip(texts, stretches, strict=False)] or texts
        self._buffer = _PADDING.join(["", *map(_rejoined, held), _END])
        self.codes, self.kinds = encode(self._buffer)
        edges = string_bounds(held) + len(_PADDING) * np.arange(1, len(texts) + 2)
        self.bounds = np.column_stack([edges[:-1], edges[1:] - len(_PADDING)])
        # Where offset 0 of each text is, or would be.
        self.origins = self.bounds[:, 0] - ([start for start, _ in stretches] or 0)
        self._bodies = self.origins + np.fromiter(map(_body_start, texts), int)
        breaks = np.flatnonzero(self.codes == BREAK_CODE)
        self._blocks = np.sort(np.vstack([self.bounds, np.column_stack([breaks + 1, breaks])]), 0)
        self.sites = np.zeros(0, SITE)
        self.windows = np.zeros(0, WINDOW)
        self._further: list[tuple[int, Candidate]] = []
        # What follows the first fragment of a window, by its `rest`.
        self._rests: list[tuple[Span, ...]] = [()]

    def add_brackets(self, extended: bool) -> None:
        """Find every bracket. This comes before any other site is added."""
        most = np.count_nonzero(self.kinds == OPENER)
        sites, stack = np.zeros(most, SITE), np.empty(most, np.int64)
        self.sites = sites[: compiled().find_brackets(self.kinds, self._blocks, stack, sites)]
        self._locate(self.sites)
        windows = np.zeros(len(self.sites) * (2 * MOST_PARTS + 3), WINDOW)
        text = self.codes, self.kinds, self._blocks
        count = compiled().propose(*text, self.sites, vocabulary(), extended, windows)
        self.windows = windows[:count]
        self._further += coordinated(self._buffer, self._close_together(), self.stop_words)
        if extended:
            for start, end in self.bounds.tolist():
                self.add(find_phrases(self._buffer[start:end]), start)

    def add(self, proposals: Iterable[Proposal], origin: int = 0) -> None:
        """Add sites, whose offsets count from this position."""
        sites: list[tuple[int, ...]] = []
        for span, candidates in proposals:
            for short, window, layout in candidates:
                moved = [(start + origin, end + origin) for start, end in (short, *window)]
                site = len(self.sites) + len(sites)
                self._further.append((site, Candidate(moved[0], tuple(moved[1:]), layout)))
            sites.append((span[0] + origin, span[1] + origin, 0, 0, 0))
        if sites:
            self.sites = np.append(self.sites, self._locate(np.array(sites, SITE)))

    def wanted(self) -> np.ndarray:
        """Which sites were asked for, as against those that are only context."""
        if not self._within:
            return np.ones(len(self.sites), bool)
        start, end = (self.origins[self.sites["text"]] + at for at in self._within)
        return (self.sites["start"] < end) & (self.sites["end"] > start)

    def parts(self) -> Iterator[np.ndarray]:
        """The windows, ready for the kernels, a few whole sites at a time."""
        windows = self._all_windows()
        sites = self.sites[windows["site"]]
        windows["text_start"], windows["text_end"] = self.bounds[sites["text"]].T
        block_start, block_end = self._blocks[sites["block"]].T
        shift, end = windows["shift"], windows["end"]
        start = np.maximum(np.maximum(windows["start"], end - MAX_LONG), block_start + shift)
        body = self._bodies[sites["text"]] + shift
        windows["floor"] = windows["start"] = np.where(body < end, np.maximum(start, body), start)
        in_block = (block_start <= windows["short_start"]) & (windows["short_end"] <= block_end)
        in_block &= windows["latest"] - shift <= block_end
        windows = windows[in_block & self.wanted()[windows["site"]]]
        cuts = np.searchsorted(windows["site"], windows["site"][_PART::_PART])
        return (part for part in np.split(windows, cuts) if len(part))

    def spans(self, windows: np.ndarray, starts: np.ndarray) -> list[tuple[Span, tuple[Span, ...]]]:
        """In their own texts: each short form, and the fragments from each start on."""
        offsets, shifts = self.origins[self.sites["text"][windows["site"]]], windows["shift"]
        columns = windows["short_start"], windows["short_end"], starts - shifts
        rows = np.array([*columns, windows["latest"] - shifts]) - offsets
        found: list[tuple[Span, tuple[Span, ...]]]
        found = [((a, b), ((start, end),)) for a, b, start, end in rows.T.tolist()]
        for index in np.flatnonzero(windows["rest"]).tolist():
            (short, first), offset = found[index], int(offsets[index])
            rest = self._rests[windows["rest"][index]]
            found[index] = short, (*first, *((start - offset, end - offset) for start, end in rest))
        return found

    def short_forms(self, windows: np.ndarray) -> set[str]:
        return {self._buffer[a:b] for a, b in windows[["short_start", "short_end"]].tolist()}

    def _locate(self, sites: np.ndarray) -> np.ndarray:
        for field, bounds in (("block", self._blocks), ("text", self.bounds)):
            sites[field] = (
                np.searchsorted(bounds[:, 0], (sites["start"] + sites["end"]) // 2, "right") - 1
            )
        first, last = self._blocks[sites["block"]].T
        sites["start"], sites["end"] = (
            np.maximum(sites["start"], first),
            np.minimum(sites["end"], last),
        )
        return sites

    def _close_together(self) -> Iterator[Member]:
        """The brackets that may be members of a list."""
        windows = self.windows[OPENS_BRACKET[self.windows["layout"]]]
        sites = self.sites[windows["site"]]
        close = sites["start"][1:] - sites["end"][:-1] < LONGEST_LINK
        close &= sites["block"][1:] == sites["block"][:-1]
        chosen = np.append(close, False)[: len(sites)] | np.append(False, close)[: len(sites)]
        columns = sites["start"], sites["end"], *(windows[field] for field in _GIVEN)
        for a, b, site, _, c, d, start, end in np.array(columns).T[chosen].tolist():
            yield Member(site, (a, b), (c, d), (start, end))

    def _all_windows(self) -> np.ndarray:
        self.windows["latest"] = self.windows["end"]
        if not self._further:
            return self.windows
        rows, pieces, spare = [], [], len(self.codes) + len(_PADDING)
        for site, (short, ((start, end), *rest), layout) in self._further:
            shift, latest = 0, end
            if rest:
                if BLOCK_BREAK in self._buffer[end : rest[-1][1]]:
                    continue
                # The character before the window says whether it starts a word.
                joined = " ".join(self._buffer[a:b] for a, b in ((start - 1, end), *rest))
                shift, end = spare + 1 - start, start + len(joined) - 1
                spare += len(joined) + len(_PADDING)
                pieces.append(joined)
                self._rests.append(tuple(rest))
            places = start + shift, end + shift, latest + shift
            rows.append((site, layout, *short, *places, shift, len(pieces) if rest else 0))
        further = np.zeros(len(rows), WINDOW)
        for field, column in zip(
            (*_GIVEN, "latest", "shift", "rest"), np.array(rows).T, strict=True
        ):
            further[field] = column
        codes, kinds = encode(_PADDING.join(["", *pieces, _END]))
        self.codes, self.kinds = np.append(self.codes, codes), np.append(self.kinds, kinds)
        windows = np.concatenate([self.windows, further])
        return windows[np.argsort(windows["site"], kind="stable")]


def surroundings(text: str, within: Span) -> Span:
    """All the text that bears on the sites of a stretch."""
    return max(0, min(within[0], len(text)) - _CONTEXT), min(len(text), within[1] + _CONTEXT)


def _rejoined(text: str) -> str:
    """In tokenised text, the spaces around a hyphen or slash do not part words."""
    return text.replace(" - ", "---").replace(" / ", "///") if " ( " in text else text


def _body_start(text: str) -> int:
    """Where the abstract starts. A line that goes on in lower case was only wrapped."""
    start = text.find("\n", 0, _LONGEST_TITLE) + 1
    return 0 if text[start : start + 1].islower() or BLOCK_BREAK in text[:start] else start
