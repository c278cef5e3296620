"""Candidates for a short form that a curator points at, whatever stands around it."""

import re
from collections.abc import Set

from abbrev_core.extraction.tables.characters import CLOSERS, OPENERS
from abbrev_core.extraction.tables.layouts import (
    NAMED,
    REACH,
    REVERSED,
    Candidate,
    stretch_before,
    trimmed,
)
from abbrev_core.records import Span

_LEAD_IN = OPENERS + "\"“‘',:;="
_FOLLOWING = re.compile(
    rf"[\"”’']?\s*(?:[{re.escape(OPENERS)}:=]|[,–—-]\s)\s*([^;{re.escape(CLOSERS)}\n]{{2,{REACH}}})"
)
_WORD = re.compile(r"[^\W_]+")
_NEARBY = 1500


def beside(text: str, short: Span) -> list[Candidate]:
    """Long forms that end just before the short form, or that follow it."""
    found = [Candidate(short, (stretch_before(text, short[0], _LEAD_IN),), NAMED)]
    if following := _FOLLOWING.match(text, short[1]):
        start = following.start(1)
        clause = re.split(r"[,.]\s", following[1])[0]
        found.append(Candidate(short, (trimmed(text, start, start + len(clause), "."),), REVERSED))
    return found


def nearby(text: str, short: Span, stop_words: Set[str]) -> list[Candidate]:
    """Long forms that end at any word in the neighbourhood."""
    found = []
    for word in _WORD.finditer(text, max(0, short[0] - _NEARBY), short[1] + _NEARBY):
        floor = short[1] if word.end() > short[0] else 0
        if word.start() >= floor and word[0] not in stop_words:
            window = (max(floor, word.end() - REACH), word.end())
            found.append(Candidate(short, (window,), NAMED))
    return found
