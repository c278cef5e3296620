"""brat's standoff: a .txt and an .ann of the same name."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, unquote

from abbrev_core.formats.annotations import links
from abbrev_core.formats.annotations.links import Entity, Link
from abbrev_core.formats.annotations.offsets import Spans
from abbrev_core.formats.fields.citation import (
    SCREENED,
    describe,
    id_from_text,
    identified,
    note_review,
    review_of,
)
from abbrev_core.formats.streams import limits
from abbrev_core.formats.streams.source import Opener, Source, brat_stem, stream_of
from abbrev_core.records import Document

_ENTITY = re.compile(r"(T\S*)\s+(\S+) ((?:\d{1,9} \d{1,9}; ?)*\d{1,9} \d{1,9})(?:\s(.*))?")
_RELATION = re.compile(r"R\S*\s+(\S+) \S+?:(\S+) \S+?:(\S+)\s*")
# brat has no note on a whole document, so a screened one says so in its name.
_SCREENED = f".{SCREENED}"
_SUGGESTED = "suggested by the model"
_SUGGESTION = re.compile(rf"#\S*\sAnnotatorNotes (\S+)\s{_SUGGESTED}\s*")
_LINE = re.compile(r"[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")
_CONFIGURATION = """[entities]
SF
LF

[relations]
ABBR\tArg1:SF, Arg2:LF
<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>

[events]

[attributes]
"""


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
    with _opened(source, ".ann") as standoff, source.record(standoff.file_name):
        entities, relations = _annotations(source, standoff)
        stem = brat_stem(source.file_name)
        key = unquote(re.sub(r"~(?=[0-9A-F]{2})", "%", stem.removesuffix(_SCREENED)))
        meta = describe(pmid=key if key.upper().startswith("PMID") else "", doi=key)
        document = replace(identified(text, {}, key), meta=meta)
        document = links.with_pairs(source, document, entities, relations)
        pairs = (
            pair.at(text, pair.short_span, _rejoined(text, pair.long_spans), status=pair.status)
            for pair in document.pairs
        )
        note_review(source, SCREENED if stem.endswith(_SCREENED) else "")
        yield replace(document, pairs=tuple(pairs))


def _annotations(source: Source, standoff: Source) -> tuple[dict[str, Entity], list[Link]]:
    entities, relations, suggested = {}, {}, set()
    for number, line in standoff.lines():
        line = line.strip("\r\n").lstrip()
        if entity := _ENTITY.fullmatch(line):
            spans = tuple((int(a), int(b)) for a, b in map(str.split, entity[3].split(";")))
            entities[entity[1]] = Entity(entity[2], spans, (entity[4] or "").strip())
        elif relation := _RELATION.fullmatch(line):
            relations[line.split()[0]] = Link(relation[1], relation[2], relation[3])
        elif note := _SUGGESTION.fullmatch(line):
            suggested.add(note[1])
        elif re.match(r"[N#]\d*\s", line):
            source.report.other_annotations += 1  # A note or a concept changes no pair.
        elif other := re.match(r"[EAM*]\d*\s+([^\s:]*)", line):
            source.pass_over([other[1]])
        elif line:
            source.skip(f"line {number}: is not a brat annotation")
    return entities, [replace(r, suggested=key in suggested) for key, r in relations.items()]


def _rejoined(text: str, spans: Spans) -> Spans:
    """Undo the splitting at line ends that brat requires."""
    joined = [spans[0]]
    for start, end in spans[1:]:
        between = text[joined[-1][1] : start]
        if between and not _LINE.search(between):
            joined[-1] = (joined[-1][0], end)
        else:
            joined.append((start, end))
    return tuple(joined)


def write(documents: Iterable[Document], folder: Path) -> None:
    (folder / "annotation.conf").write_bytes(_CONFIGURATION.encode())
    taken: set[str] = set()
    for document in documents:
        name = _file_name(document.id)
        # Many file systems take names that differ in case for one, and none takes long ones.
        if name.casefold() in taken or len(name) > 150:
            name = f"{name[:120]}-{id_from_text(document.id)}"
        taken.add(name.casefold())
        name += _SCREENED if review_of(document) == SCREENED else ""
        (folder / f"{name}.txt").write_bytes(document.text.encode())
        (folder / f"{name}.ann").write_bytes("".join(_standoff(document)).encode())


def _file_name(document_id: str) -> str:
    """Escaped as in a URL but with "~", since brat cannot open a name that has "%" in it."""
    name = quote(document_id, safe="").replace("~", "%7E").replace(_SCREENED, f"%2E{SCREENED}")
    if re.match(r"\.|(con|prn|aux|nul|com\d|lpt\d|readme|licen[cs]e)(\.|$)", name, re.I):
        name = f"%{ord(name[0]):02X}{name[1:]}"  # It would be hidden, refused or passed over.
    return name.replace("%", "~")


def _standoff(document: Document) -> Iterator[str]:
    entities, relations = links.as_links(links.standing_pairs(document), discontinuous=True)
    for number, entity in enumerate(entities, 1):
        parts = [part for span in entity.spans for part in _LINE.finditer(document.text, *span)]
        offsets = ";".join(f"{part.start()} {part.end()}" for part in parts)
        yield f"T{number}\t{entity.label} {offsets}\t{' '.join(part[0] for part in parts)}\n"
    for number, link in enumerate(relations, 1):
        yield f"R{number}\t{link.label} Arg1:T{link.origin + 1} Arg2:T{link.target + 1}\n"
        if link.suggested:
            yield f"#{number}\tAnnotatorNotes R{number}\t{_SUGGESTED}\n"
