"""Marks of notes, citations and emphasis, which stay outside the forms."""

import re
from collections.abc import Iterator

import numpy as np

from abbrev_core.records import Span

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠ"
_SIGNS = "†‡§¶®™©"
_MARK = re.compile(
    rf"[{_SIGNS}]"
    # A citation or note, but not the power or charge of "R²", "cm²" or "Ca²⁺".
    rf"|(?:(?<=[^\W\d_]{{3}})|(?<=[A-Z]{{2}})|(?<=[).,]))"
    rf"[{_RAISED}]++(?:[,˒⁻–-][{_RAISED}]++)*+(?![\w⁺⁻+])"
    # Emphasis, and an asterisk for a note, but not that of "T2*" or "HLA-B*27".
    r"|(?<![\w*])[*_]{1,3}(?=[^\W_])"
    r"|(?:(?<=[^\W\d_]{2})|(?<=[).]))[*_]{1,3}(?![\w*])"
    r"|(?<=[^\W_])(?:_{1,2}|\*\*)(?![\w*])"
)
_STARRED = re.compile(r"(?<![\w*])\*[^\W_][^*\n]{0,200}(?<=[^\W_])(\*)(?![\w*])")
_FIRST_CHARACTERS = frozenset(_RAISED + _SIGNS + "*_")


def find_marks(text: str, points: np.ndarray) -> Iterator[Span]:
    """`points` are the text's code points."""
    for place in np.flatnonzero(
        (points > 127) | (points == ord("*")) | (points == ord("_"))
    ).tolist():
        if text[place] in _FIRST_CHARACTERS and (mark := _MARK.match(text, place)):
            yield mark.span()
            if starred := _STARRED.match(text, place):
                yield starred.span(1)
