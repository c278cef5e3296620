"""What each format cannot hold, counted so that an export can say so beforehand."""

import re
from collections import Counter
from itertools import pairwise

from abbrev_core.formats.fields.citation import SCREENED, review_of
from abbrev_core.records import Document

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

_SPANS_ONLY = ("doccano", "prodigy", "label-studio")
WITHOUT_SENSES = ("conll", *_SPANS_ONLY)
_WITH_SENSES = ("bioc-xml", "bioc-json", "brat")
_ANNOTATED = _WITH_SENSES + WITHOUT_SENSES
_TABLES = ("csv", "tsv", "xlsx")
_LISTS = (*_TABLES, "html")

# A trait, the formats that it troubles, and what becomes of it there.
_LOSSES = (
    (
        "fragments",
        _SPANS_ONLY,
        "Long forms in fragments, written as spans with a FRAGMENT relation",
    ),
    ("fragments", ("conll",), "Long forms in fragments, each tagged as a form of its own"),
    ("overlaps", ("conll",), "Documents with overlapping pairs, of which the first is tagged"),
    (
        "overlaps",
        ("doccano",),
        "Documents with overlapping pairs, for which the project must allow overlap",
    ),
    (
        "astral",
        ("doccano",),
        "Documents with emoji or the like, after which doccano may shift spans",
    ),
    ("control", ("bioc-xml",), "Documents with control characters, which XML must write as spaces"),
    ("rejected", _ANNOTATED, "Rejected pairs, left out"),
    ("suggested", ("conll",), "Open suggestions, tagged as if they were gold"),
    (
        "curators",
        WITHOUT_SENSES,
        "Documents of several curators, whose pairs are written together",
    ),
    (
        "remarks",
        _ANNOTATED + _LISTS,
        "Documents with notes, flags or rulings, written without them",
    ),
    ("uses", WITHOUT_SENSES, "Uses of acronyms and their senses, left out"),
    (
        "uses finished",
        _WITH_SENSES,
        "Documents whose uses are finished, which only JSONL can bring back as such",
    ),
    ("concepts", WITHOUT_SENSES, "Links to concepts, left out"),
    (
        "candidates",
        _WITH_SENSES + _LISTS,
        "Uses with further possible meanings, which are left out",
    ),
    ("screened", ("conll",), "Screened documents, which CoNLL cannot tell from complete ones"),
    (
        "test set",
        _ANNOTATED + _LISTS,
        "Documents of the test set, which only a separate file can tell from the rest",
    ),
    ("by sample", _ANNOTATED, "Pairs accepted by sample, written like those that were judged"),
    ("blocks", ("brat", "conll", *_SPANS_ONLY), "Full texts, written without their structure"),
    ("bare", _TABLES, "Documents with no pair and no use of an acronym, which have no row"),
)


def traits(document: Document) -> dict[str, int]:
    """How much the document has of each thing that troubles some format."""
    text, pairs = document.text, document.pairs
    standing = {pair.spans for pair in pairs if pair.status != "rejected"}
    spans = sorted({span for pair in standing for span in pair})
    remarked = any(review.remarks or review.excluded is not None for review in document.reviews)
    return {
        "fragments": sum(len(pair) > 2 for pair in standing),
        "overlaps": any(first[1] > second[0] for first, second in pairwise(spans)),
        "astral": not text.isascii() and len(text.encode("utf-16-le")) > 2 * len(text),
        "control": not text.replace("\n", " ").isprintable() and bool(NOT_IN_XML.search(text)),
        "rejected": sum(pair.status == "rejected" for pair in pairs),
        "suggested": sum(pair.status == "suggested" for pair in pairs),
        "curators": len({pair.curator for pair in pairs if pair.curator}) > 1,
        "remarks": bool(remarked or document.adjudications),
        "screened": review_of(document) == SCREENED,
        "test set": document.reserved,
        "by sample": sum(pair.by_sample for pair in pairs),
        "uses finished": any(review.uses_finished for review in document.reviews),
        "blocks": bool(document.blocks),
        "bare": not (pairs or document.mentions),
        **sense_traits(document),
    }


def sense_traits(document: Document) -> dict[str, int]:
    pairs, uses = document.pairs, document.mentions
    return {
        "uses": len(uses),
        "concepts": sum(bool(p.concept) for p in pairs) + sum(bool(use.concept) for use in uses),
        "candidates": sum(
            any(each.expansion != use.expansion for each in use.candidates) for use in uses
        ),
    }


def losses(format: str, counted: Counter[str]) -> list[str]:
    """A line for each kind of thing, among the `traits` counted, that `format` cannot hold."""
    return [
        f"{what}: {counted[trait]:,}"
        for trait, formats, what in _LOSSES
        if format in formats and counted[trait]
    ]
