"""Making typographic marks blank, so that they stay outside the forms. Offsets do not change."""

import re

import numpy as np

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠ"
_SIGNS = "†‡§¶®™©"
_MARK = re.compile(
    rf"[{_SIGNS}]+"
    # A citation or note, but not the power or charge of "R²", "cm²" or "Ca²⁺".
    rf"|(?:(?<=[^\W\d_]{{3}})|(?<=[A-Z]{{2}})|(?<=[).,]))"
    rf"[{_RAISED}]++(?:[,˒⁻–-][{_RAISED}]++)*+(?![\w⁺⁻+])"
    # Emphasis, and an asterisk for a note, but not that of "T2*" or "HLA-B*27".
    r"|(?<![\w*])[*_]{1,3}(?=[^\W_])"
    r"|(?:(?<=[^\W\d_]{2})|(?<=[).]))[*_]{1,3}(?![\w*])"
    r"|(?<=[^\W_])(?:_{1,2}|\*\*)(?![\w*])"
)
_STARRED = re.compile(r"(?<![\w*])\*[^\W_][^*\n]{0,200}(?<=[^\W_])(\*)(?![\w*])")
_FIRST_CHARACTERS = np.array([*map(ord, _RAISED + _SIGNS)])


def blanked(text: str, points: np.ndarray) -> str:
    """The text without its marks. `points` are its code points."""
    rare = np.flatnonzero((points > 127) | (points == ord("*")) | (points == ord("_")))
    rare = rare[(points[rare] < 128) | np.isin(points[rare], _FIRST_CHARACTERS)]
    spans = set()
    for place in rare.tolist():
        if mark := _MARK.match(text, place):
            spans.add(mark.span())
            if starred := _STARRED.match(text, place):
                spans.add(starred.span(1))
    pieces, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            pieces += text[done:start], " " * (end - start)
            done = end
    return "".join([*pieces, text[done:]])
