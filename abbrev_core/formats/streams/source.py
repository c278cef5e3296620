"""One input as readers see it: unpacked, decoded, within limits, and able to name its faults."""

import codecs
import gzip
import logging
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from abbrev_core.errors import AbbrevError
from abbrev_core.formats.streams import limits
from abbrev_core.formats.streams.report import BadRecord, ReadReport
from abbrev_core.progress import Progress, silent

_BLOCK = 1 << 17
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)

# `reading` warns of undecodable bytes once; the library would do so for every line.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def decode(data: bytes) -> str:
    if data.isascii():
        return data.decode()  # Most lines are, and MEDLINE has a hundred to a record.
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


class _Counted:
    """A stream that can be looked into before it is read, even if it is a pipe."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.ahead = stream.read(2)
        self.count = 0

    def read(self, size: int) -> bytes:
        data, self.ahead = self.ahead + self._stream.read(size - len(self.ahead)), b""
        self.count += len(data)
        return data


class Source:
    """Its content can be gone through once, by `blocks`, `lines`, `whole` or `text`."""

    def __init__(
        self,
        stream: BinaryIO,
        name: str,
        report: ReadReport | None = None,
        *,
        path: Path | None = None,
        text_column: str | None = None,
        progress: Progress = silent,
    ) -> None:
        self.name, self.path, self.text_column = name, path, text_column
        self.report = report or ReadReport()
        self.skipped: list[str] = []
        self.moved_annotations = 0
        # Whether a part of the present record has been skipped.
        self.record_has_gap = False
        self._strict = report is None
        self._place = ""
        self._progress = progress
        self._stage = f"Reading {Path(name).name}"
        self._share: float | None = None
        self._rest = self._unpacked(stream)
        self.first_block = next(self._rest, b"")
        if self.first_block.startswith(_WIDE_MARKS):
            # UTF-16 cannot be cut at line feeds, as everything below does.
            self.first_block = self.text().encode()

    def _unpacked(self, stream: BinaryIO) -> Iterator[bytes]:
        size = self.path.stat().st_size if self.path else 0
        unpacked = 0
        try:
            packed = _Counted(stream)
            is_gzip = packed.ahead == b"\x1f\x8b"
            content = gzip.GzipFile(fileobj=packed, mode="rb") if is_gzip else packed  # type: ignore[call-overload]
            while block := content.read(_BLOCK):
                unpacked += len(block)
                if unpacked > limits.most_unpacked(packed.count):
                    raise self.error(f"unpacks to over {limits.EXPANSION} times its size")
                self._share = min(packed.count / size, 1.0) if size else None
                self.show_progress()
                yield block
        except EOFError:
            raise self.cut_short("the gzip data") from None
        except (gzip.BadGzipFile, zlib.error) as error:
            raise self.error(f"the gzip data is damaged ({error})") from None
        except OSError as error:
            raise self.error(error.strerror or str(error)) from None

    @property
    def suffix(self) -> str:
        """The extension under any ".gz". It is a hint only: files are often misnamed."""
        return Path(self.path.name.lower().removesuffix(".gz")).suffix if self.path else ""

    @cached_property
    def head(self) -> str:
        """How the text begins, with its line ends as line feeds."""
        lines = self.first_block[:_BLOCK].splitlines()
        return "\n".join(map(decode, lines[:400])).lstrip()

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
        self._share = None
        return bytes(data)

    def text(self, limit: int = limits.WHOLE_FILE) -> str:
        return decode(self.whole(limit))

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, and with its line end if it has one."""
        number, unfinished = 0, bytearray()
        for block in self.blocks():
            unfinished += block
            if b"\n" in block or b"\r" in block:
                *finished, last = bytes(unfinished).splitlines(keepends=True)
                unfinished = bytearray(last)
                yield from enumerate(map(decode, finished), number + 1)
                number += len(finished)
            if len(unfinished) > limits.LINE:
                most = limits.in_megabytes(limits.LINE)
                raise self.error(f"line {number + 1}: is over {most}, the limit for a line")
        yield from enumerate(map(decode, bytes(unfinished).splitlines(keepends=True)), number + 1)

    def show_progress(self) -> None:
        self._progress(self._stage, self._share)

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
        if self._strict:
            raise self.error(located)
        self.skipped.append(located)
        self.record_has_gap = True
        self.report.problems.append(self._about(located))
        if len(self.skipped) > limits.BAD_RECORDS:
            raise self.error(f"has over {limits.BAD_RECORDS:,} faults; {self.skipped[0]}")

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
    progress: Progress = silent,
) -> Iterator[Source]:
    """A file or ("-") standard input as a source."""
    file = None if str(path) == "-" else Path(path)
    name = str(path).encode(errors="replace").decode() if file else "standard input"
    try:
        stream = file.open("rb") if file else nullcontext(sys.stdin.buffer)
    except OSError as error:
        raise AbbrevError(f"{name}: cannot be read: {error.strerror}") from None
    with stream as content:
        yield Source(content, name, report, path=file, text_column=text_column, progress=progress)
