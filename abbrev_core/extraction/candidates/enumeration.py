"""Several short forms in one bracket: "left and right coronary artery (LCA and RCA)"."""

import re
from collections.abc import Iterator

from abbrev_core.extraction.candidates.spelling import spells, stands_out
from abbrev_core.extraction.tables import layouts as c
from abbrev_core.extraction.tables.layouts import Candidate, Proposal, trimmed
from abbrev_core.records import Span

_AND = r",? (?:and/or|and|or|&|versus|vs\.?|to) "
_NAME = r"[^\s,;/()\[\]]{2,14}"
_CONTENT = re.compile(rf"({_NAME}(?:(?:{_AND}|[,;] |/){_NAME}){{1,4}}?)(?:,? respectively)?")
_ALTERNATIVES = re.compile(rf"{_NAME},? or ({_NAME})")
_BETWEEN_NAMES = re.compile(rf"{_AND}|[,;] |/")
_BETWEEN_MEMBERS = re.compile(rf"-?(?:{_AND}|(, ))(?:(?:the|an?) )?")
_WORD = re.compile(r"[^\W_]+")


def enumerated(text: str, bracket: Span, start: int) -> list[Proposal]:
    """A site for each short form, if the words before the bracket list as many things.

    Those words are sought from `start` on.
    """
    content = _CONTENT.fullmatch(text, bracket[0] + 1, bracket[1] - 1)
    if not content:
        return []
    shorts = _between(content.span(1), [*_BETWEEN_NAMES.finditer(text, *content.span(1))])
    if not all(stands_out(text[start:end]) for start, end in shorts):
        return []
    before = trimmed(text, max(start, text.rfind(")", start, bracket[0]) + 1), bracket[0])
    return _members(text, bracket, before, shorts)


def alternatives(text: str, bracket: Span, before: Span) -> list[Proposal]:
    """A site for the second name of "long form (SF or SF)"."""
    found = _ALTERNATIVES.fullmatch(text, bracket[0] + 1, bracket[1] - 1)
    if not (found and stands_out(found[1]) and spells(found[1], text[slice(*before)])):
        return []
    return [Proposal(found.span(1), [Candidate(found.span(1), (before,), c.ALTERNATIVE)])]


def _members(text: str, bracket: Span, before: Span, shorts: list[Span]) -> list[Proposal]:
    names = [text[start:end] for start, end in shorts]
    links = [*_BETWEEN_MEMBERS.finditer(text, *before)][1 - len(shorts) :]
    if len(links) != len(shorts) - 1 or links[-1][1]:
        return []
    # "PET/MRI" is one short form, even after "and".
    if "/" in text[slice(*bracket)] and names[0][0] != names[1][0] and names[0][-1] != names[1][-1]:
        return []
    members, found = _between(before, links), []
    for place, (short, name) in enumerate(zip(shorts, names, strict=True)):
        rivals = [
            Candidate(short, window, layout)
            for window, layout in _windows(text, members, place, len(name))
            if spells(name, " ".join(text[start:end] for start, end in window))
        ]
        if not rivals:
            return []
        found.append(Proposal(short if place else (bracket[0], short[1]), rivals))
    return found


def _between(whole: Span, separators: list[re.Match[str]]) -> list[Span]:
    edges = [whole[0], *(edge for match in separators for edge in match.span()), whole[1]]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _windows(
    text: str, members: list[Span], place: int, letters: int
) -> Iterator[tuple[tuple[Span, ...], int]]:
    """A member alone, with the last one's last words, and with the first one's first words."""
    first = [*_WORD.finditer(text, *members[0])][-letters - 1 :]
    last = [*_WORD.finditer(text, *members[-1])]
    if not first or len(last) > 2 * letters + 2:
        return
    own = members[place] if place else (first[0].start(), members[0][1])
    yield (own,), c.TOGETHER
    if place < len(members) - 1:
        yield from (((own, (word.start(), members[-1][1])), c.SHARED_TAIL) for word in last[1:4])
    if place:
        for word in first[-4:-1]:
            yield ((first[0].start(), word.end()), own), c.SHARED_HEAD
