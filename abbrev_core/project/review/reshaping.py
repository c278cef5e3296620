"""New spans for a pair. Each function gives None where the result would be no pair."""

import re
from collections.abc import Iterable

from abbrev_core.project.review import words
from abbrev_core.records import Pair, Span, edges, extent, overlap

BRACKETS, _JOINERS = "()[]{}（）", "-‐–,;/"
_OPENING, _CLOSING = r"(\[{（", r")\]}）"
_INSIDE = rf"[^{_OPENING}{_CLOSING};]+"
_WHOLE_DEFINITION = re.compile(rf"(.*\S)\s*[{_OPENING}]({_INSIDE})[{_CLOSING}]?[.,;:]?", re.DOTALL)
_BRACKET_AHEAD = re.compile(rf"\s*[{_OPENING}]([^{_OPENING}{_CLOSING};,]+)")
_TOKEN_BEHIND = re.compile(rf"(\S+)\s*[{_OPENING}]\s*$")
_BRACKET_OPEN, _BRACKET_CLOSE = re.compile(rf"[{_OPENING}]\s*$"), re.compile(rf"\s*[{_CLOSING}]")
_BRACKETED = re.compile(rf"[{_OPENING}][^{_OPENING}{_CLOSING}]*[{_CLOSING}]")
_LONGEST_LIKELY_SHORT_FORM = 12


def pair_of(text: str, short: Span | None, fragments: Iterable[Span | None]) -> Pair | None:
    kept = sorted(fragment for fragment in fragments if fragment)
    if not short or not kept or kept == [short] or any(a >= b for a, b in (short, *kept)):
        return None
    return None if any(map(overlap, kept, kept[1:])) else Pair.at(text, short, kept)


def has_lone_bracket(form: str) -> bool:
    # Innermost first. The kinds may differ, as in the interval "[0, 1)".
    while (shorter := _BRACKETED.sub("", form)) != form:
        form = shorter
    return any(mark in BRACKETS for mark in form)


def with_lone_bracket(pair: Pair) -> str:
    """The form that opens a bracket without closing it, or the reverse; else nothing."""
    return next(filter(has_lone_bracket, pair.forms), "")


def with_edge(text: str, pair: Pair, edge: int, offset: int) -> Pair | None:
    offsets = edges(pair)
    offsets[edge] = offset
    short, *fragments = zip(offsets[::2], offsets[1::2], strict=True)
    return pair_of(text, short, fragments)


def moved(text: str, pair: Pair, edge: int, direction: int, *, by_word: bool) -> Pair | None:
    """A step by word takes along a bracket beside the word, if that closes one in the form."""
    start, is_end = edges(pair)[edge], bool(edge % 2)
    for offset in words.edges_from(text, start, direction, is_end=is_end, by_word=by_word):
        new = with_edge(text, pair, edge, offset)
        if by_word and new and with_lone_bracket(new):
            wider = with_edge(text, pair, edge, offset + (1 if is_end else -1))
            new = wider if wider and not with_lone_bracket(wider) else new
        if not new or new.spans != pair.spans:
            return new
    return None


def swapped(text: str, pair: Pair) -> Pair | None:
    if len(pair.long_spans) > 1:
        return None
    return pair_of(text, pair.long_spans[0], [pair.short_span])


def with_fragment(text: str, pair: Pair, span: Span | None) -> Pair | None:
    """With no span, the word after the pair is added: "left (LV) ventricle"."""
    if not (span := span or words.word_beside(text, extent(pair), 1)):
        return None
    joined = [span, *(fragment for fragment in pair.long_spans if overlap(fragment, span))]
    whole = min(joined)[0], max(end for _, end in joined)
    return pair_of(text, pair.short_span, [whole, *set(pair.long_spans) - set(joined)])


