"""Stepping through a text by word and by character."""

import re
from collections.abc import Iterator
from sys import maxsize
from unicodedata import combining

from abbrev_core.records import Span


def _in_word(text: str, offset: int) -> bool:
    return 0 <= offset < len(text) and (text[offset].isalnum() or bool(combining(text[offset])))


def _is_edge(text: str, offset: int, *, is_end: bool, by_word: bool) -> bool:
    inner, outer = (offset - 1, offset) if is_end else (offset, offset - 1)
    if by_word:
        return _in_word(text, inner) and not _in_word(text, outer)
    return 0 <= inner < len(text) and not text[inner].isspace()


def edges_from(
    text: str, offset: int, direction: int, *, is_end: bool, by_word: bool = True
) -> Iterator[int]:
    """The places beyond `offset` where a form could start or end. None is on white space."""
    places = range(offset + direction, len(text) + 1 if direction > 0 else -1, direction)
    return (at for at in places if _is_edge(text, at, is_end=is_end, by_word=by_word))


def nearest_edge(text: str, offset: int, *, is_end: bool, by_word: bool) -> int:
    sides = (edges_from(text, offset - way, way, is_end=is_end, by_word=by_word) for way in (1, -1))
    found = [edge for side in sides if (edge := next(side, None)) is not None]
    return min(found, key=lambda edge: abs(edge - offset), default=offset)


def trimmed(text: str, span: Span, also: str = "") -> Span | None:
    """The span without white space, or any of `also`, at its ends; None if nothing is left."""
    start, end = span
    while start < end and (text[start].isspace() or text[start] in also):
        start += 1
    while start < end and (text[end - 1].isspace() or text[end - 1] in also):
        end -= 1
    return (start, end) if start < end else None


def whole_words(text: str, span: Span, reach: int = maxsize) -> Span:
    """The span widened to the ends of its words, by at most `reach` characters on each side."""
    start, end = span
    while _in_word(text, start) and _in_word(text, start - 1) and span[0] - start < reach:
        start -= 1
    while _in_word(text, end - 1) and _in_word(text, end) and end - span[1] < reach:
        end += 1
    return start, end


def word_beside(text: str, span: Span, direction: int) -> Span | None:
    """The word after the span (direction 1) or before it (-1)."""
    if direction > 0:
        start = next(edges_from(text, span[1] - 1, 1, is_end=False), None)
        return None if start is None else whole_words(text, (start, start + 1))
    end = next(edges_from(text, span[0] + 1, -1, is_end=True), None)
    return None if end is None else whole_words(text, (end - 1, end))


def uses_of(text: str, form: str) -> list[Span]:
    """Where a short form, or its plural, stands as a word of its own."""
    whole = re.compile(rf"{re.escape(form)}s?(?![^\W_])")
    found = (match.span() for match in whole.finditer(text))
    return [span for span in found if not _in_word(text, span[0] - 1)]
