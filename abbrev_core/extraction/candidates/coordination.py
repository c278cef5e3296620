"""Shared words, as in "alpha (AR) and beta (BR) receptors" or "kinase 1 (K1) and 2 (K2)"."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from abbrev_core.extraction.tables.layouts import (
    SHARED_HEAD,
    SHARED_TAIL,
    WITHOUT_INNER,
    Candidate,
)
from abbrev_core.records import Span

# What stands between two brackets of a list: a conjunction, then the words of the later member.
_LINK = re.compile(
    r"-?(?:,?\s+(?:and/or|and|or|versus|vs\.?|to|but not)\s+|\s*[,/]\s*)(?:(?:the|an?)\s+)?"
    r"([^\s,;.()]+(?:\s+[^\s,;.()]+){0,2}?)\s*"
)
LONGEST_LINK = 70
_LONGEST_LIST = 12
_TAIL = re.compile(r"[\s-]{1,3}([^\W\d_][\w-]{0,40})(?:\s([^\W\d_][\w-]{0,40}))?")
_REST = re.compile(r"[\s-](?!(?:and|or|to|vs|versus|with|in)\b)((?:[\w-]+\s){0,3}[\w-]+)")
_SPACE = re.compile(r"\s+")
_WORD = re.compile(r"[^\W_]+")


class Bracket(NamedTuple):
    """A bracket that starts with a short form, and the text before it."""

    site: int
    span: Span
    short: Span
    words: Span


def coordinated(
    text: str, brackets: Iterable[Bracket], stop_words: Set[str]
) -> Iterator[tuple[int, Candidate]]:
    """For the members of each list of brackets, the candidates that share a head or a tail."""
    members: list[Bracket] = []
    for bracket in brackets:
        if members and len(members) < _LONGEST_LIST:
            start, end = members[-1].span[1], bracket.span[0]
            if end - start < LONGEST_LINK and (link := _LINK.fullmatch(text, start, end)):
                members.append(Bracket(*bracket[:3], link.span(1)))
                continue
        if len(members) > 1:
            yield from _share(text, members, stop_words)
        members = [bracket]
    if len(members) > 1:
        yield from _share(text, members, stop_words)


def nested(text: str, brackets: Sequence[Bracket]) -> Iterator[tuple[int, Candidate]]:
    """For "left ventricular (LV) hypertrophy (LVH)", the long form without the inner bracket."""
    for inner, outer in pairwise(brackets):
        if text[inner.short[0]] in text[outer.short[0] : outer.short[0] + 2] and (
            rest := _REST.fullmatch(text, inner.span[1], outer.words[1])
        ):
            yield outer.site, Candidate(outer.short, (inner.words, rest.span(1)), WITHOUT_INNER)


def _share(
    text: str, members: list[Bracket], stop_words: Set[str]
) -> Iterator[tuple[int, Candidate]]:
    tail = _TAIL.match(text, members[-1].span[1])
    if tail and tail[1] not in stop_words:
        for member in members:
            yield from (
                (member.site, found) for found in _with_tail(text, member, tail, stop_words)
            )
    # As in "systolic (SBP) and diastolic blood pressure (DBP)".
    start, end = members[-1].words
    for gap in _SPACE.finditer(text, start, end):
        if (tail := _TAIL.fullmatch(text, gap.start(), end)) and tail[1] not in stop_words:
            for member in members[:-1]:
                yield from (
                    (member.site, found) for found in _with_tail(text, member, tail, stop_words)
                )
    for member in members[1:]:
        yield from ((member.site, found) for found in _with_head(text, member, members[0]))


def _with_tail(
    text: str, member: Bracket, tail: re.Match[str], stop_words: Set[str]
) -> Iterator[Candidate]:
    letters = text[member.short[0] + 1 : member.short[1]].removesuffix("s").lower()[-3:]
    for group in (1, 2):
        word = tail[group]
        if word and word not in stop_words and word[0].lower() in letters:
            window = member.words, (tail.start(1), tail.end(group))
            yield Candidate(member.short, window, SHARED_TAIL)


def _with_head(text: str, member: Bracket, first: Bracket) -> Iterator[Candidate]:
    initial = text[member.short[0]].lower()
    if initial != text[first.short[0]].lower() or initial == text[member.words[0]].lower():
        return
    start, end = first.words
    words = list(_WORD.finditer(text, max(start, end - 80), end))
    # The later member takes the place of the first one's last word, or of as many as it has.
    for replaced in sorted({1, len(_WORD.findall(text, *member.words))}):
        if 0 < replaced < len(words):
            window = (start, words[-replaced - 1].end()), member.words
            yield Candidate(member.short, window, SHARED_HEAD)
