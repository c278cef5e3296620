"""Many texts and their candidates, laid out as arrays for the kernels."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from abbrev_core.extraction.candidates.encoding import code_points, encode
from abbrev_core.extraction.candidates.marks import find_marks
from abbrev_core.extraction.candidates.vocabulary import STOP_WORDS, string_bounds
from abbrev_core.extraction.tables.arrays import MAX_LONG, MAX_SHORT, SITE, WINDOW
from abbrev_core.extraction.tables.characters import BREAK_CODE, TRADE_MARK
from abbrev_core.extraction.tables.layouts import Candidate, Proposal
from abbrev_core.records import BLOCK_BREAK, Span

# Kernels look a few characters past either end of a text, and run on over white space.
_PADDING = "\n\n\0\0\n\n"
_END = "\0" * (MAX_SHORT + 1)
# The readings of so many candidates fit in the processor's cache.
_PART = 1500
# No feature of a site depends on text that is further from it than this.
_CONTEXT = 2600
_LONGEST_LIST = 30_000
_LONGEST_TITLE = 2000
_GIVEN = ("site", "layout", "short_start", "short_end", "start", "end", "latest", "shift", "rest")


class Batch:
    """One buffer holds the texts and, after them, each window of several fragments, joined.

    Positions are the buffer's. Each candidate has one window. With `within`, the batch holds only
    the text around that stretch, and has readings only for the sites that touch it.
    """

    def __init__(
        self,
        texts: Sequence[str],
        within: Span | None = None,
        function_words: Iterable[str] = (),
        blank_marks: bool = False,
    ) -> None:
        self.texts, self._within = texts, within
        self.stop_words = STOP_WORDS.union(function_words)
        stretches = [surroundings(text, within) for text in texts] if within else []
        held = [text[a:b] for text, (a, b) in zip(texts, stretches, strict=False)] or texts
        self.buffer = _PADDING.join(["", *held, _END])
        points = code_points(self.buffer)
        self.codes, self.kinds = encode(self.buffer, points)
        edges = string_bounds(held) + len(_PADDING) * np.arange(1, len(texts) + 2)
        self.bounds = np.column_stack([edges[:-1], edges[1:] - len(_PADDING)])
        # Where offset 0 of each text is, or would be.
        self.origins = self.bounds[:, 0] - ([start for start, _ in stretches] or 0)
        self._bodies = self.origins + np.fromiter(map(_body_start, texts), int)
        if blank_marks:
            marks = [*find_marks(self.buffer, points)]
            trade_marks = [start for start, _ in marks if self.buffer[start] in "®™"]
            self._overwrite((start, " " * (end - start)) for start, end in marks)
            self.codes[trade_marks] = TRADE_MARK
        self._overwrite(self._rejoined())
        breaks = np.flatnonzero(self.codes == BREAK_CODE)
        self.blocks = np.sort(np.vstack([self.bounds, np.column_stack([breaks + 1, breaks])]), 0)
        self.sites = np.zeros(0, SITE)
        self.windows = np.zeros(0, WINDOW)
        self._withdrawn: list[int] = []
        # The windows of several fragments, joined, and what follows the first fragment of each.
        self._joined: list[str] = []
        self._rests: list[tuple[Span, ...]] = [()]
        self._spare = len(self.buffer) + len(_PADDING)

    def places(self, string: str) -> np.ndarray:
        """Where a string in lower case stands, in any case."""
        codes, size = self.codes, len(self.codes) - len(string)
        hits = codes[:size] == ord(string[0])
        for offset, character in enumerate(string[1:3], 1):
            hits &= codes[offset : size + offset] == ord(character)
        found = np.flatnonzero(hits)
        for offset, character in enumerate(string[3:] if len(found) else "", 3):
            found = found[codes[found + offset] == ord(character)]
        return found

    def add_arrays(self, sites: np.ndarray, windows: np.ndarray) -> None:
        """Add sites, and windows that count them from 0. Candidates already here are left out."""
        for field, bounds in (("block", self.blocks), ("text", self.bounds)):
            middles = (sites["start"] + sites["end"]) // 2
            sites[field] = np.searchsorted(bounds[:, 0], middles, "right") - 1
        first, last = self.blocks[sites["block"]].T
        sites["start"], sites["end"] = (
            np.maximum(sites["start"], first),
            np.minimum(sites["end"], last),
        )
        windows["site"] += len(self.sites)
        windows["latest"] = np.where(windows["rest"], windows["latest"], windows["end"])
        if len(self.windows) and len(windows):
            here, new = np.sort(_identities(self.windows)), _identities(windows)
            is_repeated = here.take(np.searchsorted(here, new), mode="clip") == new
            self._withdrawn += windows["site"][is_repeated].tolist()
        self.sites, self.windows = _appended(self.sites, sites), _appended(self.windows, windows)

    def add(self, proposals: Iterable[Proposal], origin: int = 0) -> None:
        """Add sites whose offsets count from this position, but for those that repeat another."""
        sites, candidates, seen = list[tuple[int, ...]](), [], set()
        for (start, end), rivals in proposals:
            if (identity := (rivals[0].short, rivals[0].window[-1][1])) not in seen:
                seen.add(identity)
                candidates += [(len(sites), candidate) for candidate in rivals]
                sites.append((start + origin, end + origin, 0, 0, 0))
        if sites:
            self.add_arrays(np.array(sites, SITE), self._windows_of(candidates, origin))

    def add_rivals(self, candidates: Iterable[tuple[int, Candidate]]) -> None:
        """Add candidates to sites that are here, each with its site's number."""
        self.windows = _appended(self.windows, self._windows_of(candidates))

    def withdraw(self, sites: list[int]) -> None:
        self._withdrawn += sites
        self.windows = self.windows.compress(self.wanted()[self.windows["site"]])

    def wanted(self) -> np.ndarray:
        """Which sites count: not those that were withdrawn, or that are only context."""
        wanted = np.ones(len(self.sites), bool)
        wanted[self._withdrawn] = False
        if self._within:
            start, end = (self.origins[self.sites["text"]] + at for at in self._within)
            wanted &= (self.sites["start"] < end) & (self.sites["end"] > start)
        return wanted

    def parts(self) -> Iterator[np.ndarray]:
        """The windows, ready for the kernels, a few whole sites at a time."""
        if self._joined:
            codes, kinds = encode(_PADDING.join(["", *self._joined, _END]))
            size = len(self.buffer)
            self.codes = np.append(self.codes[:size], codes)
            self.kinds = np.append(self.kinds[:size], kinds)
        order = np.argsort(self.windows["site"], kind="stable")
        order = order[self.wanted()[self.windows["site"][order]]]
        sites = self.windows["site"][order]
        for part in np.split(order, np.searchsorted(sites, sites[_PART::_PART])):
            if len(windows := self._confined(self.windows.take(part))):
                yield windows

    def spans(self, windows: np.ndarray, starts: np.ndarray) -> list[tuple[Span, tuple[Span, ...]]]:
        """In their own texts: each short form, and the fragments from each start on."""
        offsets, shifts = self.origins[self.sites["text"][windows["site"]]], windows["shift"]
        columns = windows["short_start"], windows["short_end"], starts - shifts
        rows = np.array([*columns, windows["latest"] - shifts]) - offsets
        found: list[tuple[Span, tuple[Span, ...]]]
        found = [((a, b), ((start, end),)) for a, b, start, end in zip(*rows.tolist(), strict=True)]
        for index in np.flatnonzero(windows["rest"]).tolist():
            (short, first), offset = found[index], int(offsets[index])
            rest = self._rests[windows["rest"][index]]
            found[index] = short, (*first, *((start - offset, end - offset) for start, end in rest))
        return found

    def short_forms(self, windows: np.ndarray) -> set[str]:
        return {self.buffer[a:b] for a, b in windows[["short_start", "short_end"]].tolist()}

    def _rejoined(self) -> Iterator[tuple[int, str]]:
        """In tokenised text, the spaces around a hyphen or slash do not part words."""
        texts = np.searchsorted(self.bounds[:, 0], self.places(" ( "), "right") - 1
        for start, end in self.bounds[sorted({*texts.tolist()})].tolist():
            yield start, self.buffer[start:end].replace(" - ", "---").replace(" / ", "///")

    def _overwrite(self, changes: Iterable[tuple[int, str]]) -> None:
        pieces, done = list[str](), 0
        for start, new in sorted(changes):
            if start >= done:
                pieces += self.buffer[done:start], new
                done = start + len(new)
                self.codes[start:done], self.kinds[start:done] = encode(new)
        if pieces:
            self.buffer = "".join([*pieces, self.buffer[done:]])

    def _confined(self, windows: np.ndarray) -> np.ndarray:
        """The windows cut to their sites' blocks, and to the title or the body."""
        sites = self.sites.take(windows["site"])
        windows["site_start"], windows["site_end"] = sites["start"], sites["end"]
        windows["reason"] = sites["reason"]
        windows["text_start"], windows["text_end"] = self.bounds[sites["text"]].T
        block_start, block_end = self.blocks[sites["block"]].T
        shift, end = windows["shift"], windows["end"]
        start = np.maximum(np.maximum(windows["start"], end - MAX_LONG), block_start + shift)
        body = self._bodies[sites["text"]] + shift
        windows["floor"] = windows["start"] = np.where(body < end, np.maximum(start, body), start)
        in_block = (block_start <= windows["short_start"]) & (windows["short_end"] <= block_end)
        in_block &= (windows["latest"] - shift <= block_end) & (windows["start"] < end)
        return windows.compress(in_block)

    def _windows_of(
        self, candidates: Iterable[tuple[int, Candidate]], origin: int = 0
    ) -> np.ndarray:
        rows = []
        for site, (short, ((start, end), *rest), layout) in candidates:
            start, end, shift, number = start + origin, end + origin, 0, 0
            latest = end
            if rest:
                rest = [(a + origin, b + origin) for a, b in rest]
                if BLOCK_BREAK in self.buffer[end : rest[-1][1]]:
                    continue
                # The character before the window says whether it starts a word.
                joined = " ".join([self.buffer[a:b] for a, b in ((start - 1, end), *rest)])
                shift, end, number = (
                    self._spare + 1 - start,
                    start + len(joined) - 1,
                    len(self._rests),
                )
                self._spare += len(joined) + len(_PADDING)
                self._joined.append(joined)
                self._rests.append(tuple(rest))
            places = (
                short[0] + origin,
                short[1] + origin,
                start + shift,
                end + shift,
                latest + shift,
            )
            rows.append((site, layout, *places, shift, number))
        windows = np.zeros(len(rows), WINDOW)
        for field, column in zip(_GIVEN, np.array(rows).T, strict=False):
            windows[field] = column
        return windows


def surroundings(text: str, within: Span) -> Span:
    """All the text that bears on the sites of a stretch."""
    start = min(within[0], len(text)) - _CONTEXT
    # A list of abbreviations is known by its heading, which may be far back.
    while start > max(0, within[0] - _LONGEST_LIST) and "\t" in text[start : start + MAX_LONG]:
        start -= MAX_LONG
    return max(0, start), min(len(text), within[1] + _CONTEXT)


def _appended(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    # numpy joins plain numbers far more quickly than records.
    return np.append(first.view(np.int64), second.view(np.int64)).view(first.dtype)


def _identities(windows: np.ndarray) -> np.ndarray:
    return windows["short_start"] << 32 | windows["end"]


def _body_start(text: str) -> int:
    """Where the abstract starts. A line that goes on in lower case was only wrapped."""
    start = text.find("\n", 0, _LONGEST_TITLE) + 1
    return 0 if text[start : start + 1].islower() or BLOCK_BREAK in text[:start] else start
