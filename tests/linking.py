"""Linking senses by script, and reading the links off an export."""

from abbrev_core.project import exporting
from abbrev_core.project.concepts import deciding
from abbrev_core.project.concepts.links import Links
from abbrev_core.project.glossary import linking
from abbrev_core.records import Concept

INJURY = Concept("MESH:D058186", "Acute Kidney Injury", chosen=True)
FAILURE = Concept("MESH:D051437", "Renal Insufficiency", chosen=True)
UNIT = Concept("MESH:D007362", "Intensive Care Units", chosen=True)


def sense(store, name):
    return next(each for each in linking.senses(store, Links.read(store)) if each.name == name)


def subject(store, name="acute kidney injury", within=None):
    """The sense or, `within` a document, its first place there."""
    links, found = Links.read(store), sense(store, name)
    if within is None:
        return found.subject(links)
    places = linking.places_of(store, found, links)
    return deciding.place(links, next(place.at for place in places if place.example.id == within))


def link(curation, concept, name="acute kidney injury", within=None):
    return deciding.link(curation, subject(curation.store, name, within), concept)


def exported(store, short_form="AKI", include="screened", **options):
    """The concept of each pair, and then of each use, of a short form."""
    found = []
    for document in exporting.selected(store, exporting.ExportSummary(), include, **options):
        kept = (pair for pair in document.pairs if pair.status != "rejected")
        found += [pair.concept for pair in kept if pair.short_form == short_form]
        found += [use.concept for use in document.mentions if use.text == short_form]
    return found
