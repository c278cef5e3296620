"""The one way out, for every command and the window."""

from collections.abc import Iterable
from pathlib import Path

from abbrev_core.errors import AbbrevError
from abbrev_core.formats.registry import WRITERS
from abbrev_core.formats.streams.output import whole_file, whole_folder
from abbrev_core.records import Document


def write_documents(documents: Iterable[Document], path: str | Path, format: str = "jsonl") -> None:
    """Write to a file, whole or not at all, or ("-") to standard output."""
    if format not in WRITERS:
        raise AbbrevError(f"{format!r} is not a format; choose from {', '.join(WRITERS)}")
    writer = WRITERS[format]
    if not writer.suffix and str(path) == "-":
        raise AbbrevError(f"{format} is a folder of files; name a new one with -o")
    with (whole_file if writer.suffix else whole_folder)(path) as target:
        writer.load()(documents, target)
