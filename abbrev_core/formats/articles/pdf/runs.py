"""What stands on a page, and where. This is the only module that reads PDFium's characters."""

import ctypes
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from abbrev_core.formats.articles.pdf.glyphs import SPELLING

# Distances are in ems, that is, in multiples of the font's size.
_WIDEST_SPACE = 0.85
# Less text than this, at another angle than the rest, is a stamp or the label of an axis.
_LEAST_TURNED_TEXT = 300
# PDFium gives a hyphen at a line's end as this, with no line break after it.
_END_HYPHEN = "\x02"
_WORD = re.compile(rf"[^\s{_END_HYPHEN}]+{_END_HYPHEN}?|{_END_HYPHEN}")
_SPELLING = SPELLING | {ord(_END_HYPHEN): "-"}


@dataclass(slots=True)
class Word:
    """Characters of one font and size, in points from the left and the top of upright text."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str
    after_space: bool


class Run:
    """Words that follow each other with no wide gap: a line of one column, or a table's cell."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.left, self.right = words[0].left, max(word.right for word in words)
        self.text = "".join(" " * word.after_space + word.text for word in words).lstrip()
        sizes: Counter[float] = Counter()
        for word in words:
            sizes[word.size] += len(word.text)
        # Superscripts and small capitals may outnumber the letters of the line's own size.
        self.size = max(size for size, count in sizes.items() if count * 3 >= max(sizes.values()))
        self.baseline = next(word.baseline for word in words if word.size == self.size)


@dataclass
class Page:
    """The text of one page that runs in one direction."""

    number: int
    top: float
    bottom: float
    runs: list[Run]


@dataclass(frozen=True, slots=True)
class _Setting:
    font: str
    size: float
    # Quarter turns from upright; None for text at a slant, which is a watermark.
    turns: int | None


def _turned(x: float, y: float, turns: int) -> tuple[float, float]:
    return ((x, -y), (y, x), (-x, y), (-y, -x))[turns]


class _Characters:
    def __init__(self, text_page: Any) -> None:
        self._page = text_page
        count = pdfium.FPDFText_CountChars(text_page)
        codes = (pdfium.FPDFText_GetUnicode(text_page, at) for at in range(count))
        self._text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
        self._settings: dict[bytes, _Setting] = {}
        self._box, self._x, self._y = pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()

    def _object_at(self, at: int) -> bytes:
        return bytes(pdfium.FPDFText_GetTextObject(self._page, at))

    def _setting_at(self, at: int) -> _Setting:
        if (key := self._object_at(at)) not in self._settings:
            matrix, name = pdfium.FS_MATRIX(), ctypes.create_string_buffer(128)
            pdfium.FPDFText_GetMatrix(self._page, at, matrix)
            pdfium.FPDFText_GetFontInfo(self._page, at, name, len(name), None)
            size = pdfium.FPDFText_GetFontSize(self._page, at)
            turns = math.atan2(matrix.b * size, matrix.a * size) / (math.pi / 2)
            height = abs(size * (matrix.a * matrix.d - matrix.b * matrix.c))
            height /= math.hypot(matrix.a, matrix.b) or 1
            is_square = math.isfinite(turns + height) and abs(turns - round(turns)) < 0.05
            self._settings[key] = _Setting(
                name.value.decode("latin-1").rpartition("+")[2],
                max(round(height, 1), 1.0),
                round(turns) % 4 if is_square else None,
            )
        return self._settings[key]

    def _pieces(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """A word, cut where its font or height may change."""
        if self._object_at(start) == self._object_at(end - 1):
            yield start, end
            return
        for _, group in groupby(range(start, end), self._object_at):
            places = list(group)
            yield places[0], places[-1] + 1

    def words(self) -> Iterator[tuple[int, Word]]:
        box = self._box
        for found in _WORD.finditer(self._text):
            for start, end in self._pieces(*found.span()):
                setting = self._setting_at(start)
                text = self._text[start:end].translate(_SPELLING)
                if setting.turns is None or not text:
                    continue
                pdfium.FPDFText_GetCharOrigin(self._page, start, self._x, self._y)
                pdfium.FPDFText_GetLooseCharBox(self._page, end - 1, box)
                left, baseline = _turned(self._x.value, self._y.value, setting.turns)
                right = (box.right, box.top, -box.left, -box.bottom)[setting.turns]
                if not text.isascii():
                    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
                spaced = start == found.start()
                if math.isfinite(left + right + baseline):
                    word = Word(text, left, right, baseline, setting.size, setting.font, spaced)
                    yield setting.turns, word


def _runs(words: list[Word]) -> Iterator[Run]:
    run = words[:1]
    for word in words[1:]:
        last = run[-1]
        em = max(word.size, last.size)
        is_level = abs(word.baseline - last.baseline) < 0.7 * em
        if not (is_level and -1.5 * em < word.left - last.right < _WIDEST_SPACE * em):
            yield Run(run)
            run = []
        run.append(word)
    yield Run(run)


def text_of(text_page: pypdfium2.PdfTextPage, box: tuple[float, ...], number: int) -> list[Page]:
    """The page's main text, then any that is turned, such as a table in landscape."""
    directions: dict[int, list[Word]] = defaultdict(list)
    for turns, word in _Characters(text_page.raw).words():
        directions[turns].append(word)
    left, bottom, right, top = box
    amounts = {turns: sum(len(word.text) for word in words) for turns, words in directions.items()}
    pages: list[Page] = []
    for turns in sorted(amounts, key=lambda turns: -amounts[turns]):
        if not pages or not turns or amounts[turns] >= _LEAST_TURNED_TEXT:
            edges = sorted((_turned(left, top, turns)[1], _turned(right, bottom, turns)[1]))
            pages.append(Page(number, edges[0], edges[1], list(_runs(directions[turns]))))
    return pages


def rows_of(runs: list[Run]) -> list[list[Run]]:
    """The runs that share a baseline, from the top down and from left to right."""
    rows: list[list[Run]] = []
    for run in sorted(runs, key=lambda run: run.baseline):
        first = rows[-1][0] if rows else None
        if first and run.baseline - first.baseline < 0.5 * min(max(first.size, run.size), 12):
            rows[-1].append(run)
        else:
            rows.append([run])
    return [sorted(row, key=lambda run: run.left) for row in rows]