def _with_its_brackets(text: str, span: Span) -> Span:
    """The span and the pair of brackets that it would leave empty."""
    start, end = words.trimmed(text, span, BRACKETS) or span
    before = _BRACKET_OPEN.search(text, max(start - 4, 0), start)
    after = _BRACKET_CLOSE.match(text, end)
    return (min(before.start(), span[0]), max(after.end(), span[1])) if before and after else span


def without(text: str, pair: Pair, span: Span) -> Pair | None:
    """The pair with a stretch cut out of its long form, be it a fragment or the middle of one."""
    first, last = _with_its_brackets(text, span)
    rest: list[Span | None] = []
    for start, end in pair.long_spans:
        if overlap((start, end), (first, last)):
            rest += [
                words.trimmed(text, piece, _JOINERS) for piece in ((start, first), (last, end))
            ]
        else:
            rest.append((start, end))
    return pair_of(text, pair.short_span, rest)


def with_selection(text: str, pair: Pair, anchor: Span, selection: Span) -> Pair | None:
    """A pair that was started from `anchor`, with the selection as one of its forms, or both."""
    short = pair.short_span
    if overlap(selection, short):
        if any(overlap(selection, span) for span in pair.long_spans):
            return from_definition(text, selection)
        inside = words.trimmed(text, selection, BRACKETS)
        return from_definition(text, selection) or pair_of(text, inside, pair.long_spans)
    is_other_form = not overlap(anchor, short) and not overlap(anchor, selection)
    if is_other_form and selection[1] - selection[0] < anchor[1] - anchor[0]:
        return pair_of(text, selection, pair.long_spans)
    return from_two(text, short, selection)


def repeated_at(text: str, old: Pair, new: Pair, repeat: Pair) -> Pair | None:
    """What makes `new` of `old`, done at another place of `old`. None if the words differ there."""
    short_shift = repeat.short_span[0] - old.short_span[0]
    long_shift = repeat.long_spans[0][0] - old.long_spans[0][0]

    def shifted(span: Span) -> Span:
        shift = short_shift if overlap(span, old.short_span) else long_shift
        return max(span[0] + shift, 0), min(span[1] + shift, len(text))

    moved = pair_of(text, shifted(new.short_span), map(shifted, new.long_spans))
    if not moved or moved.forms != new.forms:
        return None
    # "renal failure" may stand at the end of "adrenal failure".
    here, there = ([words.whole_words(text, s) != s for s in pair.spans] for pair in (new, moved))
    return moved if here == there else None


def from_two(text: str, first: Span, second: Span) -> Pair | None:
    """The shorter of two stretches is the short form."""
    short, long = sorted((first, second), key=lambda span: span[1] - span[0])
    return None if overlap(short, long) else pair_of(text, short, [long])


def from_definition(text: str, span: Span) -> Pair | None:
    """The pair in a stretch such as "long form (SF)", if that is what the stretch is."""
    match = _WHOLE_DEFINITION.fullmatch(text, *span)
    if not match or " " not in " ".join(match[0].split()):
        return None
    inside = words.trimmed(text, match.span(2))
    return from_two(text, match.span(1), inside) if inside else None


def from_long_form(text: str, span: Span) -> Pair | None:
    """The pair of a stretch that has something shorter in a bracket after it, or before its own."""
    ahead = _BRACKET_AHEAD.match(text, span[1])
    beside = ahead or _TOKEN_BEHIND.search(text, max(span[0] - 40, 0), span[0])
    short = words.trimmed(text, beside.span(1)) if beside else None
    form = text[span[0] : span[1]]
    wordy = ahead or len(form.split()) > 1 or len(form) > _LONGEST_LIKELY_SHORT_FORM
    return (
        pair_of(text, short, [span])
        if short and wordy and short[1] - short[0] < len(form)
        else None
    )


def with_neighbours(text: str, short: Span) -> list[Pair]:
    """Something to start from when no reading is on offer: a word beside it as the long form."""
    pairs = (pair_of(text, short, [words.word_beside(text, short, way)]) for way in (-1, 1))
    return [pair for pair in pairs if pair]
