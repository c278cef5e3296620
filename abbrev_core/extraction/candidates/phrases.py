"""Definitions without a bracket of their own: "hereafter SF", and lists of abbreviations."""

import re
from collections.abc import Iterator

from abbrev_core.extraction.candidates.layouts import (
    ENTRY,
    INSIDE,
    LISTED,
    NAMED,
    REACH,
    Candidate,
    Proposal,
    stretch_before,
    trimmed,
)
from abbrev_core.extraction.candidates.vocabulary import NAMING_WORDS

_QUOTES = "\"“”‘’'«»"
_NAMING = rf"(?:(?:{'|'.join(map(re.escape, NAMING_WORDS))})[,:]?\s{{1,3}})"
_SHORT_FORM = rf"[{_QUOTES}]?([^\s,;:()\[\]{_QUOTES}]{{1,20}}\w)"
_HINTS = ("hereafter", "herein", "henceforth", "bbreviat", "referred to", "for short", "BBREVIAT")
_PHRASE_LENGTH = 130
_PHRASES = (
    re.compile(
        rf"(?<=[\w,)\]{_QUOTES}])\s{{1,3}}(?:(?:which|that|is|are|will|be|often|usually)\s){{0,3}}"
        rf"{_NAMING}{{0,2}}?(?=here(?:after|in)|henceforth|abbreviated|referred\sto)"
        rf"{_NAMING}{{1,6}}{_SHORT_FORM}"
    ),
    re.compile(rf"(?<=[\w,)])\s(?:or\s|(?<=,\s)){_SHORT_FORM}[{_QUOTES}]?\sfor\sshort\b"),
)
_LIST_HEADING = re.compile(
    r"(?:[Aa]bbreviations?|ABBREVIATIONS?)(?:\s\w+){0,5}\s?(?::|(?<=[sS])[.\n])\s*"
)
_LIST_ENTRY = re.compile(
    r"(?:and\s)?((?=\S*[^\W\d_])[^\s,;:=]{1,20}(?: [^\s,;:=]{1,8})??)"
    r"(?:\s?[,:=]\s*|\s[-–—]\s|\t)([^;\n]{2,200}?)"
    r"(?:\s?[;\n]\s*|\.?\s{0,3}$|(\.)\s|,\s(?=[^\s,;:=]{1,20}\s?[:=]|[^\s,;]{0,9}[A-Z]{2}\S{0,9},))"
)
_ACRONYM = r"(?=[^\s,;]{0,9}[A-Z][^\s,;]{0,9}[A-Z])[^\s,;()]{2,20}"
_WORDS = r"[^\s,;()]{0,9}[a-z]{3}[^,;()]{2,80}"
_LATER_ENTRY = re.compile(
    rf"; (?=[^,;()]{{2,90}}, [^,;()]{{2,90}}[;)])"
    rf"(?:({_WORDS}), ({_ACRONYM})|({_ACRONYM}), ({_WORDS}))(?=[;)])"
)


def find_phrases(text: str) -> list[Proposal]:
    proposals = [*_later_entries(text)] if ";" in text else []
    for hint in _HINTS:
        if hint in text:
            return [*proposals, *_namings(text), *_list_entries(text)]
    return proposals


def _later_entries(text: str) -> Iterator[Proposal]:
    """A bracket yields one pair, so each "; long form, SF" or "; SF, long form" in it is a site."""
    for entry in _LATER_ENTRY.finditer(text):
        before = text[max(0, entry.start() - REACH) : entry.start()]
        if before.rfind("(") > before.rfind(")"):
            short, long, layout = (2, 1, INSIDE) if entry[1] else (3, 4, LISTED)
            found = Candidate(entry.span(short), (entry.span(long),), layout)
            yield Proposal(trimmed(text, *entry.span(), ";"), [found])


def _namings(text: str) -> Iterator[Proposal]:
    # The patterns are slow, and can match only near a hint.
    start = min(text.find(hint) for hint in _HINTS if hint in text) - _PHRASE_LENGTH
    end = max(map(text.rfind, _HINTS)) + _PHRASE_LENGTH
    for phrase in _PHRASES:
        for match in phrase.finditer(text, max(0, start), end):
            # Inside a bracket, the phrase is read with the bracket.
            before = text[max(0, match.start() - 30) : match.start()]
            if before.count("(") <= before.count(")") and not match[1][1:].islower():
                window = stretch_before(text, match.start(), _QUOTES + ",")
                yield Proposal(
                    trimmed(text, *match.span()), [Candidate(match.span(1), (window,), NAMED)]
                )


def _list_entries(text: str) -> Iterator[Proposal]:
    position = 0
    while heading := _LIST_HEADING.search(text, position):
        position = heading.end()
        while entry := _LIST_ENTRY.match(text, position):
            window = trimmed(text, *entry.span(2), ".")
            yield Proposal(
                (entry.start(1), window[1]), [Candidate(entry.span(1), (window,), ENTRY)]
            )
            position = entry.end()
            if entry[3] and not _LIST_ENTRY.match(text, position):
                break
