"""Many texts and their candidates, laid out as arrays for the kernels."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from abbrev_core.extraction.candidates.characters import OPENER, encode
from abbrev_core.extraction.candidates.coordination import LONGEST_LINK, Member, coordinated
from abbrev_core.extraction.candidates.layouts import FIRST, MOST_PARTS, Candidate, Cue
from abbrev_core.extraction.candidates.phrases import find_phrases
from abbrev_core.extraction.candidates.vocabulary import string_bounds, vocabulary
from abbrev_core.extraction.kernels import compiled
from abbrev_core.extraction.kernels.tables import MAX_LONG, MAX_SHORT, SITE, WINDOW
from abbrev_core.records import Span

# Kernels look a few characters past either end of a text, and run on over white space.
_PADDING = "\n\n\0\0\n\n"
_END = "\0" * (MAX_SHORT + 1)
# The readings of so many candidates fit in the processor's cache.
_PART = 1000
_GIVEN = ("site", "layout", "short_start", "short_end", "start", "end")


class Batch:
    """One buffer holds the texts and, after them, each window of several fragments, joined.

    Positions are the buffer's. A site is a bracket or a cue, and each candidate has one window.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self._buffer = _PADDING.join(["", *map(_rejoined, texts), _END])
        self.codes, self.kinds = encode(self._buffer)
        edges = string_bounds(texts) + len(_PADDING) * np.arange(1, len(texts) + 2)
        self.bounds = np.column_stack([edges[:-1], edges[1:] - len(_PADDING)])
        self.sites = np.zeros(0, SITE)
        self.windows = np.zeros(0, WINDOW)
        self._further: list[tuple[int, Candidate]] = []
        # What follows the first fragment of a window, by its `rest`.
        self._rests: list[tuple[Span, ...]] = [()]

    def add_brackets(self, wide: bool) -> None:
        """Find every bracket. This comes before any other cue is added."""
        most = np.count_nonzero(self.kinds == OPENER)
        sites, stack = np.zeros(most, SITE), np.empty(most, np.int64)
        self.sites = sites[: compiled().find_brackets(self.kinds, self.bounds, stack, sites)]
        windows = np.zeros(len(self.sites) * (2 * MOST_PARTS + 3), WINDOW)
        text = self.codes, self.kinds, self.bounds
        self.windows = windows[: compiled().propose(*text, self.sites, vocabulary(), wide, windows)]
        self._further += coordinated(self._buffer, self._close_together())
        if wide:
            self.add_cues(
                (n, cue) for n, text in enumerate(self.texts) for cue in find_phrases(text)
            )

    def add_cues(self, cues: Iterable[tuple[int, Cue]]) -> None:
        """Add cues, each with the number of its text and in that text's offsets."""
        sites: list[tuple[int, ...]] = []
        for number, (span, candidates) in cues:
            offset = int(self.bounds[number, 0])
            for short, window, layout in candidates:
                moved = [(start + offset, end + offset) for start, end in (short, *window)]
                site = len(self.sites) + len(sites)
                self._further.append((site, Candidate(moved[0], tuple(moved[1:]), layout)))
            sites.append((span[0] + offset, span[1] + offset, number, 0))
        if sites:
            self.sites = np.append(self.sites, np.array(sites, SITE))

    def parts(self) -> Iterator[np.ndarray]:
        """The windows, ready for the kernels, a few whole sites at a time."""
        windows = self._all_windows()
        texts = self.sites["text"][windows["site"]]
        windows["text_start"], windows["text_end"] = self.bounds[texts].T
        body = (self.bounds[:, 0] + [*map(_body_start, self.texts)])[texts] + windows["shift"]
        start, end = np.maximum(windows["start"], windows["end"] - MAX_LONG), windows["end"]
        windows["floor"] = windows["start"] = np.where(body < end, np.maximum(start, body), start)
        cuts = np.searchsorted(windows["site"], windows["site"][_PART::_PART])
        return (part for part in np.split(windows, cuts) if len(part))

    def spans(self, windows: np.ndarray, starts: np.ndarray) -> list[tuple[Span, tuple[Span, ...]]]:
        """In their own texts: each short form, and the fragments from each start on."""
        offsets, shifts = windows["text_start"], windows["shift"]
        columns = windows["short_start"], windows["short_end"], starts - shifts
        rows = np.array([*columns, windows["latest"] - shifts]) - offsets
        found: list[tuple[Span, tuple[Span, ...]]]
        found = [((a, b), ((start, end),)) for a, b, start, end in rows.T.tolist()]
        for index in np.flatnonzero(windows["rest"]).tolist():
            (short, first), offset = found[index], int(offsets[index])
            rest = self._rests[windows["rest"][index]]
            found[index] = short, (*first, *((start - offset, end - offset) for start, end in rest))
        return found

    def _close_together(self) -> Iterator[Member]:
        """The brackets that may be members of a list."""
        windows = self.windows[self.windows["layout"] <= FIRST]
        sites = self.sites[windows["site"]]
        close = sites["start"][1:] - sites["end"][:-1] < LONGEST_LINK
        close &= sites["text"][1:] == sites["text"][:-1]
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


def _rejoined(text: str) -> str:
    """In tokenised text, the spaces around a hyphen or slash do not part words."""
    return text.replace(" - ", "---").replace(" / ", "///") if " ( " in text else text


def _body_start(text: str) -> int:
    """Where the abstract starts. A line that goes on in lower case was only wrapped."""
    start = text.find("\n") + 1
    return 0 if text[start : start + 1].islower() else start
