"""The glossary as a file. What a curator decided is written in the curator's own words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from abbrev_core.errors import AbbrevError
from abbrev_core.expansion.glossary.dictionary import DictionaryLayer
from abbrev_core.expansion.glossary.library import Attestation
from abbrev_core.formats.streams.output import refuse_database, whole_file
from abbrev_core.formats.tables.pair_table import concept_cells
from abbrev_core.formats.tables.spreadsheets import Cell, write_csv
from abbrev_core.json_text import encode
from abbrev_core.progress import Progress, silent
from abbrev_core.project.concepts.links import Links
from abbrev_core.project.glossary import catalogue, dictionaries, uses
from abbrev_core.project.glossary.catalogue import Meaning
from abbrev_core.project.glossary.uses import Evidence
from abbrev_core.project.ledger import entries
from abbrev_core.project.store import Store, is_project
from abbrev_core.records import fold

# The decided pairs alone; with the suggestions; or with the other layers' entries too.
Scope = Literal["decided", "project", "everything"]
Forms = tuple[str, str]


class _Row(NamedTuple):
    short_form: str
    long_form: str
    abstracts: int
    decided: int
    built_in: int
    in_dictionary: bool
    other_spellings: list[str]
    # The name of the sense, which several rows may share.
    sense: str
    concept_id: Cell = None
    concept_name: Cell = None
    concept_status: Cell = None

    def cells(self) -> list[Cell]:
        listed = "yes" if self.in_dictionary else "no"
        return [*self[:5], listed, "; ".join(self.other_spellings), *self[7:]]


def _by_forms(found: Iterable[Attestation[Evidence]]) -> dict[Forms, list[Attestation[Evidence]]]:
    grouped = defaultdict(list)
    for use in found:
        grouped[use.short_form, fold(use.source.wording)].append(use)
    return grouped


def _documents(found: Iterable[Attestation[Evidence]]) -> int:
    return len({use.source.document for use in found})


def _decided_row(found: list[Attestation[Evidence]], meaning: Meaning | None) -> _Row:
    """For uses that differ only in the case and the white space of their long forms."""
    decided = [use for use in found if use.decided]
    wording, *others = (w for w, _ in Counter(u.source.wording for u in decided).most_common())
    counts = _documents(found), _documents(decided)
    layers = (meaning.shipped, meaning.in_dictionary) if meaning else (0, False)
    sense = meaning.name if meaning else wording
    return _Row(found[0].short_form, wording, *counts, *layers, others, sense)


def _rows_of(meaning: Meaning) -> Iterator[_Row]:
    """A row for each decided pair of the sense, and one for all the rest of it."""
    groups = _by_forms(meaning.uses).values()
    undecided = [use for group in groups if not any(u.decided for u in group) for use in group]
    yield from (_decided_row(g, meaning) for g in groups if any(use.decided for use in g))
    if undecided or not meaning.uses:
        usual = Counter((use.short_form, use.long_form) for use in undecided).most_common(1)
        forms = usual[0][0] if meaning.decided else (meaning.forms[0], meaning.name)
        others = [spelling for spelling in meaning.spellings if spelling != forms[1]]
        counts = _documents(undecided), 0, meaning.shipped
        yield _Row(*forms, *counts, meaning.in_dictionary, others, meaning.name)


def _meanings(store: Store, every_layer: bool, progress: Progress) -> Iterator[Meaning]:
    headwords = catalogue.headwords(store, every_layer=every_layer)
    for number, headword in enumerate(headwords):
        progress("Writing the glossary", number / len(headwords))
        for meaning in catalogue.meanings_of(store, headword):
            if meaning.uses or (every_layer and (meaning.shipped or meaning.in_dictionary)):
                yield meaning


def _rows(store: Store, scope: Scope, progress: Progress) -> list[_Row]:
    meanings = _meanings(store, scope == "everything", progress)
    if scope != "decided":
        return [row for meaning in meanings for row in _rows_of(meaning)]
    sense_of = {forms: meaning for meaning in meanings for forms in _by_forms(meaning.uses)}
    keys = entries.listed_keys(store, "status != 'new' AND NOT excluded")
    settled = _by_forms(uses.settled_uses(store, keys, mentions=False))
    rows = (_decided_row(found, sense_of.get(forms)) for forms, found in settled.items())
    return sorted(rows, key=lambda row: (row.short_form.casefold(), -row.decided, row.long_form))


def _with_concepts(store: Store, rows: Iterable[_Row]) -> Iterator[_Row]:
    """A dictionary's id is only a suggestion, for a sense that nobody has linked."""
    links = Links.read(store)
    listed = DictionaryLayer(lambda key: dictionaries.entries_under(store, key))
    for row in rows:
        link = links.of_sense(row.short_form, row.long_form)
        concept = link.concept
        if row.in_dictionary and not link.votes:
            concept = listed.concept(row.short_form, row.long_form)
        id_, name, status = concept_cells(concept)
        status = "disputed" if link.is_disputed else status
        yield row._replace(concept_id=id_, concept_name=name, concept_status=status)


def export(
    store: Store, path: Path, *, jsonl: bool, scope: Scope, progress: Progress = silent
) -> int:
    """Write the glossary, and say how many rows it has."""
    if is_project(path):
        raise AbbrevError(f"{path}: is a project's name; the glossary needs a file of its own")
    with store.snapshot():
        rows = [*_with_concepts(store, _rows(store, scope, progress))]
    if not rows:
        lack = "no pair has been decided" if scope == "decided" else "the glossary is empty"
        raise AbbrevError(f"{path}: not written, because {lack}")
    refuse_database(path)
    with whole_file(path) as stream:
        if jsonl:
            stream.writelines(encode(row._asdict()) + b"\n" for row in rows)
        else:
            write_csv(_Row._fields, (row.cells() for row in rows), stream)
    return len(rows)
