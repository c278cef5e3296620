"""The stretch of text that is shown around a pair."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from abbrev_core.records import BLOCK_BREAK, Pair, Span
from abbrev_gui.tracks.marks import extent

_WORD, _WHITE = re.compile(r"\S+"), re.compile(r"\s")
_LINE_END = re.compile(f"[\n{BLOCK_BREAK}]")
_REACH = 300
_WORDS_AFTER = 5


@dataclass(frozen=True)
class Excerpt:
    """`words` is the text at `span` on one line, with an ellipsis at an end where more follows."""

    words: str
    span: Span
    # Where the span begins in `words`.
    lead: int

    @classmethod
    def of(cls, text: str, span: Span) -> "Excerpt":
        start, end = span
        before = "… " if start > 0 and not _LINE_END.match(text, start - 1) else ""
        after = " …" if end < len(text) and not _LINE_END.match(text, end) else ""
        return cls(before + _WHITE.sub(" ", text[start:end]) + after, span, len(before))

    def index(self, offset: int) -> int:
        """Where an offset of the text, or the nearest that is shown, lies in `words`."""
        return min(max(offset, self.span[0]), self.span[1]) - self.span[0] + self.lead


def _start_that_fits(text: str, start: int, fits: Callable[[int], bool]) -> int:
    """The earliest start of a word, on the same line, that `fits` allows."""
    floor = max(start - _REACH, 0)
    floor = max([floor, *(end.end() for end in _LINE_END.finditer(text, floor, start))])
    for word in reversed(list(_WORD.finditer(text, floor, start))):
        if not fits(word.start()):
            break
        start = word.start()
    return start


def _end_that_fits(text: str, end: int, fits: Callable[[int], bool], most: int = _REACH) -> int:
    line_end = _LINE_END.search(text, end, end + _REACH)
    words = _WORD.finditer(text, end, line_end.start() if line_end else end + _REACH)
    for word in list(words)[:most]:
        if not fits(word.end()):
            break
        end = word.end()
    return end


def around(text: str, pair: Pair, before: int, after: int) -> Excerpt:
    """The pair with whole words of at most so many characters before and after it."""
    start, end = extent(pair)
    first = _start_that_fits(text, start, lambda at: start - at <= before)
    last = _end_that_fits(text, end, lambda at: at - end <= after)
    return Excerpt.of(text, (first, min(last, first + 4 * _REACH)))


def on_one_line(
    text: str, pair: Pair, width: float, column: float, measure: Callable[[str], float]
) -> tuple[Excerpt, float]:
    """What fits in `width`, and its left edge. The long form starts at `column` if it can."""
    (start, end), anchor = extent(pair), pair.long_spans[0][0]
    dots = measure("… ")

    def length(first: int, last: int) -> float:
        return measure(_WHITE.sub(" ", text[first : min(last, first + _REACH)]))

    # Room for a closing bracket is kept, and the short form goes before any context.
    column = max(min(column, width - length(anchor, end + 1) - dots), length(start, anchor) + dots)
    first = _start_that_fits(text, start, lambda at: length(at, anchor) + dots <= column)
    left = column - length(first, anchor)

    def fits(at: int) -> bool:
        return left + length(first, at) + dots <= width

    if fits(end):
        last = _end_that_fits(text, end, fits, _WORDS_AFTER)
    else:
        last = _end_that_fits(text, start, lambda at: at < end and fits(at))
    excerpt = Excerpt.of(text, (first, last))
    return excerpt, left - (dots if excerpt.lead else 0)


def shows_whole(excerpt: Excerpt, pair: Pair) -> bool:
    start, end = extent(pair)
    return excerpt.span[0] <= start and end <= excerpt.span[1]
