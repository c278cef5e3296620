"""One page that shows the pairs with their tracks. It loads nothing and runs nothing."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from typing import BinaryIO

from abbrev_core.formats.annotations import links
from abbrev_core.formats.fields.citation import CITATION_FIELDS, SCREENED, review_of
from abbrev_core.paths import resource_path
from abbrev_core.records import Document, Pair

_HEAD = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Abbreviations</title><style>
{style}</style></head><body>
<h1>Abbreviations</h1>
<p class="legend"><span class="M">M: matched</span> <span class="IG">IG: inner gap</span>
<span class="LG">LG: leading gap</span> <span class="LF">not aligned</span>
<span class="SF">short form</span></p>
"""
_COLUMNS = "".join(
    f"<th>{name}</th>"
    for name in ("Short form", "Long form", "Alignment", "Status", "Curator", "Confidence")
)


def _marked_text(document: Document) -> Iterator[str]:
    """The text with a track under each pair. Where pairs overlap, the later layers win."""
    text, pairs = document.text, links.standing_pairs(document)
    steps = [step for pair in pairs for step in pair.alignment]
    layers = [
        *((step.long, "LG") for step in steps if step.state == "LG"),
        *((span, "LF") for pair in pairs for span in pair.long_spans),
        *((step.long, step.state) for step in steps if step.state != "LG"),
        *((pair.short_span, "SF") for pair in pairs),
    ]
    marks = {at: mark for span, mark in layers for at in range(*span)}
    done = 0
    # Consecutive positions have the same distance from their rank.
    for (mark, _), run in groupby(enumerate(sorted(marks)), lambda n: (marks[n[1]], n[1] - n[0])):
        positions = [at for _, at in run]
        start, end = positions[0], positions[-1] + 1
        yield f'{escape(text[done:start])}<span class="{mark}">{escape(text[start:end])}</span>'
        done = end
    yield escape(text[done:])


def _row(text: str, pair: Pair) -> str:
    track = "".join(
        f'<span class="step"><b>{escape(text[slice(*step.short)])}</b>'
        f'<span class="{step.state}">{escape(words)}</span><i>{step.state}</i></span>'
        for step in pair.alignment
        if (words := text[slice(*step.long)]).strip() or step.short[0] < step.short[1]
    )
    confidence = "" if pair.confidence is None else f"{pair.confidence:.0%}"
    cells = (
        *(escape(pair.short_form), escape(pair.long_form), track or "not aligned"),
        *(pair.status, escape(pair.curator or ""), confidence),
    )
    return f'<tr class="{pair.status}">{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'


def _article(document: Document) -> str:
    cited_as = (document.meta.get(name) for name in CITATION_FIELDS)
    status = "screened, not read" if review_of(document) == SCREENED else document.status
    about = " · ".join(str(fact) for fact in (status, *cited_as) if fact and fact != document.id)
    rows = "".join(_row(document.text, pair) for pair in document.pairs)
    return (
        f"<article><h2>{escape(document.id)} <small>{escape(about)}</small></h2>"
        f'<p class="text">{"".join(_marked_text(document))}</p>'
        f"{rows and f'<table><tr>{_COLUMNS}</tr>{rows}</table>'}</article>\n"
    )


def write(documents: Iterable[Document], stream: BinaryIO) -> None:
    stream.write(_HEAD.format(style=resource_path("report.css").read_text("utf-8")).encode())
    count, pairs = 0, 0
    for document in documents:
        stream.write(_article(document).encode())
        count, pairs = count + 1, pairs + len(document.pairs)
    stream.write(
        f"<footer>Documents: {count:,}. Pairs: {pairs:,}.</footer></body></html>\n".encode()
    )
