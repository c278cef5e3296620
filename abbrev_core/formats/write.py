"""The one way out, for every command and the window."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from abbrev_core.errors import AbbrevError
from abbrev_core.formats.registry import WRITERS
from abbrev_core.formats.streams.output import packed_file, whole_folder
from abbrev_core.records import Document

_FORMAT_BY_SUFFIX = {
    ".xml": "bioc-xml",
    ".bioc": "bioc-xml",
    ".bioc.json": "bioc-json",
    ".conll": "conll",
    ".csv": "csv",
    ".tsv": "tsv",
    ".xlsx": "xlsx",
    ".html": "html",
    ".htm": "html",
}
# JSON Lines under one of these names would only puzzle the program that opens it.
_NEVER_WRITTEN = (
    *(".xls", ".ods", ".doc", ".docx", ".pdf", ".ris", ".nbib", ".bib", ".ann", ".parquet"),
    *(".zip", ".tar", ".tgz", ".bz2", ".xz", ".zst"),
)


def _suffix(path: str | Path) -> str:
    name = Path(path).name.lower().removesuffix(".gz")
    return ".bioc.json" if name.endswith(".bioc.json") else Path(name).suffix


def named_format(path: str | Path) -> str | None:
    """The format that a file's name asks for, unless several formats share its ending."""
    return _FORMAT_BY_SUFFIX.get(_suffix(path))


def format_of(path: str | Path) -> str:
    """The format for a file where none is given: JSON Lines, unless the name asks for another."""
    if (suffix := _suffix(path)) in _NEVER_WRITTEN:
        raise AbbrevError(
            f"{path}: {suffix} files are not written; end the name in .jsonl, .csv, .tsv, .xlsx, "
            ".xml, .conll or .html, with or without .gz"
        )
    return named_format(path) or "jsonl"


def write_documents(
    documents: Iterable[Document], path: str | Path, format: str | None = None
) -> None:
    """Write to a file, whole or not at all, or ("-") to standard output."""
    format = format or format_of(path)
    if format not in WRITERS:
        raise AbbrevError(f"{format!r} is not a format; choose from {', '.join(WRITERS)}")
    writer = WRITERS[format]
    if not writer.suffix and str(path) == "-":
        raise AbbrevError(f"{format} is a folder of files; name a new one with -o")
    with (packed_file if writer.suffix else whole_folder)(path) as target:
        writer.load()(_unless_empty(documents, path, writer.holds_only_pairs), target)


def _unless_empty(
    documents: Iterable[Document], path: str | Path, only_pairs: bool
) -> Iterator[Document]:
    """The documents, and then an error if nothing would replace an earlier file."""
    is_empty = True
    for document in documents:
        is_empty = is_empty and only_pairs and not (document.pairs or document.mentions)
        yield document
    if is_empty and str(path) != "-" and Path(path).is_file() and Path(path).stat().st_size:
        raise AbbrevError(f"{path}: is left as it was, because there is nothing to write")
