"""The stretch of text that is shown around a place."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from abbrev_core.records import BLOCK_BREAK, Pair, Span, extent

_WORD, _WHITE = re.compile(r"\S+"), re.compile(r"\s")
_LINE_END = re.compile(f"[\n{BLOCK_BREAK}]")
_CLOSING = re.compile(r"[)\]]\S?")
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


def _start_that_fits(text: str, start: int, fits: Callable[[int], bool], most: int = _REACH) -> int:
    """The earliest start of a word, on the same line, that `fits` allows."""
    floor = max(start - _REACH, 0)
    floor = max([floor, *(end.end() for end in _LINE_END.finditer(text, floor, start))])
    for word in list(_WORD.finditer(text, floor, start))[::-1][:most]:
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


def around(text: str, span: Span, before: int, after: int) -> Excerpt:
    """The span with whole words of at most so many characters before and after it."""
    start, end = span
    first = _start_that_fits(text, start, lambda at: start - at <= before)
    last = _end_that_fits(text, end, lambda at: at - end <= after)
    return Excerpt.of(text, (first, min(last, first + 4 * _REACH)))


def on_one_line(
    text: str, pair: Pair, width: float, column: float, measure: Callable[[str], float]
) -> tuple[Excerpt, float]:
    """What fits in `width`, and its left edge. The long form starts at `column` if it can.

    Where room is short, the long form comes first, then the word before it, then the short form.
    """
    (start, end), (anchor, long_end) = extent(pair), _long_extent(pair)
    dots = measure("… ")
    end = closing.end() if (closing := _CLOSING.match(text, end)) else end

    def length(first: int, last: int) -> float:
        return measure(_WHITE.sub(" ", text[first : min(last, first + _REACH)]))

    def column_to_show(last: int) -> float:
        return width - length(anchor, last) - dots

    word_before = _start_that_fits(text, anchor, lambda at: True, most=1)
    lead = dots + length(min(start, word_before), anchor)
    column = max(min(column, column_to_show(end)), min(lead, column_to_show(long_end)), dots)
    first = _start_that_fits(text, anchor, lambda at: length(at, anchor) + dots <= column + 1)
    left = column - length(first, anchor)

    def fits(at: int) -> bool:
        return at - first <= _REACH and left + length(first, at) + dots <= width + 1

    reached = next(at for at in (end, long_end, anchor) if at == anchor or fits(at))
    last = _end_that_fits(text, reached, fits, _WORDS_AFTER if reached == end else _REACH)
    excerpt = Excerpt.of(text, (first, last))
    return excerpt, left - (dots if excerpt.lead else 0)


def _long_extent(pair: Pair) -> Span:
    return min(pair.long_spans)[0], max(pair.long_spans)[1]


def shows_long_form(excerpt: Excerpt, pair: Pair) -> bool:
    start, end = _long_extent(pair)
    return excerpt.span[0] <= start and end <= excerpt.span[1]
