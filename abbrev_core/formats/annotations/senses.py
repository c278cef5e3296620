"""Uses of acronyms and links to concepts, as the labels and properties of annotations."""

import re
from collections.abc import Mapping

from abbrev_core.formats.streams.json_records import shaped
from abbrev_core.records import NO_CONCEPT, Concept, Mention, Span

# What an annotation says beside its label: BioC's infons, or brat's notes and attributes.
Properties = Mapping[str, str]

# The label holds the state, so a tool that drops properties cannot make a suggestion a decision.
USE, SUGGESTED_USE, NO_ACRONYM = USE_LABELS = ("AcronymUse", "SuggestedUse", "NotAcronym")
# PubTator and TeamTat look for a concept under this name.
IDENTIFIER = "identifier"
CONCEPT_NAME, SUGGESTED_CONCEPT = "concept_name", "suggested_concept"
# A curator has said that no concept fits.
WITHOUT_CONCEPT = "no_concept"
EXPANSION, CURATOR, BULK = "expansion", "curator", "bulk"
CANNOT_TELL, READERS = "cannot_tell", "readers"
OF_A_USE = (EXPANSION, CURATOR, BULK, CANNOT_TELL, READERS, "status", "source", "confidence")

_NO_ID = re.compile(r"(?i)|-1?|none|null")


def label_of(use: Mention) -> str:
    return {"suggested": SUGGESTED_USE, "rejected": NO_ACRONYM}.get(use.status, USE)


def of_concept(concept: Concept | None) -> dict[str, str]:
    if concept is None:
        return {}
    if concept.id is None:
        return {WITHOUT_CONCEPT: "true"} if concept.chosen else {}
    suggested = {} if concept.chosen else {SUGGESTED_CONCEPT: "true"}
    return {IDENTIFIER: concept.id, CONCEPT_NAME: concept.name, **suggested}


def of_use(use: Mention) -> dict[str, str]:
    stated = {
        EXPANSION: use.expansion,
        CURATOR: use.curator,
        BULK: "true" if use.bulk else None,
        CANNOT_TELL: "true" if use.cannot_tell else None,
        READERS: str(use.readers) if use.readers else None,
        "status": use.status if use.status in ("corrected", "added") else None,
        "source": use.source,
        "confidence": None if use.confidence is None else str(use.confidence),
    }
    return {name: value for name, value in stated.items() if value} | of_concept(use.concept)


def concept_in(properties: Properties) -> Concept | None:
    """A link that is not marked as a suggestion was chosen by whoever annotated the file."""
    if _NO_ID.fullmatch(identifier := properties.get(IDENTIFIER, "").strip()):
        return NO_CONCEPT if properties.get(WITHOUT_CONCEPT, "").lower() == "true" else None
    chosen = properties.get(SUGGESTED_CONCEPT, "false").lower() == "false"
    return Concept(identifier, properties.get(CONCEPT_NAME) or identifier, chosen)


def use_in(text: str, span: Span, label: str, properties: Properties) -> Mention:
    stated = {name: properties[name] for name in OF_A_USE if properties.get(name)}
    if label != USE:
        stated["status"] = "suggested" if label == SUGGESTED_USE else "rejected"
    stated.setdefault("status", "accepted")
    if stated["status"] == "suggested":
        stated.pop(CURATOR, None)
    place = {"text": text[slice(*span)], "span": span}
    return shaped({**stated, **place, "concept": concept_in(properties)}, Mention)
