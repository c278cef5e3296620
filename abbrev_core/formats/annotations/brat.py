"""brat's standoff: a .txt and an .ann of the same name."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, unquote

from abbrev_core.formats.annotations import links, standoff
from abbrev_core.formats.fields.citation import (
    SCREENED,
    USES_ONLY,
    describe,
    id_from_text,
    identified,
    note_review,
    review_of,
)
from abbrev_core.formats.streams import limits
from abbrev_core.formats.streams.source import Opener, Source, brat_stem, stream_of
from abbrev_core.records import Document, Pair

# brat has no note on a whole document, so a screened one says so in its name.
# The name of a document that was not read says so, since brat has no other place for it.
_ENDINGS = {SCREENED: ".screened", USES_ONLY: ".uses-only"}


def partner(source: Source, suffix: str) -> tuple[str, Opener] | None:
    """The .txt or the .ann that belongs with a file, if there is one."""
    stem = brat_stem(source.file_name)
    for name in (f"{stem}{suffix}", f"{stem}{suffix}.gz") if stem != source.file_name else ():
        if opener := source.beside(name):
            return name, opener
    return None


@contextmanager
def _opened(source: Source, suffix: str) -> Iterator[Source]:
    if not (found := partner(source, suffix)):
        raise source.error("brat needs a .txt and an .ann file of the same name, side by side")
    name = source.name.removesuffix(source.file_name) + found[0]
    with stream_of(found[1], name) as stream:
        yield Source(
            stream,
            name,
            source.report,
            beside=source.beside,
            archive=source,
            encoding=source.chosen_encoding,
        )


def read(source: Source) -> Iterator[Document]:
    with _opened(source, ".txt") as text_source:
        text = text_source.text(limits.DOCUMENT_FILE)
    with _opened(source, ".ann") as ann, source.record(ann.file_name):
        entities, relations = standoff.parsed(source, ann.lines())
        stem = brat_stem(source.file_name)
        review = next((review for review, end in _ENDINGS.items() if stem.endswith(end)), "")
        key = unquote(re.sub(r"~(?=[0-9A-F]{2})", "%", stem.removesuffix(_ENDINGS.get(review, ""))))
        meta = describe(pmid=key if key.upper().startswith("PMID") else "", doi=key)
        document = replace(identified(text, {}, key), meta=meta)
        document = links.with_pairs(source, document, entities, relations)
        pairs = (_rejoined(text, pair) for pair in document.pairs)
        note_review(source, review)
        yield replace(document, pairs=tuple(pairs))


def _rejoined(text: str, pair: Pair) -> Pair:
    """Undo the splitting at line ends that brat requires."""
    joined = [pair.long_spans[0]]
    for start, end in pair.long_spans[1:]:
        between = text[joined[-1][1] : start]
        if between and not standoff.LINE.search(between):
            joined[-1] = (joined[-1][0], end)
        else:
            joined.append((start, end))
    long_form = Pair.at(text, pair.short_span, joined).long_form
    return replace(pair, long_form=long_form, long_spans=tuple(joined))


def write(documents: Iterable[Document], folder: Path) -> None:
    (folder / "annotation.conf").write_bytes(standoff.CONFIGURATION.encode())
    taken: set[str] = set()
    concepts: set[str] = set()
    for document in documents:
        name = _file_name(document.id)
        # Many file systems take names that differ in case for one, and none takes long ones.
        if name.casefold() in taken or len(name) > 150:
            name = f"{name[:120]}-{id_from_text(document.id)}"
        taken.add(name.casefold())
        name += _ENDINGS.get(review_of(document), "")
        (folder / f"{name}.txt").write_bytes(document.text.encode())
        (folder / f"{name}.ann").write_bytes("".join(standoff.lines(document)).encode())
        concepts.update(pair.concept.id or "" for pair in document.pairs if pair.concept)
        concepts.update(use.concept.id or "" for use in document.mentions if use.concept)
    if any(concepts):
        (folder / "tools.conf").write_bytes(standoff.vocabularies_of(concepts).encode())


def _file_name(document_id: str) -> str:
    """Escaped as in a URL but with "~", since brat cannot open a name that has "%" in it."""
    name = quote(document_id, safe="").replace("~", "%7E")
    for ending in _ENDINGS.values():
        name = name.replace(ending, f"%2E{ending[1:]}")
    if re.match(r"\.|(con|prn|aux|nul|com\d|lpt\d|readme|licen[cs]e)(\.|$)", name, re.I):
        name = f"%{ord(name[0]):02X}{name[1:]}"  # It would be hidden, refused or passed over.
    return name.replace("%", "~")
