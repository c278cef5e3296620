"""Putting an annotation back on its text, when the file counted offsets in another way."""

import re
from collections.abc import Iterable, Iterator, Sequence

from abbrev_core.formats.streams.report import BadRecord
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Span

Spans = tuple[Span, ...]

_SLIP = 2
# How tools join the fragments of one annotation.
_JOINT = re.compile(r"\s*\[\.\.\.\]\s*|\s+")


def within(text: str, spans: Sequence[Span]) -> bool:
    return bool(spans) and all(0 <= start < end <= len(text) for start, end in spans)


def trimmed(text: str, spans: Iterable[Span]) -> Spans:
    """Without the white space that a selection by mouse takes along."""
    held = ((text[start:end], start, end) for start, end in spans)
    return tuple(
        (end - len(words.lstrip()), start + len(words.rstrip()))
        for words, start, end in held
        if words.strip()
    )


def _match_quoted(text: str, spans: Spans, quoted: str) -> bool:
    if not within(text, spans):
        return False
    held = " ".join(text[start:end] for start, end in spans)
    if held == quoted:
        return True
    if len(spans) > 1:
        return _JOINT.sub("", held) == _JOINT.sub("", quoted)
    return _JOINT.sub(" ", held) == _JOINT.sub(" ", quoted)


def from_units(text: str, spans: Spans, encoding: str, width: int) -> Spans:
    """Spans that count the units of an encoding, as spans that count characters."""
    data = text.encode(encoding)

    def characters(units: int) -> int:
        return len(data[: max(units, 0) * width].decode(encoding, "ignore"))

    return tuple((characters(start), characters(end)) for start, end in spans)


def _has_slipped(text: str, start: int, end: int) -> bool:
    """A span such as "(HS" of "(HSP)" cuts a word at one end, and takes a mark at the other."""

    def cuts_word(edge: int) -> bool:
        return 0 < edge < len(text) and text[edge - 1 : edge + 1].isalnum()

    return (cuts_word(start) and not text[end - 1].isalnum()) or (
        cuts_word(end) and not text[start].isalnum()
    )


def _possible_spans(text: str, spans: Spans, quoted: str) -> Iterator[Spans]:
    def with_crlf(offset: int) -> int:
        return offset + text.replace("\r\n", "\0")[:offset].count("\0")

    yield from_units(text, spans, "utf-8", 1)
    yield from_units(text, spans, "utf-16-le", 2)
    yield tuple((with_crlf(start), with_crlf(end)) for start, end in spans)
    for slip in range(-_SLIP, _SLIP + 1):
        yield tuple((start + slip, end + slip) for start, end in spans)
        # An inclusive end, or a length in bytes.
        yield tuple((start + slip, end + slip + 1) for start, end in spans)
        if len(spans) == 1:
            yield ((spans[0][0] + slip, spans[0][0] + slip + len(quoted)),)


def placed(source: Source, text: str, spans: Spans, quoted: str | None) -> Spans:
    """Where the `quoted` words stand: at `spans`, or at the one place that those can mean."""
    shown = ", ".join(f"{start}-{end}" for start, end in spans) or "no offsets"
    if len(spans) > 1:
        spans = tuple((start, end) for start, end in spans if start < end)
    if not quoted:
        if not within(text, spans):
            raise BadRecord(f"the annotation at {shown} is outside the text")
        for start, end in spans:
            if _has_slipped(text, start, end):
                # With no words to go by, it may also be meant so.
                source.warn(f"the annotation {text[start:end][:80]!r} ({shown}) may be misplaced")
        return spans
    if _match_quoted(text, spans, quoted):
        return spans
    found = {
        other
        for other in _possible_spans(text, spans, quoted)
        if _match_quoted(text, other, quoted)
    }
    if not found and text.count(quoted) == 1:
        found = {((text.index(quoted), text.index(quoted) + len(quoted)),)}
    if len(found) != 1:
        why = "could mean several places" if found or quoted in text else "is not in the text"
        raise BadRecord(f"the annotation {quoted[:80]!r} ({shown}) {why}")
    if spans:
        source.counts["annotations moved onto their text"] += 1
    return found.pop()
