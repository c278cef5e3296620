"""BibTeX, as databases and reference managers write it."""

import logging
import re
from collections.abc import Iterator

import bibtexparser
from bibtexparser.model import Entry, ImplicitComment, ParsingFailedBlock, String

from abbrev_core.formats.fields.markup import without_latex
from abbrev_core.formats.fields.paths import FieldPaths
from abbrev_core.formats.streams.report import BadRecord
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.streams.white_space import with_line_feeds
from abbrev_core.records import Document

_PATHS = FieldPaths(
    title="title|booktitle",
    abstract="abstract",
    pmid="pmid|pubmed_id|pubmed-id|pubmedid",
    doi="doi",
    year="year|date",
    journal="journal|journaltitle|booktitle",
    key="@key",
    accession="eprint",
    database="eprinttype|archiveprefix",
    notes="note|annotation",
    links="url",
    unescape=without_latex,
)
# EndNote writes entries with no key, which the library would refuse.
_KEYLESS = re.compile(r"^(\s*@(?!string|comment|preamble)\w+\s*\{)(?=\s*[\w-]+\s*=)", re.I | re.M)

# A failed entry is reported as a skipped record; the library would print it too.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())


def read(source: Source) -> Iterator[Document]:
    text = _KEYLESS.sub(r"\1,", with_line_feeds(source.text()))
    strings: dict[str, str] = {}
    for block in bibtexparser.parse_string(text, parse_stack=[]).blocks:
        place = f"line {(block.start_line or 0) + 1}"
        # An entry that only repeats a key or a field is whole.
        sound = getattr(block, "ignore_error_block", None) or block
        with source.record(place):
            if isinstance(sound, String):
                strings[sound.key.lower()] = _value(sound.value, strings)
            elif isinstance(sound, Entry):
                yield _document(source, sound, strings)
            elif isinstance(sound, ImplicitComment) and _is_prose(sound.comment):
                source.warn(f"{place}: text outside the entries is passed over")
            elif isinstance(sound, ParsingFailedBlock):
                if "end of file" in getattr(sound.error, "abort_reason", ""):
                    raise source.cut_short(f"the entry at {place}")
                raise BadRecord("has a brace, a quotation mark or a comma too many or too few")


def _is_prose(between_entries: str) -> bool:
    return len(re.sub(r"(?m)^[ \t]*%.*", "", between_entries).split()) > 50


def _name(key: str) -> str:
    """The library takes a comment above a field for a part of its name."""
    return key.rpartition("\n")[2].strip().lower()


def _value(spelled: str, strings: dict[str, str]) -> str:
    """Without what encloses it, and with its parts joined, as in `"Vol. " # name`."""
    parts = re.split(
        r'(?<=["}])\s*#\s*(?=["{]|\w+$|\w+\s*#)|(?<=\w)\s*#\s*(?=["{])', spelled.strip()
    )
    return "".join(
        part[1:-1] if part[:1] + part[-1:] in ("{}", '""') else strings.get(part.lower(), part)
        for part in parts
    )


def _document(source: Source, entry: Entry, strings: dict[str, str]) -> Document:
    fields = [
        ("@key", entry.key),
        *((_name(f.key), _value(f.value, strings)) for f in entry.fields),
    ]

    def values(name: str) -> list[str]:
        found = (value.strip() for key, value in fields if key == name)
        # The titles and abstracts lose their LaTeX later; an id needs only this.
        is_id = name in ("doi", "pmid", "url")
        return [
            re.sub(r"[\\{}]", "", value) if is_id else value
            for value in found
            if value.strip("{ }")
        ]

    return _PATHS.document(source, values)
