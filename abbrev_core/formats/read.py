"""The one way in, for every command and the window."""

import io
from collections.abc import Iterator
from pathlib import Path

from abbrev_core.errors import AbbrevError
from abbrev_core.formats.registry import READERS
from abbrev_core.formats.streams import limits
from abbrev_core.formats.streams.report import ReadReport
from abbrev_core.formats.streams.source import Source, opened
from abbrev_core.progress import Progress, silent
from abbrev_core.records import Document

# In a folder, these are not sources of abstracts.
_PASSED_OVER = (".conf", ".abbrev", ".abbrev-wal", ".abbrev-shm", ".dtd", ".key", ".ini", ".db")
_HELD_BACK_UP_TO = 32 * limits.MEGABYTE


def read_documents(
    path: str | Path,
    report: ReadReport | None = None,
    *,
    format: str | None = None,
    text_column: str | None = None,
    progress: Progress = silent,
) -> Iterator[Document]:
    """The documents of a file, a folder or ("-") standard input, as they are read.

    A fault of the whole file raises `AbbrevError`, possibly midway. A bad record is skipped and
    named in `report`; without a report, it raises too.
    """
    if str(path) != "-" and Path(path).is_dir():
        yield from _read_folder(Path(path), report, format, text_column, progress)
    else:
        with opened(path, report, text_column=text_column, progress=progress) as source:
            yield from read_source(source, format)


def read_text(
    text: str,
    name: str,
    report: ReadReport,
    *,
    paragraphs: bool = False,
    text_column: str | None = None,
    progress: Progress = silent,
) -> Iterator[Document]:
    """The documents of pasted text. If it is plain, each of its `paragraphs` can be one."""
    from abbrev_core.formats.detect import recognise

    # A selection seldom includes its last line end, which would look like truncation.
    stream = io.BytesIO(f"{text}\n".encode(errors="replace"))
    source = Source(stream, name, report, text_column=text_column, progress=progress)
    is_split = paragraphs and source.head and recognise(source) == "text"
    return read_source(source, "paragraphs" if is_split else None)


def read_source(source: Source, format: str | None = None) -> Iterator[Document]:
    from abbrev_core.formats.detect import recognise, refuse_binary

    if format is not None and format not in READERS:
        raise source.error(f"{format!r} is not a format; choose from {', '.join(READERS)}")
    if not source.head and source.suffix != ".ann":
        raise source.error("is empty")
    if format not in (None, "xlsx", "brat"):
        refuse_binary(source)
    reader = READERS[format or recognise(source)]
    found, garbled = False, 0
    try:
        for document in reader.load()(source):
            found, garbled = True, garbled + ("\ufffd" in document.text)
            if source.record_has_gap:
                source.report.partly_read.append(document.id)
            source.show_progress()
            yield document
    except MemoryError:
        raise source.error("is too large for the memory that is free; split it") from None
    if source.skipped and not found:
        # One message for the file says more than one for each of its lines.
        del source.report.problems[-len(source.skipped) :]
        raise source.error(source.skipped[0])
    if not found:
        raise source.error(f"holds no records when read as {reader.label}")
    if garbled:
        source.warn(f"documents with characters that could not be decoded: {garbled:,}")
    if source.moved_annotations:
        source.warn(f"annotations moved onto their text: {source.moved_annotations:,}")


def _files_in(folder: Path) -> list[Path]:
    from abbrev_core.formats.annotations.brat import partner

    def is_wanted(file: Path) -> bool:
        hidden = any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
        is_read_with_its_text = partner(file, ".txt") not in (None, file)
        return file.is_file() and not (
            hidden or is_read_with_its_text or file.suffix.lower() in _PASSED_OVER
        )

    return sorted(filter(is_wanted, folder.rglob("*")))


def _read_folder(
    folder: Path,
    report: ReadReport | None,
    format: str | None,
    text_column: str | None,
    progress: Progress,
) -> Iterator[Document]:
    files, faults = _files_in(folder), []
    stage = f"Reading {folder.absolute().name}"
    for done, file in enumerate(files):

        def onward(_: str, share: float | None, done: int = done) -> None:
            progress(stage, (done + (share or 0)) / len(files))

        # A faulty file is left out whole. One that is too large to hold back stops the folder.
        held_back = report is not None and file.stat().st_size <= _HELD_BACK_UP_TO
        own = ReadReport() if held_back else report
        found = read_documents(file, own, format=format, text_column=text_column, progress=onward)
        if not (held_back and report and own):
            yield from found
            continue
        try:
            documents = list(found)
        except AbbrevError as error:
            faults.append(error)
        else:
            report.absorb(own)
            for document in documents:
                onward(stage, 1)
                yield document
    if len(faults) == len(files):
        raise faults[0] if faults else AbbrevError(f"{folder}: holds no files to read")
    if report:
        report.problems += map(str, faults)
