"""What can be gold. The door, imports and the window all ask here."""

from bisect import bisect_right
from itertools import combinations

from abbrev_core.records import Document, Mention, Pair, Span, overlap


def fault_of_pair(document: Document, pair: Pair) -> str | None:
    """Why this pair cannot be kept, as the rest of a sentence that begins with it."""
    text = document.text
    if not pair.long_spans or not all(0 <= a < b <= len(text) for a, b in pair.spans):
        return "needs a short form and a long form inside the text"
    if any(_has_space_at_an_edge(text, span) for span in pair.spans):
        return "has white space at an edge"
    if any(overlap(pair.short_span, span) for span in pair.long_spans):
        return "has a short form and a long form that overlap"
    if any(overlap(first, second) for first, second in combinations(pair.long_spans, 2)):
        return "has a long form whose parts overlap"
    if crosses_blocks(document, pair):
        return "reaches from one heading, paragraph or row into another"
    if pair.forms != Pair.at(text, pair.short_span, pair.long_spans).forms:
        return "is not what the text has there"
    return None


def fault_of_mention(document: Document, mention: Mention) -> str | None:
    start, end = mention.span
    if not 0 <= start < end <= len(document.text) or document.text[start:end] != mention.text:
        return "is not what the text has there"
    if _has_space_at_an_edge(document.text, mention.span):
        return "has white space at an edge"
    return None


def crosses_blocks(document: Document, pair: Pair) -> bool:
    first, last = (
        bisect_right(document.blocks, offset, key=lambda block: block.span[0])
        for offset in (min(pair.spans)[0], max(end for _, end in pair.spans) - 1)
    )
    return first != last


def in_words(pair: Pair) -> str:
    return " ".join(f"{pair.short_form} = “{pair.long_form}”".split())


def _has_space_at_an_edge(text: str, span: Span) -> bool:
    return text[span[0]].isspace() or text[span[1] - 1].isspace()
