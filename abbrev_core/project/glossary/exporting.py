"""The glossary as a file, with a row or a line for each sense."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from abbrev_core.errors import AbbrevError
from abbrev_core.formats.streams.output import whole_file
from abbrev_core.formats.tables.spreadsheets import Cell, write_csv
from abbrev_core.json_text import encode
from abbrev_core.progress import Progress, silent
from abbrev_core.project.glossary import catalogue
from abbrev_core.project.storage.store import Store, is_project


class _Row(NamedTuple):
    short_form: str
    long_form: str
    abstracts: int
    decided: int
    built_in: int
    in_dictionary: bool
    other_spellings: list[str]

    def cells(self) -> list[Cell]:
        return [*self[:5], "yes" if self.in_dictionary else "no", "; ".join(self.other_spellings)]


def _rows(store: Store, every_layer: bool, progress: Progress) -> Iterator[_Row]:
    headwords = catalogue.headwords(store, every_layer=every_layer)
    for number, headword in enumerate(headwords):
        progress("Writing the glossary", number / len(headwords))
        for meaning in catalogue.meanings_of(store, headword):
            if every_layer or meaning.uses:
                yield _Row(
                    *(meaning.forms[0], meaning.name, meaning.abstracts, meaning.decided),
                    *(meaning.shipped, meaning.in_dictionary, meaning.other_spellings),
                )


def export(
    store: Store, path: Path, *, jsonl: bool, every_layer: bool, progress: Progress = silent
) -> int:
    """Write the project's senses, or those of every layer, and say how many they were."""
    if is_project(path):
        raise AbbrevError(f"{path}: is a project's name; the glossary needs a file of its own")
    with store.snapshot():
        rows = list(_rows(store, every_layer, progress))
    with whole_file(path) as stream:
        if jsonl:
            stream.writelines(encode(row._asdict()) + b"\n" for row in rows)
        else:
            write_csv(_Row._fields, (row.cells() for row in rows), stream)
    return len(rows)
