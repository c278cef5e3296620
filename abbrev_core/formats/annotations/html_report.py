"""One page that shows pairs with their tracks, and uses. It loads nothing and runs nothing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby
from typing import BinaryIO

from abbrev_core.formats.annotations import links
from abbrev_core.formats.fields.citation import CITATION_FIELDS, SCREENED, review_of
from abbrev_core.paths import resource_path
from abbrev_core.records import Concept, Document, Mention, Pair

_HEAD = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Abbreviations</title><style>
{style}</style></head><body>
<h1>Abbreviations</h1>
<p class="legend"><span class="M">M: matched</span> <span class="IG">IG: inner gap</span>
<span class="LG">LG: leading gap</span> <span class="LF">not aligned</span>
<span class="SF">short form</span> <span class="use">use of an acronym</span></p>
"""
_PAIR_COLUMNS = ("Short form", "Long form", "Alignment", "Status", "Curator", "Confidence")
_USE_COLUMNS = ("Acronym", "Sense", "Uses", "Status", "Curator")

# A status, the cells as HTML, and a concept.
_Row = tuple[str, tuple[str, ...], Concept | None]


def _marked_text(document: Document) -> Iterator[str]:
    """The text with a track under each pair. Where pairs overlap, the later layers win."""
    text, pairs = document.text, links.standing_pairs(document)
    steps = [step for pair in pairs for step in pair.alignment]
    layers = [
        *((use.span, "use") for use in document.mentions if use.status != "rejected"),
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


def _pair_row(text: str, pair: Pair) -> _Row:
    track = "".join(
        f'<span class="step"><b>{escape(text[slice(*step.short)])}</b>'
        f'<span class="{step.state}">{escape(words)}</span><i>{step.state}</i></span>'
        for step in pair.alignment
        if (words := text[slice(*step.long)]).strip() or step.short[0] < step.short[1]
    )
    confidence = "" if pair.confidence is None else f"{pair.confidence:.0%}"
    cells = (
        *(escape(pair.short_form), escape(pair.long_form), track or "not aligned"),
        *("accepted by sample" if pair.by_sample else pair.status, escape(pair.curator or "")),
        confidence,
    )
    return pair.status, cells, pair.concept


def _use_rows(uses: Iterable[Mention]) -> Iterator[_Row]:
    """One for all the uses of which the same is said."""
    alike = Counter((u.text, u.answer_in_words, u.status, _who(u), u.concept) for u in uses)
    for (acronym, sense, status, curator, concept), count in alike.items():
        cells = (escape(acronym), escape(sense), f"{count:,}", status, escape(curator))
        yield "" if status == "rejected" else status, cells, concept


def _who(use: Mention) -> str:
    return f"{use.readers} readers" if (use.readers or 0) > 1 else use.curator or ""


def _concept_cell(concept: Concept | None) -> str:
    if concept is None:
        return ""
    if concept.id is None:
        return "<small>no concept fits</small>"
    state = "" if concept.chosen else ", suggested"
    return f"{escape(concept.name)} <small>{escape(concept.id)}{state}</small>"


def _table(columns: Sequence[str], rows: Sequence[_Row]) -> str:
    if any(concept for *_, concept in rows):
        columns = (*columns, "Concept")
    lines = ["<tr>", *(f"<th>{name}</th>" for name in columns), "</tr>"]
    for status, cells, concept in rows:
        shown = (*cells, _concept_cell(concept))[: len(columns)]
        lines += [f'<tr class="{status}">', *(f"<td>{cell}</td>" for cell in shown), "</tr>"]
    return f"<table>{''.join(lines)}</table>" if rows else ""


def _article(document: Document) -> str:
    cited_as = (document.meta.get(name) for name in CITATION_FIELDS)
    status = "screened, not read" if review_of(document) == SCREENED else document.status
    about = " · ".join(str(fact) for fact in (status, *cited_as) if fact and fact != document.id)
    pairs = _table(_PAIR_COLUMNS, [_pair_row(document.text, pair) for pair in document.pairs])
    uses = _table(_USE_COLUMNS, list(_use_rows(document.mentions)))
    return (
        f"<article><h2>{escape(document.id)} <small>{escape(about)}</small></h2>"
        f'<p class="text">{"".join(_marked_text(document))}</p>'
        f"{pairs}{uses}</article>\n"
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
