"""Cutting the inputs into tasks for the workers, less what an earlier run has done."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport, read_documents
from abbrev_core.formats.fields.citation import revision_of
from abbrev_core.formats.read import members_of, read_stream
from abbrev_core.formats.streams import limits, zips
from abbrev_core.formats.streams.members import Member
from abbrev_core.formats.streams.source import printable
from abbrev_core.hashes import text_number
from abbrev_core.mining.mined_file import is_mined
from abbrev_core.mining.writer import Deletion, Mark
from abbrev_core.records import Document

# Of text, or of files: enough that a commit costs little beside the work.
TASK_SIZE = 1_500_000
# A killed run does such a file again, so a larger one is cut into tasks.
_LARGEST_WHOLE_FILE = 128 * limits.MEGABYTE
_LARGEST_WHOLE_MEMBER = 32 * limits.MEGABYTE
# A shorter number may be that of a row, which another file can use again.
_SURE_PMID = re.compile(r"[1-9]\d{6,7}")


class Text(NamedTuple):
    """What mining needs of a document, and the key of its file."""

    identity: int
    id: str
    year: int | None
    text: str
    file: int
    revision: int

    @classmethod
    def of(cls, document: Document, file: int) -> "Text":
        meta, year = document.meta, str(document.meta.get("year", ""))
        pmid = meta.get("pmid") or (_SURE_PMID.fullmatch(document.id) and document.id)
        identity = text_number(str(pmid or meta.get("doi") or "").lower() or document.text)
        is_year = len(year) == 4 and year.isdecimal()
        text, revision = document.text_with_breaks, revision_of(document)
        return cls(identity, document.id, int(year) if is_year else None, text, file, revision)


def take_deletions(report: ReadReport, file: int) -> list[Deletion]:
    """What reading has found to be deleted from PubMed, as rows. It leaves the report."""
    deleted, report.deleted = report.deleted, []
    return [(text_number(pmid), version, file) for pmid, version in deleted]


class File(NamedTuple):
    """A file on disk, or the content of an archive's member."""

    key: int
    name: str
    content: Path | bytes

    def documents(self, report: ReadReport, **options: Any) -> Iterator[Document]:
        if isinstance(self.content, Path):
            return read_documents(self.content, report, **options)
        options.pop("progress", None)
        return read_stream(io.BytesIO(self.content), self.name, report, **options)


@dataclass
class Task:
    """Files for a worker to read, and texts that have been read for it."""

    files: list[File] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    deletions: list[Deletion] = field(default_factory=list)
    # What is true once this task and all before it are done.
    marks: dict[int, Mark] = field(default_factory=dict)
    share: float = 0.0
    size: int = 0


def files_in(inputs: Iterable[str | Path], out: Path) -> Iterator[Path]:
    """With each folder's files in its place, and without the output."""
    for path in map(Path, inputs):
        members = members_of(path) if path.is_dir() else None
        for file in [path] if members is None else (m.path for m in members if m.path):
            if not (file.name.startswith(out.name) and _is_own(file, out)):
                yield file


def _is_own(file: Path, out: Path) -> bool:
    return os.path.realpath(file).removesuffix("-journal") == os.path.realpath(out)


def size_of(file: Path) -> int:
    return file.stat().st_size if file.is_file() else 0


def key_of(file: Path) -> int:
    """Changes with the file. A pipe has a new one each time."""
    if not file.is_file():
        return text_number(os.urandom(16).hex())
    status = file.stat()
    return text_number(ascii((os.path.realpath(file), status.st_size, status.st_mtime_ns)))


