"""The one way in, for every command and the window."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from abbrev_core.errors import AbbrevError
from abbrev_core.formats.registry import ARCHIVES, READERS
from abbrev_core.formats.streams import limits, members
from abbrev_core.formats.streams.members import Group, Member
from abbrev_core.formats.streams.report import ReadReport, some
from abbrev_core.formats.streams.source import Source, opened, printable, stream_of
from abbrev_core.progress import Progress, silent
from abbrev_core.records import Document
from abbrev_core.wording import counted

# A byte that could not be decoded, or UTF-8 that was once read as Windows-1252, as in "Î³".
_GARBLED = re.compile("\ufffd|[ÃÂÎÏ][\xa1-\xbf]|â€")


def read_documents(
    path: str | Path,
    report: ReadReport | None = None,
    *,
    format: str | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
    of_a_system: bool = False,
    progress: Progress = silent,
) -> Iterator[Document]:
    """The documents of a file, a folder, an archive or ("-") standard input, as they are read.

    The output `of_a_system` may lack texts and offsets: see `system_output`.

    A fault of the whole file raises `AbbrevError`, possibly midway. A bad record or member is
    skipped and named in `report`; without a report, it raises too.
    """
    if str(path) != "-" and Path(path).is_dir():
        reading = format, text_column, encoding, of_a_system
        folder = _Container(printable(path), report, *reading, progress)
        yield from folder.documents(members.of_folder(Path(path)))
    else:
        with opened(
            path, report, text_column=text_column, encoding=encoding, progress=progress
        ) as source:
            yield from read_source(source, format, of_a_system)


def read_text(
    text: str,
    name: str,
    report: ReadReport,
    *,
    paragraphs: bool = False,
    format: str | None = None,
    text_column: str | None = None,
    of_a_system: bool = False,
    progress: Progress = silent,
) -> Iterator[Document]:
    """The documents of pasted text. If it is plain, each of its `paragraphs` can be one."""
    from abbrev_core.formats.detect import recognise

    # A selection seldom includes its last line end, which would look like truncation.
    stream = io.BytesIO(f"{text}\n".encode(errors="replace"))
    source = Source(stream, name, report, text_column=text_column, progress=progress)
    source.encoding = "utf-8"
    is_split = paragraphs and source.head and (format or recognise(source)) == "text"
    return read_source(source, "paragraphs" if is_split else format, of_a_system)


def members_of(path: str | Path, progress: Progress = silent) -> Iterator[Member] | None:
    """For a caller who shares the work out: the files to read in a folder or an archive.

    Each has to be opened before the next is asked for. Any other file gives None.
    """
    from abbrev_core.formats.detect import archive_kind

    def of_archive(kind: str) -> Iterator[Group]:
        with opened(path, progress=progress) as source:
            yield from ARCHIVES[kind].load()(source)

    if Path(path).is_dir():
        groups = members.of_folder(Path(path))
    elif Path(path).is_file():
        with opened(path) as source:
            if not (kind := archive_kind(source)):
                return None
        groups = of_archive(kind)
    else:
        return None
    return (member for group in groups for member in group.wanted([]))


def read_stream(
    stream: BinaryIO,
    name: str,
    report: ReadReport | None = None,
    *,
    format: str | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
) -> Iterator[Document]:
    """The documents of one of `members_of`, without its neighbours."""
    source = Source(
        stream, name, report, beside=lambda _: None, text_column=text_column, encoding=encoding
    )
    return read_source(source, format)


def read_source(
    source: Source, format: str | None = None, of_a_system: bool = False
) -> Iterator[Document]:
    from abbrev_core.formats.detect import archive_kind, recognise, refuse_binary

    if format is not None and format not in READERS:
        raise source.error(f"{format!r} is not a format; choose from {', '.join(READERS)}")
    if kind := archive_kind(source):
        if source.depth >= limits.ARCHIVE_DEPTH:
            raise source.error(f"lies within {source.depth} other archives; unpack it first")
        report = None if source.is_strict else source.report
        reading = format, source.text_column, source.chosen_encoding, of_a_system
        archive = _Container(source.name, report, *reading, silent, source)
        return archive.documents(ARCHIVES[kind].load()(source))
    if not source.head and source.suffix != ".ann":
        raise source.error("is empty")
    if format not in (None, "brat") and not READERS[format].is_binary:
        refuse_binary(source)
    return _read_records(source, format or recognise(source), of_a_system)


def _read_records(source: Source, format: str, of_a_system: bool) -> Iterator[Document]:
    from abbrev_core.formats import system_output
    from abbrev_core.formats.detect import unknown_records

    reader = READERS[format]
    read = (of_a_system and system_output.READERS.get(format)) or reader.load()
    source.taken_for = reader.label
    found, garbled = False, []
    try:
        for document in read(source):
            if not found:
                source.report.taken_for[source.taken_for] += 1
            found = True
            if _is_garbled(document.text):
                garbled.append(document.id)
            if format in ("docx", "html"):
                unknown_records.check_article(source, document.text)
            if source.record_has_gap:
                document = replace(document, finished_by=())
            source.show_progress()
            yield document
    except MemoryError:
        raise source.error("is too large for the memory that is free; split it") from None
    if source.skipped and not found:
        # One message for the file says more than one for each of its lines.
        del source.report.problems[-len(source.skipped) :]
        raise source.error(source.skipped[0])
    if not (found or source.lists_deletions):
        raise source.error(f"holds no records when read as {reader.label}")
    if garbled:
        source.warn(f"documents with garbled characters: {len(garbled):,} ({some(garbled)})")
    for remark, count in source.counts.items():
        source.warn(f"{remark}: {count:,}")


def _is_garbled(text: str) -> bool:
    # The search alone would add a tenth to the time of reading.
    return any(start in text for start in "\ufffdÃÂÎÏâ") and bool(_GARBLED.search(text))


@dataclass
class _Container:
    """A folder or an archive. A member that cannot be read is named, and the rest come in."""

    name: str
    report: ReadReport | None
    format: str | None
    text_column: str | None
    encoding: str | None
    of_a_system: bool
    progress: Progress
    archive: Source | None = None

    def documents(self, groups: Iterable[Group]) -> Iterator[Document]:
        found, faults = False, list[AbbrevError]()
        passed_over: list[str] = []
        for group in groups:
            for member in group.wanted(passed_over):
                try:
                    for document in self._read(group, member):
                        found = True
                        yield document
                    found = True  # A list of deletions is no fault.
                except AbbrevError as error:
                    if self.report is None or len(faults) == limits.BAD_RECORDS:
                        raise
                    faults.append(error.with_traceback(None))
                if self.archive:
                    self.archive.check_expansion()
        if not found:
            raise faults[0] if faults else AbbrevError(f"{self.name}: holds no files to read")
        if self.report:
            self.report.problems += map(str, faults)
            if passed_over:
                self.report.warnings.append(
                    f"{self.name}: {counted(len(passed_over), 'file')} passed over, as pictures, "
                    f"supplements or the like ({printable(some(passed_over))})"
                )

    def _show_progress(self, member: Member, stage: str, share: float | None) -> None:
        if member.shares:
            start, end = member.shares
            share = start + (end - start) * (share or 0)
        if self.archive:
            self.archive.show_progress(share if member.shares else None)
        else:
            self.progress(f"Reading {Path(self.name).absolute().name}", share)

    def _read(self, group: Group, member: Member) -> Iterator[Document]:
        """A member's documents are held back, so that one with a fault is left out whole."""
        name = printable(member.path or f"{self.name}/{PurePosixPath(member.name)}")
        with stream_of(member.open, name) as stream:
            source = Source(
                stream,
                name,
                ReadReport() if self.report else None,
                path=member.path,
                beside=partial(group.beside, member),
                archive=self.archive,
                text_column=self.text_column,
                encoding=self.encoding,
                progress=partial(self._show_progress, member),
            )
            found, held, size = read_source(source, self.format, self.of_a_system), [], 0
            while size <= limits.HELD_BACK and (document := next(found, None)):
                held.append(document)
                size += len(document.text)
            if self.report:
                self.report.absorb(source.report)
            for document in held:
                self._show_progress(member, "", 1)
                yield document
            try:
                for document in found:
                    if self.report:
                        self.report.absorb(source.report)
                    yield document
            except AbbrevError as error:
                raise AbbrevError(f"{error}; the records before that were read") from None
            finally:
                if self.report:
                    self.report.absorb(source.report)
