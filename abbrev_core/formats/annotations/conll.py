"""CoNLL BIO: a token and its tag on each line, and an empty line after each sentence."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from abbrev_core.formats.annotations import links
from abbrev_core.formats.annotations.tokens import tokenise
from abbrev_core.records import Document, Pair, Span

# spaCy's converter knows a document's start by exactly this line.
_DOCUMENT_START = "-DOCSTART- -X- O O\n"


def _tags(tokens: list[Span], pairs: list[Pair]) -> dict[int, str]:
    """A token has one tag, so a pair that contradicts an earlier one is left out."""
    starts = {start: number for number, (start, _) in enumerate(tokens)}
    ends = {end: number for number, (_, end) in enumerate(tokens)}
    tags: dict[int, str] = {}
    for pair in pairs:
        own = {
            number: f"{'I' if number > starts[start] else 'B'}-{links.LONG if at else links.SHORT}"
            for at, (start, end) in enumerate(pair.spans)
            for number in range(starts[start], ends[end] + 1)
        }
        if all(tags.get(number, tag) == tag for number, tag in own.items()):
            tags |= own
    return tags


def _lines(document: Document) -> Iterator[str]:
    text, pairs = document.text, links.standing_pairs(document)
    tokens = tokenise(text, pairs)
    tags = _tags(tokens, pairs)
    yield _DOCUMENT_START
    ended, previous = True, "O"
    for number, (start, end) in enumerate(tokens):
        token, tag = text[start:end], tags.get(number, "O")
        if token.isspace():
            ended = ended or "\n" in token
            continue
        if tag[0] == "I" and previous[2:] != tag[2:]:
            tag = f"B{tag[1:]}"  # Its span began with white space.
        yield f"\n{token}\t{tag}\n" if ended and tag[0] != "I" else f"{token}\t{tag}\n"
        following = text[end : end + 2]
        ended, previous = token in ".?!" and following[:1] == " " and following.isupper(), tag
    yield "\n"


def write(documents: Iterable[Document], stream: BinaryIO) -> None:
    for document in documents:
        stream.write("".join(_lines(document)).encode())
