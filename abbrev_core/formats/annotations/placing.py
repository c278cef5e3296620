"""Finding where a text defines a pair that came without offsets."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from abbrev_core.records import BLOCK_BREAK, Pair, Span

Spans = tuple[Span, ...]

# Programs swap these for their plain likenesses; Ab3P writes an underscore as a hyphen. "İ" alone
# grows longer in lower case.
_LIKENESSES = dict(zip("‐‑‒–—−_‘’′“”İ", "-------'''\"\"i", strict=True))
_OPENS_A_BRACKET = re.compile(r"[^\w.;]{0,3}[(\[{（]\W{0,3}")
# What may stand between the parts of a long form, as in "hepatitis B and C virus".
_COORDINATION = re.compile(r"\b(and|or)\b|[,/()]")
# Between two letters or digits. Scripts without capitals may have no spaces between their words.
_IN_A_WORD = re.compile(r"(?<=[^\W\u0e00-\U0010ffff])[^\W\u0e00-\U0010ffff]")
_WIDEST_GAP = 60
_LONGEST_FORM = 500


def unplaced(short_form: str, long_form: str) -> Pair:
    return Pair(short_form, long_form, (0, 0), ())


# A text is asked about once for each of its pairs.
@lru_cache(maxsize=4)
def _plain(text: str) -> str:
    """In lower case, and of the same length."""
    for sign, likeness in _LIKENESSES.items():
        text = text.replace(sign, likeness)
    return text.lower()


def _as_spelled(text: str, form: str) -> Iterator[Span]:
    start = text.find(form)
    while start >= 0:
        yield start, start + len(form)
        start = text.find(form, start + 1)


def _however_spaced(text: str, form: str) -> Iterator[Span]:
    pattern = r"\s*".join(map(re.escape, "".join(form.split())))
    return (found.span() for found in re.finditer(pattern, text))


def _whole_words(text: str, spans: Iterator[Span]) -> list[Span]:
    cuts = _IN_A_WORD.match
    return [(a, b) for a, b in spans if not (cuts(text, a) or cuts(text, b))]


def _in_two_parts(text: str, form: str) -> Iterator[Spans]:
    words = form.split()
    for cut in range(1, len(words)):
        tails = _whole_words(text, _as_spelled(text, " ".join(words[cut:])))
        for head in _whole_words(text, _as_spelled(text, " ".join(words[:cut]))):
            after = bisect_left(tails, (head[1], 0))
            for tail in tails[after : after + 1]:
                gap = head[1], tail[0]
                if gap[1] - gap[0] <= _WIDEST_GAP and _COORDINATION.search(text, *gap):
                    yield head, tail


def _readings(text: str, shorts: list[Span], longs: list[Spans]) -> list[tuple[Span, Spans]]:
    """Each long form with the short forms next to it, after the stretch that lies between."""
    found = []
    for fragments in longs:
        start, end = fragments[0][0], fragments[-1][1]
        inside, after = (bisect_left(shorts, (edge, 0)) for edge in (fragments[0][1], end))
        before = bisect_left(shorts, (start, 0))
        for short in (*shorts[inside : after + 1], *shorts[max(before - 1, 0) : before]):
            is_apart = all(short[1] <= a or b <= short[0] for a, b in fragments)
            if is_apart and text.find(BLOCK_BREAK, min(start, short[0]), max(end, short[1])) < 0:
                gap = (short[1], start) if short[1] <= start else (min(end, short[0]), short[0])
                found.append((gap, (short, *fragments)))
    return found


def places(text: str, short_form: str, long_form: str) -> list[Pair]:
    """The pair wherever one form is in a bracket after the other, or else where they are nearest.

    Case and spacing do not count. There is no place if the text lacks the words.
    """
    plain, short, long = _plain(text), _plain(short_form).strip(), _plain(long_form).strip()
    if not (short and long) or len(short) + len(long) > _LONGEST_FORM:
        return []
    # A spelling as it is given nearly always fits, and is far quicker to look for.
    for search in (_as_spelled, _however_spaced):
        shorts = _whole_words(plain, search(plain, short))
        longs: list[Spans] = [(span,) for span in _whole_words(plain, search(plain, long))]
        readings = _readings(plain, shorts, longs)
        if defining := [s for gap, s in readings if _OPENS_A_BRACKET.fullmatch(plain, *gap)]:
            # Of "A (B) ... B (A)" or "B (A) (B)", each short form gives one pair.
            firsts = {spans[0]: spans for spans in reversed(defining)}
            return [Pair.at(text, spans[0], spans[1:]) for spans in sorted(firsts.values())]
    # The very spelling comes first: the word "as" is not the short form "AS".
    exact = [span for span in shorts if text[slice(*span)] == short_form]
    nearest = _nearest(plain, exact, longs, long) or _nearest(plain, shorts, longs, long)
    return [Pair.at(text, nearest[0], nearest[1:])] if nearest else []


def _nearest(text: str, shorts: list[Span], longs: list[Spans], long_form: str) -> Spans:
    if not shorts:
        return ()
    parted = _readings(text, shorts, [*_in_two_parts(text, long_form)])
    readings = _readings(text, shorts, longs)
    readings += [(gap, spans) for gap, spans in parted if gap[1] - gap[0] <= _WIDEST_GAP]
    return min(((end - start, spans) for (start, end), spans in readings), default=(0, ()))[1]
