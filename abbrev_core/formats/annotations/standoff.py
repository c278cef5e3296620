"""The lines of brat's .ann files, and the configuration that lets brat edit them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from abbrev_core.formats.annotations import links, senses
from abbrev_core.formats.annotations.links import Entity, Link
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Document

# A span in brat cannot cross the end of a line.
LINE = re.compile(r"[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")
CONFIGURATION = """[entities]
SF
LF
AcronymUse
SuggestedUse
NotAcronym

[relations]
ABBR\tArg1:SF, Arg2:LF
<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>

[events]

[attributes]
SuggestedConcept\tArg:<ENTITY>
NoConcept\tArg:<ENTITY>
Bulk\tArg:<ENTITY>
CannotTell\tArg:<ENTITY>
"""

_ENTITY = re.compile(r"(T\S*)\s+(\S+) ((?:\d{1,9} \d{1,9}; ?)*\d{1,9} \d{1,9})(?:\s(.*))?")
_RELATION = re.compile(r"(R\S*)\s+(\S+) \S+?:(\S+) \S+?:(\S+)\s*")
_NORMALISATION = re.compile(r"N\S*\s+\S+ (\S+) (\S+:\S+)(?:\s(.*))?")
_NOTE = re.compile(r"#\S*\s+(\S+) (\S+)\s(.*)")
_ATTRIBUTE = re.compile(r"[AM]\S*\s+(\S+) (\S+)\s*")
_CURIE = re.compile(r"([\w.-]+):\S+")
_SUGGESTED = "suggested by the model"
# brat's name for each property. Its window edits AnnotatorNotes, so a use's sense stands there.
_NOTES = {
    senses.EXPANSION: "AnnotatorNotes",
    senses.CURATOR: "Curator",
    senses.READERS: "Readers",
    "status": "Status",
    "source": "Source",
    "confidence": "Confidence",
    # For an id without a prefix, which cannot be a normalisation.
    senses.IDENTIFIER: "Concept",
    senses.CONCEPT_NAME: "ConceptName",
}
_ATTRIBUTES = {
    senses.SUGGESTED_CONCEPT: "SuggestedConcept",
    senses.WITHOUT_CONCEPT: "NoConcept",
    senses.BULK: "Bulk",
    senses.CANNOT_TELL: "CannotTell",
}
_NOTED = {kind: name for name, kind in _NOTES.items()}
_FLAGGED = {kind: name for name, kind in _ATTRIBUTES.items()}


def parsed(
    source: Source, numbered: Iterable[tuple[int, str]]
) -> tuple[dict[str, Entity], list[Link]]:
    entities: dict[str, Entity] = {}
    relations: dict[str, Link] = {}
    properties = defaultdict[str, dict[str, str]](dict)
    concepts = defaultdict[str, dict[str, str]](dict)
    for number, written in numbered:
        line = written.strip("\r\n").lstrip()
        if found := _ENTITY.fullmatch(line):
            spans = tuple((int(a), int(b)) for a, b in map(str.split, found[3].split(";")))
            quoted = (found[4] or "").strip()
            entities[found[1]] = Entity(found[2], spans, quoted, None, properties[found[1]])
        elif found := _RELATION.fullmatch(line):
            relations[found[1]] = Link(found[2], found[3], found[4])
        elif found := _NORMALISATION.fullmatch(line):
            concepts[found[1]][found[2]] = (found[3] or "").strip()
        elif (found := _NOTE.fullmatch(line)) and found[1] in _NOTED:
            properties[found[2]][_NOTED[found[1]]] = found[3].strip()
        elif (found := _ATTRIBUTE.fullmatch(line)) and found[1] in _FLAGGED:
            properties[found[2]][_FLAGGED[found[1]]] = "true"
        elif re.match(r"[N#]\d*\s", line):
            source.report.other_annotations += 1  # A note or a concept changes no pair.
        elif found := re.match(r"[EAM*]\d*\s+([^\s:]*)", line):
            source.pass_over([found[1]])
        elif line:
            source.skip(f"line {number}: is not a brat annotation")
    for key, named in concepts.items():
        if len(named) > 1:
            source.counts["annotations that have several concepts, and so get none"] += 1
        else:
            [(identifier, name)] = named.items()
            properties[key] |= {senses.IDENTIFIER: identifier, senses.CONCEPT_NAME: name}
    return entities, [_with_notes(link, properties[key]) for key, link in relations.items()]


def _with_notes(link: Link, notes: senses.Properties) -> Link:
    suggested = notes.get(_NOTED["AnnotatorNotes"]) == _SUGGESTED
    return replace(link, suggested=suggested, curator=notes.get(senses.CURATOR) or None)


def lines(document: Document) -> Iterator[str]:
    counts = Counter[str]()
    for letter, *fields in _annotations(document):
        counts[letter] += 1
        yield "\t".join([f"{letter}{counts[letter]}", *fields]) + "\n"


def _annotations(document: Document) -> Iterator[tuple[str, ...]]:
    """The fields of each line, with the letter of its id in place of the id."""
    pairs = links.curators_pairs(document)
    entities, relations = links.as_links(pairs, discontinuous=True, with_concepts=True)
    entities += [
        Entity(senses.label_of(use), (use.span,), properties=senses.of_use(use))
        for use in document.mentions
    ]
    for number, entity in enumerate(entities, 1):
        parts = [part for span in entity.spans for part in LINE.finditer(document.text, *span)]
        offsets = ";".join(f"{part.start()} {part.end()}" for part in parts)
        yield "T", f"{entity.label} {offsets}", " ".join(part[0] for part in parts)
        yield from _properties(f"T{number}", entity.properties)
    for number, link in enumerate(relations, 1):
        yield "R", f"{link.label} Arg1:T{link.origin + 1} Arg2:T{link.target + 1}"
        if link.suggested:
            yield "#", f"AnnotatorNotes R{number}", _SUGGESTED
        elif link.curator:
            yield from _properties(f"R{number}", {senses.CURATOR: link.curator})


def _properties(target: str, properties: senses.Properties) -> Iterator[tuple[str, ...]]:
    left = {name: " ".join(value.split()) for name, value in properties.items()}
    if _CURIE.fullmatch(left.get(senses.IDENTIFIER, "")):
        yield (
            "N",
            f"Reference {target} {left.pop(senses.IDENTIFIER)}",
            left.pop(senses.CONCEPT_NAME),
        )
    for name, value in left.items():
        if name in _ATTRIBUTES:
            yield "A", f"{_ATTRIBUTES[name]} {target}"
        elif value:
            yield "#", f"{_NOTES[name]} {target}", value


def vocabularies_of(concept_ids: Iterable[str]) -> str:
    """As tools.conf lists them, so that brat's window offers them."""
    prefixes = sorted({found[1] for found in map(_CURIE.fullmatch, concept_ids) if found})
    resolver = "https://identifiers.org"
    rows = (f"{name}\t<URL>:{resolver}, <URLBASE>:{resolver}/{name}:%s\n" for name in prefixes)
    return f"[normalization]\n{''.join(rows)}"