class Planner:
    """Workers read whole files where that keeps them all busy. Any other file is read here."""

    def __init__(
        self,
        total_size: int,
        workers: int,
        position_in: Callable[[int], int | None],
        report: ReadReport,
        options: dict[str, Any],
        reading: Callable[[], object],
    ) -> None:
        """`reading` is called all along, and may raise to stop."""
        self._reading = reading
        self._total, self._passed = max(total_size, 1), 0
        fair_share = 1.2 * total_size / workers if workers > 1 else 0
        self._largest_whole = min(max(fair_share, TASK_SIZE), _LARGEST_WHOLE_FILE)
        self._position_in, self._report, self._options = position_in, report, options
        self._task = Task()
        self._share_of_file = 0.0
        self._size_of_file = 0
        self.already_done = 0
        # For the caller to merge.
        self.mined_files: list[Path] = []

    def tasks(self, files: Iterable[Path]) -> Iterator[Task]:
        for file in files:
            self._reading()
            self._size_of_file, self._share_of_file = size_of(file), 0.0
            key, name = key_of(file), printable(file)
            if (position := self._position_in(key)) is None:
                self.already_done += 1
            elif is_mined(file):
                self.mined_files.append(file)
            else:
                try:
                    yield from self._of_file(file, key, name, position)
                except AbbrevError as error:
                    self._mark(Mark(key, name, "bad", problem=str(error)))
            self._passed += self._size_of_file
        self._size_of_file = 0
        yield self._next_task()

    def _of_file(self, file: Path, key: int, name: str, position: int) -> Iterator[Task]:
        members = None if str(file) == "-" else members_of(file, self._note_share)
        if members is not None:
            try:
                for number, member in enumerate(islice(members, position, None), position + 1):
                    yield from self._of_member(member, text_number(f"{key} {number}"), name)
                    self._mark(Mark(key, name, "started", number))
            except AbbrevError as error:
                raise AbbrevError(f"{error}; the files before that were mined") from None
        elif file.is_file() and self._size_of_file <= self._largest_whole and not position:
            self._share_of_file = 1.0
            yield from self._add_file(File(key, name, file), self._size_of_file)
            return
        else:
            found = read_documents(file, self._report, progress=self._note_share, **self._options)
            yield from self._add_texts(found, Mark(key, name, "started", position))
        self._mark(Mark(key, name, "done"))

    def _of_member(self, member: Member, key: int, archive: str) -> Iterator[Task]:
        name = printable(f"{archive}/{member.name}")
        if member.shares:
            self._share_of_file = member.shares[1]
        try:
            with member.open() as stream:
                if member.size <= _LARGEST_WHOLE_MEMBER:
                    content = stream.read(_LARGEST_WHOLE_MEMBER)
                    yield from self._add_file(File(key, name, content), len(content))
                else:
                    found = read_stream(stream, name, self._report, **self._options)
                    yield from self._add_texts(found, Mark(key, name, "started"))
                    self._mark(Mark(key, name, "done"))
        except AbbrevError as error:
            self._mark(Mark(key, name, "bad", problem=str(error)))
        except (OSError, *zips.FAULTS) as error:
            self._mark(Mark(key, name, "bad", problem=f"{name}: cannot be read: {error}"))

    def _add_file(self, file: File, size: int) -> Iterator[Task]:
        self._task.files.append(file)
        self._task.size += size + 1000
        if self._task.size >= TASK_SIZE:
            yield self._next_task()

    def _add_texts(self, found: Iterable[Document], start: Mark) -> Iterator[Task]:
        try:
            for number, document in enumerate(found, 1):
                # The report would otherwise grow with the file.
                self._report.pmids_without_abstract.clear()
                self._task.deletions += take_deletions(self._report, start.key)
                if number > start.position:
                    self._task.texts.append(Text.of(document, start.key))
                    self._task.size += len(document.text) + 100
                    if self._task.size >= TASK_SIZE:
                        self._mark(start._replace(position=number))
                        yield self._next_task()
        finally:
            self._task.deletions += take_deletions(self._report, start.key)

    def _mark(self, mark: Mark) -> None:
        self._task.marks[mark.key] = mark

    def _note_share(self, stage: str, share: float | None) -> None:
        self._reading()
        self._share_of_file = share or self._share_of_file

    def _next_task(self) -> Task:
        task, self._task = self._task, Task()
        task.share = (self._passed + self._share_of_file * self._size_of_file) / self._total
        return task
