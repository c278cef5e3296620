"""One input as readers see it: unpacked, decoded, within limits, and able to name its faults."""

import io
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path
from tarfile import TarError
from typing import Any, BinaryIO

from xopen import xopen

from abbrev_core.errors import AbbrevError, Cancelled
from abbrev_core.formats.streams import encodings, limits
from abbrev_core.formats.streams.encodings import decode as decode
from abbrev_core.formats.streams.report import BadRecord, ReadReport
from abbrev_core.formats.streams.white_space import unwrap
from abbrev_core.progress import Progress, silent

Opener = Callable[[], BinaryIO]

_BLOCK = 1 << 17


def printable(name: str | Path) -> str:
    return str(name).encode(errors="replace").decode()


def brat_stem(name: str) -> str:
    """The name that a text and its file of annotations share."""
    return re.sub(r"\.(txt|ann)(\.gz)?$", "", name, flags=re.I)


class BlockStream(io.RawIOBase):
    """Blocks as a stream, which stays broken once it has failed."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._unread = filter(None, blocks), memoryview(b"")
        self._failure: AbbrevError | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._failure:
            raise self._failure
        try:
            self._unread = self._unread or memoryview(next(self._blocks, b""))
        except AbbrevError as error:
            self._failure = error
            raise
        size = min(len(buffer), len(self._unread))
        buffer[:size], self._unread = self._unread[:size], self._unread[size:]
        return size


class Source:
    """Its content can be gone through once, by `blocks` or `lines`, or be taken `whole`."""

    def __init__(
        self,
        stream: BinaryIO,
        name: str,
        report: ReadReport | None = None,
        *,
        path: Path | None = None,
        beside: Callable[[str], Opener | None] | None = None,
        archive: "Source | None" = None,
        text_column: str | None = None,
        encoding: str | None = None,
        progress: Progress = silent,
    ) -> None:
        self.name, self.path, self.text_column = name, path, text_column
        # Finds the file of a given name in the same folder.
        self.beside = beside or (lambda name: None)
        # Empty for standard input and for pasted text.
        self.file_name = Path(name).name if beside else ""
        # How many archives lie around it.
        self.depth: int = archive.depth + 1 if archive else 0
        self.report, self.is_strict = report or ReadReport(), report is None
        # The format in words, which a reader may make more exact.
        self.taken_for = ""
        self.skipped: list[str] = []
        # How often each thing has happened that deserves one warning at the end.
        self.counts: Counter[str] = Counter()
        # Whether the present record lacks a part, and so cannot be called complete.
        self.record_has_gap = False
        # Such a file need hold no documents.
        self.lists_deletions = False
        self.is_packed = False
        # What the user has chosen for text files. XML and a byte order mark say their own.
        self.chosen_encoding = encoding and encodings.checked(encoding)
        # Set where the bytes are no longer those of a file, so that its declaration is stale.
        self.encoding: str | None = None
        self._outermost: Source = archive._outermost if archive else self
        self._size = path.stat().st_size if path else 0
        # How many bytes have been read, as they are stored.
        self._stored = 0
        self._unpacked_in_members = 0
        self._place = ""
        self._progress = progress
        self._stage = f"Reading {Path(name).name}"
        self._share: float | None = None
        self._rest = self._unpacked(stream)
        self.first_block = next(self._rest, b"")
        if (wide := encodings.marked(self.first_block)) in ("utf-16", "utf-32"):
            # Formats are recognised by bytes that stand for ASCII.
            self._rest = encodings.as_utf_8(chain([self.first_block], self._rest), wide, self.warn)
            self.first_block, self.encoding = next(self._rest, b""), "utf-8"

    def _as_stored(self, stream: BinaryIO) -> Iterator[bytes]:
        while block := stream.read(_BLOCK):
            self._stored += len(block)
            yield block

    def _unpacked(self, stream: BinaryIO) -> Iterator[bytes]:
        unpacked = 0
        # With a buffer, even a pipe can be looked into before it is read.
        stored = io.BufferedReader(BlockStream(self._as_stored(stream)), _BLOCK)
        with self._explained():
            content = xopen(stored, "rb", threads=0)
        self.is_packed = content is not stored
        while True:
            with self._explained():
                if not (block := content.read(_BLOCK)):
                    return
            unpacked += len(block)
            if unpacked > limits.most_unpacked(self._stored):
                raise self._unpacks_too_far()
            if self.depth:
                self._outermost._unpacked_in_members += len(block)
                self.check_expansion()
            self._share = min(self._stored / self._size, 1.0) if self._size else None
            self.show_progress()
            yield block

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (AbbrevError, Cancelled, MemoryError):
            raise
        except (EOFError, TarError):
            raise self.cut_short("the packed data") from None
        # Each way of packing has errors of its own.
        except Exception as error:
            cause = getattr(error, "strerror", None) or f"the packed data is damaged ({error})"
            raise self.error(cause) from None

    def check_expansion(self) -> None:
        """The members of an archive, at whatever depth, share one allowance."""
        outer = self._outermost
        if outer._unpacked_in_members > limits.most_unpacked(outer._size or outer._stored):
            raise outer._unpacks_too_far()

    def _unpacks_too_far(self) -> AbbrevError:
        return self.error(f"unpacks to over {limits.EXPANSION} times its size")

    @property
    def suffix(self) -> str:
        """The extension under any ".gz". It is a hint only: files are often misnamed."""
        return Path(re.sub(r"\.(gz|bz2|xz|zst)$", "", self.file_name.lower())).suffix

    @cached_property
    def head(self) -> str:
        """How the text begins, with its line ends as line feeds."""
        start = self.first_block[:_BLOCK]
        encoding = self._stated_encoding or encodings.assumed(start.rpartition(b" ")[0])
        lines = io.StringIO(start.decode(encoding, "replace"), newline=None)
        return "".join(islice(lines, 400)).removesuffix("\n").lstrip()

    @property
    def _stated_encoding(self) -> str | None:
        return encodings.marked(self.first_block) or self.encoding or self.chosen_encoding

    def blocks(self) -> Iterator[bytes]:
        yield self.first_block
        yield from self._rest

    def whole(self, limit: int = limits.WHOLE_FILE) -> bytes:
        data = bytearray()
        for block in self.blocks():
            data += block
            if len(data) > limit:
                most = limits.in_megabytes(limit)
                raise self.error(f"is over {most}, the limit for a file of this kind; split it")
        # The records are still to come, and how many is unknown.
        self._share, self.first_block = None, bytes(data)
        return self.first_block

    def text(self, limit: int = limits.WHOLE_FILE) -> str:
        return self._text_of(iter([self.whole(limit)])).read()

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, and with its line end if it has one."""
        next_line = partial(self._text_of(self.blocks()).readline, limits.LINE + 1)
        for number, line in enumerate(iter(next_line, ""), 1):
            if len(line) > limits.LINE:
                most = limits.in_megabytes(limits.LINE)
                raise self.error(f"line {number}: is over {most}, the limit for a line")
            yield number, line.removeprefix("\ufeff")  # Files that were joined keep their marks.

    def _text_of(self, blocks: Iterator[bytes]) -> io.TextIOWrapper:
        stream = BlockStream(encodings.as_utf_8(blocks, self._stated_encoding, self._note_assumed))
        return io.TextIOWrapper(io.BufferedReader(stream, _BLOCK), "utf-8", newline="")

    def _note_assumed(self, encoding: str) -> None:
        if encoding != "utf-8":
            name = encodings.ENCODINGS.get(encoding, encoding)
            advice = "if letters look wrong, give --encoding"
            self.warn(f"is not Unicode, and is read as {name}; {advice}")

    def show_progress(self, share: float | None = None) -> None:
        self._progress(self._stage, self._share if share is None else share)

    def error(self, cause: str) -> AbbrevError:
        """A fault of the whole file."""
        return AbbrevError(self._about(cause))

    def cut_short(self, inside: str) -> AbbrevError:
        return self.error(f"is truncated: it ends in the middle of {inside}")

    @contextmanager
    def record(self, place: str) -> Iterator[None]:
        """Within this, `BadRecord` skips the record at `place`, and reading goes on."""
        self._place, self.record_has_gap = place, False
        try:
            yield
        except BadRecord as error:
            self.skip(str(error))

    def skip(self, cause: str) -> None:
        """Report the present record, or a part of it, as left out."""
        located = f"{self._place}: {cause}"
        if self.is_strict:
            raise self.error(located)
        self.skipped.append(located)
        self.record_has_gap = True
        self.report.problems.append(self._about(located))
        if len(self.skipped) > limits.BAD_RECORDS:
            raise self.error(f"has over {limits.BAD_RECORDS:,} faults; {self.skipped[0]}")

    def pass_over(self, labels: Iterable[str]) -> None:
        """Count annotations that are not understood. Any of them may mark a definition."""
        for label in labels:
            self.record_has_gap = True
            self.report.other_annotations += 1
            self.report.unknown_labels[unwrap(label)[:40] or "no label"] += 1

    def warn(self, remark: str) -> None:
        self.report.warnings.append(self._about(remark))

    def _about(self, remark: str) -> str:
        return " ".join(f"{self.name}: {remark}".splitlines())


@contextmanager
def opened(
    path: str | Path,
    report: ReadReport | None = None,
    *,
    text_column: str | None = None,
    encoding: str | None = None,
    progress: Progress = silent,
) -> Iterator[Source]:
    """A file or ("-") standard input as a source."""
    file = None if str(path) == "-" else Path(path)
    name = printable(path) if file else "standard input"

    def beside(other: str) -> Opener | None:
        neighbour = Path(path).with_name(other)
        return opener_of(neighbour) if neighbour.is_file() else None

    stream = stream_of(opener_of(file), name) if file else nullcontext(sys.stdin.buffer)
    with stream as content:
        yield Source(
            content,
            name,
            report,
            path=file,
            beside=beside if file else None,
            text_column=text_column,
            encoding=encoding,
            progress=progress,
        )


def opener_of(file: Path) -> Opener:
    return lambda: file.open("rb")


def stream_of(opener: Opener, name: str) -> BinaryIO:
    try:
        return opener()
    except OSError as error:
        raise AbbrevError(f"{name}: cannot be read: {error.strerror or error}") from None
