"""Cutting a text into tokens, so that every annotated span is a run of whole ones."""

import re
from collections.abc import Iterable
from itertools import pairwise

from abbrev_core.records import Pair, Span

# Combining accents stay with their letters. A single space is no token; other white space is.
_TOKEN = re.compile(r"[\w\u0300-\u036f]+|\S|[^\S ]\s*|(?<= )\s+")


def tokenise(text: str, pairs: Iterable[Pair]) -> list[Span]:
    spans = [span for pair in pairs for span in pair.spans]
    edges = {0, len(text), *(edge for span in spans for edge in span)}
    # A span that begins or ends with a space needs a token there.
    spaces = {at for a, b in [(0, 1), *spans] for at in (a, b - 1) if text[at : at + 1] == " "}
    edges |= spaces | {at + 1 for at in spaces}
    tokens: list[Span] = []
    for start, end in pairwise(sorted(edges)):
        if start in spaces:
            tokens.append((start, end))
        else:
            tokens += map(re.Match.span, _TOKEN.finditer(text, start, end))
    return tokens
